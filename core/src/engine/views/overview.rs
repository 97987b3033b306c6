//! The summary of a session.

use crate::compilers::aco::pairing::Rules;
use crate::engine::run::{Offer, Role, Session, Stage};
use crate::explain::caveats;
use crate::ir::{Dialect, Phase};
use crate::pass::Pass;
use crate::plural::count;
use crate::target::Generation;
use crate::view::{Agreement, Difference, Fact, Overview, Prose, StageSummary};

impl Session {
    #[doc(hidden)]
    pub fn overview(&self) -> Overview {
        let all = Pass::ALL.iter().copied();
        let is_left_out = |pass| self.stage(pass).is_none() && !self.lacks(pass);
        let offered = all.clone().filter(|&pass| self.subject.offer(pass) != Offer::Never && is_left_out(pass));
        Overview {
            facts: self.subject.facts.clone(),
            diagnostics: self.diagnostics().to_vec(),
            stages: self.stages.iter().map(|stage| self.summary(stage)).collect(),
            unfinished: self.unfinished.clone(),
            offered: offered.collect(),
            asides: all.filter_map(|pass| Some((pass, pass.info().borrowed_from?.into()))).collect(),
            advice: self.advice(),
            has_listing: self.subject.listing().is_some(),
            is_assembly: self.subject.shader.assembly.is_some(),
            runs_aco: !self.subject.is_mir(),
            has_pairs: Rules::of(&self.subject.target, &self.subject.model).is_some() && !self.subject.is_mir(),
            has_wave32: self.subject.target.generation() >= Generation::Gfx10,
        }
    }

    #[doc(hidden)]
    pub fn facts(&self) -> &[Fact] {
        &self.subject.facts
    }

    /// The id of the release that ran.
    #[doc(hidden)]
    pub fn compiler(&self) -> &str {
        self.subject.release.id
    }

    /// What the user should know about each pass's run. A note that several share is given for the first.
    #[doc(hidden)]
    pub fn notes(&self) -> impl Iterator<Item = (Pass, &Prose)> {
        let all = || self.stages.iter().flat_map(|stage| stage.notes.iter().map(|note| (stage.pass, note)));
        all().filter(move |&(pass, note)| !all().any(|earlier| earlier.0 < pass && earlier.1 == note))
    }

    /// What is wrong with each result that its checker rejects. Such a result is not fit for use.
    #[doc(hidden)]
    pub fn faults(&self) -> impl Iterator<Item = (Pass, &Prose)> {
        self.rejections().filter(|(pass, _)| pass.info().role != Role::Finishing)
    }

    /// What is missing after each pass that adds waits or mitigations. That is no fault of the result as such: the
    /// compilers overlook some cases, and the passes are meant to give what the compiler gives.
    #[doc(hidden)]
    pub fn oversights(&self) -> impl Iterator<Item = (Pass, &Prose)> {
        self.rejections().filter(|(pass, _)| pass.info().role == Role::Finishing)
    }

    fn rejections(&self) -> impl Iterator<Item = (Pass, &Prose)> {
        let checked = self.stages.iter().filter_map(|stage| Some((stage.pass, stage.checked(&self.subject)?)));
        checked.filter(|(_, verdict)| verdict.result == Agreement::Fails).map(|(pass, verdict)| (pass, &verdict.detail))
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
            is_optional: self.subject.offer(stage.pass) == Offer::OnRequest,
            has_timeline: !stage.pass.takes_ssa(),
            changes: changes(stage),
            outcomes: stage.gists().map(|gist| gist.outcome).collect(),
            scans: stage.narrative.scans(),
            visits: stage.visits(),
            verdict: self.verdict(stage),
            checked: stage.checked(&self.subject).cloned(),
            notes: stage.notes.clone(),
        }
    }

    fn advice(&self) -> Vec<Prose> {
        let shader = &self.subject.shader;
        let from_driver = shader.program(Phase::Allocated).is_some();
        let lacks_ssa = shader.program(Phase::Ssa).is_none();
        let lacks_listing = self.subject.listing().is_none_or(|listing| listing.dialect == Dialect::Assembly);
        (from_driver && lacks_ssa && lacks_listing).then(|| caveats::PLAIN_LOG.into()).into_iter().collect()
    }
}

fn changes(stage: &Stage) -> String {
    let alignment = stage.alignment();
    let with = |wanted| alignment.pairs.iter().filter(|pair| pair.difference == wanted && pair.right.is_some()).count();
    let (moved, added, rewritten) = (with(Difference::Moved), with(Difference::Alone), with(Difference::Rewritten));
    match stage.pass.info().role {
        Role::Illustration => "illustration".into(),
        Role::Scheduler if stage.input.is_wholly_unrecovered() => "not recovered".into(),
        Role::Scheduler if stage.pass == Pass::Vopd => {
            count(stage.input.instr_count() - stage.output.instr_count(), "pair")
        }
        Role::Scheduler => format!("{moved} moved"),
        Role::Lowering | Role::Finishing if rewritten > 0 => format!("+{added}, {rewritten} changed"),
        Role::Lowering | Role::Finishing => format!("+{added}"),
    }
}
