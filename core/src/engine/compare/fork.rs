//! Finds where two runs of one pass part, and for two releases the changed rule behind that.

use std::ops::Range;

use crate::compilers::MODELS;
use crate::engine::run::{Stage, Subject};
use crate::explain::releases;
use crate::ir::InstrId;
use crate::pass::Pass;
use crate::rules::Rule;
use crate::text::print;
use crate::trace::Outcome;
use crate::view::{ChangedRule, Fork};

/// How many earlier steps are worded, in search of one that already read differently.
const MOST_EARLIER_STEPS: usize = 200;

pub(super) struct Runs<'a>(pub [(&'a Stage, &'a Subject); 2]);

/// A step, as far as it can be compared between runs.
#[derive(PartialEq)]
struct Choice {
    outcome: Outcome,
    subject: Named,
}

/// What a pass made has an id of its own in each run, so it goes by its text and by the line that it stands before.
#[derive(PartialEq)]
enum Named {
    Nothing,
    Line(u32),
    Made(String, Option<u32>),
}

impl Runs<'_> {
    /// For runs that differ in a switch or a target, and so keep step with each other until then.
    pub fn first_fork(&self) -> Option<Fork> {
        let step =
            (0..self.length(0).max(self.length(1))).find(|&step| self.choice(0, step) != self.choice(1, step))?;
        Some(self.fork([step, step], None))
    }

    /// Releases also differ in steps that come to nothing, so this starts from the first edit that differs.
    pub fn release_fork(&self) -> Option<Fork> {
        let [ours, theirs] = self.since_last_common_edit()?;
        let stepwise = (0..ours.len().min(theirs.len()))
            .map(|offset| [ours.start + offset, theirs.start + offset])
            .find(|&[a, b]| self.choice(0, a) != self.choice(1, b))
            .unwrap_or([ours.end - 1, theirs.end - 1]);
        let about_one_instr = [self.counterpart(0, &ours, &theirs), self.counterpart(1, &theirs, &ours)];
        let steps = about_one_instr.into_iter().flatten().min().unwrap_or(stepwise);
        let blamed = self.blame(steps).or_else(|| self.blame(stepwise));
        let blamed = blamed.or_else(|| self.blame_unshared([ours.start..steps[0], theirs.start..steps[1]]));
        Some(self.fork(steps, blamed.or_else(|| self.blame_earlier(steps))))
    }

    /// Each side's steps after the last edit that both made, up to its next edit or one past its end.
    fn since_last_common_edit(&self) -> Option<[Range<usize>; 2]> {
        let mut starts = [0, 0];
        loop {
            let ends = [0, 1].map(|side| {
                let is_edit = |&step: &usize| self.0[side].0.narrative.gist(step).outcome == Outcome::Changed;
                (starts[side]..self.length(side)).find(is_edit).unwrap_or(self.length(side))
            });
            match [0, 1].map(|side| self.choice(side, ends[side])) {
                [None, None] => return None,
                [ours, theirs] if ours == theirs => starts = ends.map(|end| end + 1),
                _ => return Some([0, 1].map(|side| starts[side]..ends[side] + 1)),
            }
        }
    }

    /// The edit that ends `own`, and the other side's decision on the same instruction for the same anchor.
    fn counterpart(&self, side: usize, own: &Range<usize>, other: &Range<usize>) -> Option<[usize; 2]> {
        let about = |side: usize, step: usize| {
            let stage = self.0[side].0;
            let gist = (step < stage.step_count()).then(|| stage.narrative.gist(step))?;
            let line = |id: Option<InstrId>| id.and_then(|id| stage.output[id].line);
            Some([line(gist.subject), line(gist.anchor)]).filter(|lines| *lines != [None, None])
        };
        let edit = own.end - 1;
        let wanted = about(side, edit)?;
        let step = other.clone().rfind(|&step| about(1 - side, step) == Some(wanted))?;
        Some(if side == 0 { [edit, step] } else { [step, edit] })
    }

    /// The newer release's rule is the likelier to have changed.
    fn sides_newest_first(&self) -> [usize; 2] {
        if self.0[0].1.release.aco().id > self.0[1].1.release.aco().id { [0, 1] } else { [1, 0] }
    }

    /// The side that refuses or stops names the obstacle, where the other only says that nothing was in the way.
    fn blame(&self, steps: [usize; 2]) -> Option<ChangedRule> {
        let mut sides = self.sides_newest_first();
        let objects = |side: usize| {
            self.choice(side, steps[side]).is_some_and(|it| matches!(it.outcome, Outcome::Refused | Outcome::Stopped))
        };
        if objects(sides[1]) && !objects(sides[0]) {
            sides.reverse();
        }
        sides.into_iter().find_map(|side| self.changed(self.rule(side, steps[side])?, true))
    }

    /// A changed rule that only one side cites on the way to the fork.
    fn blame_unshared(&self, ways: [Range<usize>; 2]) -> Option<ChangedRule> {
        let cited = [0, 1].map(|side| {
            let mut rules: Vec<&Rule> = Vec::new();
            for rule in ways[side].clone().rev().filter_map(|step| self.rule(side, step)) {
                rules.extend((!rules.iter().any(|known| known.id == rule.id)).then_some(rule));
            }
            rules
        });
        self.sides_newest_first().into_iter().find_map(|side| {
            let is_unshared = |rule: &&&Rule| !cited[1 - side].iter().any(|other| other.id == rule.id);
            cited[side].iter().filter(is_unshared).find_map(|rule| self.changed(rule, false))
        })
    }

    /// The nearest earlier step that both sides take under a changed rule, but with other figures.
    fn blame_earlier(&self, steps: [usize; 2]) -> Option<ChangedRule> {
        let earlier = (0..steps[0].min(self.length(0))).rev().filter_map(|step| {
            let rule = self.rule(0, step)?;
            Some((step, rule, self.changed(rule, false)?))
        });
        let first_steps = earlier.clone().filter(|&(step, ..)| step == 0);
        earlier.take(MOST_EARLIER_STEPS).chain(first_steps).find_map(|(step, rule, changed)| {
            let is_twin =
                |&twin: &usize| self.rule(1, twin) == Some(rule) && self.choice(1, twin) == self.choice(0, step);
            let around = (step + steps[1]).saturating_sub(steps[0] + MOST_EARLIER_STEPS)..steps[1];
            let twin = around.take(2 * MOST_EARLIER_STEPS).find(is_twin)?;
            let words = |side: usize, step| self.0[side].0.headline(step, self.0[side].1).sentence.to_string();
            (words(0, step) != words(1, twin)).then_some(changed)
        })
    }

    fn changed(&self, rule: &Rule, is_cited_here: bool) -> Option<ChangedRule> {
        // What Mesa changed does not explain where LLVM's pass differs.
        if self.0[0].0.pass == Pass::Hazards && self.0.iter().any(|(_, subject)| subject.model.hazards.follows_llvm) {
            return None;
        }
        let [newer, older] = self.sides_newest_first().map(|side| self.0[side].1.release.aco().id);
        let between = MODELS.iter().filter(|model| older < model.id && model.id <= newer);
        let changes: Vec<_> = between.filter_map(|model| releases::change(rule, model)).collect();
        (!changes.is_empty()).then(|| ChangedRule {
            id: rule.id.into(),
            title: rule.title.into(),
            changes,
            is_cited_here,
        })
    }

    fn fork(&self, steps: [usize; 2], changed: Option<ChangedRule>) -> Fork {
        let headlines = [0, 1].map(|side| {
            let (stage, subject) = self.0[side];
            (steps[side] < stage.step_count()).then(|| stage.headline(steps[side], subject))
        });
        Fork { pass: self.0[0].0.pass, steps: steps.map(|step| step as u32), headlines, changed }
    }

    fn length(&self, side: usize) -> usize {
        self.0[side].0.step_count()
    }

    fn rule(&self, side: usize, step: usize) -> Option<&'static Rule> {
        (step < self.length(side)).then(|| self.0[side].0.narrative.gist(step).rule)
    }

    fn choice(&self, side: usize, step: usize) -> Option<Choice> {
        let stage = self.0[side].0;
        let gist = (step < stage.step_count()).then(|| stage.narrative.gist(step))?;
        let subject = gist.subject.map(|id| &stage.output[id]).map_or(Named::Nothing, |instr| match instr.line {
            Some(line) => Named::Line(line),
            None => Named::Made(print::compact(&stage.output, instr), gist.anchor.and_then(|id| stage.output[id].line)),
        });
        Some(Choice { outcome: gist.outcome, subject })
    }
}
