//! Finds the *spacers*: waits that wait for nothing of use, but whose mere presence keeps the two ends of a hazard apart.
//!
//! The hazards are followed once more, with each unneeded wait taken for padding. One that then gets credit is needed.

use super::context::Context;
use super::hazards;
use super::ledger::Ledger;
use super::need::{Field, Hold};
use super::report::{Review, Worth};
use crate::sorting::Arrange;

pub(super) fn credit(reviews: &mut [Review], mut context: Context) {
    let is_idle = |review: &&Review| review.worth == Worth::Unneeded && context.program[review.instr].is_bare_wait();
    context.idle_waits = reviews.iter().filter(is_idle).map(|review| review.instr).collect();
    if context.idle_waits.is_empty() {
        return;
    }
    context.idle_waits.arrange();
    let mut ledger = Ledger::default();
    hazards::check(&context, &mut ledger);
    for member in context.target.other_members() {
        let mut other = Context::new(context.program, &member);
        other.idle_waits.clone_from(&context.idle_waits);
        hazards::check(&other, &mut ledger);
    }
    for review in reviews.iter_mut().filter(|review| context.is_idle_wait(review.instr)) {
        let usage = ledger.usage.remove(&(review.instr, Field::WaitStates)).unwrap_or_default();
        if usage.need.as_ref().is_some_and(|need| need.doubt.is_none()) {
            (review.parts, review.worth) = (vec![(Hold::wait_states(1), usage)], Worth::Needed);
        }
    }
}
