//! Judges a learner's repair.

use crate::check::meaning;
use crate::compilers::aco::finishing::is_added_later;
use crate::engine::run::{Document, Options};
use crate::error::Error;
use crate::explain::exercise as words;
use crate::target::Target;
use crate::text::Severity;
use crate::view::{Exercise, FindingKind, Goal, Prose};

impl Document {
    /// What is still wrong with this text as a repair of `exercise`, if anything is.
    #[doc(hidden)]
    #[inline(never)]
    pub fn fault_as_repair(&self, exercise: &Exercise, options: &Options) -> Result<Option<Prose>, Error> {
        let (before, after) = (Self::read(&exercise.original)?.subject(0, options)?, self.subject(0, options)?);
        let (original, edited, target) = (before.checked()?.program, after.checked()?.program, &before.target);
        let (report, kind) = (self.check(0, options)?, |it: &Target| (it.gpu.name, it.wave));
        if kind(target) != kind(&after.target) || after.named_gpu.is_none() {
            return Ok(Some(words::other_gpu(&format!("{} in wave{}", target.gpu.name, target.wave.lanes()))));
        }
        if let Some(unread) = report.diagnostics.iter().find(|found| found.severity == Severity::Error) {
            return Ok(Some(words::not_understood(Some(unread.line))));
        }
        if let Some(change) = meaning::first_change(original, edited, target) {
            return Ok(Some(words::change(change, original, edited)));
        }
        if !report.omissions.is_empty() || self.shaders().len() > 1 {
            return Ok(Some(words::not_understood(None)));
        }
        Ok(match exercise.goal {
            _ if !report.tally.earns_tick() => Some(words::not_safe()),
            Goal::Safe => None,
            Goal::Least => {
                let mut findings = report.findings.iter();
                let excess = findings.find(|found| matches!(found.kind, FindingKind::Stronger | FindingKind::Unneeded));
                excess.map(|found| words::waits_too_much(found.line))
            }
            Goal::OnlyMove => {
                let is_new =
                    |instr| is_added_later(instr, target) && !original.instrs().any(|(_, old)| old.same_as(instr));
                edited.instrs().find(|&(_, instr)| is_new(instr)).map(|(id, _)| words::added(edited, id))
            }
        })
    }
}
