//! Why an instruction cannot be a half, and why two halves do not fit.

use crate::compilers::aco::pairing::{Clash, Conflict, Conversion, Form, Half, Unfit};
use crate::explain::{code, prose};
use crate::ir::{Instr, Op, Reg};
use crate::view::{Prose, Span};

pub const NO_PAIRS: &str = "ACO makes pairs only in wave32, on GFX11, GFX11.5 and GFX12.";

/// As the rest of a sentence about `instr`.
pub(super) fn unfit(instr: &Instr, why: Unfit) -> &'static str {
    match why {
        Unfit::Opcode => "has an opcode that no pair can hold",
        Unfit::Operands if instr.op() == Op::V_FMA_F32 => {
            "can be half of a pair only if it reads VGPRs and a simple constant such as `1.0`, and no SGPR or other constant"
        }
        Unfit::Operands if instr.op() == Op::V_BFREV_B32 => "can be half of a pair only if its operand is a constant",
        Unfit::Operands if instr.is_float_dot() => {
            "can be half of a pair only if it adds to its own result and has a VGPR as a factor"
        }
        Unfit::Operands => "has an operand that a pair has no room for",
        Unfit::IsPair => "is a pair already",
        Unfit::Modifier => "has a modifier (an extra such as negating an operand), for which a pair has no room",
        Unfit::LongEncoding if instr.operand_reg(1).is_some_and(|second| second.first.is_vector()) => {
            match instr.op() {
                Op::V_CNDMASK_B32 if instr.operand_reg(2).is_none_or(|mask| mask.first != Reg::VCC_LO) => {
                    "does not take its lane mask from `vcc_lo`, the only register that a pair can take one from"
                }
                _ => "is in its long, 64-bit encoding, and a pair is made only from the short one",
            }
        }
        Unfit::LongEncoding => "has a second operand that is not a VGPR, which a pair does not allow",
        Unfit::TwoScalars => {
            "reads two scalar values, but half of a pair may read only one SGPR or one 32-bit constant"
        }
    }
}

pub(super) fn parity(reg: Reg) -> &'static str {
    if reg.0.is_multiple_of(2) { "even" } else { "odd" }
}

/// As a clause. `names` and `results` are the earlier's and the later's.
pub(super) fn clash(clash: Clash, [earlier, later]: [Span; 2], results: [Reg; 2]) -> Prose {
    match clash {
        Clash::BothY => {
            "in a pair each of these opcodes can only be the second half, so neither could be the first".into()
        }
        Clash::Parity => {
            let both = format!(" are both {}, and a pair needs one even result and one odd", parity(results[0]));
            prose!["the results ", code(results[0]), " and ", code(results[1]), both]
        }
        Clash::Banks { conflict: both, can_swap: true } => {
            prose![conflict(both), ", and swapping operands does not help"]
        }
        Clash::Banks { conflict: both, can_swap: false } => {
            prose![conflict(both), ", and neither can swap its operands"]
        }
        Clash::SwapLeavesNoX { conflict: both } => {
            prose![
                conflict(both),
                ". The move could avoid that as an addition of 0, but then neither could be the first half"
            ]
        }
        Clash::Literals { earlier, later } => {
            let [earlier, later] = [earlier, later].map(|bits| code(format_args!("{bits:#x}")));
            prose!["they need the constants ", earlier, " and ", later, ", and a pair has room for only one"]
        }
        Clash::Reads { reg } => prose![later, " reads ", code(reg), ", which ", earlier, " writes"],
        Clash::Overwrites { reg } => prose![
            later,
            " overwrites ",
            code(reg),
            ", which ",
            earlier,
            " reads. On GFX12 only the second half may do that, and these opcodes need it to be the first"
        ],
    }
}

pub(super) fn conflict(Conflict { port, regs }: Conflict) -> Prose {
    let place = ["first operands", "second operands", "values to add"][usize::from(port)];
    let rule = if port == 2 {
        format!("both are {}", parity(regs[0]))
    } else {
        format!("both numbers leave {} when divided by 4", regs[0].0 % 4)
    };
    match regs {
        [a, b] if port < 2 && a.0 % 4 != b.0 % 4 => {
            let why = format!(", are both {}, which this release avoids on GFX11 because of the hazard ", parity(a));
            prose![format!("their {place}, "), code(a), " and ", code(b), why, code("vopd-same-parity")]
        }
        [a, b] if a == b => prose![
            format!("their {place} are both "),
            code(a),
            ", so they come from one bank of registers, which can serve only one of them at a time"
        ],
        [a, b] => {
            let clash = if port == 2 {
                "compete for one path out of the registers"
            } else {
                "compete for one bank of registers"
            };
            prose![format!("their {place}, "), code(a), " and ", code(b), format!(", {clash}, as {rule}")]
        }
    }
}

/// How the pair differs from its two instructions, a sentence for each change.
pub(super) fn changes(form: Form, sides: [(Span, Half); 2]) -> Vec<Prose> {
    let swap = form.swapped.map(|(side, both)| {
        let (name, half) = sides[usize::from(side)].clone();
        let cure = if half.is_move() {
            " becomes an addition of 0, which reads it as its second operand."
        } else {
            " has its operands swapped."
        };
        prose![conflict(both).capitalised(), ". So ", name, cure]
    });
    let conversions = sides.into_iter().filter_map(|(name, half)| match half.conversion? {
        Conversion::ReversedBits => Some(prose![name, " becomes a move of the reversed bits."]),
        Conversion::Literal => Some(prose![
            "A constant of ",
            name,
            " becomes the pair's literal: the one 32-bit constant that it can store."
        ]),
    });
    swap.into_iter().chain(conversions).collect()
}
