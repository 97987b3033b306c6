//! A program under check, with the facts about the whole of it that single rules ask for.

use super::graph::{Graph, is_call, is_jump};
use crate::effort::Effort;
use crate::ir::{Dialect, Instr, InstrId, Operand, Program, Reg, RegRange};
use crate::sorting::Arrange;
use crate::target::{Generation, HardwareStage, Target};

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
    /// Whether an LDS-direct load can follow, here or in code that is jumped to.
    pub may_load_lds_direct: bool,
    pub one_wave: bool,
    pub uses_interlock: bool,
    pub loads_scalar_buffers: bool,
    pub has_calls: bool,
    /// Whether it has a barrier or a cache invalidation, before which loads must have finished too.
    pub orders_loads: bool,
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
            may_load_lds_direct: instrs().any(|instr| instr.is_lds_direct() || is_jump(instr)),
            one_wave: is_one_wave(program, target),
            uses_interlock: instrs()
                .any(|instr| instr.name() == "s_wait_event" || instr.message() == Some("ordered_ps_done")),
            loads_scalar_buffers: instrs().any(|instr| {
                instr.is_smem() && (instr.name().starts_with("s_buffer_load") || !instr.sync.storage.is_empty())
            }),
            has_calls: instrs().any(is_call),
            orders_loads: instrs().any(|instr| instr.name().starts_with("s_barrier") || instr.name().contains("inv")),
            saved_masks,
            pattern_lines: lane_patterns(program),
        }
    }

    /// Where `id` stands in the listing.
    pub fn position(&self, id: InstrId) -> usize {
        self.positions[id.index()]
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
        match instr.name().trim_end_matches("_b32").trim_end_matches("_b64") {
            "s_and" | "s_or" | "s_and_saveexec" | "s_or_saveexec" | "s_wqm" => !instr.names_exec(),
            "s_andn2" => !is_exec(instr.operand_reg(0)),
            "s_mov" => instr.operands.first().is_none_or(|mask| match mask.reg() {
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
            let is_move = instr.name().starts_with("s_mov_b");
            if instr.is_vector_memory() || instr.is_export() {
                saved = None;
            } else if instr.name().starts_with("s_or_saveexec") || (is_move && instr.names_exec()) {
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

fn is_one_wave(program: &Program, target: &Target) -> bool {
    if let Some(size) = target.workgroup_size {
        return size <= target.wave.lanes();
    }
    // A workgroup barrier becomes an `s_barrier` unless there is only one wave.
    let mut from_barrier =
        program.instrs().skip_while(|(_, instr)| instr.sync.exec_scope != crate::ir::Scope::Workgroup);
    matches!(target.stage.hardware, HardwareStage::Pixel | HardwareStage::Vertex)
        || (from_barrier.next().is_some() && !from_barrier.any(|(_, instr)| instr.name().starts_with("s_barrier")))
}
