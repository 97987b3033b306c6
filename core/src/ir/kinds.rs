//! Questions about an instruction that several passes ask.

use serde::{Deserialize, Serialize};

use super::{Class, Format, Instr, Op, OpFlags, Reg, RegClass, SpeltDistance, Value, WaitCounts};
use crate::target::Generation;

/// The part of the GPU that an instruction keeps busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    Vector,
    Scalar,
    ScalarMemory,
    VectorMemory,
    Lds,
    Export,
    /// Waits, barriers and no-ops.
    Sync,
    /// Pseudo-instructions and control flow.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportTarget {
    /// `mrt0` to `mrt7`, `mrtz` or `null`.
    Colour,
    Position,
    Parameter,
    /// A primitive or dual-source export, for which ACO prints `prim` or no target.
    Primitive,
}

impl Instr {
    pub fn is_salu(&self) -> bool {
        matches!(self.format(), Format::Sop1 | Format::Sop2 | Format::Sopc | Format::Sopk | Format::Sopp)
    }

    /// As in ACO, the interpolations before GFX11 (VINTRP) do not count.
    pub fn is_valu(&self) -> bool {
        use Format::*;
        matches!(self.format(), Vop1 | Vop2 | Vopc | Vop3 | Vop3p | Vopd | VinterpInreg)
    }

    pub fn is_smem(&self) -> bool {
        self.format() == Format::Smem
    }

    /// `buffer_*` or `tbuffer_*`.
    pub fn is_buffer(&self) -> bool {
        matches!(self.format(), Format::Mubuf | Format::Mtbuf)
    }

    /// A buffer or image instruction: vector memory through a descriptor.
    pub fn is_descriptor_access(&self) -> bool {
        self.is_buffer() || self.format() == Format::Mimg
    }

    pub fn is_flat_like(&self) -> bool {
        matches!(self.format(), Format::Flat | Format::Global | Format::Scratch)
    }

    /// Any of the six vector memory formats.
    pub fn is_vector_memory(&self) -> bool {
        self.is_descriptor_access() || self.is_flat_like()
    }

    /// A load into LDS.
    pub fn is_fill(&self) -> bool {
        self.is_vector_memory()
            && (self.modifiers.has("lds") || self.name().contains("_lds"))
            && self.name().contains("load")
    }

    pub fn is_ds(&self) -> bool {
        self.format() == Format::Ds
    }

    pub fn is_gds(&self) -> bool {
        self.is_ds() && self.modifiers.has("gds")
    }

    pub fn is_lds_direct(&self) -> bool {
        self.format() == Format::Ldsdir
    }

    pub fn is_export(&self) -> bool {
        self.format() == Format::Exp
    }

    pub fn is_pseudo(&self) -> bool {
        matches!(self.format(), Format::Pseudo | Format::PseudoBranch | Format::PseudoBarrier | Format::PseudoReduction)
    }

    /// Whether nothing is known about what it does.
    pub fn is_opaque(&self) -> bool {
        self.format() == Format::Unknown
    }

    /// Whether it does nothing but wait for counters.
    pub fn is_bare_wait(&self) -> bool {
        self.is(OpFlags::COUNTER_WAIT) || self.op() == Op::S_WAITCNT_DEPCTR
    }

    /// Whether it waits for every counter to reach 0. From GFX12, `s_waitcnt` does so whatever its operand.
    pub fn waits_until_idle(&self, generation: Generation) -> bool {
        self.op() == Op::S_WAIT_IDLE || (self.op() == Op::S_WAITCNT && generation >= Generation::Gfx12)
    }

    /// Whether it is a pasted mitigation that stays although the hazard pass would not insert it.
    pub fn is_kept_mitigation(&self) -> bool {
        self.recovered && !self.is_memory_barrier() && !self.is_restored_mask() && WaitCounts::of(self).is_none()
    }

    /// Whether it makes a lane mask from `exec`, and was put back in place of a switch that had absorbed it.
    pub fn is_restored_mask(&self) -> bool {
        self.recovered && self.names_exec()
    }

