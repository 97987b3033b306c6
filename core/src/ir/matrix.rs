//! CDNA's matrix instructions, which work out D = A × B + C a piece at a time.

use super::{Class, Instr, OpFlags, RegRange};
use crate::target::{Features, Gpu};

/// The part of the matrix core that runs an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixUnit {
    /// For inputs of fewer than 32 bits, and before CDNA3 for 32-bit floats too.
    Xdl,
    Sgemm,
    Dgemm,
}

/// How one matrix instruction runs on one chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matrix {
    pub unit: MatrixUnit,
    /// How long it keeps its unit busy.
    pub passes: u8,
    /// The wait states before a VALU may read its result.
    pub read_wait: u8,
}

impl Matrix {
    pub const CYCLES_PER_PASS: u16 = 4;
}

impl Instr {
    pub fn is_mfma(&self) -> bool {
        self.class() == Class::Mfma
    }

    /// One that the chip lacks is taken to be as long as any.
    pub fn matrix(&self, gpu: &Gpu) -> Option<Matrix> {
        let version = gpu.cdna().filter(|_| self.is_mfma())?;
        let unit = match () {
            () if self.is(OpFlags::DGEMM) => MatrixUnit::Dgemm,
            () if self.is(OpFlags::SGEMM) && gpu.has(Features::CDNA3) => MatrixUnit::Sgemm,
            () => MatrixUnit::Xdl,
        };
        let is_eight_bits = |format| self.modifiers.number(format).unwrap_or(0) <= 1;
        let passes = match self.op().row().passes[usize::from(version) - 1] {
            0 => 16,
            passes if self.is(OpFlags::MIXED_FORMATS) && (is_eight_bits("cbsz") || is_eight_bits("blgp")) => 2 * passes,
            passes => passes,
        };
        let after_the_last_pass = match (unit, version, passes) {
            (_, 1, _) | (MatrixUnit::Sgemm, ..) | (MatrixUnit::Dgemm, _, 4) => 2,
            (MatrixUnit::Xdl, 4, 4..) => 4,
            _ => 3,
        };
        Some(Matrix { unit, passes, read_wait: passes + after_the_last_pass })
    }

    /// Which operand of a matrix instruction is C. A sparse one accumulates into its result, which is its last operand.
    pub fn matrix_c_index(&self) -> Option<usize> {
        self.is_mfma().then(|| if self.is(OpFlags::READS_RESULT) { self.operands.len().saturating_sub(1) } else { 2 })
    }

    /// The registers of C, unless it is a constant.
    pub fn matrix_c(&self) -> Option<RegRange> {
        self.operand_reg(self.matrix_c_index()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::first_program;

    /// The waits are those that llc 22 puts before a read of the result.
    #[test]
    fn passes_and_waits_depend_on_the_chip_and_the_formats() {
        use MatrixUnit::*;
        let mixed = "v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[4:7], v[8:11], v[0:3]";
        for (chip, line, expected) in [
            ("gfx908", "v_mfma_f32_16x16x4f32 a[0:3], v0, v1, a[0:3]", (Xdl, 8, 10)),
            ("gfx90a", "v_mfma_f32_16x16x4f32 a[0:3], v0, v1, a[0:3]", (Xdl, 8, 11)),
            ("gfx942", "v_mfma_f32_16x16x4f32 a[0:3], v0, v1, a[0:3]", (Sgemm, 8, 10)),
            ("gfx942", "v_mfma_f64_16x16x4_f64 a[0:7], v[0:1], v[2:3], a[0:7]", (Dgemm, 8, 11)),
            ("gfx950", "v_mfma_f64_16x16x4_f64 a[0:7], v[0:1], v[2:3], a[0:7]", (Dgemm, 16, 19)),
            ("gfx950", &format!("{mixed} cbsz:4 blgp:4"), (Xdl, 4, 8)),
            ("gfx950", &format!("{mixed} cbsz:4"), (Xdl, 8, 12)),
        ] {
            let program = first_program(&format!(".amdgcn_target \"amdgcn-amd-amdhsa--{chip}\"\n{line}\ns_endpgm"));
            let found = program.instrs().next().unwrap().1.matrix(Gpu::named(chip).unwrap()).unwrap();
            assert_eq!((found.unit, found.passes, found.read_wait), expected, "{chip}: {line}");
        }
    }
}
