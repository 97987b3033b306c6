//! The table of opcodes. `build.rs` makes it from `data/opcodes.tsv`, whose columns `data/README.md` describes.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Class, Format, OpFlags, Reg, RegRange};
use crate::target::{CdnaSet, Generation, Generations};

include!(concat!(env!("OUT_DIR"), "/opcodes.rs"));

pub(super) struct Row {
    op: Op,
    name: &'static str,
    pub format: Format,
    pub class: Class,
    pub flags: OpFlags,
    generations: Generations,
    cdna: CdnaSet,
    /// Of a matrix instruction, on CDNA1 to CDNA4.
    pub passes: [u8; 4],
    mnemonics: &'static [(&'static str, Generations)],
    signature: Option<&'static Signature>,
}

const UNLISTED_ROW: Row = Row {
    op: Op::UNLISTED,
    name: "(unlisted)",
    format: Format::Unknown,
    class: Class::Other,
    flags: OpFlags::empty(),
    generations: Generations::ALL,
    cdna: CdnaSet::of(&[]),
    passes: [0; 4],
    mnemonics: &[],
    signature: None,
};

/// The results and operands of an ALU opcode, in ACO's order.
pub struct Signature {
    pub results: &'static [Slot],
    pub operands: &'static [Slot],
}

/// One result or operand: a value, a lane mask, or a register that the encoding implies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Value,
    LaneMask,
    Scc,
    M0,
    Exec,
    ExecLo,
}

impl Slot {
    pub fn implied(self) -> Option<RegRange> {
        match self {
            Self::Value | Self::LaneMask => None,
            Self::Scc => Some(RegRange::single(Reg::SCC)),
            Self::M0 => Some(RegRange::single(Reg::M0)),
            Self::Exec => Some(RegRange::EXEC),
            Self::ExecLo => Some(RegRange::single(Reg::EXEC_LO)),
        }
    }
}

impl Op {
    /// The table's opcode of this name.
    pub fn named(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, Op>> = LazyLock::new(|| Op::all().map(|op| (op.name(), op)).collect());
        BY_NAME.get(name).copied()
    }

    /// All but [`Self::UNLISTED`].
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        TABLE[..Self::UNLISTED as usize].iter().map(|row| row.op)
    }

    pub(super) fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Where the hardware has it. Pseudo-instructions and unlisted opcodes rule nothing out.
    pub fn generations(self) -> Generations {
        self.row().generations
    }

    /// The CDNA chips that have it. They have all of GFX9's opcodes, and more.
    pub fn cdna(self) -> CdnaSet {
        if self.generations().contains(Generation::Gfx9) { CdnaSet::ALL } else { self.row().cdna }
    }

    /// The names that LLVM has for it where they differ from ACO's.
    pub fn mnemonics(self) -> impl Iterator<Item = (&'static str, Generations)> {
        self.row().mnemonics.iter().copied()
    }

    pub fn signature(self) -> Option<&'static Signature> {
        self.row().signature
    }
}

impl fmt::Debug for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
