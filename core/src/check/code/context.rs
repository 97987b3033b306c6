//! A program under check, with the facts about the whole of it that single rules ask for.

use super::graph::{Graph, is_call, is_jump};
use crate::analysis::memory_events::Sharing;
use crate::effort::Effort;
use crate::ir::{Dialect, Instr, InstrId, Op, OpFlags, Operand, Program, Reg, RegRange};
use crate::rules::hazards::{Hazard, HazardRule};
use crate::sorting::Arrange;
use crate::target::{Generation, Target};

/// Effort is counted in facts, each carried over one edge or past one instruction.
const EFFORT_PER_INSTRUCTION: usize = 4000;

pub(super) struct Context<'a> {
    pub program: &'a Program,
    pub target: &'a Target,
    pub generation: Generation,
    pub graph: Graph,
    /// By id, the position of each instruction in `graph.order`.
    positions: Vec<usize>,
    pub effort: Effort,
    /// Whether other code may have run just before the first instruction.
    pub starts_midway: bool,
    /// The rows that apply to the GPU, and that this code could trigger.
    pub hazards: Vec<HazardRule>,
    pub sharing: Sharing,
    /// Whether the text still has its `p_barrier`s.
    pub shows_barriers: bool,
    pub has_calls: bool,
    /// Whether it has a barrier or a cache invalidation, before which loads must have finished too.
    pub orders_loads: bool,
    /// The waits to take for padding, sorted. Only `spacers` names any.
    pub idle_waits: Vec<InstrId>,
    /// Where copies of `exec` are kept.
    saved_masks: Vec<Reg>,
    /// The lines of `lane_patterns`, sorted.
    pattern_lines: Vec<u32>,
}

impl<'a> Context<'a> {
    pub fn new(program: &'a Program, target: &'a Target) -> Self {
        let instrs = || program.instrs().map(|(_, instr)| instr);
        let saves_exec = |instr: &&Instr| instr.is_salu() && instr.names_exec();
        let mut saved_masks: Vec<Reg> = instrs().filter(saves_exec).filter_map(|instr| instr.writes().next()).collect();
        saved_masks.arrange();
        saved_masks.dedup();
        let may_trigger =
            |row: &Hazard| row.only_with.is_none_or(|kind| instrs().any(|it| kind(it) || is_jump(it) || is_call(it)));
        let is_whole = program.stage.is_some() && program.dialect != Dialect::Assembly;
        let (graph, mut positions) = (Graph::of(program), vec![0; program.id_count()]);
        graph.order.iter().enumerate().for_each(|(position, id)| positions[id.index()] = position);
        Self {
            program,
            target,
            generation: target.generation(),
            graph,
            positions,
            effort: Effort::for_program(program.instr_count(), EFFORT_PER_INSTRUCTION),
            starts_midway: target.continues || !(is_whole || instrs().any(Instr::ends_program)),
            hazards: HazardRule::all().filter(|rule| rule.applies_to(target) && may_trigger(rule.row())).collect(),
            sharing: Sharing::of(program, target),
            shows_barriers: instrs().any(Instr::is_memory_barrier),
            has_calls: instrs().any(is_call),
            orders_loads: instrs().any(|instr| instr.is(OpFlags::WORKGROUP_BARRIER | OpFlags::INVALIDATES_CACHE)),
            idle_waits: Vec::new(),
            saved_masks,
            pattern_lines: lane_patterns(program),
        }
    }

    /// Where `id` stands in the listing.
    pub fn position(&self, id: InstrId) -> usize {
        self.positions[id.index()]
    }

    pub fn is_idle_wait(&self, id: InstrId) -> bool {
        self.idle_waits.binary_search(&id).is_ok()
    }

    /// Whether the lanes that are active after `instr` may be none of those before it, as at an `else`.
    pub fn may_switch_lanes(&self, instr: &Instr) -> bool {
        if self.graph.shows_lanes || !instr.is_salu() || !instr.writes_exec() {
            return false;
        }
        if instr.line.is_some_and(|line| self.pattern_lines.binary_search(&line).is_ok()) {
            return false;
        }
        let is_exec = |range: Option<RegRange>| range.is_some_and(|range| range.first.is_exec());
        use Op::*;
        match instr.op() {
            S_AND_B32 | S_AND_B64 | S_OR_B32 | S_OR_B64 | S_WQM_B32 | S_WQM_B64 => !instr.names_exec(),
            S_AND_SAVEEXEC_B32 | S_AND_SAVEEXEC_B64 | S_OR_SAVEEXEC_B32 | S_OR_SAVEEXEC_B64 => !instr.names_exec(),
            S_ANDN2_B32 | S_ANDN2_B64 => !is_exec(instr.operand_reg(0)),
            S_MOV_B32 | S_MOV_B64 => instr.operands.first().is_none_or(|mask| match mask.reg() {
                Some(copy) => self.saved_masks.binary_search(&copy.first).is_err(),
                None => mask.integer() != Some(-1),
            }),
            _ => true,
        }
    }
}

/// The lines that set `exec` to a constant between saving it and restoring it in one block, with no vector memory access
/// in between. That is how lanes exchange values, as in a reduction, and the lanes afterwards are those from before.
fn lane_patterns(program: &Program) -> Vec<u32> {
    let mut lines = Vec::new();
    for block in program.block_ids() {
        let (mut saved, mut patterns) = (None, Vec::new());
        for (_, instr) in program.instrs_of(block) {
            let is_move = matches!(instr.op(), Op::S_MOV_B32 | Op::S_MOV_B64);
            if instr.is_vector_memory() || instr.is_export() {
                saved = None;
            } else if matches!(instr.op(), Op::S_OR_SAVEEXEC_B32 | Op::S_OR_SAVEEXEC_B64)
                || (is_move && instr.names_exec())
            {
                saved = instr.writes().next();
                patterns.clear();
            } else if instr.is_salu() && instr.writes_exec() && instr.operands.iter().all(Operand::is_constant) {
                patterns.extend(instr.line);
            } else if is_move && instr.writes_exec() && saved.is_some() && instr.reads().next() == saved {
                lines.append(&mut patterns);
            }
        }
    }
    lines.arrange();
    lines
}
