//! The raw immediates of `s_waitcnt` and of GFX12's waits on two counters.

use super::{Counter, Op, WaitCounts};
use crate::target::Generation;

/// A run of bits in an immediate that holds a count, or part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitField {
    pub counter: Counter,
    pub lowest_bit: u8,
    pub width: u8,
    /// The first bit of the count that it holds. Only the upper part of a split `vmcnt` has one above 0.
    pub count_bit: u8,
}

impl WaitField {
    /// The fields of `op`, lowest first. There are none unless it packs several counters.
    pub fn layout(op: Op, generation: Generation) -> &'static [Self] {
        use {Counter::*, Generation::*};
        const fn field(counter: Counter, lowest_bit: u8, width: u8) -> WaitField {
            WaitField { counter, lowest_bit, width, count_bit: 0 }
        }
        const VM_HIGH: WaitField = WaitField { count_bit: 4, ..field(Vm, 14, 2) };
        match (op, generation) {
            (Op::S_WAIT_LOADCNT_DSCNT, _) => &const { [field(Lgkm, 0, 6), field(Vm, 8, 6)] },
            (Op::S_WAIT_STORECNT_DSCNT, _) => &const { [field(Lgkm, 0, 6), field(Vs, 8, 6)] },
            (Op::S_WAITCNT, Gfx8) => &const { [field(Vm, 0, 4), field(Exp, 4, 3), field(Lgkm, 8, 4)] },
            (Op::S_WAITCNT, Gfx9) => &const { [field(Vm, 0, 4), field(Exp, 4, 3), field(Lgkm, 8, 4), VM_HIGH] },
            (Op::S_WAITCNT, Gfx10 | Gfx10_3) => {
                &const { [field(Vm, 0, 4), field(Exp, 4, 3), field(Lgkm, 8, 6), VM_HIGH] }
            }
            (Op::S_WAITCNT, _) => &const { [field(Exp, 0, 3), field(Lgkm, 4, 6), field(Vm, 10, 6)] },
            _ => &[],
        }
    }
}

impl WaitCounts {
    /// Unpacks the immediate of `op`. A count at its largest value waits for nothing, and is left out.
    pub fn from_bits(bits: u16, op: Op, generation: Generation) -> Self {
        let mut counts = Self::default();
        for field in WaitField::layout(op, generation) {
            let part = ((bits >> field.lowest_bit) % (1 << field.width)) as u8;
            counts.set(field.counter, Some(counts.get(field.counter).unwrap_or(0) + (part << field.count_bit)));
        }
        counts.effective(generation)
    }

    /// Packs the counts for which `op` has a field. Bits that belong to no field are clear.
    pub fn bits(self, op: Op, generation: Generation) -> u16 {
        let packed = |field: &WaitField| {
            let most = field.counter.capacity(generation);
            let count = u16::from(self.get(field.counter).map_or(most, |count| count.min(most)));
            ((count >> field.count_bit) % (1 << field.width)) << field.lowest_bit
        };
        WaitField::layout(op, generation).iter().map(packed).sum()
    }

    /// Without the counts that wait for nothing.
    pub fn effective(mut self, generation: Generation) -> Self {
        for (counter, count) in self.iter() {
            self.set(counter, (count < counter.capacity(generation)).then_some(count));
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packs_and_unpacks_each_layout() {
        for (op, generation, counter, count, bits) in [
            (Op::S_WAITCNT, Generation::Gfx8, Counter::Vm, 0, 0x0f70),
            (Op::S_WAITCNT, Generation::Gfx9, Counter::Vm, 17, 0x4f71),
            (Op::S_WAITCNT, Generation::Gfx10_3, Counter::Lgkm, 0, 0xc07f),
            (Op::S_WAITCNT, Generation::Gfx11, Counter::Vm, 0, 0x03f7),
            (Op::S_WAITCNT, Generation::Gfx11, Counter::Lgkm, 0, 0xfc07),
            (Op::S_WAIT_LOADCNT_DSCNT, Generation::Gfx12, Counter::Vm, 1, 0x013f),
            (Op::S_WAIT_STORECNT_DSCNT, Generation::Gfx12, Counter::Lgkm, 2, 0x3f02),
        ] {
            let counts = WaitCounts::single(counter, count);
            assert_eq!(counts.bits(op, generation), bits);
            assert_eq!(WaitCounts::from_bits(bits, op, generation), counts);
        }
    }
}
