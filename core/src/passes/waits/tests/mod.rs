use super::*;
use crate::ir::BlockKind;
use crate::rules::WaitRule;
use crate::target::Stage;
use crate::testing::{self, aco, assert_edits, assert_edits_in, explanations, explanations_in, listing};
use crate::trace::waits::Reason;
use crate::trace::{Decision, Step};
use crate::view::Headline;

fn target(gpu: &str) -> Target {
    Target { workgroup_size: Some(128), ..testing::target(gpu, 64) }
}

#[track_caller]
fn check(gpu: &str, diff: &str) -> Vec<String> {
    check_for(&target(gpu), diff)
}

/// Returns the headlines.
#[track_caller]
fn check_for(target: &Target, diff: &str) -> Vec<String> {
    let (input, trace) = assert_edits(run, target, diff);
    explanations(&input, target, &trace).iter().map(|(headline, _)| headline.sentence.to_string()).collect()
}

/// Returns each step as its rule and its headline. The release must have that rule.
#[track_caller]
fn check_in(release: &str, target: &Target, diff: &str) -> Vec<String> {
    let model = Model::mesa(release);
    let (input, trace) = assert_edits_in(model, run, target, diff);
    let steps = trace.steps().iter().zip(explanations_in(model, &input, target, &trace));
    let describe = |(step, (headline, _)): (&Step<Event>, (Headline, _))| {
        let id = step.event.gist().rule.id;
        assert!(WaitRule::named(id).is_some_and(|rule| model.waits.has(rule)), "{release} lacks {id}");
        format!("{id}: {}", headline.sentence)
    };
    steps.map(describe).collect()
}

fn reasons(gpu: &str, diff: &str) -> Vec<(&'static str, Reason)> {
    check(gpu, diff);
    let (_, trace) = assert_edits(run, &target(gpu), diff);
    let reason =
        |event: &Event| if let Event::Waited(wait) = event { Some((event.gist().rule.id, wait.reason)) } else { None };
    trace.steps().iter().filter_map(|step| reason(&step.event)).collect()
}

#[track_caller]
fn assert_says(headlines: &[String], words: &str) {
    assert!(headlines.iter().any(|headline| headline.contains(words)), "{words:?} is not in {headlines:#?}");
}

mod barriers;
mod counting;
mod deallocation;
mod debts;
mod flow;
mod later_counting;
mod recovery;
