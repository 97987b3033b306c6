//! What an instruction asks of the registers of each value that it reads.

use rustc_hash::FxHashSet;

use crate::analysis::liveness::tied_operands;
use crate::ir::{Bank, Instr, Op, OpFlags, Place, RegClass, Temp};
use crate::target::Generation;

/// One operand that is a temporary.
#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub index: usize,
    pub temp: Temp,
    /// It is still being read when the results are written.
    pub is_late: bool,
    /// A result takes its register.
    pub is_overwritten: bool,
    /// An earlier operand has put the value in another place already.
    pub is_copy: bool,
    /// That place and this one are both in vectors, so the copy outlasts the results too.
    pub is_copy_in_vector: bool,
}

/// The ways in which an operand has no choice of register.
#[derive(PartialEq, Eq, Hash)]
enum Bond {
    Fixed,
    Vector,
    Tied,
}

pub fn reads(instr: &Instr, generation: Generation) -> impl Iterator<Item = Read> {
    let tied = tied_operands(instr);
    let mut bound = FxHashSet::default();
    let (mut is_joined, mut is_tied) = (false, false);
    instr.operands.iter().enumerate().filter_map(move |(index, operand)| {
        is_tied = tied.contains(&index) || (is_tied && is_joined);
        let in_vector = std::mem::replace(&mut is_joined, operand.joins_next) || operand.joins_next;
        let (place, temp) = operand.place().zip(operand.temp())?;
        let mut repeats = |applies: bool, bond| applies && !bound.insert((temp, bond));
        let is_copy_in_vector = repeats(in_vector, Bond::Vector);
        let is_copy = repeats(place.reg.is_some(), Bond::Fixed) | repeats(is_tied && tied.len() > 1, Bond::Tied);
        Some(Read {
            index,
            temp,
            // A result might not fit in the gaps of a vector that dies in part.
            is_late: (in_vector && !is_tied) || is_read_late(instr, index, place, generation),
            is_overwritten: is_tied || is_overwritten_in_place(instr, place),
            is_copy: is_copy || is_copy_in_vector,
            is_copy_in_vector,
        })
    })
}

/// `instr` with the flags that ACO prints on `temp` if this is its last reader, or if it is not.
pub fn with_kill_flags(instr: &Instr, temp: Temp, kills: bool, generation: Generation) -> Instr {
    let occurrences = || reads(instr, generation).filter(|read| read.temp == temp);
    let is_late = occurrences().any(|read| read.is_late);
    let mut flagged = instr.clone();
    for read in occurrences() {
        let operand = &mut flagged.operands[read.index];
        operand.forget_kill();
        if kills || read.is_copy {
            // Mesa 25.0 says `(latekill)` apart from whether the value dies.
            let flag = if is_late && !operand.before().contains("(latekill)") { "(lateKill)" } else { "(kill)" };
            operand.redecorate(|before, _| before.push_str(flag));
        }
    }
    flagged
}

fn is_read_late(instr: &Instr, index: usize, place: Place, generation: Generation) -> bool {
    let defines = |bank| instr.definitions.iter().any(|definition| definition.place.class.bank == bank);
    let writes_wide_mask = || {
        let last = instr.definitions.last().map(|definition| definition.place.class);
        generation >= Generation::Gfx10 && instr.is_valu() && last == Some(RegClass::new(Bank::Scalar, 2))
    };
    match instr.op() {
        _ if place.class.bank == Bank::LinearVector && defines(Bank::Vector) => true,
        _ if index == 2 && instr.is(OpFlags::CARRY_IN) => false,
        _ if place.class.is_scalar() && writes_wide_mask() => true,
        Op::P_BPERMUTE_READLANE | Op::P_BPERMUTE_PERMLANE | Op::P_BPERMUTE_SHARED_VGPR => true,
        Op::P_DUAL_SRC_EXPORT_GFX11 | Op::V_MQSAD_U32_U8 => true,
        Op::P_INTERP_GFX11 => instr.operands.len() == 7 && index == 5,
        Op::P_INIT_SCRATCH | Op::P_RELOAD_PRESERVED => index + 1 == instr.operands.len(),
        _ => index < 2 && instr.is(OpFlags::WMMA),
    }
}

/// Whether `place` is fixed to a register that a result is fixed to as well, as with `scc` in and `scc` out.
fn is_overwritten_in_place(instr: &Instr, place: Place) -> bool {
    place.reg.is_some_and(|read| instr.definition_regs().any(|written| written.overlaps(read)))
}
