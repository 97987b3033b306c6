//! Which writes of `exec` may switch to other lanes, in a text that has no logical edges to say so.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::graph::Graph;
use crate::ir::{Instr, InstrId, Op, Operand, Program, Reg, RegRange};
use crate::sorting::Arrange;

pub(super) struct LaneSwitches {
    /// Where copies of `exec` are kept.
    saved_masks: FxHashSet<Reg>,
    /// The result of `lane_patterns`, sorted.
    patterns: Vec<InstrId>,
    /// The result of `first_sides`.
    first_sides: Vec<Range<usize>>,
}

impl LaneSwitches {
    pub fn of(program: &Program, graph: &Graph) -> Self {
        let mut saved_masks = FxHashSet::default();
        for (_, instr) in program.instrs().filter(|(_, instr)| instr.is_salu()) {
            // The register allocator may move a saved mask elsewhere.
            let is_move = matches!(instr.op(), Op::S_MOV_B32 | Op::S_MOV_B64) && !instr.writes_exec();
            let moves_mask = is_move && instr.operand_reg(0).is_some_and(|from| saved_masks.contains(&from.first));
            saved_masks.extend(instr.writes().next().filter(|_| instr.names_exec() || moves_mask));
        }
        Self { saved_masks, patterns: lane_patterns(program), first_sides: first_sides(program, graph) }
    }

    /// The positions of the instructions whose lanes may all be switched off by `instr`, which stands at `position`.
    pub fn leaves_behind(&self, id: InstrId, instr: &Instr, position: usize) -> Range<usize> {
        if !self.may_switch(instr) || self.patterns.binary_search(&id).is_ok() {
            return 0..0;
        }
        let side = self.first_sides.binary_search_by_key(&position, |side| side.end);
        side.map_or(0..usize::MAX, |at| self.first_sides[at].clone())
    }

    /// Whether the lanes that are active after `instr` may be none of those before it, as at an `else`.
    fn may_switch(&self, instr: &Instr) -> bool {
        if !instr.is_salu() || !instr.writes_exec() {
            return false;
        }
        let is_exec = |range: Option<RegRange>| range.is_some_and(|range| range.first.is_exec());
        use Op::*;
        match instr.op() {
            S_AND_B32 | S_AND_B64 | S_OR_B32 | S_OR_B64 | S_WQM_B32 | S_WQM_B64 => !instr.names_exec(),
            S_AND_SAVEEXEC_B32 | S_AND_SAVEEXEC_B64 | S_OR_SAVEEXEC_B32 | S_OR_SAVEEXEC_B64 => !instr.names_exec(),
            S_ANDN2_B32 | S_ANDN2_B64 => !is_exec(instr.operand_reg(0)),
            S_MOV_B32 | S_MOV_B64 => instr.operands.first().is_none_or(|mask| match mask.reg() {
                Some(copy) => !self.saved_masks.contains(&copy.first),
                None => mask.integer() != Some(-1),
            }),
            _ => true,
        }
    }
}

/// A register that holds some of the lanes that were active at the position `since`.
#[derive(Clone, Copy)]
struct Mask {
    regs: RegRange,
    since: usize,
    /// The end of the last stretch that leads into the code after `since`.
    last_way_in: usize,
}

/// For each `else` in listing order, the positions from its `if` to itself, provided that no jump leads in between.
/// What ran outside them ran in the lanes of both sides.
fn first_sides(program: &Program, graph: &Graph) -> Vec<Range<usize>> {
    let end_of = |stretch: usize| graph.stretches[stretch].positions.end;
    let (mut sides, mut masks) = (Vec::new(), Vec::<Mask>::new());
    for stretch in &graph.stretches[..graph.listed] {
        masks.retain(|mask| stretch.first_way_in.is_none_or(|from| mask.since < end_of(from)));
        masks.iter_mut().for_each(|mask| mask.last_way_in = mask.last_way_in.max(end_of(stretch.last_way_in)));
        for position in stretch.positions.clone() {
            let instr = &program[graph.order[position]];
            let mask = lanes_of_result(instr, position, &masks);
            if instr.is_salu() && instr.writes_exec() {
                sides.extend(mask.filter(|mask| mask.last_way_in <= position).map(|mask| mask.since..position));
            }
            masks.retain(|mask| !instr.definition_regs().any(|result| result.overlaps(mask.regs)));
            masks.extend(mask.filter(|mask| !mask.regs.first.is_exec()));
        }
    }
    sides
}

/// What is known of the first result of `instr`, if it makes a mask from `exec`.
fn lanes_of_result(instr: &Instr, position: usize, masks: &[Mask]) -> Option<Mask> {
    let regs = instr.definition_regs().next().filter(|_| instr.is_salu() && instr.names_exec())?;
    let earlier = masks.iter().find(|mask| instr.operand_regs().any(|read| read == mask.regs));
    use Op::*;
    match instr.op() {
        S_MOV_B32 | S_MOV_B64 | S_AND_SAVEEXEC_B32 | S_AND_SAVEEXEC_B64 => {
            Some(Mask { regs, since: position, last_way_in: 0 })
        }
        S_XOR_B32 | S_XOR_B64 | S_ANDN2_B32 | S_ANDN2_B64 | S_ANDN2_SAVEEXEC_B32 | S_ANDN2_SAVEEXEC_B64
        | S_OR_SAVEEXEC_B32 | S_OR_SAVEEXEC_B64 => earlier.map(|&mask| Mask { regs, ..mask }),
        _ => None,
    }
}

/// The instructions that set `exec` to a constant between saving it and restoring it in one block, with no vector memory access
/// in between. That is how lanes exchange values, as in a reduction, and the lanes afterwards are those from before.
fn lane_patterns(program: &Program) -> Vec<InstrId> {
    let mut all = Vec::new();
    for block in program.block_ids() {
        let (mut saved, mut patterns) = (None, Vec::new());
        for (id, instr) in program.instrs_of(block) {
            let is_move = matches!(instr.op(), Op::S_MOV_B32 | Op::S_MOV_B64);
            if instr.is_vector_memory() || instr.is_export() {
                saved = None;
            } else if matches!(instr.op(), Op::S_OR_SAVEEXEC_B32 | Op::S_OR_SAVEEXEC_B64)
                || (is_move && instr.names_exec())
            {
                saved = instr.writes().next();
                patterns.clear();
            } else if instr.is_salu() && instr.writes_exec() && instr.operands.iter().all(Operand::is_constant) {
                patterns.push(id);
            } else if is_move && instr.writes_exec() && saved.is_some() && instr.reads().next() == saved {
                all.append(&mut patterns);
            }
        }
    }
    all.arrange();
    all
}
