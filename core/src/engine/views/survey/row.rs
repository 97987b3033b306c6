//! One shader's row of the table.

use super::timed::Timed;
use crate::analysis::register_use;
use crate::engine::run::{Document, Options, Session, Stage, Subject, tally};
use crate::engine::views::accept::Baseline;
use crate::text::Severity;
use crate::view::{Agreement, Fidelity, Metric, ShaderRow, Tally};

impl Document {
    /// `session` is the run of this shader with these options. It need not have recorded anything.
    #[doc(hidden)]
    #[inline(never)]
    pub fn row(&self, shader: usize, options: &Options, session: &Session) -> ShaderRow {
        session.row(Timed::of(session).as_ref(), self.tally(shader, options, &session.subject))
    }

    /// That of `check`, which on a known GPU needs no judging of the waits that are there.
    pub(super) fn tally(&self, shader: usize, options: &Options, subject: &Subject) -> Option<Tally> {
        let (listing, baseline) = (subject.listing()?, Baseline::default());
        let by_gaps = || {
            let found = self.with_accepted_left(subject, &baseline, &|tolerated| subject.gaps_of_listing(tolerated))?;
            let omissions = subject.omissions(listing, &found);
            let mut tally = tally(&found, &omissions);
            self.accept(&mut subject.checked()?.gaps(&found), &mut tally, omissions.is_empty(), &baseline);
            Ok(tally)
        };
        let is_known = subject.guessed_chips().is_empty();
        let found = if is_known { by_gaps() } else { self.check(shader, options).map(|report| report.tally) };
        Some(found.unwrap_or(Tally::UNCHECKED))
    }
}

impl Session {
    pub(super) fn row(&self, timed: Option<&Timed>, check: Option<Tally>) -> ShaderRow {
        let subject = &self.subject;
        let (waves, vgprs, sgprs) = match timed.filter(|timed| !timed.is_illustration) {
            Some(Timed { program, setting, .. }) => {
                let used = register_use::registers_used(program);
                (Some(setting.waves), Some(used.vgpr), Some(used.sgpr))
            }
            None => {
                let figures =
                    subject.shader.programs.last().map(|given| subject.figures(given, true)).unwrap_or_default();
                let number = |metric: Metric| u32::try_from(metric.number_in(&figures)?).ok();
                (number(Metric::Waves), number(Metric::Vgprs), number(Metric::Sgprs))
            }
        };
        ShaderRow {
            time: timed.map(Timed::time),
            is_illustration: timed.is_some_and(|timed| timed.is_illustration),
            waves,
            vgprs,
            sgprs,
            check,
            fidelity: self.fidelity(),
            has_given_up: !self.unfinished.is_empty(),
            has_unread_lines: self.diagnostics().iter().any(|it| it.severity == Severity::Error),
        }
    }

    /// The last result of a lineage is the compiler's only if those before it led there.
    fn fidelity(&self) -> Fidelity {
        let of_lineage = |stages: &[Stage]| match self.verdict(&stages[stages.len() - 1]).result {
            Agreement::Fails => Fidelity::Differs,
            Agreement::Unknown if stages.iter().any(|stage| self.verdict(stage).result == Agreement::Holds) => {
                Fidelity::Partly
            }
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
        let lacking = self.unfinished.iter().filter(|it| own.is_empty() || it.pass.info().borrowed_from.is_none());
        let lineages = judged.chunk_by(|a, b| a.lineage == b.lineage).map(of_lineage);
        lineages.chain(lacking.map(|_| Fidelity::Unknown)).reduce(both).unwrap_or(Fidelity::Unknown)
    }
}
