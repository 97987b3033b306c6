//! Every hazard as one row: what arms it, what triggers it, how long it lasts, what cures it, and its words.
//!
//! Rows say what the hardware gets wrong, and nothing about how to look for it. That is left to *walkers*, which share
//! nothing but the rows: the `hazards` pass reads those that the compiler's model lists, and `check` reads all that apply
//! to the GPU. Each row has a file of examples in `static/examples/hazards`, which the tests put to every walker.

mod cdna;
pub mod cdna_classes;
pub mod classes;
mod coexecution;
pub mod cure;
mod gcn;
mod gfx10;
mod gfx11;
mod gfx1250;
mod inherited;
mod locks;
mod matrix;
mod matrix_waits;
mod row;
mod side;
mod spacing;
#[cfg(test)]
mod tests;
mod walk;

use std::fmt;

use serde::{Serialize, Serializer};

pub use coexecution::dispute_after_wmma;
pub use cure::Cure;
pub use matrix_waits::{MatrixUse, longest_matrix_wait, matrix_wait_states};
pub use row::{Backing, Case, Hazard, HazardRule, Kind, Measure, Regs, Relief, Sequence, Side, Staged, Window, Writer};
pub use spacing::{Asker, Dispute, Figure, Lapse, Meeting, Spacing};

use super::rule::Rule;
use crate::ir::{Counter, Instr, Op};
use crate::target::Target;
use row::File;

/// In the order of `File`.
static FILES: [(File, &[Hazard]); 8] = [
    (File::Walk, walk::ROWS),
    (File::Gcn, gcn::ROWS),
    (File::Cdna, cdna::ROWS),
    (File::Matrix, matrix::ROWS),
    (File::Gfx10, gfx10::ROWS),
    (File::Gfx11, gfx11::ROWS),
    (File::Locks, locks::ROWS),
    (File::Gfx1250, gfx1250::ROWS),
];

impl HazardRule {
    pub fn all() -> impl Iterator<Item = Self> {
        FILES.iter().flat_map(|&(file, rows)| (0..rows.len() as u8).map(move |place| Self { file, place }))
    }

    /// Walkers call this for every row at every instruction.
    #[inline]
    pub fn row(self) -> &'static Hazard {
        &FILES[self.file as usize].1[usize::from(self.place)]
    }

    pub fn rule(self) -> &'static Rule {
        &self.row().rule
    }

    pub fn applies_to(self, target: &Target) -> bool {
        self.row().applies_to(target)
    }

    /// For quick tests that may err towards "yes": several rules can have the same bit.
    pub fn filter_bit(self) -> u64 {
        1 << (self.place % 64)
    }
}

impl fmt::Debug for HazardRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.rule().id)
    }
}

impl Serialize for HazardRule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.rule().id)
    }
}

/// No hazard that ends by itself lasts longer than this on `target`, in whatever it counts.
pub fn longest_window(target: &Target) -> u8 {
    let rows = HazardRule::all().map(HazardRule::row);
    let rows = rows.filter(|row| !matches!(row.kind, Kind::Spaced) || row.applies_to(target));
    rows.flat_map(|row| row.window.limits()).max().unwrap_or(0)
}

/// Whether `instr` is of a kind that some compiler's hazard pass inserts on `target`, whichever made the text. Memory waits
/// that `waits` writes too are not.
pub fn is_mitigation(instr: &Instr, target: &Target) -> bool {
    let rows =
        || HazardRule::all().map(HazardRule::row).filter(|row| row.rule.generations.contains(target.generation()));
    let steps_aside = || HazardRule::ExportPriority.applies_to(target);
    match instr.op() {
        Op::S_WAITCNT_DEPCTR | Op::V_NOP => true,
        // Where no hazard needs more than one wait state, a longer `s_nop` is a deliberate pause.
        Op::S_NOP => instr.immediate() == 0 || rows().any(|row| row.cure == Cure::Nop && row.window.limit() > 1),
        Op::S_SETPRIO => matches!(instr.immediate(), cure::LOWERED_PRIORITY | cure::RAISED_PRIORITY) && steps_aside(),
        Op::S_WAITCNT_EXPCNT => classes::drains(instr, Counter::Exp) && steps_aside(),
        // No row has this cure, since a lane mask in use is a hazard only in front of unknown code.
        Op::V_XOR3_B32 => {
            Cure::of_separator(instr).is_some()
                && rows().any(|row| matches!(row.kind, Kind::Staged(Staged::MaskWrite(_))))
        }
        _ => Cure::of_separator(instr).is_some_and(|cure| rows().any(|row| row.cure == cure)),
    }
}
