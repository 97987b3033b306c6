//! How freely the schedulers of hardware code may move an instruction, and what it reads without naming it.

use std::ops::Range;

use serde::Serialize;

use crate::ir::{BlockId, Class, Format, Instr, InstrId, Op, OpFlags, Program, Reg, RegRange, Semantics};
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
    if is_arithmetic && !must_stay && !instr.operand_regs().any(|regs| regs.contains(Reg::POPS_EXITING_WAVE_ID)) {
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
    RegRange::each_of(exec.into_iter().chain(scratch))
}

/// What the later of two instructions does with a register, so that they must keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tie {
    ReadsResult,
    OverwritesOperand,
    OverwritesResult,
}

pub fn tie(earlier: &Instr, later: &Instr, generation: Generation) -> Option<(Tie, Reg)> {
    let shared = |ours: RegRange, theirs: RegRange| ours.overlaps(theirs).then(|| ours.first.max(theirs.first));
    let read_by = |reader: &Instr, writer: &Instr| {
        writer.definition_regs().find_map(|result| {
            let implied = || implied_reads(reader, generation).find(|&reg| result.contains(reg));
            let named = reader.operand_regs().find_map(|operand| shared(result, operand));
            named.or_else(|| result.first.is_scalar().then(implied)?)
        })
    };
    let written_twice =
        || earlier.definition_regs().find_map(|ours| later.definition_regs().find_map(|theirs| shared(ours, theirs)));
    let tie = read_by(later, earlier).map(|reg| (Tie::ReadsResult, reg));
    let tie = tie.or_else(|| Some((Tie::OverwritesOperand, read_by(earlier, later)?)));
    tie.or_else(|| Some((Tie::OverwritesResult, written_twice()?)))
}

/// Whether ACO's assembler put it there, at the edge of a loop, so that no scheduler saw it.
pub fn is_assemblers(instr: &Instr) -> bool {
    instr.op() == Op::S_INST_PREFETCH
}

/// The positions of a block that are scheduled together. LLVM's fences cut it.
pub fn regions(program: &Program, block: BlockId) -> Vec<Range<usize>> {
    let ids = &program[block].instrs;
    let is_seen = |&id: &InstrId| !is_assemblers(&program[id]);
    let Some((mut start, last)) = ids.iter().position(is_seen).zip(ids.iter().rposition(is_seen)) else {
        return Vec::new();
    };
    let (mut regions, mut above) = (Vec::new(), None);
    for at in (start..=last).filter(|_| !program.fences.is_empty()) {
        let own = program.fences_above(&program[ids[at]]).or(above);
        if std::mem::replace(&mut above, own).is_some_and(|above| Some(above) != own) {
            regions.push(std::mem::replace(&mut start, at)..at);
        }
    }
    regions.push(start..last + 1);
    regions
}
