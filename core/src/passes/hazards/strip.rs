//! Recovers the pass's input from a finished listing.

use super::classes::{self, Access};
use super::export_priority::{LOWERED, RAISED};
use super::{gfx10, gfx11};
use crate::ir::{Counter, Depctr, DepctrField, Flow, Instr, InstrId, Program, RegRange};
use crate::target::{Generation, Target};

/// Takes out every mitigation, so that the pass can derive it again.
pub fn strip(program: &mut Program, target: &Target) {
    let mut for_branch = vec![false; program.id_count()];
    if target.generation() == Generation::Gfx10 {
        branch_waits(program).into_iter().for_each(|id| for_branch[id.index()] = true);
    }
    program.retain(|id, instr| !for_branch[id.index()] && !is_mitigation(instr, target));
    let loads: Vec<_> = program.instrs().filter(|(_, instr)| instr.is_lds_direct()).map(|(id, _)| id).collect();
    for load in loads {
        ["wait_vdst", "wait_vsrc"].into_iter().for_each(|field| program.instr_mut(load).modifiers.remove(field));
    }
}

fn is_mitigation(instr: &Instr, target: &Target) -> bool {
    let generation = target.generation();
    match (instr.name(), generation) {
        ("s_waitcnt_depctr" | "v_nop", _) => true,
        // Later generations have longer ones only as deliberate pauses.
        ("s_nop", _) => generation <= Generation::Gfx9 || instr.immediate() == 0,
        ("s_mov_b32", Generation::Gfx10) => instr.same_as(&gfx10::null_move()),
        ("v_mov_b32", Generation::Gfx10) => classes::first_result(instr)
            .is_some_and(|result| instr.same_as(&gfx10::self_move(RegRange::single(result.first)))),
        ("v_xor3_b32", Generation::Gfx11 | Generation::Gfx11_5) => instr.same_as(&gfx11::mask_retirement()),
        ("s_setprio", _) => super::export_priority::applies(target) && matches!(instr.immediate(), LOWERED | RAISED),
        ("s_waitcnt_expcnt", _) => super::export_priority::applies(target) && classes::drains(instr, Counter::Exp),
        _ => false,
    }
}

/// The waits for stores that `lds-branch-vmem-war` accounts for. Memory barriers get the very same instruction.
fn branch_waits(program: &Program) -> Vec<InstrId> {
    let mut waits = Vec::new();
    for (block, mut latest) in program.block_ids().zip(latest_accesses(program)) {
        let code: Vec<_> = program.instrs_of(block).filter(|(_, instr)| instr.name() != "s_clause").collect();
        for (at, &(id, instr)) in code.iter().enumerate() {
            if classes::drains(instr, Counter::Vs)
                && let Some(&(_, next)) = code.get(at + 1)
            {
                let before = code[..at].iter().rev().take_while(|(_, instr)| is_full_wait(instr)).count();
                let after = code[at + 1..].iter().take_while(|(_, instr)| is_full_wait(instr)).count();
                // With `force-waitdeps`, the later an instruction was added, the fewer full waits are its own.
                let is_ours = if before > 0 && after > 0 {
                    after < before
                } else {
                    next.name() == "s_setpc_b64"
                        || Access::of(next).is_some_and(|it| latest.branched[it.other() as usize])
                };
                waits.extend(is_ours.then_some(id));
            }
            latest = latest.after(instr);
        }
    }
    waits
}

fn is_full_wait(instr: &Instr) -> bool {
    Depctr::of(instr) == Some(Depctr::draining(DepctrField::ALL))
}

/// For each kind of access, whether it is the latest on some path: with no branch since, or behind one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Latest {
    seen: [bool; 2],
    branched: [bool; 2],
}

fn either(a: [bool; 2], b: [bool; 2]) -> [bool; 2] {
    [a[0] || b[0], a[1] || b[1]]
}

impl Latest {
    fn after(self, instr: &Instr) -> Self {
        match Access::of(instr) {
            Some(access) => Self { seen: [access == Access::Lds, access == Access::Vmem], ..Self::default() },
            None if classes::is_branch(instr) => Self { branched: either(self.seen, self.branched), ..Self::default() },
            None if classes::drains(instr, Counter::Vs) => Self::default(),
            None => self,
        }
    }
}

/// At the start of each block. Flags are only ever added, so no block is looked at more than five times.
fn latest_accesses(program: &Program) -> Vec<Latest> {
    let flow = Flow::of(program);
    let mut starts = vec![Latest::default(); program.blocks.len()];
    let mut stale: Vec<_> = program.block_ids().rev().collect();
    while let Some(block) = stale.pop() {
        let end = program.instrs_of(block).fold(starts[block.index()], |latest, (_, instr)| latest.after(instr));
        for &next in flow.linear_succs(block) {
            let start = &mut starts[next.index()];
            let merged = Latest { seen: either(start.seen, end.seen), branched: either(start.branched, end.branched) };
            if std::mem::replace(start, merged) != merged {
                stale.push(next);
            }
        }
    }
    starts
}
