//! Barriers and fences in code that shows only the hardware's instructions.
//!
//! No barrier waits for a counter, and a fence leaves nothing behind but waits and cache instructions. The text shows no
//! LDS addresses either, and a pipelined kernel rightly leaves one buffer's writes open while it reads another. So little
//! is certain: `first` finds what is, `later` what is possible, and `purpose` keeps a wait that may order memory from
//! being called spare.

mod first;
mod later;
mod open;
mod purpose;
mod step;

pub(super) use purpose::credit;
use step::{Kind, Point, Step, Steps};

use super::context::Context;
use super::ledger::Ledger;
use crate::ir::InstrId;
use crate::rules::WaitRule;

pub(super) fn check(context: &Context, ledger: &mut Ledger) {
    // A text that still has its `p_barrier`s says exactly what each orders, and `waits` judges that.
    if context.shows_barriers {
        return;
    }
    if context.program.instrs().any(|(_, instr)| step::access(instr).is_some_and(|it| it.kind.is_awaited())) {
        let steps = Steps::of(context);
        let certain = first::check(context, &steps, ledger);
        let possible = later::check(context, &steps, &certain, ledger);
        ledger.further.extend(certain.into_iter().chain(possible));
    }
}

/// The rule by which `second` may need `first` finished.
pub(super) fn rule_between(context: &Context, first: InstrId, second: InstrId) -> Option<WaitRule> {
    let (earlier, later) = (Step::of(first, context)?.access?.kind, Step::of(second, context)?);
    let at_barrier = later.point == Some(Point::Barrier);
    match earlier {
        Kind::LdsWrite if at_barrier && !context.is_one_wave() => Some(WaitRule::OpenWrite),
        Kind::Fill if at_barrier => Some(WaitRule::OpenWrite),
        Kind::Fill if later.is(Kind::LdsRead) || later.is(Kind::LdsWrite) => Some(WaitRule::LdsDma),
        Kind::WriteBack if later.is(Kind::Store) || later.is(Kind::Atomic) => Some(WaitRule::ReleaseWriteback),
        _ => None,
    }
}
