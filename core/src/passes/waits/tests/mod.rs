use super::*;
use crate::ir::BlockKind;
use crate::target::Stage;
use crate::testing::{self, aco, assert_edits, explanations, listing};
use crate::trace::Decision;
use crate::trace::waits::Reason;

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
mod flow;
mod recovery;
