//! What instructions do to bytes.

use super::claims::{Byte, Output};
use crate::ir::{Instr, Op, Operand, Place, Reg, RegRange};

/// Each destination with its source.
type Copies = Vec<(Byte, Byte)>;

pub fn register_bytes(reg: RegRange) -> impl Iterator<Item = Byte> {
    (reg.first_byte()..).take(reg.class().bytes.into()).map(|at| Byte::In(Reg::holding_byte(at), (at % 4) as u8))
}

/// In SSA, a value goes by its name even if it is fixed to a register.
pub fn place_bytes(place: Place) -> impl Iterator<Item = Byte> {
    let of_value =
        place.temp.into_iter().flat_map(move |temp| (0..place.class.bytes).map(move |at| Byte::Of(temp, at)));
    of_value.chain(place.reg.filter(|_| place.temp.is_none()).into_iter().flat_map(register_bytes))
}

/// The operand's bytes, cut or padded with unknown ones to the length `bytes`.
pub fn operand_bytes(operand: &Operand, bytes: u16) -> impl Iterator<Item = Byte> + use<> {
    let constant = operand.constant_bits(bytes).into_iter().flat_map(u64::to_le_bytes).map(Byte::Constant);
    let known = operand.place().into_iter().flat_map(place_bytes).chain(constant);
    known.chain(std::iter::repeat(Byte::Unknown)).take(bytes.into())
}

fn numbered(result: usize, bytes: impl Iterator<Item = Byte>) -> impl Iterator<Item = (Byte, Output)> {
    bytes.enumerate().map(move |(at, byte)| (byte, (result, at)))
}

/// What an SSA instruction defines: its values, and the registers that it names.
pub fn results(instr: &Instr) -> Vec<(Byte, Output)> {
    let values = instr.definitions.iter().enumerate().filter(|(_, definition)| definition.temp().is_some());
    values
        .flat_map(|(index, definition)| numbered(index, place_bytes(definition.place)))
        .chain(overwritten(instr))
        .collect()
}

/// A narrow result is taken to spoil the rest of its register.
pub fn overwritten(instr: &Instr) -> Vec<(Byte, Output)> {
    let whole = |reg: RegRange| register_bytes(RegRange::new(reg.first, reg.count));
    let written =
        instr.definitions.iter().enumerate().filter_map(|(index, definition)| Some((index, definition.reg()?)));
    written.flat_map(|(index, reg)| numbered(index, whole(reg))).collect()
}

/// What `instr` copies, or `None` if an allocator may not leave it out. Phis are dealt with on the edges.
pub fn pseudo_copy(instr: &Instr) -> Option<Copies> {
    let size = |operand: &Operand| operand.class().map(|class| class.bytes);
    let total = instr.definitions.iter().try_fold(0u16, |sum, it| sum.checked_add(it.place.class.bytes));
    let sources: Vec<Byte> = match (instr.op(), &instr.operands[..]) {
        (Op::P_PHI | Op::P_LINEAR_PHI | Op::P_LOGICAL_START | Op::P_LOGICAL_END | Op::P_BRANCH, _) => {
            return Some(Vec::new());
        }
        (Op::P_PARALLELCOPY | Op::P_AS_UNIFORM, operands) => {
            let pairs = operands.iter().zip(&instr.definitions);
            pairs.flat_map(|(operand, result)| operand_bytes(operand, result.place.class.bytes)).collect()
        }
        (Op::P_SPLIT_VECTOR, [vector]) => operand_bytes(vector, total?).collect(),
        (Op::P_EXTRACT_VECTOR, [vector, index]) => {
            let skipped = usize::try_from(index.integer()?).ok()?.checked_mul(total?.into())?;
            operand_bytes(vector, size(vector)?).skip(skipped).collect()
        }
        (Op::P_CREATE_VECTOR, parts) => {
            let unexplained = parts.iter().filter_map(size).try_fold(total?, u16::checked_sub)?;
            let constants = parts.iter().filter(|part| part.is_constant()).count();
            let each = (usize::from(unexplained) / constants.max(1)) as u16;
            parts.iter().flat_map(|part| operand_bytes(part, size(part).unwrap_or(each))).collect()
        }
        _ => return None,
    };
    let (mut sources, mut copies) = (sources.into_iter(), Vec::new());
    for result in instr.definitions.iter().map(|definition| definition.place) {
        let own: Vec<Byte> = sources.by_ref().take(result.class.bytes.into()).collect();
        copies.extend(place_bytes(result).zip(own.iter().copied()));
        copies.extend(result.reg.into_iter().flat_map(register_bytes).zip(own));
    }
    Some(copies)
}

/// What `instr` moves, or `None` if an allocator may not add it.
pub fn real_move(instr: &Instr) -> Option<Copies> {
    const ZEROS: [Byte; 4] = [Byte::Constant(0); 4];
    let dword = |operand| operand_bytes(operand, 4);
    let byte_count =
        |bits: &Operand| bits.integer().filter(|bits| matches!(bits, 8 | 16 | 24)).map(|bits| bits as usize / 8);
    let sources: Vec<Byte> = match (instr.op(), &instr.operands[..]) {
        (Op::S_BRANCH, []) => return Some(Vec::new()),
        (Op::V_MOV_B32 | Op::S_MOV_B32 | Op::V_READFIRSTLANE_B32, [from]) => dword(from).collect(),
        (Op::S_MOV_B64, [from]) => operand_bytes(from, 8).collect(),
        // What is wanted in `scc` is a truth value, which the comparison keeps.
        (Op::S_CMP_LG_U32, [from, zero]) if zero.integer() == Some(0) => dword(from).collect(),
        (Op::V_LSHRREV_B32, [bits, from]) => dword(from).chain(ZEROS).skip(byte_count(bits)?).collect(),
        (Op::V_LSHLREV_B32, [bits, from]) => ZEROS.into_iter().take(byte_count(bits)?).chain(dword(from)).collect(),
        (Op::V_ALIGNBYTE_B32, [high, low, bytes]) => {
            dword(low).chain(dword(high)).skip(usize::try_from(bytes.integer()?).ok()?).collect()
        }
        _ => return None,
    };
    let [result] = &instr.definitions[..] else { return None };
    Some(register_bytes(result.reg()?).zip(sources.into_iter().chain(std::iter::repeat(Byte::Unknown))).collect())
}

/// The pseudo-branch that a real one stands for, and the register that it tests.
pub fn branch_condition(branch: &Instr) -> Option<(Op, Option<Reg>)> {
    Some(match branch.op() {
        Op::S_BRANCH => (Op::P_BRANCH, None),
        Op::S_CBRANCH_SCC0 => (Op::P_CBRANCH_Z, Some(Reg::SCC)),
        Op::S_CBRANCH_SCC1 => (Op::P_CBRANCH_NZ, Some(Reg::SCC)),
        Op::S_CBRANCH_VCCZ => (Op::P_CBRANCH_Z, Some(Reg::VCC_LO)),
        Op::S_CBRANCH_VCCNZ => (Op::P_CBRANCH_NZ, Some(Reg::VCC_LO)),
        Op::S_CBRANCH_EXECZ => (Op::P_CBRANCH_Z, Some(Reg::EXEC_LO)),
        Op::S_CBRANCH_EXECNZ => (Op::P_CBRANCH_NZ, Some(Reg::EXEC_LO)),
        _ => return None,
    })
}
