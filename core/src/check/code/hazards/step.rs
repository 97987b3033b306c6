//! One instruction, with the answers that every open hazard wants from it.

use std::cell::OnceCell;

use smallvec::SmallVec;

use crate::check::code::context::Context;
use crate::check::code::need::{Field, Hold, common};
use crate::ir::{DepctrField, Instr, InstrId, OpFlags, Reg, RegRange};
use crate::rules::hazards::classes::implies_wait;
use crate::target::WaveSize;

pub(in crate::check::code) struct Step<'a> {
    pub id: InstrId,
    pub instr: &'a Instr,
    pub context: &'a Context<'a>,
    pub wave: WaveSize,
    pub valu: bool,
    pub salu: bool,
    /// Without `null`.
    pub operands: SmallVec<[RegRange; 4]>,
    pub results: SmallVec<[RegRange; 2]>,
    /// The waits that it spells out.
    pub holds: SmallVec<[Hold; 2]>,
    implied: OnceCell<SmallVec<[DepctrField; DepctrField::ALL.len()]>>,
    pub wait_states: u8,
}

impl<'a> Step<'a> {
    pub fn new(id: InstrId, instr: &'a Instr, context: &'a Context<'a>) -> Self {
        let is_real = |range: &RegRange| range.first != Reg::NULL;
        let mut holds = Hold::written_in(instr, context.generation);
        holds.extend(context.is_idle_wait(id).then(|| Hold::wait_states(1)));
        let nop = holds.iter().find(|hold| hold.field == Field::WaitStates);
        Self {
            id,
            instr,
            context,
            wave: context.target.wave,
            valu: instr.is_valu(),
            salu: instr.is_salu(),
            operands: instr.operand_regs().filter(is_real).collect(),
            results: instr.definition_regs().filter(is_real).collect(),
            implied: OnceCell::new(),
            wait_states: nop.map_or(u8::from(!instr.is_pseudo()), |nop| nop.amount),
            holds,
        }
    }

    /// The counters that it waits for by its nature.
    pub fn implied(&self) -> &[DepctrField] {
        let Self { instr, context, .. } = *self;
        // That a branch waits for `sa_sdst` is known only from Mesa 26, and neither LLVM nor earlier Mesa counts on it.
        let is_trusted =
            |field| field != DepctrField::SaSdst || context.target.is_mesas || !instr.is(OpFlags::CONDITIONAL_BRANCH);
        let is_implied = |&field: &DepctrField| implies_wait(instr, field, context.generation) && is_trusted(field);
        self.implied.get_or_init(|| DepctrField::ALL.into_iter().filter(is_implied).collect())
    }

    /// The part of `range` that it reads.
    pub fn reads(&self, range: RegRange) -> Option<RegRange> {
        self.operands.iter().find_map(|&operand| common(operand, range))
    }

    pub fn writes(&self, range: RegRange) -> Option<RegRange> {
        self.results.iter().find_map(|&result| common(result, range))
    }

    /// Whether it is there only to keep others apart.
    pub fn spacing(&self) -> Option<Hold> {
        self.holds.iter().copied().find(|hold| matches!(hold.field, Field::WaitStates | Field::Separator))
    }
}
