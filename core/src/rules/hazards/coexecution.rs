//! Which VALUs of GFX12.5 run alongside a transcendental or a matrix multiplication, and how many.

use super::spacing::{Dispute, Meeting};
use crate::ir::{Instr, Op, OpFlags};
use crate::target::Features;

/// Whether it is a WMMA or SWMMAC of the matrix unit. The one on 32-bit floats runs as any VALU does.
pub(super) fn runs_beside_valus(instr: &Instr) -> bool {
    instr.is(OpFlags::WMMA) && instr.op() != Op::V_WMMA_F32_16X16X4_F32
}

pub(super) fn follows_transcendental(instr: &Instr) -> bool {
    instr.is_valu() && !instr.is_transcendental()
}

pub(super) fn follows_wmma(instr: &Instr) -> bool {
    instr.is_valu() && !instr.is(OpFlags::WMMA)
}

fn is_sparse(wmma: &Instr) -> bool {
    wmma.is(OpFlags::READS_RESULT)
}

/// Whether the operand is A, B or the index of a sparse A.
pub(super) fn is_factor(wmma: &Instr, index: usize) -> bool {
    index < 2 + usize::from(is_sparse(wmma))
}

/// Whether `reader` reads some of what `writer` writes. The two halves of a register are apart.
pub(super) fn share_bytes(writer: &Instr, reader: &Instr) -> bool {
    let mut written = writer.definition_regs().map(|range| range.bytes());
    written.any(|ours| reader.operand_regs().map(|it| it.bytes()).any(|it| it.start < ours.end && ours.start < it.end))
}

/// How many VALUs must lie between a matrix multiplication and what uses its registers: by LLVM 22, and by later releases.
fn valus(Meeting { gpu, first, second }: Meeting) -> [u8; 2] {
    let (name, is_sparse) = (first.name(), is_sparse(first));
    // Of the two factors, how many have this format. One that is not stated has 8 bits.
    let formats = ["matrix_a_fmt", "matrix_b_fmt"].map(|field| first.modifiers.value(field).unwrap_or("0"));
    let having = |endings: &[&str]| formats.iter().filter(|it| endings.iter().any(|end| it.ends_with(end))).count();
    let is_mixed = name.ends_with("f8f6f4");
    let (has_bytes, has_nibbles) = (is_mixed && having(&["8", "0", "1"]) > 0, is_mixed && having(&["4"]) == 2);
    let (is_integer, is_short) = (name.ends_with("iu8"), name.contains("x64_") && name.ends_with('8'));

    let usual = if is_sparse { 2 } else { 4 };
    let in_22 = if is_integer || has_bytes { 2 * usual } else { usual };
    let later = match gpu.has(Features::SLOW_WMMA) {
        true if is_integer => 16,
        true if is_sparse || is_short || has_nibbles || name.contains("x32_") => 8,
        true => 16,
        false if is_integer => 2 * usual,
        false if is_short || has_nibbles => 1,
        false => usual,
    };
    let more = u8::from(second.is(OpFlags::WMMA));
    [if second.is_transcendental() { 0 } else { in_22 + more }, later + more]
}

pub(super) fn most_valus(meeting: Meeting) -> u8 {
    let [in_22, later] = valus(meeting);
    in_22.max(later)
}

/// If `distance` VALUs after a matrix multiplication are enough for some releases of LLVM, who asks for more.
pub fn dispute_after_wmma(meeting: Meeting, distance: u8) -> Option<Dispute> {
    match valus(meeting) {
        _ if !runs_beside_valus(meeting.first) => None,
        [in_22, _] if in_22 <= distance => Some(Dispute::LongerSince22),
        [_, later] if later <= distance => Some(Dispute::ShorterSince22),
        _ => None,
    }
}