    /// For an `s_nop`, its wait states. The hardware reads only the low bits of the count.
    pub fn nop_states(&self, generation: Generation) -> Option<u8> {
        let mask = if generation >= Generation::Gfx12 { 0x7f } else { 0xf };
        (self.op() == Op::S_NOP).then(|| (self.immediate() & mask) as u8 + 1)
    }

    pub fn reads_program_counter(&self) -> bool {
        self.op() == Op::S_GETPC_B64
    }

    pub fn adds_to_program_counter(&self) -> bool {
        self.op() == Op::S_ADD_PC_I64
    }

    /// Whether it jumps to an address that it reads or works out. Where that is known, it has branch targets.
    pub fn is_computed_jump(&self) -> bool {
        self.op() == Op::S_SETPC_B64 || self.adds_to_program_counter()
    }

    /// Whether it is a jump to code that the text does not show.
    pub fn jumps_outside(&self) -> bool {
        self.is_computed_jump() && self.branch_targets().next().is_none()
    }

    /// Whether it calls code that the text does not show.
    pub fn calls_outside(&self) -> bool {
        self.is(OpFlags::CALL) && !self.calls_inside()
    }

    /// Whether it calls a subroutine in the same program. That is a branch, and so is the return.
    pub fn calls_inside(&self) -> bool {
        self.is(OpFlags::CALL) && self.branch_targets().next().is_some()
    }

    pub fn counts_from_program_counter(&self) -> bool {
        matches!(self.spelt_distance, Some(SpeltDistance::SinceProgramCounter(_)))
    }

    pub fn is_phi(&self) -> bool {
        matches!(self.op(), Op::P_PHI | Op::P_LINEAR_PHI)
    }

    /// A `p_barrier`, as opposed to the hardware's `s_barrier`.
    pub fn is_memory_barrier(&self) -> bool {
        self.format() == Format::PseudoBarrier
    }

    /// Whether the wave tells the others here that it has arrived.
    pub fn arrives_at_barrier(&self) -> bool {
        matches!(self.op(), Op::S_BARRIER | Op::S_BARRIER_SIGNAL | Op::S_BARRIER_SIGNAL_ISFIRST)
    }

    pub fn is_transcendental(&self) -> bool {
        use Class::*;
        matches!(self.class(), ValuTranscendental32 | ValuDoubleTranscendental | ValuPseudoScalarTrans)
    }

    pub fn is_dpp(&self) -> bool {
        const CONTROLS: [&str; 4] = ["quad_perm", "row_", "wave_", "dpp"];
        self.is_valu() && self.modifiers.iter().any(|word| CONTROLS.iter().any(|control| word.starts_with(control)))
    }

    /// `v_readlane_b32` or `v_writelane_b32`, in either encoding.
    pub fn selects_lane(&self) -> bool {
        self.is(OpFlags::READLANE | OpFlags::WRITELANE)
    }

    /// Whether it is control flow, or a marker at which a pre-RA scan ends.
    pub fn bounds_scheduling(&self) -> bool {
        let is_marker =
            matches!(self.op(), Op::P_LOGICAL_START | Op::P_LOGICAL_END | Op::P_STARTPGM | Op::S_ENDPGM | Op::S_BRANCH);
        is_marker || self.is_phi() || self.format() == Format::PseudoBranch || self.is(OpFlags::CONDITIONAL_BRANCH)
    }

    pub fn ends_program(&self) -> bool {
        self.is(OpFlags::ENDS_PROGRAM)
    }

    /// The name in `sendmsg(…)`, without its arguments.
    pub fn message(&self) -> Option<&str> {
        self.modifiers.value("sendmsg")?.split(',').next()
    }

    /// The numbers of the blocks that it may jump to.
    pub fn branch_targets(&self) -> impl Iterator<Item = u32> {
        let labels = self.modifiers.iter().map(|word| word.strip_prefix("block:").unwrap_or(word));
        labels.filter_map(|label| label.strip_prefix("BB")?.trim_end_matches(',').parse().ok())
    }

