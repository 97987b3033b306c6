//! Confirms that pairing made only pairs that the hardware runs, and changed nothing that the code works out.
//!
//! It finds the two instructions behind each pair by their result registers, and compares what each half computes. It then
//! takes the pairs apart again, and leaves the order to the schedule checker.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::schedule;
use crate::ir::{Instr, InstrId, Op, Operand, Packing, Program, Reg};
use crate::target::Generation;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Pair(InstrId, Flaw),
    Order(Vec<schedule::Fault>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// A half does not compute what the instruction that wrote its register did.
    Meaning,
    /// The first half has an opcode that only the second may have, or a second operand is no VGPR.
    Encoding,
    Parity,
    Banks,
    /// It has two literals, or reads more than two scalar values.
    Scalars,
    /// One half needs the other's result.
    Dependence,
}

pub fn check(input: &Program, output: &Program, generation: Generation) -> Result<(), Fault> {
    let mut apart = input.clone();
    for block in input.block_ids() {
        let mut writers = FxHashMap::<Reg, VecDeque<(usize, InstrId)>>::default();
        for (at, (id, instr)) in input.instrs_of(block).enumerate() {
            instr.writes().for_each(|reg| writers.entry(reg).or_default().push_back((at, id)));
        }
        let mut order = Vec::new();
        for (id, instr) in output.instrs_of(block) {
            let originals: Vec<_> = instr.writes().filter_map(|reg| writers.get_mut(&reg)?.pop_front()).collect();
            match instr.halves().filter(|_| input[id].dual.is_none()) {
                Some(halves) => {
                    order.extend(judge(input, halves, &originals, generation).map_err(|flaw| Fault::Pair(id, flaw))?)
                }
                None => {
                    apart.share(id, output);
                    order.push(id);
                }
            }
        }
        apart.blocks[block.index()].instrs = order;
    }
    Some(schedule::check(input, &apart))
        .filter(|faults| !faults.is_empty())
        .map_or(Ok(()), |faults| Err(Fault::Order(faults)))
}

/// `originals` have the position and the id of what X and Y stand for. Returns those ids in the input's order.
fn judge(
    input: &Program,
    [x, y]: [Instr; 2],
    originals: &[(usize, InstrId)],
    generation: Generation,
) -> Result<[InstrId; 2], Flaw> {
    let &[of_x, of_y] = originals else { return Err(Flaw::Meaning) };
    let (earlier, later) = (of_x.min(of_y).1, of_x.max(of_y).1);
    let means = |half: &Instr, id: InstrId| Meaning::of(half).is_some_and(|it| Some(it) == Meaning::of(&input[id]));
    let is_encodable = |half: &Instr| half.operands.get(1).is_none_or(|second| vgpr(second).is_some());
    let is_second_only = matches!(x.op(), Op::V_DUAL_ADD_NC_U32 | Op::V_DUAL_AND_B32 | Op::V_DUAL_LSHLREV_B32);
    let parity = |half: &Instr| half.writes().next().map(|reg| reg.0 % 2);
    let flaws = [
        (Flaw::Meaning, !means(&x, of_x.1) || !means(&y, of_y.1)),
        (Flaw::Encoding, is_second_only || !is_encodable(&x) || !is_encodable(&y)),
        (Flaw::Parity, parity(&x) == parity(&y)),
        (Flaw::Banks, share_a_bank(&x, &y, generation)),
        (Flaw::Scalars, has_too_many_scalars(&x, &y)),
        (Flaw::Dependence, input[later].reads().any(|reg| input[earlier].writes().any(|result| result == reg))),
    ];
    flaws.into_iter().find(|&(_, is_there)| is_there).map_or(Ok([earlier, later]), |(flaw, _)| Err(flaw))
}

fn vgpr(operand: &Operand) -> Option<u16> {
    operand.reg().filter(|range| range.first.is_vector()).map(|range| range.first.0)
}

