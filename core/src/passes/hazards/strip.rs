//! Recovers the pass's input from a finished listing.
//!
//! A listing may have mitigations for hazards that we do not know. So each is taken out on trial: the pass runs, and
//! whatever it does not put back in the same place, at least as strong, stays. What stays may end a hazard that another
//! mitigation was derived for, so the trial is repeated until nothing more is lost.
//!
//! Some waits have two authors. A `vm_vsrc(0)` that no hazard explains is left to the wait pass, if that writes them too.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{aco, llvm};
use crate::compilers::Model;
use crate::compilers::llvm::hazards::is_modelled_on;
use crate::ir::{BlockId, Counter, Depctr, DepctrField, Instr, InstrId, Op, OpFlags, Program, WaitCounts};
use crate::rules::HazardRule;
use crate::rules::hazards::cure::{OWN_BOUNDS, bound_name};
use crate::rules::hazards::{Cure, classes, is_mitigation};
use crate::target::{Features, Generation, Target};
use crate::trace::Trace;

/// Real code settles in two or three. After these, every mitigation stays.
const MOST_TRIALS: usize = 6;

/// Takes out every mitigation that the pass would derive again, and marks the others as `recovered`.
pub fn strip(program: &mut Program, target: &Target, model: &Model) {
    let mitigations = mitigations(program, target, model);
    let mut dropped = mitigations.clone();
    // On CDNA, padding that one of ACO's rules asks for may serve a matrix hazard as well.
    let trials = if target.gpu.has(Features::MFMA) && !is_llvms(target, model) { 0 } else { MOST_TRIALS };
    let mut is_settled = false;
    for _ in 0..trials {
        let Some(mut lost) = lost_in_trial(program, &mitigations, &dropped, target, model) else { break };
        // A memory wait that stays may be what a mitigation beside it is for, so those get another trial.
        let is_memory_wait = |id: &InstrId| WaitCounts::of(&program[*id]).is_some();
        if lost.iter().any(is_memory_wait) {
            lost.retain(is_memory_wait);
        }
        lost.iter().for_each(|id| dropped.remove(id.index()));
        is_settled = lost.is_empty();
        if is_settled {
            break;
        }
    }
    if !is_settled {
        dropped.clear();
    }
    mark_kept(program, &mitigations, &dropped, target, model);
    take_out(program, &dropped);
}

fn is_llvms(target: &Target, model: &Model) -> bool {
    model.hazards.follows_llvm && is_modelled_on(target.gpu)
}

fn mark_kept(program: &mut Program, mitigations: &FixedBitSet, dropped: &FixedBitSet, target: &Target, model: &Model) {
    for id in mitigations.difference(dropped).map(|index| InstrId(index as u32)) {
        let instr = &program[id];
        // Unlike ACO, LLVM would loosen the bounds of an LDS-direct load that is not marked.
        let needs_mark = !instr.is_lds_direct() || is_llvms(target, model);
        if needs_mark && WaitCounts::of(instr).is_none() && !may_be_barriers(instr, model) {
            program.instr_mut(id).recovered = true;
        }
    }
}

/// Whether LLVM's wait pass wrote it: the pause before a wave frees its VGPRs, or on GFX12 a wait for vector registers.
fn is_from_llvms_waits(instr: &Instr, next: Option<&Instr>, generation: Generation) -> bool {
    let is_for_vgprs = |(field, _)| matches!(field, DepctrField::VaVdst | DepctrField::VmVsrc);
    (instr.op() == Op::S_NOP && next.and_then(Instr::message) == Some("dealloc_vgprs"))
        || (generation >= Generation::Gfx12 && Depctr::of(instr).is_some_and(|wait| wait.waits().any(is_for_vgprs)))
}

/// Barriers that put their waits off can make do with this one.
fn may_be_barriers(instr: &Instr, model: &Model) -> bool {
    model.waits.debts.is_some() && Depctr::of(instr) == Some(Depctr::draining([DepctrField::VmVsrc]))
}

/// Whether `instr` is of a kind that the pass may put a `vm_vsrc(0)` in front of.
fn may_need_source_wait(instr: &Instr, target: &Target) -> bool {
    let cures = |rule: &HazardRule| rule.row().cure == Cure::Depctr(DepctrField::VmVsrc) && rule.applies_to(target);
    let mut triggers = HazardRule::all().filter(cures).flat_map(|rule| rule.row().cases()).map(|case| case.second);
    let leaves = instr.op() == Op::S_SETPC_B64 || instr.is(OpFlags::CALL);
    leaves || triggers.any(|side| side.accepts(instr) && !side.ranges(instr, target.wave).is_empty())
}

