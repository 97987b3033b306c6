//! One shader's row of the table.

use super::timed::Timed;
use crate::analysis::register_use;
use crate::check::code::Tolerated;
use crate::engine::run::{Document, Options, Session, Stage, tally};
use crate::text::Severity;
use crate::view::{Agreement, Fidelity, Metric, Reading, ShaderRow, Tally};

impl Document {
    /// Gives a row the verdict of `check`, if a quick look has not settled it.
    #[doc(hidden)]
    #[inline(never)]
    pub fn complete(&self, row: &mut ShaderRow, shader: usize, options: &Options) {
        if row.check == Some(Tally::UNCHECKED) {
            row.check = Some(self.check(shader, options).map_or(Tally::UNCHECKED, |report| report.tally));
        }
    }
}

impl Session {
    /// The run need not have recorded anything. `Document::complete` finishes the row.
    #[doc(hidden)]
    #[inline(never)]
    pub fn row(&self) -> ShaderRow {
        self.row_of(Timed::of(self).as_ref())
    }

    pub(super) fn row_of(&self, timed: Option<&Timed>) -> ShaderRow {
        let subject = &self.subject;
        let (waves, vgprs, sgprs) = match timed.filter(|timed| !timed.is_illustration) {
            Some(Timed { program, setting, .. }) => {
                let used = register_use::registers_used(program);
                (Some(setting.waves), Some(used.vgpr), Some(used.sgpr))
            }
            None => {
                let figures =
                    subject.shader.programs.last().map(|given| subject.figures(given, true)).unwrap_or_default();
                let number = |metric| match figures.iter().find(|figure| figure.metric == metric)?.reading {
                    Reading::Number(number) => u32::try_from(number).ok(),
                    Reading::Words(_) => None,
                };
                (number(Metric::Waves), number(Metric::Vgprs), number(Metric::Sgprs))
            }
        };
        ShaderRow {
            time: timed.map(Timed::time),
            is_illustration: timed.is_some_and(|timed| timed.is_illustration),
            waves,
            vgprs,
            sgprs,
            check: self.quick_verdict(),
            fidelity: self.fidelity(),
            has_unread_lines: self.diagnostics().iter().any(|it| it.severity == Severity::Error),
        }
    }

    /// Where nothing is missing on a known GPU, the waits that are there need not be judged.
    fn quick_verdict(&self) -> Option<Tally> {
        let (subject, listing) = (&self.subject, self.subject.listing()?);
        let found = subject.guessed_chips().is_empty().then(|| subject.gaps_of_listing(Tolerated::None).ok()).flatten();
        let clean = found.filter(|found| found.gaps.is_empty());
        Some(clean.map_or(Tally::UNCHECKED, |found| tally(&found, &subject.omissions(listing, &found))))
    }

    /// The last result of a lineage is the compiler's only if those before it led there.
    fn fidelity(&self) -> Fidelity {
        let of_lineage = |stages: &[Stage]| match self.verdict(&stages[stages.len() - 1]).result {
            Agreement::Fails => Fidelity::Differs,
            Agreement::Unknown => Fidelity::Unknown,
            Agreement::Holds if stages[0].input.unrecovered_blocks().next().is_some() => Fidelity::Partly,
            Agreement::Holds => Fidelity::Matches,
        };
        let own = &self.stages[..self.stages.partition_point(|stage| stage.pass.info().borrowed_from.is_none())];
        let judged = if own.is_empty() { &self.stages } else { own };
        let both = |a: Fidelity, b: Fidelity| match a.max(b) {
            Fidelity::Unknown if a != b => Fidelity::Partly,
            worse => worse,
        };
        judged.chunk_by(|a, b| a.lineage == b.lineage).map(of_lineage).reduce(both).unwrap_or(Fidelity::Unknown)
    }
}
