//! One instruction as half of a pair.

use compact_str::format_compact;
use serde::Serialize;

use crate::ir::{Instr, Modifiers, Op, Operand, Packing, Reg, Value};

/// Each opcode that has a half of its own, and that half.
const HALVES: [(Op, Op); 18] = [
    (Op::V_MOV_B32, Op::V_DUAL_MOV_B32),
    (Op::V_MUL_F32, Op::V_DUAL_MUL_F32),
    (Op::V_FMAC_F32, Op::V_DUAL_FMAC_F32),
    (Op::V_ADD_F32, Op::V_DUAL_ADD_F32),
    (Op::V_SUB_F32, Op::V_DUAL_SUB_F32),
    (Op::V_SUBREV_F32, Op::V_DUAL_SUBREV_F32),
    (Op::V_MIN_F32, Op::V_DUAL_MIN_F32),
    (Op::V_MAX_F32, Op::V_DUAL_MAX_F32),
    (Op::V_FMAAK_F32, Op::V_DUAL_FMAAK_F32),
    (Op::V_FMAMK_F32, Op::V_DUAL_FMAMK_F32),
    (Op::V_CNDMASK_B32, Op::V_DUAL_CNDMASK_B32),
    (Op::V_MUL_LEGACY_F32, Op::V_DUAL_MUL_DX9_ZERO_F32),
    (Op::V_DOT2_F32_F16, Op::V_DUAL_DOT2ACC_F32_F16),
    (Op::V_DOT2C_F32_F16, Op::V_DUAL_DOT2ACC_F32_F16),
    (Op::V_DOT2_F32_BF16, Op::V_DUAL_DOT2ACC_F32_BF16),
    (Op::V_ADD_U32, Op::V_DUAL_ADD_NC_U32),
    (Op::V_LSHLREV_B32, Op::V_DUAL_LSHLREV_B32),
    (Op::V_AND_B32, Op::V_DUAL_AND_B32),
];

/// Why an instruction cannot be a half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unfit {
    Opcode,
    /// Only some forms of its opcode can be turned into one that has a half.
    Operands,
    IsPair,
    Modifier,
    /// Its second operand is no VGPR, or its lane mask is not `vcc_lo`, or the text asks for the long encoding.
    LongEncoding,
    /// It reads an SGPR, and a literal or another SGPR too.
    TwoScalars,
}

/// How a half differs from its instruction, beyond its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Conversion {
    ReversedBits,
    /// A constant of a `v_fma_f32` or a dot product becomes the literal.
    Literal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Half {
    pub op: Op,
    pub result: Reg,
    /// The VGPR that it reads through each of the three ports.
    pub ports: [Option<Reg>; 3],
    pub literal: Option<u32>,
    pub conversion: Option<Conversion>,
    /// For each of its operands, which of the instruction's that is.
    order: [u8; 3],
}

