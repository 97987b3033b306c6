//! Why a SIMD holds this many of the shader's waves.

use super::timed::Timed;
use crate::analysis::wave_limit::{Footprint, Resource};
use crate::explain::survey;
use crate::ir::Phase;
use crate::pass::Pass;
use crate::trace::Step;
use crate::trace::pre_ra::Event;
use crate::view::{Peak, Residence};

const STEPS_SHOWN: usize = 6;

impl Timed<'_> {
    pub(super) fn residence(&self) -> Option<Residence> {
        let (subject, target) = (&self.session.subject, &self.session.subject.target);
        // The waves are those of the table, which never come from an illustration.
        let given = subject.shader.programs.last()?;
        let (mut footprint, waves) = if given.phase > Phase::Ssa {
            (Footprint::of(given, target), subject.waves(given, true))
        } else {
            // Of two dumps in SSA, the liveness is that of the one that the passes took.
            let stage = self.session.stages.first()?;
            let footprint = Footprint::of_demand(stage.pressure(subject)?.0.peak(&stage.input).vgpr, target);
            (footprint, footprint.waves(target))
        };
        // The driver may give a wave more registers than its code names.
        let allocated = subject.shader.stated.vgprs.map(|vgprs| footprint.with(Resource::Vgprs, vgprs));
        if let Some(allocated) = allocated.filter(|it| footprint.waves(target) != waves && it.waves(target) == waves) {
            footprint = allocated;
        }
        let (mut steps, by_registers) = (footprint.steps(target), footprint.waves_by(Resource::Vgprs, target));
        let reached = steps.partition_point(|&(waves, _)| waves > by_registers);
        steps.drain(..(reached + 2).min(steps.len()).saturating_sub(STEPS_SHOWN));
        steps.truncate(STEPS_SHOWN);
        let is_what_if = ["gpu", "wave", "workgroup-size", "lds"].iter().any(|key| subject.options.get(key).is_some());
        let mut text = survey::limiter(footprint, waves, target, given.phase <= Phase::Ssa, is_what_if);
        let events = self.session.stage(Pass::PreRa).map_or(&[][..], |stage| stage.narrative.events::<Event>());
        if let Some(Step { event: Event::Limits(plan), .. }) = events.first().filter(|_| !self.is_switched_away())
            && plan.planned_waves != waves
        {
            text.push(survey::plan(plan.planned_waves, plan.vgpr_limit));
        }
        let mut peak = self.peak();
        if let Some(Peak { text, values, .. }) = peak.as_mut().filter(|_| given.phase > Phase::Ssa) {
            let live = values.iter().map(|value| value.registers).sum();
            text.push(survey::spread(live, footprint.vgprs, target.gpu.vgpr_granule(target.wave)));
        }
        Some(Residence { waves, steps, by_registers, text, peak })
    }
}
