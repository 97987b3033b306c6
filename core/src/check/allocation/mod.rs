//! Shows that after register allocation every read gets the value that it had in SSA.
//!
//! Each read gives a claim per byte: "this byte of that register is this byte of that value". Claims are carried
//! backwards through both programs side by side. A copy or a phi of the SSA renames the value, and a move of the
//! allocated code renames the register. At an instruction that both have, a claim is settled if its two sides are the
//! same byte of the same result, is untouched if neither is written, and otherwise fails. At the top of a block it goes
//! on into every predecessor: the logical ones for a lane's VGPR, the linear ones for all else. Nothing that the
//! allocator worked out is used, neither liveness nor its choices.
//!
//! Not shown: that `exec` selects the right lanes for a move, where branches lead, or that encodings allow the operands.

mod claims;
mod meaning;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::liveness::tied_operands;
use crate::ir::{Bank, BlockId, Flow, Format, Instr, InstrId, Place, Program, Reg, RegRange, Temp};
use claims::{Byte, Claim, Claims, Side};

/// How many claims may cross the top of a block, and instructions be looked at, before the check is abandoned.
const ALLOWANCE: usize = 8_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// On some path, `reader` gets another value than in SSA. `writer` is where that came to light.
    WrongValue {
        reader: InstrId,
        writer: Option<InstrId>,
    },
    /// It is missing, new, out of order or changed, or a register of it is of the wrong kind, size or number.
    Malformed(InstrId),
    /// It writes an ordinary value to a register that also holds a linear VGPR.
    SharesLinearVgpr(InstrId),
    TooLarge,
}

/// `allocated` has to have the blocks of `ssa`, and the ids of the instructions that it keeps. Returns how many
/// operands were checked.
pub fn check(ssa: &Program, allocated: &Program) -> Result<usize, Fault> {
    let mut checker = Checker::new(ssa, allocated);
    // Later blocks first, so that only loops need another round.
    let mut waiting = BTreeMap::<BlockId, Vec<Claim>>::new();
    waiting.extend(ssa.block_ids().map(|block| (block, Vec::new())));
    let (mut visited, mut passed_on) = (FxHashSet::default(), FxHashSet::default());
    let mut allowance = ALLOWANCE;
    while let Some((block, at_end)) = waiting.pop_last() {
        let at_top = checker.through_block(block, at_end, visited.insert(block))?;
        let onward = checker.in_predecessors(block, &at_top)?;
        allowance = allowance.checked_sub(onward.len() + ssa[block].instrs.len()).ok_or(Fault::TooLarge)?;
        for (pred, claim) in onward.into_iter().filter(|(pred, claim)| passed_on.insert((*pred, claim.sides))) {
            waiting.entry(pred).or_default().push(claim);
        }
    }
    checker.linear_vgprs_stand_apart()?;
    Ok(checker.reads)
}

struct Checker<'a> {
    ssa: &'a Program,
    allocated: &'a Program,
    flow: Flow,
    /// The instructions that both programs have.
    kept: FixedBitSet,
    /// The values that are the same for the whole wave, or are kept for all its lanes.
    linear: FxHashSet<Temp>,
    reads: usize,
}

impl<'a> Checker<'a> {
    fn new(ssa: &'a Program, allocated: &'a Program) -> Self {
        let mut kept = FixedBitSet::with_capacity(allocated.id_count().max(ssa.id_count()));
        kept.extend(allocated.instrs().map(|(id, _)| id.index()).filter(|&index| index < ssa.id_count()));
        let places = ssa.instrs().flat_map(|(_, instr)| &instr.definitions).map(|definition| definition.place);
        let linear = places.filter(|place| place.class.is_linear()).filter_map(|place| place.temp).collect();
        Self { ssa, allocated, flow: Flow::of(ssa), kept, linear, reads: 0 }
    }

    /// The block's own reads are claimed on the first visit only.
    fn through_block(&mut self, block: BlockId, at_end: Vec<Claim>, is_first: bool) -> Result<Vec<Claim>, Fault> {
        let mut claims = Claims::default();
        at_end.into_iter().for_each(|claim| claims.add(claim));
        let (mut values, mut registers) = (self.ssa.instrs_of(block).rev(), self.allocated.instrs_of(block).rev());
        // Every instruction depends on `exec`, whether it says so or not, and so does the next block.
        let mut reader = self.allocated[block].instrs.last().or(self.ssa[block].instrs.last()).copied();
        loop {
            if let Some(reader) = reader.filter(|_| is_first) {
                meaning::register_bytes(RegRange::EXEC).for_each(|byte| claims.add(Claim::new(byte, byte, reader)));
            }
            let before = self.skip_copies(&mut values, Side::Value, &mut claims)?;
            let after = self.skip_copies(&mut registers, Side::Register, &mut claims)?;
            let (id, before, after) = match (before, after) {
                (None, None) => return Ok(claims.into_open()),
                (Some((id, before)), Some((same, after))) if id == same => (id, before, after),
                (Some((id, _)), _) | (_, Some((id, _))) => return Err(Fault::Malformed(id)),
            };
            let operands = operand_registers(before, after).ok_or(Fault::Malformed(id))?;
            let settled = claims.settle(&meaning::results(before), &meaning::overwritten(after));
            settled.map_err(|reader| Fault::WrongValue { reader, writer: Some(id) })?;
            for (operand, reg) in before.operands.iter().zip(operands).filter(|_| is_first) {
                let Some(reg) = reg else { continue };
                let bytes = operand.class().unwrap_or(reg.class()).bytes;
                let pairs = meaning::operand_bytes(operand, bytes).zip(meaning::register_bytes(reg));
                pairs.for_each(|(value, register)| claims.add(Claim::new(value, register, id)));
                self.reads += 1;
            }
            reader = Some(id);
        }
    }

