//! Whether edited hardware code still does what the original did.
//!
//! Waits, mitigations and hints may come and go. Every other instruction must be there unchanged, on the same paths, and in
//! the same order towards each one that it shares a register or memory with. That proves the same result. It is no test for
//! all equal programs: any register may be a result, so none may be renamed.

use crate::compilers::aco::finishing::is_added_later;
use crate::compilers::aco::mobility::{self, Kind, Tie};
use crate::ir::{Flow, InstrId, Program, Reg};
use crate::target::Target;

/// The first difference that matters. Ids are those of the edited program, but for `Gone` and `original`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Gone(InstrId),
    Rewritten {
        original: InstrId,
        edited: InstrId,
    },
    Added(InstrId),
    /// It has passed a branch, or the place where one lands.
    OtherPaths(InstrId),
    OtherTarget(InstrId),
    /// `later` used to follow `earlier`. Without a tie, it is memory or hidden state that orders them.
    Swapped {
        earlier: InstrId,
        later: InstrId,
        tie: Option<(Tie, Reg)>,
    },
}

/// The instructions that do work, in runs that are entered only at the top and left only at the bottom.
struct Outline {
    /// Each with the number of its run.
    work: Vec<(InstrId, usize)>,
    /// By block, the run that a branch to it enters.
    entries: Vec<usize>,
    flow: Flow,
}

impl Outline {
    fn of(program: &Program, target: &Target) -> Self {
        let landings: Vec<u32> = program.instrs().flat_map(|(_, instr)| instr.branch_targets()).collect();
        let (mut work, mut entries, mut run) = (Vec::<(InstrId, usize)>::new(), Vec::new(), 0);
        let next_run = |work: &[(InstrId, usize)]| work.last().map_or(0, |&(_, run)| run + 1);
        for block in program.block_ids() {
            if landings.contains(&program[block].number) {
                run = next_run(&work);
            }
            entries.push(run);
            for (id, instr) in program.instrs_of(block).filter(|(_, instr)| !is_added_later(instr, target)) {
                work.push((id, run));
                if instr.bounds_scheduling() || instr.ends_program() || instr.is_computed_jump() {
                    run = next_run(&work);
                }
            }
        }
        Self { work, entries, flow: Flow::of(program) }
    }

    fn landing(&self, program: &Program, branch: InstrId) -> Option<usize> {
        let block = program[branch].branch_targets().find_map(|number| self.flow.block_numbered(number))?;
        Some(self.entries[block.index()])
    }
}

/// The time grows with the square of the original's length, so it is for short ones.
pub fn first_change(original: &Program, edited: &Program, target: &Target) -> Option<Change> {
    let (old, new) = (Outline::of(original, target), Outline::of(edited, target));
    // For each instruction of the original, its place in `new.work`.
    let mut twins: Vec<Option<usize>> = Vec::new();
    for &(id, _) in &old.work {
        let (ours, is_branch) = (&original[id], original[id].branch_targets().next().is_some());
        let is_twin =
            |other: InstrId| if is_branch { ours.opcode == edited[other].opcode } else { ours.same_as(&edited[other]) };
        twins.push((0..new.work.len()).find(|&at| is_twin(new.work[at].0) && !twins.contains(&Some(at))));
    }
    let mut extra = new.work.iter().enumerate().filter(|&(at, _)| !twins.contains(&Some(at))).map(|(_, &(id, _))| id);
    if let Some(&(id, _)) = twins.iter().position(Option::is_none).map(|at| &old.work[at]) {
        let is_like = |&other: &InstrId| {
            edited[other].opcode == original[id].opcode || edited[other].definitions == original[id].definitions
        };
        return Some(extra.find(is_like).map_or(Change::Gone(id), |edited| Change::Rewritten { original: id, edited }));
    }
    if let Some(id) = extra.next() {
        return Some(Change::Added(id));
    }

    let twins: Vec<usize> = twins.into_iter().flatten().collect();
    let pairs = || old.work.iter().zip(&twins).map(|(&ours, &at)| (ours, new.work[at]));
    let swapped = twins.iter().enumerate().find_map(|(index, &first)| {
        twins[index..].iter().filter(|&&second| second < first).find_map(|&second| {
            let (earlier, later) = (new.work[first].0, new.work[second].0);
            let tie = mobility::tie(&edited[earlier], &edited[later], target.generation());
            let kinds = [earlier, later].map(|id| mobility::kind(&edited[id]));
            let is_ordered = !kinds.contains(&Kind::Free) && kinds.contains(&Kind::Fence);
            (tie.is_some() || is_ordered).then_some(Change::Swapped { earlier, later, tie })
        })
    });
    let strayed = pairs().find(|((_, ours), (_, theirs))| ours != theirs).map(|(_, (id, _))| Change::OtherPaths(id));
    let redirected = || {
        let differs = |&((ours, _), (theirs, _)): &_| old.landing(original, ours) != new.landing(edited, theirs);
        pairs().find(differs).map(|(_, (id, _))| Change::OtherTarget(id))
    };
    // A label that has moved changes the runs too, and is the better thing to be told.
    let is_in_order = twins.is_sorted();
    if is_in_order { redirected().or(strayed) } else { strayed.or(swapped).or_else(redirected) }
}
