//! Turns one of a shader's dumps into the input of a pass, by undoing what the compiler did since.

use super::passes::finishing_passes;
use super::subject::Subject;
use super::undo::strip_loop_padding;
use crate::error::Error;
use crate::explain::caveats;
use crate::ir::{InstrId, Op, Phase, Place, Program, Reg, Value};
use crate::pass::Pass;
use crate::view::Prose;

/// A pass's input, and what the user should know about how it came about.
pub(crate) struct Prepared {
    pub program: Program,
    pub notes: Vec<Prose>,
}

impl Prepared {
    pub fn plain(program: Program) -> Self {
        Self { program, notes: Vec::new() }
    }
}

impl Subject {
    /// The input of `pass` when no pass before it provides one.
    pub fn input_of(&self, pass: Pass) -> Result<Prepared, Error> {
        if !self.can_read(pass) {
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
        // A scheduler cannot work among waits and mitigations, whatever the user wants kept.
        if self.beyond_passes.is_some() || (!pass.reorders() && !self.rederives()) {
            return Prepared::plain(listing.clone());
        }
        let Prepared { program, notes } = match pass {
            _ if pass > Pass::Waits => Prepared::plain(self.listing_before(pass, listing)),
            Pass::Waits => {
                let mut program = self.without_mitigations(listing);
                self.undo(pass, &mut program);
                Prepared::plain(program)
            }
            _ => self.in_recovered_order(pass).unwrap_or_else(|| self.as_listed(pass, listing)),
        };
        let kept = program.instrs().filter(|(_, instr)| instr.is_kept_mitigation());
        let lines: Vec<u32> = kept.filter_map(|(_, instr)| instr.line).collect();
        Prepared { program, notes: caveats::kept(&lines, &self.target, &self.model).into_iter().chain(notes).collect() }
    }

    fn in_recovered_order(&self, pass: Pass) -> Option<Prepared> {
        let recovery = self.recovery()?;
        let program = match pass {
            Pass::Vopd => &recovery.lowered,
            Pass::Ilp => &recovery.paired,
            _ => &recovery.listed,
        };
        let notes = self.notes_on_lowering(program).filter(|_| pass.reorders()).collect();
        Some(Prepared { program: program.clone(), notes })
    }

    /// The text's `listing` as it was before `pass`, which comes after `ilp`. Before `hazards`, it lacks its barriers.
    pub fn listing_before(&self, pass: Pass, listing: &Program) -> Program {
        match pass {
            _ if pass < Pass::Hazards => self.unlowered(pass, listing),
            Pass::Hazards => self.without_mitigations(listing),
            _ => self.undone_from(pass, listing.clone()),
        }
    }

    pub fn without_mitigations(&self, listing: &Program) -> Program {
        let undone = || {
            let mut program = listing.clone();
            if self.shader.listing_is_acos {
                strip_loop_padding(&mut program, self.target.gpu);
            }
            self.undone_from(Pass::Hazards, program)
        };
        self.before_hazards.get_or_init(undone).clone()
    }

    fn undone_from(&self, pass: Pass, mut program: Program) -> Program {
        finishing_passes().rev().filter(|&later| later >= pass).for_each(|later| self.undo(later, &mut program));
        program
    }

    pub fn undo(&self, pass: Pass, program: &mut Program) {
        pass.info().undo.iter().for_each(|undo| undo(self, program));
    }
}

fn as_ssa(dump: &Program) -> Prepared {
    let mut program = dump.clone();
    if dump.phase == Phase::Allocated {
        forget_registers(&mut program);
    }
    program.phase = Phase::Ssa;
    Prepared { program, notes: Vec::from_iter(caveats::ssa_input(dump.phase)) }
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
        if program[id].op() == Op::P_STARTPGM {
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
