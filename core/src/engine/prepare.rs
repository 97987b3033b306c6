//! Turns one of a shader's dumps into the input of a pass, by undoing what the compiler did since.

use rustc_hash::FxHashSet;

use super::subject::Subject;
use crate::compilers::Model;
use crate::error::Error;
use crate::ir::{BlockKind, Dialect, InstrId, Phase, Place, Program, Reg, Value};
use crate::pass::Pass;
use crate::target::Generation;
use crate::view::Prose;
use crate::{explain, passes};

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
        if pass != Pass::Ilp && !self.rederives() {
            return Prepared { program: listing.clone(), notes: Vec::new() };
        }
        let mut prepared =
            Prepared { program: self.listing_before(pass.max(Pass::Hazards), listing), notes: Vec::new() };
        let kept = prepared.program.instrs().filter(|(_, instr)| instr.is_kept_mitigation());
        let lines: Vec<u32> = kept.filter_map(|(_, instr)| instr.line).collect();
        prepared.notes.extend(explain::caveats::kept(&lines, &self.target));
        match pass {
            Pass::Ilp => self.undo_since_ilp(&mut prepared),
            Pass::Waits => self.undo(Pass::Waits, &mut prepared.program),
            _ => {}
        }
        prepared
    }

    /// The text's `listing` as it was before `hazards` or `delays`.
    pub fn listing_before(&self, pass: Pass, listing: &Program) -> Program {
        let undone = |passes: &[Pass]| {
            let mut program = listing.clone();
            if self.shader.listing_is_acos && passes.contains(&Pass::Hazards) {
                strip_loop_padding(&mut program, self.target.generation());
            }
            passes.iter().for_each(|&pass| self.undo(pass, &mut program));
            program
        };
        match pass {
            Pass::Hazards => self.before_hazards.get_or_init(|| undone(&[Pass::Delays, Pass::Hazards])).clone(),
            _ => undone(&[Pass::Delays]),
        }
    }

    /// Takes out of a listing what one of the finishing passes would put in again. Later ones must have been undone.
    pub fn undo(&self, pass: Pass, program: &mut Program) {
        match pass {
            Pass::Delays => passes::delays::strip(program),
            Pass::Hazards => {
                // What the code's own GPU asks for is understood too, and has no place on another.
                if let Some(origin) = self.origin().filter(|_| !self.target.gpu.cdna) {
                    passes::hazards::strip(program, &origin, &Model::default());
                }
                passes::hazards::strip(program, &self.target, &self.model);
            }
            // On CDNA each wait is also a wait state, which a hazard that is not modelled may count on.
            Pass::Waits if !self.target.gpu.cdna => passes::waits::recover(program, &self.target),
            _ => {}
        }
    }
}

/// From GFX10 on, the assembler puts `s_nop 0` before a loop until it starts on a cache line. No hazard of those
/// generations asks for one there. Returns whether there was any.
pub(super) fn strip_loop_padding(listing: &mut Program, generation: Generation) -> bool {
    if listing.dialect != Dialect::Assembly || generation < Generation::Gfx10 {
        return false;
    }
    let mut padding = FxHashSet::default();
    for pair in listing.blocks.windows(2).filter(|pair| pair[1].kind.contains(BlockKind::LOOP_HEADER)) {
        let is_nop = |&&id: &&InstrId| listing[id].name() == "s_nop" && listing[id].immediate() == 0;
        padding.extend(pair[0].instrs.iter().rev().take_while(is_nop).copied());
    }
    listing.retain(|id, _| !padding.contains(&id));
    !padding.is_empty()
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
