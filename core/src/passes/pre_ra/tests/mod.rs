mod edges;
mod examples;
mod random;
mod releases;
mod split_barriers;

use crate::compilers::Model;
use crate::explain::{Explain, Scene};
use crate::ir::Program;
use crate::target::Target;
use crate::testing::{self, aco, target};
use crate::trace::pre_ra::Event;
use crate::trace::{Decision, Replay, Trace};
use crate::view::{Evidence, Headline};

struct Scheduled {
    input: Program,
    output: Program,
    trace: Trace<Event>,
    target: Target,
    model: Model,
}

fn schedule(gpu: &str, code: &str) -> Scheduled {
    schedule_with(gpu, code, Model::default())
}

fn schedule_in(release: &str, gpu: &str, code: &str) -> Scheduled {
    schedule_with(gpu, code, Model::mesa(release).clone())
}

fn schedule_with(gpu: &str, code: &str, model: Model) -> Scheduled {
    schedule_for(target(gpu, 64), code, model)
}

/// `code` is one block, so an instruction's id is its position in the input.
fn schedule_for(target: Target, code: &str, model: Model) -> Scheduled {
    let input = aco(&format!("BB0\n/* logical preds: / linear preds: / kind: top-level, export_end, */\n{code}"));
    let (output, trace) = testing::run(super::run, &input, &target, &model);
    for step in trace.steps() {
        let rule = step.event.gist().rule;
        assert!(model.has(rule), "{} lacks {}", model.id, rule.id);
    }
    Scheduled { input, output, trace, target, model }
}

impl Scheduled {
    fn order(&self) -> String {
        self.output.instrs().map(|(id, _)| id.0.to_string()).collect::<Vec<_>>().join(" ")
    }

    fn events(&self) -> impl Iterator<Item = &Event> {
        self.trace.steps().iter().map(|step| &step.event)
    }

    /// The subject and culprit of each firing of `rule`.
    fn firings(&self, rule: &str) -> Vec<(u32, Option<u32>)> {
        let firings = self.events().filter(|event| event.gist().rule.id == rule);
        firings.map(|event| (event.gist().subject.unwrap().0, event.gist().culprit.map(|id| id.0))).collect()
    }

    fn explain(&self, step: usize) -> (Headline, Evidence) {
        let mut replay = Replay::new(&self.input, self.trace.changes());
        let program = replay.seek(self.trace.changes(), step + 1);
        let (earlier, this) = (&self.trace.steps()[..step], &self.trace.steps()[step]);
        let scene = Scene { program, block: this.block, target: &self.target, model: &self.model };
        (this.event.headline(&scene), this.event.evidence(&scene, earlier))
    }

    /// The sentence of the first firing of `rule`.
    fn sentence(&self, rule: &str) -> String {
        let step = self.events().position(|event| event.gist().rule.id == rule).expect(rule);
        self.explain(step).0.sentence.to_string()
    }

    fn warnings(&self) -> Vec<String> {
        let all = (1..self.trace.steps().len()).map(|step| self.explain(step).1.warning);
        all.filter(|warning| !warning.is_empty()).map(|warning| warning.to_string()).collect()
    }
}
