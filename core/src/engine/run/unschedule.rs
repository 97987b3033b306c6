//! Turns a finished listing into the code that `vopd` or `ilp` took or gave. The compiler prints none of those.

use super::prepare::Prepared;
use super::subject::Subject;
use super::undo;
use crate::compilers::aco::rounding;
use crate::explain::caveats;
use crate::ir::{Dialect, Phase, Program};
use crate::pass::Pass;
use crate::passes::{float_mode, ilp};
use crate::recovery;
use crate::target::Features;
use crate::view::Prose;

impl Subject {
    /// The "After RA" dump, which shows what the listing has lost, and the listing without its mitigations and delays.
    pub fn dump_and_listing(&self) -> Option<(&Program, &Program)> {
        let dump = self.shader.program(Phase::Allocated)?;
        let listing = self.beside_dump.get_or_init(|| {
            let is_acos_job = self.beyond_passes.is_none() && !self.target.gpu.has(Features::MFMA);
            let listing = self.without_mitigations(self.listing().filter(|_| is_acos_job)?);
            match listing.dialect {
                Dialect::Assembly => recovery::with_compilers_blocks(&listing, dump, &self.model),
                _ => Some(listing),
            }
        });
        Some((dump, listing.as_ref()?))
    }

    /// The listing without its waits, and with the lowering passes from `pass` on undone as far as the text allows.
    pub fn unlowered(&self, pass: Pass, listing: &Program) -> Program {
        let Some((dump, listing)) = self.dump_and_listing() else {
            let mut program = self.without_mitigations(listing);
            undo::waits(self, &mut program);
            return program;
        };
        let mut program = listing.clone();
        ilp::strip(&mut program, &self.model);
        if pass <= Pass::FloatMode && self.model.lowering.sets_float_mode {
            float_mode::strip(&mut program, dump, &self.target, &self.model);
        }
        if pass <= Pass::WqmSwitch {
            recovery::undo_switches(&mut program, dump, &self.model);
        }
        program
    }

    /// The input of `pass`, which is a scheduler or a lowering pass, where no order can be recovered.
    pub fn as_listed(&self, pass: Pass, listing: &Program) -> Prepared {
        let mut program = self.unlowered(pass, listing);
        if !pass.reorders() {
            return Prepared::plain(program);
        }
        let mut notes = Vec::from_iter((!self.listing_is_unscheduled()).then(|| caveats::scheduled_already(pass)));
        notes.extend(self.notes_on_lowering(&program));
        ilp::keep_barrier_waits(&self.without_mitigations(listing), &mut program, self.target.generation());
        let inferred = ilp::infer_barriers(&mut program, &self.model);
        notes.extend(caveats::barriers_from_listing(&program, inferred));
        Prepared { program, notes }
    }

    /// What the real scheduler did not see, but could not be taken out of `input`.
    pub fn notes_on_lowering(&self, input: &Program) -> impl Iterator<Item = Prose> + use<> {
        let (lowering, dump) = (self.model.lowering, self.dump_and_listing());
        let setters = input.instrs().filter(|(_, instr)| lowering.sets_float_mode && rounding::sets_mode(instr));
        let switched = match dump {
            _ if !lowering.switches_wqm => 0,
            Some((dump, _)) => recovery::count_marked(dump).saturating_sub(recovery::count_marked(input)),
            None => recovery::count_switched(input),
        };
        let has_dump = dump.is_some();
        caveats::kept_setters(setters.count(), has_dump).into_iter().chain(caveats::kept_switches(switched, has_dump))
    }
}
