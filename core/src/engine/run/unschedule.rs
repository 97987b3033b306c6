//! Turns a finished listing into the ILP scheduler's input, which the compiler never prints.

use super::subject::Subject;
use super::undo;
use crate::explain::caveats;
use crate::ir::{Dialect, Phase, Program};
use crate::passes::ilp::{self, Restored};
use crate::view::Prose;

/// Mitigations and delays must have been taken out. Returns what the user should know about the result.
pub fn unschedule(subject: &Subject, program: &mut Program) -> impl Iterator<Item = Prose> + use<> {
    // The "After RA" dump shows the barriers that the listing lacks. It is no help with assembly, which has other blocks.
    let allocated = subject.shader.program(Phase::Allocated).filter(|_| program.dialect != Dialect::Assembly);
    let on_barriers = if allocated.is_some() {
        ilp::strip(program);
        let Restored { certain, voted } = ilp::restore_barriers(program, allocated);
        caveats::barriers_from_dump(certain, voted)
    } else {
        let listing = program.clone();
        undo::waits(subject, program);
        ilp::keep_barrier_waits(&listing, program, subject.target.generation());
        let restored = ilp::restore_barriers(program, None);
        caveats::barriers_from_listing(program, restored.certain)
    };
    (!subject.listing_is_unscheduled()).then(|| caveats::SCHEDULED_ALREADY.into()).into_iter().chain(on_barriers)
}
