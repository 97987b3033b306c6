//! Gives the VGPRs of GFX12.5 their true numbers. This is `vgpr-banks`.
//!
//! An operand names only the low 8 bits of its register. The two high bits come from one of four *slots*, which
//! `s_set_vgpr_msb` sets for all that follows. The text of an instruction keeps the low bits, and gets a comment.

use super::piece::Piece;
use super::print;
use crate::ir::{
    BlockId, Flow, Format, HardwareField, Instr, Op, OpFlags, Opcode, Place, Program, Reg, RegRange, Value,
};
use crate::target::Generation;
use crate::text::fault::{Fault, fault};
use crate::text::words::Cut;
use crate::text::{Diagnostic, Line, Unjudged};

const BANK: u16 = 256;
/// Slots 0 to 2 are those of the sources.
const RESULT: usize = 3;
/// The bits of the mode register that hold the slots.
const IN_MODE: u32 = 0xff << 12;

/// For each slot, a bit for each bank that it holds on some path.
#[derive(Clone, Copy, Default, PartialEq)]
struct Slots([u8; 4]);

impl Slots {
    const AT_ENTRY: Self = Self([1; 4]);

    /// `shifts` say where each slot lies in `bits`.
    fn of(bits: u32, shifts: [u32; 4]) -> Self {
        Self(shifts.map(|shift| 1 << ((bits >> shift) % 4)))
    }

    fn after(self, instr: &Instr) -> Self {
        match (HardwareField::written_by(instr, HardwareField::MODE), instr.op()) {
            (_, Op::S_SET_VGPR_MSB) => Self::of(instr.immediate() as u32, [0, 2, 4, 6]),
            // The hardware takes these bits of the constant, whichever field the instruction names.
            (Some(_), Op::S_SETREG_IMM32_B32) => {
                instr.written_constant().map_or(Self([0xf; 4]), |bits| Self::of(bits, [14, 16, 18, 12]))
            }
            (Some(field), _) if field.mask() & IN_MODE != 0 => Self([0xf; 4]),
            _ => self,
        }
    }
}

/// Refuses a range of VGPRs that runs past `v255`, where there is nothing after that.
pub(super) fn admit<'a>(pieces: &[Piece<'a>], generation: Generation) -> Result<(), Fault<'a>> {
    let leaves_bank = |range: RegRange| range.first < Reg::vgpr(BANK) && range.contains(Reg::vgpr(BANK));
    match pieces.iter().find(|piece| generation < Generation::Gfx12_5 && piece.operand.reg().is_some_and(leaves_bank)) {
        Some(piece) => fault(piece.text, "there is no such register"),
        None => Ok(()),
    }
}

/// A line whose registers cannot be told is reported, and stays as one that was not read. `lines` go by id.
pub(super) fn apply(program: &mut Program, lines: &[Line], diagnostics: &mut Vec<Diagnostic>) {
    for (block, mut slots) in at_block_starts(program).into_iter().enumerate() {
        for id in program.blocks[block].instrs.clone() {
            if slots != Slots::AT_ENTRY
                && let Err(message) = renumber(program.instr_mut(id), slots)
            {
                let (line, text) = (lines[id.index()], program[id].written.clone().unwrap_or_default());
                diagnostics.push(line.warning(line.text, message).leaving(Unjudged::UnknownBank));
                *program.instr_mut(id) = Instr::unreadable(&text, line.number);
            }
            slots = slots.after(&program[id]);
        }
    }
}

fn at_block_starts(program: &Program) -> Vec<Slots> {
    let flow = Flow::of(program);
    let mut starts = vec![Slots::default(); program.blocks.len()];
    // A block that nothing leads to is an entry too.
    for entry in program.block_ids() {
        let mut open: Vec<(BlockId, Slots)> = Vec::new();
        open.extend((starts[entry.index()] == Slots::default()).then_some((entry, Slots::AT_ENTRY)));
        while let Some((block, arriving)) = open.pop() {
            let known = &mut starts[block.index()];
            let joined = Slots(std::array::from_fn(|slot| known.0[slot] | arriving.0[slot]));
            if std::mem::replace(known, joined) != joined {
                let end = program.instrs_of(block).fold(joined, |slots, (_, instr)| slots.after(instr));
                open.extend(flow.linear_succs(block).iter().map(|&next| (next, end)));
            }
        }
    }
    starts
}

fn renumber(instr: &mut Instr, Slots(slots): Slots) -> Result<(), &'static str> {
    let shift = |place: &mut Place, slot: Option<usize>| {
        let (Some(range), Some(slot)) = (place.reg.as_mut().filter(|it| it.first.is_vector()), slot) else {
            return Ok(());
        };
        if !slots[slot].is_power_of_two() {
            return Err("the bank of a VGPR here depends on the path or on an SGPR, so its number is not known");
        }
        range.first.0 += BANK * slots[slot].ilog2() as u16;
        if range.first.0 + range.count > Reg::FIRST_AGPR.0 {
            Err("a range of VGPRs here runs past `v1023`")
        } else {
            Ok(())
        }
    };
    let (is_fill, count) = (instr.is_fill(), instr.operands.len());
    let swaps = instr.is(OpFlags::LANE_SWAP) || instr.name().starts_with("v_swap");
    for (index, result) in instr.definitions.iter_mut().enumerate() {
        shift(&mut result.place, Some(if swaps && index == 1 { 0 } else { RESULT }))?;
    }
    for (index, operand) in instr.operands.iter_mut().enumerate() {
        let slot = match &instr.dual {
            _ if swaps => Some([0, RESULT][index % 2]),
            Some(dual) if index >= dual.first_operands => {
                slot_of(&dual.second, index - dual.first_operands, count - dual.first_operands)
            }
            Some(dual) => slot_of(&instr.opcode, index, dual.first_operands),
            None if is_fill && index == 2 => Some(RESULT),
            None => slot_of(&instr.opcode, index, count),
        };
        if let Value::Place(place) = &mut operand.value {
            shift(place, slot)?;
        }
    }
    annotate(instr);
    Ok(())
}

/// Names the VGPRs past the first bank in a comment. LLVM's own comments on them were blanked when the line was read.
fn annotate(instr: &mut Instr) {
    let mut high: Vec<String> = Vec::new();
    for range in instr.definition_regs().chain(instr.operand_regs()).filter(|range| range.first >= Reg::vgpr(BANK)) {
        let name = print::register(range);
        high.extend((!high.contains(&name)).then_some(name));
    }
    if let Some(text) = instr.written.as_mut().filter(|_| !high.is_empty()) {
        let code = text.split_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ",");
        *text = format!("{code} ; {}", high.join(", ")).into();
    }
}

/// The slot of one of an opcode's `count` operands, in ACO's order. The scales of a WMMA have none.
fn slot_of(opcode: &Opcode, index: usize, count: usize) -> Option<usize> {
    match opcode.format() {
        Format::Mubuf => Some(if index == 1 { 0 } else { RESULT }),
        Format::Flat | Format::Global | Format::Scratch => Some(index.min(1)),
        Format::Ds if opcode.name().holds("addtid") => Some(1),
        _ if opcode.is(OpFlags::READS_RESULT) && index + 1 == count => Some(RESULT),
        _ if opcode.name().holds("mk_f") && index == 1 => Some(2),
        _ if opcode.name().holds("ld_scale") => None,
        _ => (index < RESULT).then_some(index),
    }
}