impl Half {
    pub fn of(instr: &Instr) -> Result<Self, Unfit> {
        let (op, order, conversion) = shape(instr)?;
        let result = instr.definitions.first().and_then(|result| result.reg()).filter(|it| it.first.is_vector());
        let result = result.filter(|_| instr.definitions.len() == 1).ok_or(Unfit::Opcode)?;
        let is_plain = |(at, operand): (usize, &Operand)| match instr.is_float_dot() {
            // What it does to a constant factor can be worked into the literal.
            true => operand.is_constant() || instr.packing(at) == Packing::PLAIN,
            false => operand.after().is_empty() && !operand.has_input_modifier(),
        };
        let are_plain = instr.operands.iter().enumerate().all(is_plain);
        if instr.other_modifiers().next().is_some() || !are_plain || result.bits.is_some() {
            return Err(Unfit::Modifier);
        }
        let [first, second, third] = order.map(|index| instr.operands.get(usize::from(index)));
        let has_other_mask =
            op == Op::V_DUAL_CNDMASK_B32 && instr.operand_reg(2).map(|it| it.first) != Some(Reg::VCC_LO);
        let is_spelt_long = conversion.is_none() && instr.written.as_ref().is_some_and(|text| text.contains("_e64"));
        if second.is_some_and(|second| vgpr(second).is_none()) || has_other_mask || is_spelt_long || instr.is_long {
            return Err(Unfit::LongEncoding);
        }
        let literal = match (op, conversion) {
            (Op::V_DUAL_FMAAK_F32 | Op::V_DUAL_FMAMK_F32, _) => third,
            (_, Some(_)) => first,
            _ => first.filter(|first| first.is_literal()),
        };
        let bits = |constant: &Operand| constant.constant_bits(4).map(|bits| bits as u32).ok_or(Unfit::Operands);
        let literal = literal.map(bits).transpose()?;
        let literal = match conversion {
            Some(Conversion::ReversedBits) => literal.map(u32::reverse_bits),
            Some(Conversion::Literal) if instr.is_float_dot() => instr.packed_bits(order[0].into()),
            _ => literal,
        };
        // A symbol's value is not known yet, and may need a literal.
        first.filter(|first| first.is_constant()).map(bits).transpose()?;
        if instr.operand_regs().filter(|range| range.first.is_scalar()).count() + usize::from(literal.is_some()) > 1 {
            return Err(Unfit::TwoScalars);
        }
        let [first, second, third] = [first, second, third].map(|operand| vgpr(operand?));
        let ports = if op == Op::V_DUAL_FMAMK_F32 { [first, None, second] } else { [first, second, third] };
        Ok(Self { op, result: result.first, ports, literal, conversion, order })
    }

    pub fn is_y_only(self) -> bool {
        matches!(self.op, Op::V_DUAL_ADD_NC_U32 | Op::V_DUAL_LSHLREV_B32 | Op::V_DUAL_AND_B32)
    }

    pub fn is_move(self) -> bool {
        self.op == Op::V_DUAL_MOV_B32
    }

    /// Whether its first two operands can change places.
    pub fn commutes(self) -> bool {
        self.ports[0].is_some()
            && !matches!(self.op, Op::V_DUAL_FMAMK_F32 | Op::V_DUAL_CNDMASK_B32 | Op::V_DUAL_LSHLREV_B32)
    }

    pub fn is_odd(self) -> bool {
        self.result.0 % 2 == 1
    }

    /// This half as it stands in a pair. It was made of `instr`.
    pub fn spelt(self, instr: &Instr, is_swapped: bool) -> Instr {
        let operands = self.order.iter().filter_map(|&index| instr.operands.get(usize::from(index)));
        let mut operands: Vec<Operand> = operands.cloned().collect();
        if let Some(literal) = self.literal.filter(|_| self.conversion.is_some()) {
            let place = if instr.op() == Op::V_FMA_F32 { 2 } else { 0 };
            operands[place] = Operand::new(Value::Constant(format_compact!("{literal:#x}")));
        }
        if instr.is_float_dot() {
            operands[0].redecorate(|_, after| after.clear());
        }
        let op = match self.op {
            op if !is_swapped => op,
            Op::V_DUAL_MOV_B32 => {
                operands.push(Operand::constant(0));
                Op::V_DUAL_ADD_NC_U32
            }
            Op::V_DUAL_SUB_F32 => Op::V_DUAL_SUBREV_F32,
            Op::V_DUAL_SUBREV_F32 => Op::V_DUAL_SUB_F32,
            op => op,
        };
        if is_swapped {
            operands.swap(0, 1);
        }
        Instr {
            opcode: op.into(),
            operands,
            modifiers: Modifiers::default(),
            written: None,
            encoded: None,
            ..instr.clone()
        }
    }
}

fn vgpr(operand: &Operand) -> Option<Reg> {
    operand.reg().map(|range| range.first).filter(|reg| reg.is_vector())
}

