//! Decides between safe, incomplete and missing.

use super::subject::Subject;
use crate::check::code::{self, Certainty, Report, Tolerated};
use crate::error::Error;
use crate::explain::check::{Blank, Checked};
use crate::ir::{Dialect, Phase, Program};
use crate::sorting::Arrange;
use crate::target::{Features, Generation};
use crate::text::{Diagnostic, Severity, Unjudged};
use crate::view::{Omission, Standing, Tally};

pub(crate) fn tally(found: &Report, omissions: &[Omission]) -> Tally {
    let missing = found.missing().count() as u32;
    let possible = found.gaps.iter().filter(|gap| gap.certainty == Certainty::Possible).count() as u32;
    Tally { standing: Standing::of(missing, omissions.is_empty()), missing, possible, accepted: 0 }
}

impl Subject {
    /// The text's own hardware code, and what the checker finds in it.
    pub fn check_listing(&self) -> Result<(Checked<'_>, Report), Error> {
        let checked = self.checked()?;
        let found = self.review_listing(Tolerated::None)?;
        Ok((checked, found))
    }

    pub fn review_listing(&self, tolerated: Tolerated) -> Result<Report, Error> {
        self.in_context(code::check(self.checked()?.program, &self.target, tolerated))
    }

    /// Less work, since it does not judge the waits that are there.
    pub fn gaps_of_listing(&self, tolerated: Tolerated) -> Result<Report, Error> {
        self.in_context(code::gaps_tolerating(self.checked()?.program, &self.target, code::Half::BOTH, tolerated))
    }

    fn in_context(&self, found: Result<Report, code::TooTangled>) -> Result<Report, Error> {
        let found = found.map_err(|error| Error::new(error.to_string()))?;
        Ok(self.allow_for_padding(found.on_code_of(&self.model)))
    }

    pub fn checked(&self) -> Result<Checked<'_>, Error> {
        let unfinished = || Error::new("`check` needs hardware code or assembly, and this shader has neither");
        Ok(self.under_check(self.listing().ok_or_else(unfinished)?))
    }

    /// `program` is the listing, or a result that was made from this shader.
    pub fn under_check<'a>(&'a self, program: &'a Program) -> Checked<'a> {
        let may_be_mesas = program.dialect != Dialect::Assembly || self.shader.listing_is_acos;
        Checked { program, target: &self.target, may_be_mesas }
    }

    /// What `found` does not cover: lines that may be code and were not read as such, and rules that are not modelled.
    pub fn omissions(&self, listing: &Program, found: &Report) -> Vec<Omission> {
        let mut blanks: Vec<(Blank, Option<u32>)> = Vec::new();

        // A log's earlier dumps are not checked, so what is odd in them leaves nothing out.
        let earlier = self.shader.programs.iter().filter(|program| program.phase != Phase::Hardware);
        let last_line = |program: &Program| program.instrs().next_back()?.1.line;
        let after = earlier.filter_map(last_line).max().unwrap_or(0);
        let counts = |diagnostic: &&Diagnostic| diagnostic.line > after || diagnostic.severity == Severity::Error;
        for diagnostic in self.shader.diagnostics.iter().filter(counts) {
            let Some(unjudged) = diagnostic.unjudged else { continue };
            let lines = [&diagnostic.line].into_iter().chain(&diagnostic.further_lines);
            blanks.extend(lines.map(|&line| (Blank::Text(unjudged), Some(line))));
        }
        blanks.extend(found.lost_jumps.iter().map(|&jump| (Blank::Jump, listing[jump].line)));

        let gpu = self.target.gpu;
        // The reader of assembly reports these itself.
        if listing.dialect != Dialect::Assembly {
            let foreign = listing.instrs().filter(|(_, instr)| instr.opcode.is_foreign_to(gpu));
            blanks.extend(foreign.map(|(_, instr)| (Blank::Text(Unjudged::ForeignOpcode), instr.line)));
        }
        blanks.extend(gpu.has(Features::UNMEASURED).then_some((Blank::UnmeasuredChip, None)));
        if self.target.xnack.may_be_on() && gpu.generation == Generation::Gfx10 {
            blanks.push((Blank::Xnack, None));
        }

        blanks.arrange();
        blanks.dedup();
        let of_a_kind = blanks.chunk_by(|a, b| a.0 == b.0);
        of_a_kind.map(|kind| kind[0].0.omission(kind.iter().filter_map(|&(_, line)| line).collect())).collect()
    }
}
