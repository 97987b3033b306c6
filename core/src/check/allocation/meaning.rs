//! What instructions do to bytes.

use super::claims::{Byte, Output};
use crate::ir::{Instr, Operand, Place, Reg, RegRange};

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

/// Exactly `bytes` of them.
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

/// Nothing, if an allocator may not simply leave `instr` out. Phis are dealt with on the edges.
pub fn pseudo_copy(instr: &Instr) -> Option<Copies> {
    let size = |operand: &Operand| operand.class().map(|class| class.bytes);
    let total = instr.definitions.iter().try_fold(0u16, |sum, it| sum.checked_add(it.place.class.bytes));
    let sources: Vec<Byte> = match (instr.name(), &instr.operands[..]) {
        ("p_phi" | "p_linear_phi" | "p_logical_start" | "p_logical_end" | "p_branch", _) => return Some(Vec::new()),
        ("p_parallelcopy" | "p_as_uniform", operands) => {
            let pairs = operands.iter().zip(&instr.definitions);
            pairs.flat_map(|(operand, result)| operand_bytes(operand, result.place.class.bytes)).collect()
        }
        ("p_split_vector", [vector]) => operand_bytes(vector, total?).collect(),
        ("p_extract_vector", [vector, index]) => {
            let skipped = usize::try_from(index.integer()?).ok()?.checked_mul(total?.into())?;
            operand_bytes(vector, size(vector)?).skip(skipped).collect()
        }
        ("p_create_vector", parts) => {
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

/// Nothing, if an allocator may not add `instr`.
pub fn real_move(instr: &Instr) -> Option<Copies> {
    const ZEROS: [Byte; 4] = [Byte::Constant(0); 4];
    let dword = |operand| operand_bytes(operand, 4);
    let byte_count =
        |bits: &Operand| bits.integer().filter(|bits| matches!(bits, 8 | 16 | 24)).map(|bits| bits as usize / 8);
    let sources: Vec<Byte> = match (instr.name(), &instr.operands[..]) {
        ("s_branch", []) => return Some(Vec::new()),
        ("v_mov_b32" | "s_mov_b32" | "v_readfirstlane_b32", [from]) => dword(from).collect(),
        ("s_mov_b64", [from]) => operand_bytes(from, 8).collect(),
        // What is wanted in `scc` is a truth value, which the comparison keeps.
        ("s_cmp_lg_u32", [from, zero]) if zero.integer() == Some(0) => dword(from).collect(),
        ("v_lshrrev_b32", [bits, from]) => dword(from).chain(ZEROS).skip(byte_count(bits)?).collect(),
        ("v_lshlrev_b32", [bits, from]) => ZEROS.into_iter().take(byte_count(bits)?).chain(dword(from)).collect(),
        ("v_alignbyte_b32", [high, low, bytes]) => {
            dword(low).chain(dword(high)).skip(usize::try_from(bytes.integer()?).ok()?).collect()
        }
        _ => return None,
    };
    let [result] = &instr.definitions[..] else { return None };
    Some(register_bytes(result.reg()?).zip(sources.into_iter().chain(std::iter::repeat(Byte::Unknown))).collect())
}

/// The pseudo-branch that a real one stands for, and the register that it tests.
pub fn branch_condition(branch: &Instr) -> Option<(&'static str, Option<Reg>)> {
    Some(match branch.name() {
        "s_branch" => ("p_branch", None),
        "s_cbranch_scc0" => ("p_cbranch_z", Some(Reg::SCC)),
        "s_cbranch_scc1" => ("p_cbranch_nz", Some(Reg::SCC)),
        "s_cbranch_vccz" => ("p_cbranch_z", Some(Reg::VCC_LO)),
        "s_cbranch_vccnz" => ("p_cbranch_nz", Some(Reg::VCC_LO)),
        "s_cbranch_execz" => ("p_cbranch_z", Some(Reg::EXEC_LO)),
        "s_cbranch_execnz" => ("p_cbranch_nz", Some(Reg::EXEC_LO)),
        _ => return None,
    })
}
