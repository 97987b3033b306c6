//! GFX12's `valu-read-sgpr-*`: a second pass, which settles the state at the start of each block before it inserts anything.

use fixedbitset::FixedBitSet;

use super::view::{is_inline, is_salu, is_valu};
use super::visit::Visit;
use crate::ir::DepctrField::{SaSdst, VaSdst, VaVcc};
use crate::ir::{BlockId, Depctr, DepctrField, Instr, InstrId, Op, OpFlags, Reg, RegRange};
use crate::rules::HazardRule;
use crate::trace::hazards::Finding;
use crate::trace::llvm_hazards::What;

/// The sets of a `State`. A pair is exposed under its even register, and all of `vcc` is written under `vcc_lo`.
const EXPOSED: usize = 0;
const BY_SALU: usize = 1;
const BY_VALU: usize = 2;

const VCC: u128 = 1 << Reg::VCC_LO.0;
const ALL_PAIRS: u128 = u128::MAX / 3;

/// What each wait clears.
const WAITS: [(DepctrField, usize, u128); 3] = [(SaSdst, BY_SALU, !0), (VaSdst, BY_VALU, !VCC), (VaVcc, BY_VALU, VCC)];

/// So many `ds_nop` in a row, for each 32 lanes, make the hardware forget what VALUs have read.
const FORGETTING_NOPS: u32 = 4;

#[derive(Clone, Default)]
struct State {
    sets: [u128; 3],
    /// While recording: who last put each register into each set.
    causes: Vec<(usize, u128, InstrId)>,
}

impl State {
    fn add(&mut self, set: usize, regs: u128, by: Option<InstrId>) {
        self.sets[set] |= regs;
        if let Some(by) = by.filter(|_| regs != 0) {
            self.causes.retain_mut(|(known, theirs, _)| {
                *theirs &= if *known == set { !regs } else { !0 };
                *theirs != 0
            });
            self.causes.push((set, regs, by));
        }
    }

    fn cause(&self, set: usize, reg: u32) -> Option<InstrId> {
        self.causes.iter().find(|&&(known, regs, _)| known == set && regs & 1 << reg != 0).map(|&(.., by)| by)
    }

    fn unite(&mut self, other: &Self) {
        for &(set, regs, by) in &other.causes {
            self.add(set, regs & other.sets[set] & !self.sets[set], Some(by));
        }
        self.sets.iter_mut().zip(other.sets).for_each(|(ours, theirs)| *ours |= theirs);
    }

    fn wait(&mut self, wait: Depctr) {
        WAITS.iter().filter(|(field, ..)| wait.drains(*field)).for_each(|&(_, set, regs)| self.sets[set] &= !regs);
    }

    fn is_exposed(&self, regs: RegRange) -> bool {
        self.sets[EXPOSED] & pair_bit(regs) != 0
    }
}

/// What LLVM tracks for an operand, if anything. It takes every trap register for `s0`.
fn watched(regs: RegRange) -> Option<RegRange> {
    (regs.first < Reg::M0).then_some(if regs.first > Reg::VCC_HI { RegRange::new(Reg(0), regs.count) } else { regs })
}

fn pair_bit(regs: RegRange) -> u128 {
    1 << (regs.first.0 & !1)
}

fn bits(regs: RegRange) -> u128 {
    if regs.first.is_vcc() {
        VCC
    } else {
        regs.iter().filter(|&reg| reg < Reg::M0).fold(0, |bits, reg| bits | 1 << reg.0)
    }
}

pub fn run(visit: &mut Visit) {
    let count = visit.program.blocks.len();
    let firsts: Vec<BlockId> =
        visit.program.block_ids().filter(|&block| !visit.blocks.is_continuation(block)).collect();
    let (mut starts, mut ends) = (vec![State::default(); count], vec![[0; 3]; count]);
    // The caller may have read anything.
    if let Some(entry) = starts.first_mut().filter(|_| !visit.is_entry) {
        entry.sets[EXPOSED] = ALL_PAIRS;
    }
    let mut stack: Vec<BlockId> = firsts.iter().rev().copied().collect();
    let has_one_way_in: Vec<bool> =
        visit.program.block_ids().map(|block| block.0 > 0 && visit.blocks.has_one_predecessor(block)).collect();
    let mut is_stacked = FixedBitSet::with_capacity(count);
    is_stacked.insert_range(..);
    while let Some(block) = stack.pop().filter(|_| visit.may_go_on()) {
        is_stacked.remove(block.index());
        let end = walk(visit, block, starts[block.index()].clone(), false);
        if std::mem::replace(&mut ends[block.index()], end.sets) == end.sets {
            continue;
        }
        for next in visit.blocks.successors(visit.program, block) {
            let start = &mut starts[next.index()];
            let before = start.sets;
            if has_one_way_in[next.index()] {
                start.clone_from(&end);
            } else {
                start.unite(&end);
            }
            stack.extend((start.sets != before && !is_stacked.put(next.index())).then_some(next));
        }
    }
    for block in firsts {
        walk(visit, block, std::mem::take(&mut starts[block.index()]), true);
    }
}

