//! One instruction, with the answers that every open hazard wants from it.

use smallvec::SmallVec;

use crate::check::code::common;
use crate::check::code::context::Context;
use crate::check::code::need::{Field, Hold};
use crate::ir::{Counter, Depctr, DepctrField, Format, Instr, InstrId, Reg, RegRange};
use crate::target::Generation;

pub(in crate::check::code) struct Step<'a> {
    pub id: InstrId,
    pub instr: &'a Instr,
    pub valu: bool,
    pub salu: bool,
    /// Without `null`.
    pub operands: SmallVec<[RegRange; 4]>,
    pub results: SmallVec<[RegRange; 2]>,
    /// The waits that it spells out.
    pub holds: SmallVec<[Hold; 2]>,
    /// The counters that it waits for by its nature.
    pub implied: Depctr,
    pub wait_states: u8,
}

impl<'a> Step<'a> {
    pub fn new(id: InstrId, instr: &'a Instr, context: &Context) -> Self {
        let is_real = |range: &RegRange| range.first != Reg::NULL;
        let holds = Hold::written_in(instr, context.generation);
        let nop = holds.iter().find(|hold| hold.field == Field::WaitStates);
        Self {
            id,
            instr,
            valu: instr.is_valu(),
            salu: instr.is_salu(),
            operands: instr.operand_regs().filter(is_real).collect(),
            results: instr.definition_regs().filter(is_real).collect(),
            implied: if context.generation >= Generation::Gfx11 { implied_waits(instr) } else { Depctr::NO_WAIT },
            wait_states: nop.map_or(u8::from(!instr.is_pseudo()), |nop| nop.amount),
            holds,
        }
    }

    /// The part of `range` that it reads.
    pub fn reads(&self, range: RegRange) -> Option<RegRange> {
        self.operands.iter().find_map(|&operand| common(operand, range))
    }

    pub fn reads_as(&self, operand: usize, range: RegRange) -> Option<RegRange> {
        common(self.instr.operand_reg(operand)?, range)
    }

    pub fn writes(&self, range: RegRange) -> Option<RegRange> {
        self.results.iter().find_map(|&result| common(result, range))
    }

    /// VALU or VINTRP.
    pub fn computes_vectors(&self) -> bool {
        self.valu || self.instr.format() == Format::Vintrp
    }

    pub fn is_exec_compare(&self) -> bool {
        self.instr.name().starts_with("v_cmp") && self.results.first().is_some_and(|result| result.first.is_exec())
    }

    /// Whether it is there only to keep others apart.
    pub fn spacing(&self) -> Option<Hold> {
        self.holds.iter().copied().find(|hold| matches!(hold.field, Field::WaitStates | Field::Separator))
    }

    /// For a memory instruction, the counters whose draining shows that it has read its sources.
    pub fn drained_by(&self, generation: Generation) -> impl Iterator<Item = Counter> + use<> {
        let (instr, split) = (self.instr, generation >= Generation::Gfx12);
        let vector = instr.is_vector_memory().then(|| match instr.name() {
            _ if instr.definitions.is_empty() => Counter::Vs,
            "image_bvh64_intersect_ray" if split => Counter::Bvh,
            name if split && (name == "image_msaa_load" || instr.has_sampler()) => Counter::Sample,
            _ => Counter::Vm,
        });
        vector.into_iter().chain((instr.is_ds() || instr.format() == Format::Flat).then_some(Counter::Lgkm))
    }
}

fn implied_waits(instr: &Instr) -> Depctr {
    use DepctrField::{VaSdst, VaVcc, VaVdst};
    let memory = instr.is_vector_memory();
    let leaves = matches!(instr.name(), "s_setpc_b64" | "s_swappc_b64" | "s_call_b64");
    let names = |wanted: fn(Reg) -> bool| {
        instr.is_salu()
            && !leaves
            && instr.operand_regs().chain(instr.definition_regs()).any(|range| wanted(range.first))
    };
    let waits = [
        (VaVdst, memory || instr.is_ds() || instr.is_export()),
        (VaSdst, memory || instr.is_smem() || names(Reg::is_plain_sgpr)),
        (VaVcc, memory || instr.is_smem() || names(Reg::is_vcc) || instr.name().starts_with("s_cbranch_vcc")),
    ];
    Depctr::draining(waits.into_iter().filter_map(|(field, waits)| waits.then_some(field)))
}
