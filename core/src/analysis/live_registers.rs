//! Where hardware code has the most vector registers live.
//!
//! A write counts as ending the old value, though it may leave some lanes alone. So this is an estimate.

use crate::ir::{BlockId, Flow, Instr, Program, Reg};

/// Code whose loops need more rounds than this gets no answer.
const MOST_ROUNDS: usize = 64;
const WORDS: usize = (Reg::COUNT - Reg::FIRST_VGPR.0 as usize) / 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VectorRegisters([u64; WORDS]);

impl VectorRegisters {
    const NONE: Self = Self([0; WORDS]);

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = Reg> {
        (0..WORDS * 64)
            .filter(|bit| self.0[bit / 64] >> (bit % 64) & 1 == 1)
            .map(|bit| Reg(Reg::FIRST_VGPR.0 + bit as u16))
    }

    fn set(&mut self, reg: Reg, is_live: bool) {
        if let Some(bit) = reg.0.checked_sub(Reg::FIRST_VGPR.0).map(usize::from) {
            self.0[bit / 64] = self.0[bit / 64] & !(1 << (bit % 64)) | u64::from(is_live) << (bit % 64);
        }
    }

    fn before(mut self, instr: &Instr) -> Self {
        instr.writes().for_each(|reg| self.set(reg, false));
        instr.reads().for_each(|reg| self.set(reg, true));
        self
    }
}

/// The first position before which the most are live, with those registers.
pub fn peak(program: &Program) -> Option<(BlockId, usize, VectorRegisters)> {
    let (flow, mut at_end) = (Flow::of(program), vec![VectorRegisters::NONE; program.blocks.len()]);
    for _ in 0..MOST_ROUNDS {
        let (mut peak, mut is_settled) = (None::<(BlockId, usize, VectorRegisters)>, true);
        for block in program.block_ids().rev() {
            let mut live = at_end[block.index()];
            for (at, &id) in program[block].instrs.iter().enumerate().rev() {
                live = live.before(&program[id]);
                if peak.is_none_or(|(_, _, most)| live.count() >= most.count()) {
                    peak = Some((block, at, live));
                }
            }
            for &pred in flow.logical_preds(block) {
                let old = at_end[pred.index()];
                at_end[pred.index()].0.iter_mut().zip(live.0).for_each(|(word, more)| *word |= more);
                is_settled &= pred < block || old == at_end[pred.index()];
            }
        }
        if is_settled {
            return peak.filter(|(_, _, live)| live.count() > 0);
        }
    }
    None
}
