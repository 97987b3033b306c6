//! A whole scan, or a pass's whole visit to a block, shown as one step.

use std::ops::Range;

use crate::engine::run::{Session, Stage};
use crate::explain::rows;
use crate::view::{Evidence, Headline, Outcome, Position, StepView, Stride};

impl Session {
    /// The step at `at` or, if it ends a scan or a block and that is the stride, all of that summed up.
    #[doc(hidden)]
    pub fn step_by(&self, at: Position, stride: Stride) -> Option<StepView> {
        let summary = matches!(stride, Stride::Scan | Stride::Block).then(|| self.summed_up(at, stride));
        summary.flatten().or_else(|| self.step(at))
    }

    #[inline(never)]
    fn summed_up(&self, at: Position, stride: Stride) -> Option<StepView> {
        let last = at.step as usize;
        let stage = self.stage(at.pass).filter(|stage| last < stage.step_count())?;
        let (block, gist) = (stage.narrative.block(last), stage.narrative.gist(last));
        let (steps, subject, (headline, evidence)) = if stride == Stride::Scan {
            let steps = stage.narrative.scan_ending_at(last)?;
            let words = stage.scene_at(last, &self.subject, |scene| stage.narrative.sum_up(steps.clone(), scene))?;
            (steps, gist.anchor, words)
        } else {
            let is_inside = |step: &usize| *step < stage.step_count() && stage.narrative.block(*step) == block;
            let first = (0..=last).rev().take_while(is_inside).last().filter(|_| !is_inside(&(last + 1)))?;
            (first..last + 1, None, self.visit(stage, first..last + 1))
        };
        let evidence = Evidence { sums_up: Some(steps.start as u32..steps.end as u32), ..evidence };
        Some(StepView { block, rule: gist.rule.id.into(), outcome: stage.upshot(steps), subject, headline, evidence })
    }

    fn visit(&self, stage: &Stage, steps: Range<usize>) -> (Headline, Evidence) {
        let block = stage.narrative.block(steps.start);
        let is_again = (0..steps.start).any(|step| stage.narrative.block(step) == block);
        let gists: Vec<_> = steps.clone().map(|step| stage.narrative.gist(step)).collect();
        stage.scene_at(steps.end - 1, &self.subject, |scene| {
            let touched = stage.narrative.changes().touched(&stage.input, steps);
            rows::visit::sum_up(&gists, &touched, is_again, scene)
        })
    }
}

impl Stage {
    /// The runs of steps that lie in one block. A pass that goes round a loop visits a block several times.
    pub(crate) fn visits(&self) -> Vec<Range<u32>> {
        let mut visits: Vec<Range<u32>> = Vec::new();
        let mut current = None;
        for step in 0..self.step_count() as u32 {
            let block = self.narrative.block(step as usize);
            match visits.last_mut().filter(|_| current == Some(block)) {
                Some(visit) => visit.end += 1,
                None => visits.push(step..step + 1),
            }
            current = Some(block);
        }
        visits
    }

    fn upshot(&self, mut steps: Range<usize>) -> Outcome {
        let changes = steps.any(|step| self.narrative.gist(step).outcome == Outcome::Changed);
        if changes { Outcome::Changed } else { Outcome::Noted }
    }
}