    /// Goes back to the next instruction that both programs have.
    fn skip_copies(
        &self,
        code: &mut impl Iterator<Item = (InstrId, &'a Instr)>,
        side: Side,
        claims: &mut Claims,
    ) -> Result<Option<(InstrId, &'a Instr)>, Fault> {
        for (id, instr) in code {
            if self.kept.contains(id.index()) {
                return Ok(Some((id, instr)));
            }
            let copies = if side == Side::Value { meaning::pseudo_copy(instr) } else { meaning::real_move(instr) };
            claims.rename(side, &copies.ok_or(Fault::Malformed(id))?);
        }
        Ok(None)
    }

    fn in_predecessors(&self, block: BlockId, at_top: &[Claim]) -> Result<Vec<(BlockId, Claim)>, Fault> {
        let mut phis = FxHashMap::default();
        for (_, phi) in self.ssa.instrs_of(block).filter(|(_, instr)| instr.is_phi()) {
            let Some(result) = phi.definitions.first().map(|definition| definition.place) else { continue };
            phis.extend(
                meaning::place_bytes(result).enumerate().map(|(at, byte)| (byte, (phi, at, result.class.bytes))),
            );
        }
        let mut onward = Vec::new();
        for &claim in at_top {
            let [value, register] = claim.sides;
            if let Some(&(phi, at, bytes)) = phis.get(&value) {
                for (&pred, operand) in self.ssa[block].preds_of_phi(phi).iter().zip(&phi.operands) {
                    let value = meaning::operand_bytes(operand, bytes).nth(at).unwrap_or(Byte::Unknown);
                    onward.extend(
                        self.flow.block_numbered(pred).map(|pred| (pred, Claim::new(value, register, claim.reader))),
                    );
                }
                continue;
            }
            // A value that nothing has defined is right wherever it is read.
            let is_start = block.index() == 0;
            if is_start && value != register && !matches!(value, Byte::Of(..)) {
                return Err(Fault::WrongValue { reader: claim.reader, writer: None });
            }
            let in_a_lane = match (value, register) {
                (Byte::Of(temp, _), _) if self.linear.contains(&temp) => false,
                (_, Byte::In(reg, _)) => reg.is_vector(),
                _ => false,
            };
            let preds = if in_a_lane { self.flow.logical_preds(block) } else { self.flow.linear_preds(block) };
            onward.extend(preds.iter().map(|&pred| (pred, claim)));
        }
        Ok(onward)
    }

    /// A write to a linear VGPR also changes inactive lanes, which no claim follows. So it needs a register to itself.
    fn linear_vgprs_stand_apart(&self) -> Result<(), Fault> {
        let results =
            || self.allocated.instrs().flat_map(|(id, instr)| instr.definitions.iter().map(move |it| (id, it.place)));
        let of_bank = |bank| results().filter(move |(_, place)| place.class.bank == bank);
        let linear: FxHashSet<Reg> =
            of_bank(Bank::LinearVector).filter_map(|(_, place)| place.reg).flat_map(RegRange::iter).collect();
        let shared = of_bank(Bank::Vector)
            .find(|(_, place)| place.reg.is_some_and(|all| all.iter().any(|reg| linear.contains(&reg))));
        shared.map_or(Ok(()), |(id, _)| Err(Fault::SharesLinearVgpr(id)))
    }
}

/// The register from which `after` reads each operand of `before`. `None` if it is not the same instruction.
fn operand_registers(before: &Instr, after: &Instr) -> Option<Vec<Option<RegRange>>> {
    if before.format() == Format::PseudoBranch && after.format() != Format::PseudoBranch {
        let (kind, condition) = meaning::branch_condition(after)?;
        let count = before.operands.first().and_then(|operand| operand.class()).map_or(1, |class| class.dwords());
        return (kind == before.op()).then(|| vec![condition.map(|first| RegRange::new(first, count))]);
    }
    let same_shape = (&before.opcode, &before.modifiers, before.definitions.len(), before.operands.len())
        == (&after.opcode, &after.modifiers, after.definitions.len(), after.operands.len());
    let tied = tied_operands(before).first().copied().filter(|&index| {
        let (operand, result) = (after.operand_reg(index), after.definition_regs().next());
        operand.zip(result).is_some_and(|(operand, result)| operand.count == result.count)
    });
    let is_tied = tied.is_none_or(|index| after.operand_reg(index).map(|it| it.first) == after.writes().next());
    let results_fit =
        before.definitions.iter().zip(&after.definitions).all(|(old, new)| suits(old.place, new.reg(), true));
    let operands_fit =
        before.operands.iter().zip(&after.operands).enumerate().all(|(index, (old, new))| match old.place() {
            Some(place) => suits(place, new.reg(), tied != Some(index)),
            None => old.value == new.value || tied == Some(index),
        });
    (same_shape && is_tied && results_fit && operands_fit).then(|| after.operands.iter().map(|it| it.reg()).collect())
}

/// Whether `reg` can hold `place`. Only a tied operand may change its bank, since it is copied to the result's.
fn suits(place: Place, reg: Option<RegRange>, keeps_bank: bool) -> bool {
    let Some(reg) = reg else { return false };
    if let Some(fixed) = place.reg {
        return reg == fixed;
    }
    let alignment = if reg.first.is_scalar() { reg.count.next_power_of_two().min(4) } else { 1 };
    reg.count == place.class.dwords().max(1)
        && reg.first.0.is_multiple_of(alignment)
        && (!keeps_bank || reg.first.is_scalar() == place.class.is_scalar())
}