fn share_a_bank(x: &Instr, y: &Instr, generation: Generation) -> bool {
    let is_gfx12 = generation >= Generation::Gfx12;
    let source = |half: &Instr, port: usize| match (half.op(), port) {
        (Op::V_DUAL_FMAMK_F32, 1) => None,
        (Op::V_DUAL_FMAMK_F32, 2) => vgpr(half.operands.get(1)?),
        _ => vgpr(half.operands.get(port)?),
    };
    let conflicts = |(port, banks): (usize, u16)| {
        let sources = source(x, port).zip(source(y, port));
        sources.is_some_and(|(a, b)| a % banks == b % banks && !(is_gfx12 && a == b && port < 2))
    };
    let are_moves = [x, y].iter().all(|half| half.op() == Op::V_DUAL_MOV_B32);
    !(is_gfx12 && are_moves) && [(0, 4), (1, 4), (2, 2)].into_iter().any(conflicts)
}

fn has_too_many_scalars(x: &Instr, y: &Instr) -> bool {
    let (mut literals, mut sgprs) = (Vec::new(), Vec::new());
    for operand in x.operands.iter().chain(&y.operands) {
        literals.extend(operand.constant_bits(4).filter(|bits| operand.is_literal() && !literals.contains(bits)));
        sgprs.extend(operand.reg().filter(|range| range.first.is_scalar() && !sgprs.contains(range)));
    }
    literals.len() > 1 || literals.len() + sgprs.len() > 2
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Input {
    Register(Reg),
    Bits(u32),
}

/// What an instruction works out, in a form that is the same for all its spellings.
#[derive(PartialEq)]
struct Meaning<'a> {
    operation: &'a str,
    inputs: Vec<Input>,
}

impl<'a> Meaning<'a> {
    fn of(instr: &'a Instr) -> Option<Self> {
        let is_dot = instr.is_float_dot();
        let input = |(at, operand): (usize, &Operand)| match operand.reg() {
            Some(range) if is_dot => (instr.packing(at) == Packing::PLAIN).then_some(Input::Register(range.first)),
            None if is_dot => instr.packed_bits(at).map(Input::Bits),
            _ if operand.has_input_modifier() || !operand.after().is_empty() => None,
            Some(range) => Some(Input::Register(range.first)),
            None => Some(Input::Bits(operand.constant_bits(4)? as u32)),
        };
        let mut inputs: Vec<Input> = instr.operands.iter().enumerate().map(input).collect::<Option<_>>()?;
        let name = instr.name().trim_start_matches("v_").trim_start_matches("dual_");
        let operation = match (name, &mut inputs[..]) {
            ("subrev_f32", [a, b]) => {
                std::mem::swap(a, b);
                "sub_f32"
            }
            ("bfrev_b32", [Input::Bits(bits)]) => {
                *bits = bits.reverse_bits();
                "mov_b32"
            }
            ("add_u32" | "add_nc_u32", [Input::Bits(0), _]) => {
                inputs.remove(0);
                "mov_b32"
            }
            ("add_nc_u32", _) => "add_u32",
            ("fmamk_f32", [_, addend, factor]) => {
                std::mem::swap(addend, factor);
                "fma_f32"
            }
            ("fmac_f32" | "fmaak_f32", _) => "fma_f32",
            ("mul_dx9_zero_f32", _) => "mul_legacy_f32",
            ("dot2acc_f32_f16" | "dot2c_f32_f16", _) => "dot2_f32_f16",
            ("dot2acc_f32_bf16", _) => "dot2_f32_bf16",
            _ => name,
        };
        if let [a, b, ..] = &mut inputs[..]
            && !["sub_f32", "lshlrev_b32", "cndmask_b32"].contains(&operation)
        {
            (*a, *b) = ((*a).min(*b), (*a).max(*b));
        }
        instr.other_modifiers().next().is_none().then_some(Self { operation, inputs })
    }
}
