//! The summary of a session.

use super::session::Session;
use super::stage::Stage;
use crate::ir::{Dialect, Phase};
use crate::pass::Pass;
use crate::target::Generation;
use crate::view::{Agreement, Difference, Fact, Overview, Prose, StageSummary};

impl Session {
    #[doc(hidden)]
    pub fn overview(&self) -> Overview {
        let offered = Pass::ALL.iter().copied().filter(|&pass| self.subject.offers(pass) && self.stage(pass).is_none());
        Overview {
            facts: self.subject.facts.clone(),
            diagnostics: self.diagnostics().to_vec(),
            stages: self.stages.iter().map(|stage| self.summary(stage)).collect(),
            offered: offered.collect(),
            advice: self.advice(),
            has_listing: self.subject.listing().is_some(),
            has_wave32: self.subject.target.generation() >= Generation::Gfx10,
        }
    }

    #[doc(hidden)]
    pub fn facts(&self) -> &[Fact] {
        &self.subject.facts
    }

    /// What the user should know about each pass's run.
    #[doc(hidden)]
    pub fn notes(&self) -> impl Iterator<Item = (Pass, &Prose)> {
        self.stages.iter().flat_map(|stage| stage.notes.iter().map(|note| (stage.pass, note)))
    }

    /// What is wrong with each result that its checker rejects.
    #[doc(hidden)]
    pub fn faults(&self) -> impl Iterator<Item = (Pass, Prose)> {
        let checked = self.stages.iter().filter_map(|stage| Some((stage.pass, stage.checked()?)));
        checked.filter(|(_, verdict)| verdict.result == Agreement::Fails).map(|(pass, verdict)| (pass, verdict.detail))
    }

    /// The first pass of each lineage whose result is not the compiler's, and where. Later ones only inherit that.
    #[doc(hidden)]
    pub fn differences(&self) -> impl Iterator<Item = (Pass, Prose)> {
        self.stages.chunk_by(|a, b| a.lineage == b.lineage).filter_map(|lineage| {
            let mut verdicts = lineage.iter().map(|stage| (stage.pass, self.verdict(stage)));
            verdicts
                .find(|(_, verdict)| verdict.result == Agreement::Fails)
                .map(|(pass, verdict)| (pass, verdict.detail))
        })
    }

    fn summary(&self, stage: &Stage) -> StageSummary {
        StageSummary {
            pass: stage.pass,
            is_optional: !self.subject.runs_by_default(stage.pass),
            changes: changes(stage),
            outcomes: stage.gists().map(|gist| gist.outcome).collect(),
            verdict: self.verdict(stage),
            checked: stage.checked(),
            notes: stage.notes.clone(),
        }
    }

    fn advice(&self) -> Vec<Prose> {
        let shader = &self.subject.shader;
        let from_driver = shader.program(Phase::Allocated).is_some();
        let lacks_ssa = shader.program(Phase::Ssa).is_none();
        let lacks_listing = self.subject.listing().is_none_or(|listing| listing.dialect == Dialect::Assembly);
        let advice = "This log holds only code that was scheduled already. To see the schedulers' own decisions, run \
            with `MESA_SHADER_CACHE_DISABLE=true RADV_DEBUG=shaders,shaderstats ACO_DEBUG=liveinfo,perfinfo`. Add \
            `nosched-ilp` to `ACO_DEBUG` for the ILP scheduler's input.";
        (from_driver && lacks_ssa && lacks_listing).then(|| advice.into()).into_iter().collect()
    }
}

fn changes(stage: &Stage) -> String {
    let alignment = stage.alignment();
    let count =
        |wanted| alignment.pairs.iter().filter(|pair| pair.difference == wanted && pair.right.is_some()).count();
    let (moved, added, rewritten) = (count(Difference::Moved), count(Difference::Alone), count(Difference::Rewritten));
    match stage.pass {
        Pass::Allocate => "illustration".into(),
        Pass::PreRa | Pass::Ilp | Pass::SiBlocks => format!("{moved} moved"),
        _ if rewritten > 0 => format!("+{added}, {rewritten} changed"),
        _ => format!("+{added}"),
    }
}
