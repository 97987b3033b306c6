//! Asks whether pasted code is safe, whoever wrote it.
//!
//! A pass does what the compiler does: it visits a loop twice, gives up on long searches, and merges what it knows
//! where paths meet. This checker shares none of that. Each unfinished operation and each begun hazard is a *fact*
//! that moves through the program on its own, along every edge, until no new fact reaches any point. So a finding
//! always has a real first instruction, and a path from there.
//!
//! A wait does not destroy the facts that it settles. It *excuses* them, and they travel on. If an excused fact meets
//! an instruction that it would have harmed, the wait was needed, and that pair is the reason.
//!
//! It proves nothing about hazards that the catalogue lacks, or about which addresses two accesses touch.

mod between;
mod context;
mod distances;
mod faults;
mod fences;
mod graph;
mod hazards;
mod lanes;
mod ledger;
mod locks;
mod modes;
mod need;
mod paths;
mod remedy;
mod report;
mod solve;
mod spacers;
#[cfg(test)]
mod tests;
mod trials;
mod upkeep;
mod waits;

pub use between::{Ending, Relation, between};
pub use context::Tolerated;
pub use faults::Fault;
pub use graph::lost_jumps;
pub use hazards::End;
pub use ledger::{MayOrder, Usage};
pub use modes::Unproven;
pub use need::{Cause, Doubt, Field, Hold, LockDoubt, MemoryDoubt, Need, Path, Subject};
pub use remedy::{Placement, Remedy, SideEffect};
pub use report::{Blindness, Certainty, Gap, Report, Review, Worth};

use crate::ir::Program;
use crate::target::Target;
use context::Context;
use ledger::Ledger;
use trials::Trials;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`check` gave up, because the control flow is too tangled to follow in reasonable time")]
pub struct TooTangled;

/// One of the two things that are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Waits,
    Hazards,
}

impl Half {
    pub const BOTH: &[Self] = &[Self::Waits, Self::Hazards];
}

/// Finds what is lacking, and judges every wait and mitigation that is there.
pub fn check(program: &Program, target: &Target, tolerated: Tolerated) -> Result<Report, TooTangled> {
    let mut context = Context::new(program, target);
    context.tolerated = tolerated;
    let mut ledger = follow(&mut context, Half::BOTH)?;
    // Running out of effort from here on leaves waits unjudged, and the verdict whole.
    context.renew_effort();
    fences::credit(&context, &mut ledger);
    context.renew_effort();
    let mut report = Report::of_gaps(&mut ledger, &context).with_reviews(ledger, &context);
    spacers::credit(&mut report.reviews, context);
    Ok(report)
}

/// Finds only what these halves lack, which is less work. The report has no `reviews`.
pub fn gaps(program: &Program, target: &Target, halves: &[Half]) -> Result<Report, TooTangled> {
    gaps_tolerating(program, target, halves, Tolerated::None)
}

pub fn gaps_tolerating(
    program: &Program,
    target: &Target,
    halves: &[Half],
    tolerated: Tolerated,
) -> Result<Report, TooTangled> {
    let mut context = Context::new(program, target);
    (context.tolerated, context.judges_waits) = (tolerated, false);
    Ok(Report::of_gaps(&mut follow(&mut context, halves)?, &context))
}

fn follow(context: &mut Context, halves: &[Half]) -> Result<Ledger, TooTangled> {
    let mut ledger = Ledger::default();
    for &half in halves {
        add(half, context, &mut ledger)?;
    }
    // The ledger keeps the gravest need of each instruction, and so that of the most demanding chip.
    for member in context.target.other_members() {
        let mut other = Context::new(context.program, &member);
        (other.tolerated, other.judges_waits) = (context.tolerated, context.judges_waits);
        halves.iter().try_for_each(|&half| add(half, &mut other, &mut ledger))?;
    }
    Ok(ledger)
}

/// Follows `half` as often as refuted findings call for. If that takes too long, none is refuted.
fn add(half: Half, context: &mut Context, ledger: &mut Ledger) -> Result<(), TooTangled> {
    let (before, left) = (ledger.clone(), context.effort.left());
    context.trials.begin();
    if !search(half, context, ledger) {
        return Err(TooTangled);
    }
    let allowance = Trials::allowance(left - context.effort.left());
    let effort = std::mem::replace(&mut context.effort, allowance);
    let mut refined = None;
    while context.trials.next_round() {
        let mut next = before.clone();
        refined = search(half, context, &mut next).then_some(next);
        if refined.is_none() {
            break;
        }
    }
    if let Some(refined) = refined {
        *ledger = refined;
        ledger.spared.extend(context.trials.spared());
    }
    (context.effort, context.trials) = (effort, Trials::of(context.program));
    Ok(())
}

/// One round. Returns whether the effort lasted.
fn search(half: Half, context: &Context, ledger: &mut Ledger) -> bool {
    match half {
        Half::Waits => {
            waits::check(context, ledger);
            // These are the same on every member of a generic target.
            ledger.further.clear();
            fences::check(context, ledger);
            upkeep::check(context, ledger);
        }
        Half::Hazards => {
            hazards::check(context, ledger);
            locks::check(context, ledger);
        }
    }
    !context.effort.is_spent()
}
