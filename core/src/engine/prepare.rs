//! Turns one of a shader's dumps into the input of a pass, by undoing what the compiler did since.

use super::pipeline::FINISHING;
use super::subject::Subject;
use crate::error::Error;
use crate::ir::{InstrId, Phase, Place, Program, Reg, Value};
use crate::pass::Pass;
use crate::passes;
use crate::view::Prose;

/// A pass's input, and what the user should know about how it came about.
pub(super) struct Prepared {
    pub program: Program,
    pub notes: Vec<Prose>,
}

impl Subject {
    pub fn rederives(&self) -> bool {
        !self.options.is("existing", "keep")
    }

    /// The input of `pass` when no pass before it provides one.
    pub fn input_of(&self, pass: Pass) -> Result<Prepared, Error> {
        if self.is_mir() && pass != Pass::SiBlocks {
            return Err(Error::new(format!("the pass {pass} is ACO's, and does not run on MIR; si-blocks does")));
        }
        match (pass.takes_ssa(), self.ssa(), self.listing()) {
            (true, Some(ssa), _) => Ok(as_ssa(ssa)),
            (true, None, _) => Err(Error::new(format!(
                "the pass {pass} needs SSA, but the text has only hardware code; \
                 RADV_DEBUG=shaders ACO_DEBUG=liveinfo prints it, under “After Spilling”"
            ))),
            (false, _, Some(listing)) => Ok(self.listing_for(pass, listing)),
            (false, _, None) => Err(Error::new(format!("the pass {pass} needs hardware code; run allocate before it"))),
        }
    }

    fn listing_for(&self, pass: Pass, listing: &Program) -> Prepared {
        let mut prepared = Prepared { program: listing.clone(), notes: Vec::new() };
        if pass == Pass::Ilp {
            self.undo_since_ilp(&mut prepared);
        } else if self.rederives() {
            for undone in FINISHING.into_iter().rev().filter(|&undone| undone >= pass) {
                self.undo(undone, &mut prepared.program);
            }
        }
        prepared
    }

    /// Takes out of a listing what one of the finishing passes put in. Later ones must have been undone.
    pub fn undo(&self, pass: Pass, program: &mut Program) {
        match pass {
            Pass::Delays => crate::passes::delays::strip(program),

            Pass::Hazards => passes::hazards::strip(program, &self.target),

            Pass::Waits => crate::passes::waits::recover(program, &self.target),

            _ => {}
        }
    }
}

fn as_ssa(dump: &Program) -> Prepared {
    let mut program = dump.clone();
    let note = match dump.phase {
        Phase::Selected => Some(
            "This dump is from before ACO's optimiser, so the compiler's scheduler saw different code. \
             `ACO_DEBUG=liveinfo` prints its real input, under “After Spilling”.",
        ),
        Phase::Allocated => Some(
            "A fresh scheduling: an “After RA” dump has been through the pre-RA scheduler already, so these are not \
             decisions that the compiler made. Its registers are ignored. `ACO_DEBUG=liveinfo` prints the real input.",
        ),
        Phase::Ssa | Phase::Hardware => None,
    };
    if dump.phase == Phase::Allocated {
        forget_registers(&mut program);
    }
    program.phase = Phase::Ssa;
    Prepared { program, notes: note.into_iter().map(Prose::from).collect() }
}

/// Keeps only the registers that values were fixed to before allocation too.
fn forget_registers(program: &mut Program) {
    let forget = |place: &mut Place| {
        let fixed = place.reg.is_some_and(|reg| reg.first.is_exec() || reg.first == Reg::SCC || reg.first == Reg::M0);
        if place.temp.is_some() && !fixed {
            place.reg = None;
        }
    };
    for id in (0..program.id_count() as u32).map(InstrId) {
        if program[id].name() == "p_startpgm" {
            continue;
        }
        let instr = program.instr_mut(id);
        instr.definitions.iter_mut().for_each(|definition| forget(&mut definition.place));
        for operand in &mut instr.operands {
            if let Value::Place(place) = &mut operand.value {
                forget(place);
            }
        }
    }
}
