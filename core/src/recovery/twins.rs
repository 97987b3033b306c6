//! Finds the instructions that lowering left as they were. Such an instruction and its original are *twins*.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::dump::Source;
use crate::compilers::aco::mobility::{self, Kind};
use crate::compilers::aco::rounding::stem;
use crate::ir::{Instr, Op, OpFlags, Reg, Scope};

/// What stays the same about arithmetic. The order of its operands does not, and nor do its constants.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Signature<'a> {
    pub family: &'a str,
    result: Option<Reg>,
    /// The sum of the operands' registers, each mixed, so that their order does not count.
    operands: u64,
}

impl<'a> Signature<'a> {
    pub fn of(instr: &'a Instr) -> Self {
        let family = match instr.op() {
            Op::V_SUBREV_F32 => Op::V_SUB_F32.name(),
            Op::V_FMAC_F32 | Op::V_FMAAK_F32 | Op::V_FMAMK_F32 => Op::V_FMA_F32.name(),
            Op::V_DOT2C_F32_F16 => Op::V_DOT2_F32_F16.name(),
            Op::V_BFREV_B32 if instr.reads().next().is_none() => Op::V_MOV_B32.name(),
            _ => {
                let stem = stem(instr);
                stem.strip_prefix("v_cmp").map_or(stem, |test| test.strip_prefix('x').unwrap_or(test))
            }
        };
        let operands = instr.operand_regs().map(|range| (u64::from(range.first.0) + 1).pow(4)).sum();
        Self { family, result: instr.writes().next(), operands }
    }
}

/// For each of `listed`, the index of its twin among `sources`.
pub(super) fn twins(sources: &[Source], listed: &[&Instr]) -> Vec<Option<usize>> {
    let mut twins = pinned_twins(sources, listed);
    let mut alike = FxHashMap::<Signature, [SmallVec<[usize; 2]>; 2]>::default();
    alike.reserve(listed.len());
    let sides =
        [&mut sources.iter().map(|source| source.instr) as &mut dyn Iterator<Item = _>, &mut listed.iter().copied()];
    for (side, instrs) in sides.into_iter().enumerate() {
        for (at, instr) in instrs.enumerate().filter(|(_, instr)| mobility::kind(instr) == Kind::Free) {
            alike.entry(Signature::of(instr)).or_default()[side].push(at);
        }
    }
    // No pass reorders two writes of one register.
    for [originals, copies] in alike.into_values().filter(|[originals, copies]| originals.len() == copies.len()) {
        originals.into_iter().zip(copies).for_each(|(original, copy)| twins[copy] = Some(original));
    }
    twins
}

/// What tells a pinned instruction from the others of its block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Landmark<'a> {
    Instr(&'a str, Option<Reg>),
    Arrival,
    Departure,
    Branch,
    Message(&'a str),
}

/// The same for pinned instructions alone. They keep their order through lowering and scheduling.
pub(super) fn pinned_twins(sources: &[Source], listed: &[&Instr]) -> Vec<Option<usize>> {
    let mut places = FxHashMap::<Landmark, VecDeque<usize>>::default();
    for (at, instr) in listed.iter().enumerate().filter(|(_, instr)| mobility::kind(instr) != Kind::Free) {
        let landmark = match instr.op() {
            _ if instr.arrives_at_barrier() => Landmark::Arrival,
            Op::S_BARRIER_WAIT => Landmark::Departure,
            // The branches that end a block are not those of a discard.
            _ if instr.is(OpFlags::CONDITIONAL_BRANCH)
                && !listed[at..].iter().all(|it| it.bounds_scheduling() && !it.ends_program()) =>
            {
                Landmark::Branch
            }
            _ => landmark(instr),
        };
        places.entry(landmark).or_default().push_back(at);
    }
    let (mut twins, mut next) = (vec![None; listed.len()], 0);
    for (index, source) in sources.iter().enumerate() {
        for landmark in landmarks_left_by(source.instr).into_iter().flatten() {
            let Some(places) = places.get_mut(&landmark) else { continue };
            if let Some(at) = std::iter::from_fn(|| places.pop_front()).find(|&at| at >= next) {
                (twins[at], next) = (Some(index), at + 1);
            }
        }
    }
    twins
}

fn landmark(instr: &Instr) -> Landmark<'_> {
    match instr.message() {
        Some(message) => Landmark::Message(message),
        None => Landmark::Instr(instr.name(), instr.writes().next()),
    }
}

fn landmarks_left_by(original: &Instr) -> [Option<Landmark<'_>>; 2] {
    match original.op() {
        op if original.is_memory_barrier() && original.sync.exec_scope == Scope::Workgroup => [
            (op != Op::P_BARRIER_WAIT).then_some(Landmark::Arrival),
            (op != Op::P_BARRIER_SIGNAL).then_some(Landmark::Departure),
        ],
        Op::P_POPS_GFX9_ORDERED_SECTION_DONE => [Some(Landmark::Message("ordered_ps_done")), None],
        _ if original.is(OpFlags::EARLY_EXIT) => [Some(Landmark::Branch), None],
        // Lowering keeps source positions, and they tell on which side of a barrier each belongs.
        Op::P_DEBUG_INFO => [Some(landmark(original)), None],
        _ if original.is_pseudo() || mobility::kind(original) == Kind::Free => [None, None],
        _ => [Some(landmark(original)), None],
    }
}
