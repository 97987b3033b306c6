//! How freely the ILP scheduler may move an instruction, and what it reads without naming it.

use serde::Serialize;

use crate::ir::{Class, Format, Instr, OpFlags, Reg, RegRange, Semantics};
use crate::target::Generation;

const FLAT_SCRATCH: RegRange = RegRange::new(Reg(102), 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Arithmetic, which may go in any order that its registers allow.
    Free,
    /// It keeps its order with other loads and with fences, but may overtake arithmetic.
    Load,
    /// It issues only after everything before it.
    Fence,
}

pub fn kind(instr: &Instr) -> Kind {
    let is_arithmetic = match instr.format() {
        Format::Sop1 | Format::Sop2 | Format::Sopc | Format::Sopk => !touches_hardware_state(instr),
        format => (format == Format::Vintrp || instr.is_valu()) && !instr.is(OpFlags::HIDDEN_STATE),
    };
    // Assembly spells out distances from the program counter, which a move would make wrong.
    let is_anchored = instr.counts_from_program_counter() || (instr.written.is_some() && instr.reads_program_counter());
    let must_stay = is_anchored || instr.is_kept_mitigation();
    if is_arithmetic && !must_stay && !instr.reads().any(|reg| reg == Reg::POPS_EXITING_WAVE_ID) {
        Kind::Free
    } else if is_memory(instr) && !instr.definitions.is_empty() && !instr.sync.semantics.contains(Semantics::VOLATILE) {
        Kind::Load
    } else {
        Kind::Fence
    }
}

pub fn is_memory(instr: &Instr) -> bool {
    instr.is_vector_memory()
        || instr.is_smem()
        || instr.is_lds_direct()
        || instr.is_export()
        || (instr.is_ds() && !instr.is_gds())
}

fn touches_hardware_state(scalar: &Instr) -> bool {
    matches!(scalar.class(), Class::Branch | Class::Barrier | Class::Waitcnt)
        || scalar.is(OpFlags::HIDDEN_STATE | OpFlags::AWAITS_REPLY)
}

pub fn implied_reads(instr: &Instr, generation: Generation) -> impl Iterator<Item = Reg> + use<> {
    let exec = instr.needs_exec().then_some(RegRange::EXEC);
    let scratch = (instr.format() == Format::Scratch && generation < Generation::Gfx10).then_some(FLAT_SCRATCH);
    exec.into_iter().chain(scratch).flat_map(RegRange::iter)
}