/// By id. An LDS-direct load stands for its own bounds.
fn mitigations(program: &Program, target: &Target, model: &Model) -> FixedBitSet {
    let guards_branches = HazardRule::LdsBranchVmemWar.applies_to(target);
    let mut found = FixedBitSet::with_capacity(program.id_count());
    for block in program.block_ids() {
        let (mut precedes_wait, mut next) = (false, None);
        for (id, instr) in program.instrs_of(block).rev() {
            // A memory barrier gets the very same wait for stores, but ACO puts that one first among its waits.
            let is_for_branch = guards_branches && !precedes_wait && classes::drains(instr, Counter::Vs);
            let is_anothers = instr.inline_asm.is_some()
                || (is_llvms(target, model) && is_from_llvms_waits(instr, next, target.generation()));
            found.set(
                id.index(),
                !is_anothers && (is_for_branch || instr.is_lds_direct() || is_mitigation(instr, target)),
            );
            next = Some(instr);
            precedes_wait = WaitCounts::of(instr).is_some() || (precedes_wait && Depctr::of(instr).is_some());
        }
    }
    if is_llvms(target, model) {
        found.difference_with(&llvm::long_branches(program));
    }
    // Taken out even on trial, a barrier's wait would let hazards through that hide the reasons for later mitigations.
    for ((_, next), id) in sites(program, target).filter(|&(_, id)| may_be_barriers(&program[id], model)) {
        found
            .set(id.index(), found[id.index()] && next.is_none_or(|next| may_need_source_wait(&program[next], target)));
    }
    found
}

fn take_out(program: &mut Program, dropped: &FixedBitSet) {
    program.retain(|id, instr| !dropped[id.index()] || instr.is_lds_direct());
    for id in dropped.ones().map(|index| InstrId(index as u32)) {
        if program[id].is_lds_direct() {
            OWN_BOUNDS.map(bound_name).into_iter().for_each(|field| program.instr_mut(id).modifiers.remove(field));
        }
    }
}

/// Those of `dropped` that the pass does not make up for. `None` if it gives up.
fn lost_in_trial(
    listing: &Program,
    mitigations: &FixedBitSet,
    dropped: &FixedBitSet,
    target: &Target,
    model: &Model,
) -> Option<Vec<InstrId>> {
    if dropped.is_clear() {
        return Some(Vec::new());
    }
    let mut trial = listing.clone();
    take_out(&mut trial, dropped);
    let gave_up = if is_llvms(target, model) {
        mark_kept(&mut trial, mitigations, dropped, target, model);
        let mut trace = Trace::new(false);
        llvm::run(&mut trial, target, model, &mut trace);
        trace.gave_up()
    } else {
        let mut trace = Trace::new(false);
        aco::run(&mut trial, target, model, &mut trace);
        trace.gave_up()
    };
    if gave_up.is_some() {
        return None;
    }

    let mut derived = FxHashMap::<Site, Vec<&Instr>>::default();
    for (site, id) in sites(&trial, target).filter(|(_, id)| id.index() >= listing.id_count()) {
        derived.entry(site).or_default().push(&trial[id]);
    }
    // LLVM's releases cut a long pause into `s_nop`s of different lengths, so there only the sum counts.
    let mut spare_states = FxHashMap::<Site, i64>::default();
    for (program, sign) in [(&trial, 1), (listing, -1)].into_iter().filter(|_| is_llvms(target, model)) {
        for (site, id) in sites(program, target) {
            let states = program[id].nop_states(target.generation());
            states.into_iter().for_each(|states| *spare_states.entry(site).or_default() += sign * i64::from(states));
        }
    }
    let mut is_made_up_for = |site: Site, id: InstrId| {
        let (old, generation) = (&listing[id], target.generation());
        if old.is_lds_direct() {
            let bound = |instr: &Instr, field| instr.modifiers.number(field).unwrap_or(i64::MAX);
            return OWN_BOUNDS.map(bound_name).into_iter().all(|field| bound(&trial[id], field) <= bound(old, field));
        }
        if let Some(&spare) = spare_states.get(&site).filter(|_| old.op() == Op::S_NOP) {
            return spare >= 0;
        }
        let offered = derived.entry(site).or_default();
        let twin = offered.iter().position(|new| new.same_as(old));
        let stronger = || offered.iter().position(|new| is_as_strong(new, old, generation));
        let stand_in = if may_be_barriers(old, model) { twin } else { twin.or_else(stronger) };
        stand_in.map(|at| offered.swap_remove(at)).is_some()
    };
    let lost = sites(listing, target).filter(|&(site, id)| dropped[id.index()] && !is_made_up_for(site, id));
    Some(lost.map(|(_, id)| id).collect())
}

fn is_as_strong(new: &Instr, old: &Instr, generation: Generation) -> bool {
    if let Some((new, old)) = Depctr::of(new).zip(Depctr::of(old)) {
        return old.waits().all(|(field, bound)| new.bound(field) <= bound);
    }
    match new.nop_states(generation).zip(old.nop_states(generation)) {
        Some((new, old)) => new >= old,
        None => new.same_as(old),
    }
}

/// A place between two instructions that do work: the block, and the later of the two unless the block ends there.
type Site = (BlockId, Option<InstrId>);

/// Every instruction with the site at which it stands, last first.
fn sites<'a>(program: &'a Program, target: &'a Target) -> impl Iterator<Item = (Site, InstrId)> + 'a {
    program.block_ids().flat_map(move |block| {
        program.instrs_of(block).rev().scan(None, move |next_work, (id, instr)| {
            if instr.inline_asm.is_some() || (!is_mitigation(instr, target) && WaitCounts::of(instr).is_none()) {
                *next_work = Some(id);
            }
            Some(((block, *next_work), id))
        })
    })
}