/// The opcode of the half, and where its operands come from.
fn shape(instr: &Instr) -> Result<(Op, [u8; 3], Option<Conversion>), Unfit> {
    const AS_THEY_ARE: [u8; 3] = [0, 1, 2];
    let starts_with_constant = instr.operands.first().is_some_and(Operand::is_constant);
    match instr.op() {
        _ if instr.dual.is_some() => Err(Unfit::IsPair),
        Op::V_BFREV_B32 if starts_with_constant => {
            Ok((Op::V_DUAL_MOV_B32, AS_THEY_ARE, Some(Conversion::ReversedBits)))
        }
        Op::V_BFREV_B32 => Err(Unfit::Operands),
        Op::V_FMA_F32 => {
            let is_short =
                |operand: &Operand| vgpr(operand).is_some() || (operand.is_constant() && !operand.is_literal());
            let is_suited =
                instr.operands.len() == 3 && instr.operands.iter().all(is_short) && instr.reads().count() > 0;
            let (op, order) = match instr.operands.iter().rposition(Operand::is_constant).filter(|_| is_suited) {
                None => return Err(Unfit::Operands),
                Some(2) if instr.operands[1].is_constant() => (Op::V_DUAL_FMAAK_F32, [1, 0, 2]),
                Some(2) => (Op::V_DUAL_FMAAK_F32, AS_THEY_ARE),
                Some(1) => (Op::V_DUAL_FMAMK_F32, [0, 2, 1]),
                Some(_) => (Op::V_DUAL_FMAMK_F32, [1, 2, 0]),
            };
            Ok((op, order, Some(Conversion::Literal)))
        }
        op => {
            let &(_, half) = HALVES.iter().find(|(single, _)| *single == op).ok_or(Unfit::Opcode)?;
            let is_whole = op.signature().is_some_and(|signature| signature.operands.len() == instr.operands.len());
            match () {
                () if !is_whole => Err(Unfit::Operands),
                () if instr.is_float_dot() => dot_shape(instr).map(|(order, conversion)| (half, order, conversion)),
                () => Ok((half, AS_THEY_ARE, None)),
            }
        }
    }
}

/// A half adds to its own result, and its second factor is a VGPR.
fn dot_shape(dot: &Instr) -> Result<([u8; 3], Option<Conversion>), Unfit> {
    let factor = (0..2).rfind(|&at| vgpr(&dot.operands[at]).is_some());
    let other = 1 - factor.filter(|_| vgpr(&dot.operands[2]) == dot.writes().next()).ok_or(Unfit::Operands)?;
    let stays = if dot.operands[other].is_literal() { Packing::PLAIN } else { dot.packing_in_pairs() };
    let is_converted = dot.operands[other].is_constant() && dot.packing(other) != stays;
    Ok(([other as u8, 1 - other as u8, 2], is_converted.then_some(Conversion::Literal)))
}

/// The plainest instruction that does what `half` does, if ACO knows its opcode.
pub fn single(mut half: Instr) -> Option<Instr> {
    let &(mut op, _) = HALVES.iter().find(|(_, dual)| *dual == half.op())?;
    if op == Op::V_ADD_U32 && half.operands.first()?.integer() == Some(0) {
        half.operands.remove(0);
        op = Op::V_MOV_B32;
    }
    if half.is_float_dot() && half.packing(0) != Packing::PLAIN {
        let halves = if half.has_bfloat_factors() { ".yy" } else { ".xx" };
        half.operands[0].redecorate(|_, after| *after = halves.into());
    }
    Some(Instr { opcode: op.into(), ..half })
}

/// The halves of `pair` as instructions of their own, in an order that does the same.
pub fn singles(pair: &Instr) -> Option<[Instr; 2]> {
    let [x, y] = pair.halves()?.map(single);
    let (x, y) = (x?, y?);
    let overwrites = |writer: &Instr, reader: &Instr| writer.writes().any(|reg| reader.reads().any(|it| it == reg));
    match (overwrites(&x, &y), overwrites(&y, &x)) {
        (false, _) => Some([x, y]),
        (true, false) => Some([y, x]),
        (true, true) => None,
    }
}
