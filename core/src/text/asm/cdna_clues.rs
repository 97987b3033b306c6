//! Whether a function's opcodes show that it is for CDNA, and for which of those chips.

use crate::target::{CdnaSet, Generation, Generations};
use crate::text::stated::Sign;

pub(super) struct CdnaClues {
    /// The chips that have every opcode so far, leaving aside those that would rule out all.
    chips: CdnaSet,
    /// The generations whose other chips have every opcode so far.
    others: Generations,
    /// The opcodes that plain GFX9 lacks, and that narrowed `chips` or came first.
    signs: Vec<Sign>,
    has_own_opcode: bool,
    has_foreign_opcode: bool,
}

impl Default for CdnaClues {
    fn default() -> Self {
        let (chips, others) = (CdnaSet::ALL, Generations::ALL);
        Self { chips, others, signs: Vec::new(), has_own_opcode: false, has_foreign_opcode: false }
    }
}

impl CdnaClues {
    /// Takes in an instruction that `chips` and the generations `others` have.
    pub fn add(&mut self, chips: CdnaSet, others: Generations, sign: impl FnOnce() -> Sign) {
        if chips.is_empty() && others.is_empty() {
            return;
        }
        self.others = self.others.and(others);
        self.has_own_opcode |= others.is_empty();
        self.has_foreign_opcode |= chips.is_empty();
        let left = self.chips.and(chips);
        if !left.is_empty() && !others.contains(Generation::Gfx9) && (left != self.chips || self.signs.is_empty()) {
            self.chips = left;
            self.signs.push(sign());
        }
    }

    /// The chips and what shows them, if nothing but CDNA fits.
    pub fn verdict(self) -> Option<(CdnaSet, Vec<Sign>)> {
        // GFX12.5 has some of CDNA's opcodes, but no real code for it gets by with only those that CDNA has too.
        let others = self.others.and(Generations::until(Generation::Gfx12));
        let is_cdna = self.has_own_opcode || (others.is_empty() && !self.has_foreign_opcode);
        (is_cdna && !self.signs.is_empty()).then_some((self.chips, self.signs))
    }
}
