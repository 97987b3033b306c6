//! Turns a finished listing into the code that the ILP scheduler took or gave. The compiler prints neither.

use super::subject::Subject;
use super::undo;
use crate::compilers::aco::rounding;
use crate::explain::caveats;
use crate::ir::{Dialect, Phase, Program};
use crate::pass::Pass;
use crate::passes::float_mode;
use crate::passes::ilp::{self, Restored};
use crate::view::Prose;

impl Subject {
    /// The "After RA" dump shows what the listing has lost. It is no help with assembly, which has other blocks.
    pub fn dump_for_listing(&self) -> Option<&Program> {
        let listing = self.listing()?;
        self.shader.program(Phase::Allocated).filter(|_| listing.dialect != Dialect::Assembly)
    }

    /// Takes out the waits, and undoes the lowering passes from `pass` on as far as the text allows. Mitigations and
    /// delays must have been taken out.
    pub fn undo_lowering(&self, pass: Pass, program: &mut Program) {
        let Some(allocated) = self.dump_for_listing() else { return undo::waits(self, program) };
        ilp::strip(program, &self.model);
        if pass <= Pass::FloatMode && self.model.lowering.sets_float_mode {
            float_mode::strip(program, allocated, &self.target, &self.model);
        }
        if pass <= Pass::WqmSwitch && self.model.lowering.switches_wqm {
            ilp::restore_marks(program, allocated, &self.target);
        }
    }

    /// Makes the input of `pass`, which is `ilp` or a lowering pass. Returns what the user should know about it.
    pub fn unschedule(&self, pass: Pass, program: &mut Program) -> Vec<Prose> {
        let (listing, allocated, reorders) = (program.clone(), self.dump_for_listing(), pass == Pass::Ilp);
        self.undo_lowering(pass, program);
        let mut notes = Vec::new();
        if reorders {
            notes.extend((!self.listing_is_unscheduled()).then(|| caveats::SCHEDULED_ALREADY.into()));
            notes.extend(self.notes_on_lowering(program));
        }
        if allocated.is_some() {
            let Restored { certain, voted } = ilp::restore_barriers(program, allocated, &self.model);
            notes.extend(caveats::barriers_from_dump(certain, voted));
        } else if reorders {
            ilp::keep_barrier_waits(&listing, program, self.target.generation());
            let restored = ilp::restore_barriers(program, None, &self.model);
            notes.extend(caveats::barriers_from_listing(program, restored.certain));
        }
        notes
    }

    /// What the real scheduler did not see, but could not be taken out of `input`.
    fn notes_on_lowering(&self, input: &Program) -> impl Iterator<Item = Prose> + use<> {
        let (lowering, dump) = (self.model.lowering, self.dump_for_listing());
        let setters = input.instrs().filter(|(_, instr)| lowering.sets_float_mode && rounding::sets_mode(instr));
        let switched = match dump {
            _ if !lowering.switches_wqm => 0,
            Some(dump) => ilp::count_marked(dump).saturating_sub(ilp::count_marked(input)),
            None => ilp::count_switched(input),
        };
        let has_dump = dump.is_some();
        caveats::kept_setters(setters.count(), has_dump).into_iter().chain(caveats::kept_switches(switched, has_dump))
    }
}
