//! The registers that an instruction of the dump will write once it is lowered.

use std::ops::Range;

use crate::ir::{Instr, Op, Operand, Reg, RegRange};
use crate::sorting::Arrange;

/// Stands for the VGPRs that the halves of a wave64 share. The dump names none of them.
pub(super) const SHARED_VGPRS: Reg = Reg::FIRST_AGPR;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Write {
    pub reg: Reg,
    pub content: Content,
    /// Lowering copies two neighbouring registers together if they come from two neighbours. This is the first of them.
    pub couple: Option<Reg>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Copy(Reg),
    /// With its value, if that is the register's whole content.
    Constant(Option<u32>),
    /// It is written once, with something worked out.
    Result,
    /// A sequence of instructions may write it any number of times.
    Scratch,
}

pub(super) fn is_copy(instr: &Instr) -> bool {
    use Op::*;
    matches!(
        instr.op(),
        P_PARALLELCOPY | P_CREATE_VECTOR | P_SPLIT_VECTOR | P_EXTRACT_VECTOR | P_START_LINEAR_VGPR | P_AS_UNIFORM
    )
}

pub(super) fn writes(instr: &Instr) -> Vec<Write> {
    if is_copy(instr) {
        return coupled(copies(instr));
    }
    let write = |reg, content| Write { reg, content, couple: None };
    let all = |ranges: &mut dyn Iterator<Item = RegRange>, content| -> Vec<_> {
        ranges.flat_map(RegRange::iter).map(|reg| write(reg, content)).collect()
    };
    let operands = |range: Range<usize>| range.filter_map(|index| instr.operand_reg(index));
    // These save `exec` in their second result, change it for a while, and use some further registers.
    let sequence = |scratch: &mut dyn Iterator<Item = RegRange>| {
        let saved = instr.definition_regs().nth(1);
        let others = instr.definition_regs().filter(|&range| Some(range) != saved);
        let scratch = all(&mut others.chain(scratch).chain([RegRange::EXEC]), Content::Scratch);
        [all(&mut saved.into_iter(), Content::Result), scratch].concat()
    };
    match instr.op() {
        Op::P_STARTPGM => Vec::new(),
        // Each SGPR goes into a lane of its own.
        Op::P_SPILL => {
            let spilled = operands(2..3).flat_map(RegRange::iter);
            spilled.filter_map(|sgpr| Some(write(instr.operand_reg(0)?.first, Content::Copy(sgpr)))).collect()
        }
        Op::P_REDUCE | Op::P_INCLUSIVE_SCAN | Op::P_EXCLUSIVE_SCAN => sequence(&mut operands(1..3)),
        Op::P_BPERMUTE_PERMLANE | Op::P_BPERMUTE_READLANE => sequence(&mut operands(0..1)),
        Op::P_BPERMUTE_SHARED_VGPR | Op::P_PERMLANE64_SHARED_VGPR => {
            sequence(&mut [RegRange::single(SHARED_VGPRS)].into_iter())
        }
        Op::P_INTERP_GFX11 => {
            [all(&mut operands(0..1), Content::Result), all(&mut instr.definition_regs(), Content::Scratch)].concat()
        }
        Op::P_DUAL_SRC_EXPORT_GFX11 => all(&mut instr.definition_regs().chain([RegRange::EXEC]), Content::Scratch),
        Op::P_RELOAD => all(&mut instr.definition_regs(), Content::Result),
        _ => all(&mut instr.definition_regs(), if instr.is_pseudo() { Content::Scratch } else { Content::Result }),
    }
}

fn copies(instr: &Instr) -> Vec<Write> {
    let results: Vec<_> = instr.definition_regs().collect();
    match (instr.op(), &instr.operands[..]) {
        (Op::P_PARALLELCOPY, sources) => {
            results.chunks(1).zip(sources.chunks(1)).flat_map(|(result, source)| copied(result, source, 0)).collect()
        }
        (Op::P_EXTRACT_VECTOR, [vector, index]) => {
            copied(&results, std::slice::from_ref(vector), index.integer().unwrap_or(0) as u8)
        }
        (_, parts) => copied(&results, parts, 0),
    }
}

/// The registers that change when `results` are filled from `parts`, of which `skipped` times their size is passed over.
/// A part needs no copy if it is undefined, or is in its own place already.
fn copied(results: &[RegRange], parts: &[Operand], skipped: u8) -> Vec<Write> {
    let size = |operand: &Operand| operand.class().map(|class| usize::from(class.bytes));
    let total: usize = results.iter().map(|range| range.bytes().len()).sum();
    // The text does not show the width of a constant, so they share what the other parts leave.
    let constants = parts.iter().filter(|part| part.is_constant()).count().max(1);
    let constant_size = total.saturating_sub(parts.iter().filter_map(size).sum()) / constants;
    let sources = parts.iter().flat_map(|part| {
        let size = size(part).unwrap_or(constant_size);
        (0..size).map(move |offset| (part, offset, size))
    });
    let targets = results
        .iter()
        .flat_map(|range| range.bytes().enumerate().map(|(offset, byte)| (byte, offset, range.bytes().len())));
    let write = |((byte, within, room), (part, offset, size)): ((u32, usize, usize), (&Operand, usize, usize))| {
        let content = match part.reg().map(|range| range.first_byte() + offset as u32) {
            Some(from) if from == byte => return None,
            Some(from) => Content::Copy(Reg::holding_byte(from)),
            None if part.is_undefined() => return None,
            None => {
                let bits = part.constant_bits(size as u16).filter(|_| size >= 4 && offset < 8);
                Content::Constant(bits.map(|bits| (bits >> (offset / 4 * 32)) as u32))
            }
        };
        // A value is cut into couples from its start.
        let (offset, size) = if room <= size { (within, room) } else { (offset, size) };
        let couple = (offset / 8 * 8 + 8 <= size).then(|| Reg::holding_byte(byte - offset as u32 % 8));
        Some(Write { reg: Reg::holding_byte(byte), content, couple })
    };
    let mut copied: Vec<_> = targets.zip(sources.skip(total * usize::from(skipped))).filter_map(write).collect();
    copied.dedup();
    copied
}

/// Makes couples of single copies too. One of SGPRs must start at an even register.
fn coupled(mut writes: Vec<Write>) -> Vec<Write> {
    writes.arrange_by_key(|write| write.reg);
    for at in 1..writes.len() {
        if let [low, high] = &mut writes[at - 1..=at]
            && let (Content::Copy(from), None, None) = (low.content, low.couple, high.couple)
            && (high.reg.0, high.content) == (low.reg.0 + 1, Content::Copy(Reg(from.0 + 1)))
            && (low.reg.is_vector() || (low.reg.0 | from.0).is_multiple_of(2))
        {
            (low.couple, high.couple) = (Some(low.reg), Some(low.reg));
        }
    }
    writes
}
