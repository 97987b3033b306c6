//! Compares a pass's result with the compiler's next dump.

use super::measures::{AllocatedOrder, LineForLine, MachineOrder, Measure, Mitigations};
use crate::check::code::{self, Cause};
use crate::engine::run::{Judge, Role, Session, Stage, late_passes, strip_loop_padding};
use crate::explain::agreement::{self, Incomparable, Suspect};
use crate::ir::{Dialect, Phase, Program, WaitCounts};
use crate::pass::Pass;
use crate::recovery::Recovery;
use crate::target::Features;
use crate::view::{Agreement, Source, Verdict};

impl Session {
    pub(crate) fn verdict(&self, stage: &Stage) -> Verdict {
        let shader = &self.subject.shader;
        let verdict = match stage.pass.info().judge {
            Judge::AfterAllocation => (shader.program(Phase::Ssa).and(shader.program(Phase::Allocated)))
                .map(|allocated| self.compare(stage, allocated, &AllocatedOrder::new(&stage.output, allocated)))
                .ok_or(Incomparable::LacksSsaDumps),
            Judge::ScheduledMir => (shader.scheduled_mir.as_ref())
                .map(|scheduled| self.compare(stage, scheduled, &MachineOrder))
                .ok_or(Incomparable::LacksMirDumps),
            Judge::FinalListing => self.comparable_listing(stage).map(|listing| self.against_listing(stage, listing)),
        };
        verdict.unwrap_or_else(agreement::incomparable)
    }

    fn comparable_listing(&self, stage: &Stage) -> Result<&Program, Incomparable> {
        let listing = self.subject.listing().ok_or(Incomparable::LacksListing)?;
        let ran: Vec<Pass> = self
            .led_up_to(stage)
            .filter(|earlier| earlier.left_alone.is_none() || !earlier.pass.reorders())
            .map(|earlier| earlier.pass)
            .collect();
        let is_compilers = |pass: Pass| match pass.info().role {
            Role::Scheduler => self.subject.listing_has_had(pass) == Some(true),
            role => role == Role::Finishing,
        };
        let due = Pass::ALL
            .iter()
            .copied()
            .filter(|&pass| (stage.lineage..=stage.pass).contains(&pass) && is_compilers(pass));
        match () {
            () if stage.lineage.takes_ssa() => Err(Incomparable::OwnAllocation),
            () if stage.lineage.reorders() && self.subject.recovery().is_none() => Err(Incomparable::FreshSchedule),
            () if stage.pass.reorders() && stage.left_alone.is_some() => Err(Incomparable::LeftAlone),
            () if ran.iter().any(|&pass| pass.reorders() && !is_compilers(pass)) => Err(Incomparable::FreshSchedule),
            () if !stage.lineage.reorders() && !self.subject.rederives() => Err(Incomparable::KeptExisting),
            () if !ran.into_iter().filter(|pass| pass.info().role != Role::Lowering).eq(due) => {
                Err(Incomparable::PassLeftOut)
            }
            () => Ok(listing),
        }
    }

    /// The stages of its lineage, up to and with `stage`.
    fn led_up_to<'a>(&'a self, stage: &'a Stage) -> impl Iterator<Item = &'a Stage> {
        let earlier = self.stages.iter().take_while(move |&earlier| !std::ptr::eq(earlier, stage));
        earlier.filter(|earlier| earlier.lineage == stage.lineage).chain([stage])
    }

    /// The listing is what the recovered order was confirmed by. It shows the result of `vopd` only through that of `ilp`.
    fn against_recovery(&self, stage: &Stage, recovery: &Recovery) -> Verdict {
        let expected = if stage.pass == Pass::Vopd { &recovery.paired } else { &recovery.listed };
        let verdict = self.compare(stage, expected, &LineForLine { is_acos: false, skips_waits: true });
        match verdict.result {
            Agreement::Holds => agreement::same_from_recovered(verdict.label, &stage.input),
            _ => verdict,
        }
    }

    /// The compiler prints nothing between its last passes, so the work of the later ones is taken out of the listing.
    fn against_listing(&self, stage: &Stage, listing: &Program) -> Verdict {
        if let Some(recovery) = stage.pass.reorders().then(|| self.subject.recovery()).flatten() {
            return self.against_recovery(stage, recovery);
        }
        let next = late_passes().find(|&pass| pass > stage.pass);
        let mut expected = next.map_or_else(|| listing.clone(), |next| self.subject.listing_before(next, listing));
        let (is_acos, gpu) = (self.subject.shader.listing_is_acos, self.subject.target.gpu);
        let is_padded = is_acos && strip_loop_padding(&mut listing.clone(), gpu);
        if is_padded {
            strip_loop_padding(&mut expected, gpu);
        }
        if self.is_llvms_own(stage) {
            return self.compare(stage, &expected, &Mitigations);
        }
        let mut verdict =
            self.compare(stage, &expected, &LineForLine { is_acos, skips_waits: stage.pass < Pass::Waits });
        // A wait that could be a mitigation was taken out as one. If the next pass arrives at the listing, it was a wait.
        let hazards = self.stages.iter().find(|later| later.pass == Pass::Hazards && later.lineage == stage.lineage);
        if let Some(hazards) =
            hazards.filter(|_| is_acos && stage.pass == Pass::Waits && verdict.result != Agreement::Holds)
        {
            return Some(self.verdict(hazards)).filter(|later| later.result == Agreement::Holds).unwrap_or(verdict);
        }
        if is_acos && stage.pass == Pass::Waits && verdict.result != Agreement::Holds && self.lacks(Pass::Hazards) {
            let why =
                "Only the result of `hazards`, which gave up, could tell the compiler's waits from its mitigations.";
            return Verdict::new(Agreement::Unknown, "Not compared", why);
        }
        if is_padded && verdict.instr.is_none() {
            verdict.detail.push(agreement::PADDING_LEFT_OUT);
        }
        verdict
    }