/// Returns the state at the end of LLVM's block that starts with `first`.
fn walk(visit: &mut Visit, first: BlockId, mut state: State, inserts: bool) -> State {
    let mut nops = 0;
    for block in (first.0..=visit.blocks.end_of(first).0).map(BlockId) {
        (visit.block, visit.at) = (block, 0);
        visit.effort.spend(4 * visit.program[block].instrs.len() + state.causes.len() + 1);
        while let Some(&id) = visit.program[block].instrs.get(visit.at) {
            let instr = &*visit.program.shared(id);
            nops = if instr.op() == Op::DS_NOP && !is_inline(instr) { nops + 1 } else { 0 };
            if nops * 32 >= FORGETTING_NOPS * visit.target.wave.lanes() {
                state.sets[EXPOSED] = 0;
            } else if is_inline(instr) || visit.blocks.unseen.contains(id.index()) {
            } else if instr.is_smem() || instr.is_descriptor_access() {
                (state.sets[BY_SALU], state.sets[BY_VALU]) = (0, 0);
            } else if let Some(wait) = Depctr::of(instr) {
                state.wait(wait);
            } else if is_salu(instr) || is_valu(instr) {
                compute(visit, &mut state, instr, inserts);
            }
            visit.at += 1;
        }
    }
    state
}

fn compute(visit: &mut Visit, state: &mut State, instr: &Instr, inserts: bool) {
    let by = visit.trace.is_recording().then(|| visit.current());
    let leaves = instr.is(OpFlags::CALL) || instr.op() == Op::S_SETPC_B64;
    // Here a jump whose pair LLVM worked out later is still a plain branch.
    let before = visit.at.checked_sub(1).map(|at| visit.program[visit.block].instrs[at]);
    if leaves && before.is_some_and(|id| visit.blocks.unseen.contains(id.index())) {
        return;
    }
    // The written registers that it must wait for, by set.
    let mut awaited = if leaves { state.sets } else { [0; 3] };
    let implied = instr.is(OpFlags::TESTS_VCC).then_some(RegRange::VCC);
    let mut seen = Vec::new();
    for regs in instr.operand_regs().chain(implied).filter(|_| !leaves) {
        if seen.contains(&regs) {
            continue;
        }
        seen.push(regs);
        let Some(regs) = watched(regs) else { continue };
        if !state.is_exposed(regs) {
            state.add(EXPOSED, if is_valu(instr) { pair_bit(regs) } else { 0 }, by);
            continue;
        }
        // A SALU waits for the scalar results of VALUs by itself.
        if is_salu(instr) && !regs.first.is_vcc() {
            state.sets[BY_VALU] &= VCC;
        } else if is_salu(instr) && state.sets[BY_VALU] & VCC != 0 {
            state.sets[BY_SALU] &= !VCC;
            state.sets[BY_VALU] &= !VCC;
        }
        [BY_SALU, BY_VALU].into_iter().for_each(|set| awaited[set] |= state.sets[set] & bits(regs));
    }
    let due = WAITS.into_iter().filter(|&(_, set, regs)| awaited[set] & regs != 0);
    let wait = Depctr::draining(due.clone().map(|(field, ..)| field));
    if wait != Depctr::NO_WAIT && inserts {
        let finding = |(_, set, regs): (DepctrField, usize, u128)| {
            let reg = (awaited[set] & regs).trailing_zeros();
            let rule = if set == BY_SALU { HazardRule::ValuReadSgprSalu } else { HazardRule::ValuReadSgprValu };
            let (culprit, partner) = (state.cause(set, reg), state.cause(EXPOSED, reg & !1));
            Finding { reg: Some(Reg(reg as u16)), culprit, partner, ..Finding::bare(rule) }
        };
        put_wait(visit, wait, leaves, due.map(finding).collect());
    }
    state.wait(wait);
    if instr.is(OpFlags::CALL) {
        state.add(EXPOSED, ALL_PAIRS & !state.sets[EXPOSED], by);
    }
    let (own, other) = if is_salu(instr) { (BY_SALU, BY_VALU) } else { (BY_VALU, BY_SALU) };
    for regs in instr.definition_regs().filter_map(watched) {
        if state.is_exposed(regs) {
            state.add(own, bits(regs), by);
            state.sets[other] &= if regs.first.is_vcc() { !VCC } else { !0 };
        }
    }
}

fn put_wait(visit: &mut Visit, wait: Depctr, leaves: bool, findings: Vec<Finding>) {
    let earlier = visit.neighbour(-1).and_then(|before| Some((Depctr::of(before)?, before.line, before.recovered)));
    let fix = match earlier {
        Some((earlier, line, recovered)) => {
            let id = visit.program[visit.block].instrs[visit.at - 1];
            let both = wait.waits().fold(earlier, |both, (field, bound)| both.with(field, bound));
            visit.trace.rewrite(visit.program, id, Instr { line, recovered, ..both.to_instr() });
            id
        }
        None => visit.insert(wait.to_instr()),
    };
    let (trigger, is_merged) = (visit.current(), earlier.is_some());
    visit.report(findings[0].rule, What::ScalarsAwaited { trigger, fix, is_merged, leaves, findings });
}
