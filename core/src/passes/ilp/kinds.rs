//! How freely an instruction may move, and what it reads without naming it.

use crate::ir::{Class, Format, Instr, Reg, RegRange, Semantics};
use crate::target::Generation;
use crate::trace::ilp::Kind;

const FLAT_SCRATCH: RegRange = RegRange::new(Reg(102), 2);

pub(super) fn kind(instr: &Instr) -> Kind {
    let is_arithmetic = match instr.format() {
        Format::Sop1 | Format::Sop2 | Format::Sopc | Format::Sopk => !touches_hardware_state(instr),
        format => format == Format::Vintrp || instr.is_valu(),
    };
    if is_arithmetic && !instr.reads().any(|reg| reg == Reg::POPS_EXITING_WAVE_ID) {
        Kind::Free
    } else if is_memory(instr) && !instr.definitions.is_empty() && !instr.sync.semantics.contains(Semantics::VOLATILE) {
        Kind::Load
    } else {
        Kind::Fence
    }
}

pub(super) fn is_memory(instr: &Instr) -> bool {
    instr.is_vector_memory()
        || instr.is_smem()
        || instr.is_lds_direct()
        || instr.is_export()
        || (instr.is_ds() && !instr.is_gds())
}

fn touches_hardware_state(scalar: &Instr) -> bool {
    const FAMILIES: [&str; 5] = ["s_getreg", "s_setreg", "s_setvskip", "s_set_gpr_idx", "s_sendmsg_rtn"];
    matches!(scalar.class(), Class::Branch | Class::Barrier | Class::Waitcnt)
        || FAMILIES.iter().any(|family| scalar.name().starts_with(family))
}

pub(super) fn implied_reads(instr: &Instr, generation: Generation) -> impl Iterator<Item = Reg> + use<> {
    let exec = instr.needs_exec().then_some(RegRange::EXEC);
    let scratch = (instr.format() == Format::Scratch && generation < Generation::Gfx10).then_some(FLAT_SCRATCH);
    exec.into_iter().chain(scratch).flat_map(RegRange::iter)
}
