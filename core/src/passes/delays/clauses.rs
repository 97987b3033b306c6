//! Puts an `s_clause` before each run of like memory instructions.

use compact_str::format_compact;

use crate::ir::{BlockId, Format, Instr, InstrId, Modifiers, Program};
use crate::target::Generation;
use crate::trace::Trace;
use crate::trace::delays::{ClauseKind, Event, GroupEnd};

/// The most instructions that the immediate of `s_clause` can cover.
const ENCODABLE: usize = 64;

pub fn form(program: &mut Program, block: BlockId, generation: Generation, trace: &mut Trace<Event>) {
    let mut at = 0;
    while let Some((&first, rest)) = program[block].instrs[at..].split_first() {
        let instr = &program[first];
        if instr.name() == "s_clause" {
            let length = usize::try_from(instr.immediate()).map_or(1, |last| last % ENCODABLE + 1).min(rest.len());
            trace.record(block, || Event::ClauseKept { clause: first, members: rest[..length].to_vec() });
            at += 1 + length;
            continue;
        }
        let Some(clause_kind) = kind(instr, generation) else {
            if instr.is_nsa() {
                trace.record(block, || Event::Scattered { instr: first });
            }
            at += 1;
            continue;
        };
        let (length, end) = group(program, instr, clause_kind, rest, generation);
        let mut clause = None;
        if length > 1 && (generation >= Generation::Gfx11 || !instr.definitions.is_empty()) {
            let immediate = Modifiers::from_iter([format_compact!("imm:{}", length - 1)]);
            clause = Some(trace.insert(program, block, at, Instr::bare("s_clause", immediate)));
            at += 1;
        }
        if length > 1 || !matches!(end, GroupEnd::Block | GroupEnd::NoKind(_)) {
            let members = &program[block].instrs[at..at + length];
            trace.record(block, || Event::Grouped { clause, members: members.to_vec(), clause_kind, end });
        }
        at += length;
    }
}

/// The number of members of the group that starts with `first`, and what ends it.
fn group(
    program: &Program,
    first: &Instr,
    own: ClauseKind,
    rest: &[InstrId],
    generation: Generation,
) -> (usize, GroupEnd) {
    let longest = if generation >= Generation::Gfx11 { 32 } else { 63 };
    let end = |(length, &id): (usize, &InstrId)| {
        let next = &program[id];
        let end = match kind(next, generation) {
            None => GroupEnd::NoKind(id),
            Some(other) if other != own => GroupEnd::Kind(id, other),
            _ if next.format() != first.format() => GroupEnd::Format(id),
            _ if next.definitions.is_empty() != first.definitions.is_empty() => GroupEnd::Direction(id),
            _ if !first.is_clause_mate(next) => GroupEnd::Descriptor(id),
            _ if length == longest => GroupEnd::Length(id),
            _ => return None,
        };
        Some((length, end))
    };
    (1..).zip(rest).find_map(end).unwrap_or((1 + rest.len(), GroupEnd::Block))
}

fn kind(instr: &Instr, generation: Generation) -> Option<ClauseKind> {
    /// ACO's table of atomics leaves these out.
    const NOT_ATOMIC: [&str; 5] = ["pk_add", "add_flt", "cond_sub", "csub_u32", "ordered_add"];
    let name = instr.name();
    Some(match instr.format() {
        _ if instr.operands.is_empty() => return None,
        Format::Smem => ClauseKind::Scalar,
        _ if !instr.is_vector_memory() || (generation == Generation::Gfx10 && instr.is_nsa()) => return None,
        _ if generation < Generation::Gfx11 => ClauseKind::Vector,
        _ if name.starts_with("image_bvh") => ClauseKind::Bvh,
        _ if name.contains("_atomic") && !NOT_ATOMIC.iter().any(|part| name.contains(part)) => ClauseKind::Atomic,
        _ if instr.definitions.is_empty() => ClauseKind::Store,
        _ if instr.has_sampler() => ClauseKind::Sample,
        _ => ClauseKind::Load,
    })
}
