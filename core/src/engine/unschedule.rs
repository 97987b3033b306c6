//! Turns a finished listing into the ILP scheduler's input, which the compiler never prints.

use super::prepare::Prepared;
use super::subject::Subject;
use crate::explain::{count, prose, rule_link};
use crate::ir::{Dialect, Phase, Program};
use crate::pass::Pass;
use crate::passes::ilp::{self, Restored};
use crate::rules::IlpRule;
use crate::view::Prose;

impl Subject {
    /// Mitigations and delays must have been taken out.
    pub fn undo_since_ilp(&self, Prepared { program, notes }: &mut Prepared) {
        if !self.listing_is_unscheduled() {
            let note = "A fresh scheduling: a final listing has normally been through this scheduler already, so these \
                are not decisions that the compiler made. If it was made with `ACO_DEBUG=nosched-ilp`, say so \
                in the setting “Final listing” (`listing=unscheduled`).";
            notes.push(note.into());
        }
        // Assembly does not have the dump's blocks.
        match self.shader.program(Phase::Allocated).filter(|_| program.dialect != Dialect::Assembly) {
            Some(allocated) => {
                ilp::strip(program);
                notes.extend(note_on_dump(ilp::restore_barriers(program, Some(allocated))));
            }
            None => {
                let listing = program.clone();
                self.undo(Pass::Waits, program);
                ilp::keep_barrier_waits(&listing, program, self.target.generation());
                let restored = ilp::restore_barriers(program, None);
                notes.extend(note_on_listing_alone(program, restored));
            }
        }
    }
}

fn note_on_dump(Restored { certain, voted }: Restored) -> Option<Prose> {
    let mut note = match certain + voted {
        0 => return None,
        all => format!("The listing shows no `p_barrier`, so the “After RA” dump supplies {}. ", count(all, "barrier")),
    };
    if voted > 0 {
        let whose = if certain + voted == 1 { "Its".into() } else { format!("For {voted} of them, the") };
        note += &format!("{whose} place is inferred from the code around it. ");
    }
    Some(prose![note, rule_link(IlpRule::RestoreBarriers.rule())])
}

/// Barriers only order memory, so code that writes none needs no warning.
fn note_on_listing_alone(program: &Program, restored: Restored) -> Option<Prose> {
    let instrs = || program.instrs().map(|(_, instr)| instr);
    if instrs().any(|instr| instr.is_memory_barrier() && !instr.recovered) {
        return None;
    }
    let waits = instrs().filter(|instr| instr.recovered && !instr.is_kept_mitigation()).count() - restored.certain;
    let stores = instrs().any(|instr| (instr.is_vector_memory() || instr.is_ds()) && instr.definitions.is_empty());
    let found = match (restored.certain, waits) {
        (0, 0) if !stores => return None,
        (0, 0) => "None was found here".into(),
        (barriers, waits) => format!(
            "Here {} and {} stand for them",
            count(barriers, "inferred barrier"),
            count(waits, "unexplained wait")
        ),
    };
    let note = format!(
        "A listing does not show memory barriers. {found}, but one that left no trace would change the order and the \
         waits. Paste the whole log, with its “After RA” dump, to be sure. "
    );
    Some(prose![note, rule_link(IlpRule::ListingAlone.rule())])
}
