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
mod need;
mod remedy;
mod report;
mod solve;
mod spacers;
#[cfg(test)]
mod tests;
mod upkeep;
mod waits;

pub use between::{Ending, Relation, between};
pub use faults::Fault;
pub use graph::lost_jumps;
pub use hazards::End;
pub use ledger::{MayOrder, Usage};
pub use need::{Cause, Doubt, Field, Hold, MemoryDoubt, Need, Path, Subject};
pub use remedy::{Placement, Remedy, SideEffect};
pub use report::{Blindness, Certainty, Gap, Report, Review, Worth};

use crate::ir::Program;
use crate::target::Target;
use context::Context;
use ledger::Ledger;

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
pub fn check(program: &Program, target: &Target) -> Result<Report, TooTangled> {
    let mut context = Context::new(program, target);
    let mut ledger = follow(&context, Half::BOTH)?;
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
    let context = Context::new(program, target);
    Ok(Report::of_gaps(&mut follow(&context, halves)?, &context))
}

fn follow(context: &Context, halves: &[Half]) -> Result<Ledger, TooTangled> {
    let mut ledger = Ledger::default();
    let mut add = |context: &Context| {
        for half in halves {
            match half {
                Half::Waits => waits::check(context, &mut ledger),
                Half::Hazards => hazards::check(context, &mut ledger),
            }
        }
        if context.effort.is_spent() { Err(TooTangled) } else { Ok(()) }
    };
    add(context)?;
    // The ledger keeps the gravest need of each instruction, and so that of the most demanding chip.
    context.target.other_members().try_for_each(|member| add(&Context::new(context.program, &member)))?;
    if halves.contains(&Half::Waits) {
        fences::check(context, &mut ledger);
        upkeep::check(context, &mut ledger);
    }
    if context.effort.is_spent() { Err(TooTangled) } else { Ok(ledger) }
}
