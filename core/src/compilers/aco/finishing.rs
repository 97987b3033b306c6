//! What several passes need to know about the work of those that finish a listing: `waits`, `hazards` and `delays`.

use crate::analysis::memory_events::largest_count;
use crate::ir::{Block, BlockKind, Counter, Format, Instr, Op, OpFlags, Program, Reg};
use crate::rules::hazards::cure::{Cure, LOWERED_PRIORITY, RAISED_PRIORITY};
use crate::rules::hazards::is_mitigation;
use crate::target::{Generation, HardwareStage, Target};

/// The field in which an interpolation holds its own wait on `expcnt`.
pub const WAIT_EXP: &str = "wait_exp";

/// The count in `WAIT_EXP`, unless it waits for nothing.
pub fn folded_count(instr: &Instr, generation: Generation) -> Option<u8> {
    let field = (instr.format() == Format::VinterpInreg).then(|| instr.modifiers.number(WAIT_EXP))??;
    u8::try_from(field).ok().filter(|&count| count <= largest_count(Counter::Exp, generation))
}

/// The block to which discarded pixels jump gets its waits when it is made. They are never taken out or derived.
pub fn has_fixed_waits(block: &Block) -> bool {
    block.kind.contains(BlockKind::DISCARD_EARLY_EXIT)
}

/// The first of the SGPRs that a shader gives up.
pub const FIRST_GIVEN_UP: Reg = Reg(104);

/// Whether the shader is one in which a compiler with `mask-write-blind-spot` lowers its limit on SGPRs. Of those, the text
/// shows only the ones with transform feedback.
pub fn gives_up_sgprs(program: &Program, target: &Target) -> bool {
    target.stage.hardware == HardwareStage::NextGenGeometry && program.instrs().any(|(_, instr)| instr.is_gds())
}

/// Whether it is one of the two instructions that the `delays` pass adds.
pub fn is_hint(instr: &Instr) -> bool {
    matches!(instr.op(), Op::S_DELAY_ALU | Op::S_CLAUSE)
}

/// Whether one of the three passes may have put it there, so that the ILP scheduler did not see it.
pub fn is_added_later(instr: &Instr, target: &Target) -> bool {
    instr.is(OpFlags::COUNTER_WAIT) || is_hint(instr) || is_mitigation(instr, target) || is_foreign_mitigation(instr)
}

/// Whether it has the form of a mitigation that only some GPUs or stages need. The code may have been made for one.
fn is_foreign_mitigation(instr: &Instr) -> bool {
    let is_priority = instr.op() == Op::S_SETPRIO && matches!(instr.immediate(), LOWERED_PRIORITY | RAISED_PRIORITY);
    is_priority || Cure::of_separator(instr).is_some()
}
