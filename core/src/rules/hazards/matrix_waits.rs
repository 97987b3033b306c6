//! The wait states that must follow a matrix instruction, by chip, unit and passes.

use crate::ir::{Matrix, MatrixUnit};
use crate::target::Gpu;

/// What a later instruction does with the registers of a matrix instruction, whose result is D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixUse {
    /// This matrix instruction's C is exactly D.
    SameC(Matrix),
    /// Its C overlaps D in some other way.
    OverlappingC(Matrix),
    /// A matrix instruction has part of D in any other operand.
    Factor,
    ValuRead,
    /// Also an export's.
    MemoryRead,
    Write,
    /// It writes part of the first one's C.
    WriteOfC,
}

/// AMD's guides give the same figures from CDNA2 on, but for CDNA2's `WriteOfC` and as the rows of the hazards say.
pub fn matrix_wait_states(gpu: &Gpu, producer: Matrix, used: MatrixUse) -> u8 {
    use {MatrixUnit::*, MatrixUse::*};
    let (Matrix { unit, passes, read_wait }, version) = (producer, gpu.cdna().unwrap_or(0));
    if version == 1 {
        return match used {
            SameC(_) | MemoryRead => 0,
            OverlappingC(_) => 2,
            Factor => 4,
            ValuRead => read_wait,
            Write => passes - 1,
            WriteOfC => passes.saturating_sub(3),
        };
    }
    let is_small = passes == 4;
    match (unit, used) {
        (Dgemm, SameC(next)) => 4 * u8::from(is_small && next == producer),
        (_, SameC(_)) => 2 * u8::from(version >= 3 && passes == 2),
        (Xdl, OverlappingC(next)) => match (version, next.unit) {
            (2, Xdl) => passes,
            (4, Xdl) => passes + 2,
            (4, _) if passes > 2 => passes + 2,
            _ => passes + 1,
        },
        (_, OverlappingC(Matrix { unit: Xdl, .. })) => 0,
        (Dgemm, OverlappingC(_)) if !is_small => passes + 1,
        (_, OverlappingC(_)) => passes,
        (Dgemm, MemoryRead) if is_small => 9,
        (Dgemm, MemoryRead) => 18,
        (Dgemm, Write) if !is_small => 11,
        (_, Factor | ValuRead | MemoryRead | Write) => read_wait,
        (Xdl, WriteOfC) => passes - 1,
        (_, WriteOfC) => 0,
    }
}

/// No use needs more than this.
pub fn longest_matrix_wait(gpu: &Gpu, producer: Matrix) -> u8 {
    producer.read_wait.max(matrix_wait_states(gpu, producer, MatrixUse::MemoryRead))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Instr, Modifiers, Op};
    use crate::target::CdnaSet;

    #[test]
    fn no_use_of_any_opcode_outlasts_the_longest_wait() {
        use MatrixUse::*;
        for gpu in CdnaSet::ALL.chips() {
            let own = Op::all().filter(|op| op.cdna().contains(gpu));
            let shapes: Vec<_> = own.filter_map(|op| Instr::bare(op, Modifiers::default()).matrix(gpu)).collect();
            assert!(shapes.len() >= 20, "{}", gpu.name);
            for (&first, &next) in shapes.iter().flat_map(|first| shapes.iter().map(move |next| (first, next))) {
                for used in [SameC(next), OverlappingC(next), Factor, ValuRead, MemoryRead, Write, WriteOfC] {
                    assert!(
                        matrix_wait_states(gpu, first, used) <= longest_matrix_wait(gpu, first),
                        "{first:?} {used:?}"
                    );
                }
            }
        }
    }
}
