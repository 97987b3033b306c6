//! The immediates of `s_waitcnt` and its relatives, field by field.

use super::{Field, decode};
use crate::ir::{Counter, Instr, WaitCounts, WaitField};
use crate::target::Generation;
use crate::view::BitField;

/// From the highest bits to the lowest, unused ones included. Empty unless `instr` packs several counters.
pub fn fields(instr: &Instr, generation: Generation) -> Vec<BitField> {
    let Some(counts) = WaitCounts::of(instr).map(|counts| counts.effective(generation)) else { return Vec::new() };
    let field = |&WaitField { counter, lowest_bit, width, count_bit }| {
        let (name, count) = (counter.name(generation), counts.get(counter));
        let (name, meaning) = match count_bit {
            0 => (name.into(), meaning(counter, count, generation)),
            _ => (format!("{name} (high)"), format!("The upper bits of {name}.")),
        };
        Field { name, lowest_bit, width, active: count.is_some(), meaning }
    };
    decode(counts.bits(instr.op(), generation), WaitField::layout(instr.op(), generation).iter().rev().map(field))
}

/// What a count, or the lack of one, does, as a sentence.
pub fn meaning(counter: Counter, count: Option<u8>, generation: Generation) -> String {
    let counted = match counter {
        Counter::Exp if generation >= Generation::Gfx11 => "exports and direct LDS loads",
        Counter::Exp => "exports and GDS operand reads",
        Counter::Lgkm if generation >= Generation::Gfx12 => "LDS accesses",
        Counter::Lgkm => "LDS, GDS and scalar memory accesses and messages",
        Counter::Vm if generation < Generation::Gfx10 => "vector loads and stores",
        Counter::Vm => "vector loads",
        Counter::Vs => "vector stores",
        Counter::Sample => "sampler loads",
        Counter::Bvh => "ray intersections",
        Counter::Km => "scalar memory accesses and messages",
        Counter::Async => "asynchronous copies to or from LDS",
        Counter::Tensor => "tensor copies",
        Counter::X => "address translations",
    };
    match count {
        None => format!("Does not wait for {counted}."),
        Some(0) => format!("Waits until all {counted} are finished."),
        Some(most) => format!("Waits until all but {most} of the {counted} are finished."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fields_add_up_to_the_immediate() {
        for (generation, count, bits, active) in [
            (Generation::Gfx8, 0, 0x0f70, &["vmcnt"][..]),
            (Generation::Gfx9, 17, 0x4f71, &["vmcnt (high)", "vmcnt"]),
            (Generation::Gfx11, 0, 0x03f7, &["vmcnt"]),
        ] {
            let decoded = fields(&WaitCounts::single(Counter::Vm, count).to_instrs(generation)[0], generation);
            assert_eq!(decoded.iter().map(|field| field.width).sum::<u8>(), 16);
            assert_eq!(decoded.iter().fold(0, |bits, field| bits << field.width | field.value), bits);
            assert_eq!(
                decoded.iter().filter(|field| field.active).map(|field| &field.name).collect::<Vec<_>>(),
                active
            );
        }
    }
}