    pub fn export_target(&self) -> Option<ExportTarget> {
        let target = |word: &str| match word.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "mrt" | "mrtz" | "null" => Some(ExportTarget::Colour),
            "pos" => Some(ExportTarget::Position),
            "param" => Some(ExportTarget::Parameter),
            _ => None,
        };
        self.is_export().then(|| self.modifiers.iter().find_map(target).unwrap_or(ExportTarget::Primitive))
    }

    /// Whether it is an image instruction that goes through a sampler.
    pub fn has_sampler(&self) -> bool {
        let is_sampler = |class: RegClass| class.is_scalar() && class.dwords() == 4;
        self.format() == Format::Mimg
            && self.operands.get(1).and_then(|operand| operand.place()).is_some_and(|place| is_sampler(place.class))
    }

    /// An image instruction's addresses.
    pub fn image_addresses(&self) -> &[super::Operand] {
        self.operands.get(3..).filter(|_| self.format() == Format::Mimg).unwrap_or_default()
    }

    /// Whether it is an image instruction whose addresses do not follow one another in the register file.
    pub fn is_nsa(&self) -> bool {
        self.image_addresses().windows(2).any(|pair| match (pair[0].reg(), pair[1].reg()) {
            (Some(a), Some(b)) => a.first_byte() + u32::from(a.class().bytes) != b.first_byte(),
            _ => false,
        })
    }

    pub fn names_exec(&self) -> bool {
        self.reads().any(Reg::is_exec)
    }

    pub fn writes_exec(&self) -> bool {
        self.writes().any(Reg::is_exec)
    }

    /// Whether its effect depends on which lanes are active.
    pub fn needs_exec(&self) -> bool {
        if self.is_valu() {
            return !self.selects_lane();
        }
        if self.is_salu() || self.is_smem() || matches!(self.format(), Format::PseudoBranch | Format::PseudoBarrier) {
            return self.names_exec() || self.is(OpFlags::TESTS_EXEC);
        }
        use Op::*;
        match self.op() {
            P_CREATE_VECTOR | P_EXTRACT_VECTOR | P_SPLIT_VECTOR | P_PHI | P_PARALLELCOPY => {
                self.names_exec() || self.definitions.iter().any(|definition| !definition.place.class.is_scalar())
            }
            P_SPILL | P_RELOAD | P_END_LINEAR_VGPR | P_LOGICAL_START | P_LOGICAL_END | P_STARTPGM | P_END_WQM
            | P_INIT_SCRATCH => self.names_exec(),
            P_START_LINEAR_VGPR => !self.operands.is_empty(),
            _ => true,
        }
    }

    /// Whether this and `later` probably touch nearby addresses, in code that has its registers.
    pub fn is_clause_mate(&self, later: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (self.operands.first(), later.operands.first()) else { return false };
        if self.format() != later.format() || self.definitions.is_empty() != later.definitions.is_empty() {
            return false;
        }
        let is_address = |value: &Value| matches!(value, Value::Place(place) if place.class.bytes == 8);
        let same_descriptor = ours.reg() == theirs.reg();
        match self.format() {
            Format::Flat | Format::Global | Format::Scratch | Format::Ldsdir | Format::Vintrp | Format::Exp => true,
            Format::Ds => !self.is_gds(),
            Format::Smem => same_descriptor || (is_address(&ours.value) && is_address(&theirs.value)),
            Format::Mubuf | Format::Mtbuf | Format::Mimg => same_descriptor,
            _ => false,
        }
    }

    pub fn unit(&self) -> Unit {
        match self.class() {
            Class::Smem => Unit::ScalarMemory,
            Class::Vmem => Unit::VectorMemory,
            Class::Ds => Unit::Lds,
            Class::Exp => Unit::Export,
            Class::Waitcnt | Class::Barrier => Unit::Sync,
            _ if self.is_memory_barrier() || self.is(OpFlags::POPS) => Unit::Sync,
            _ if matches!(self.op(), Op::S_NOP | Op::V_NOP | Op::S_WAIT_EVENT | Op::S_CLAUSE) => Unit::Sync,
            Class::Salu | Class::Sfpu | Class::Sendmsg => Unit::Scalar,
            Class::Branch | Class::Other => Unit::Other,
            _ => Unit::Vector,
        }
    }
}