    fn is_llvms_text(&self) -> bool {
        self.subject.shader.llvm_sign().is_some_and(|sign| sign.is_sure)
    }

    /// Whether both the text and the pass are LLVM's.
    fn is_llvms_own(&self, stage: &Stage) -> bool {
        stage.pass == Pass::Hazards && self.subject.model.hazards.follows_llvm && self.is_llvms_text()
    }

    fn compare(&self, stage: &Stage, theirs: &Program, measure: &dyn Measure) -> Verdict {
        let ours = &stage.output;
        let is_compilers = theirs.phase != Phase::Hardware || self.subject.shader.listing_is_acos;
        let (release, printed_by) = (self.subject.release, &self.subject.printed_by);
        let is_its_release = release.is_in(printed_by.range) || theirs.dialect == Dialect::Mir;
        let name = Some(release.name).filter(|_| is_its_release && theirs.dialect != Dialect::Mir);
        let mut our_instrs = ours.instrs().filter(|(_, instr)| measure.counts(ours, instr));
        let mut their_instrs = theirs.instrs().filter(|(_, instr)| measure.counts(theirs, instr));
        let [got, wanted] = loop {
            match [our_instrs.next(), their_instrs.next()] {
                [Some((_, a)), Some((_, b))] if measure.same(a, b) => {}
                [None, None] if self.is_llvms_own(stage) => return agreement::same_mitigations(release.name),
                [None, None] if self.is_llvms_text() => return agreement::same_as_llvm(),
                [None, None] => return agreement::same(is_compilers, name),
                difference => break difference.map(|side| side.map(|(id, _)| id)),
            }
        };
        let guessed = |key: &str| self.subject.facts.iter().any(|fact| fact.key == key && fact.source == Source::Guess);
        let suspect = match is_compilers {
            false if self.listing_lacks_work_of(stage.pass) => Suspect::UnsafeText,
            false if self.is_llvms_own(stage) && self.has_other_waits(stage, theirs) => Suspect::AcosWaits,
            false if self.is_llvms_own(stage) && self.subject.origin().is_some() => Suspect::OtherGpu,
            false if self.is_llvms_own(stage) && (guessed("gpu") || guessed("wave")) => Suspect::GuessedTarget,
            false if self.is_llvms_own(stage) => Suspect::LlvmRelease(release.exact_name),
            false if self.is_llvms_text() => Suspect::AcosPass,
            false => Suspect::ForeignText,
            true if stage.left_alone.is_some() => Suspect::LeftUnscheduled,
            true if self.subject.model != *release => Suspect::Switch,
            true if theirs.dialect == Dialect::Mir => Suspect::LlcSetup,
            true if !is_its_release => Suspect::OtherRelease(printed_by),
            true if self.subject.target.gpu.has(Features::UNMEASURED) => Suspect::UnmeasuredChip,
            true if guessed("gpu") || guessed("wave") => Suspect::GuessedTarget,
            true => Suspect::Release(release.exact_name),
        };
        agreement::different((ours, got), (theirs, wanted), suspect)
    }

    /// Whether ACO's waits changed the distances that LLVM's pass counts, which they do only on CDNA.
    fn has_other_waits(&self, stage: &Stage, theirs: &Program) -> bool {
        let waits = |program: &Program| program.instrs().filter(|(_, instr)| WaitCounts::of(instr).is_some()).count();
        self.subject.target.gpu.has(Features::MFMA) && waits(&stage.input) != waits(theirs)
    }

    /// Whether the text lacks something that `pass`, or one before it, is there to add.
    fn listing_lacks_work_of(&self, pass: Pass) -> bool {
        let Some(listing) = self.subject.listing() else { return false };
        let &(a_wait, anything) = self.subject.listing_lacks.get_or_init(|| {
            let Ok(found) = code::gaps(listing, &self.subject.target, code::Half::BOTH) else { return (false, false) };
            let causes = || found.missing().map(|gap| gap.need.cause).filter(|cause| cause.concerns_passes());
            (causes().any(|cause| matches!(cause, Cause::Wait(_))), causes().next().is_some())
        });
        if pass > Pass::Waits { anything } else { a_wait }
    }
}
