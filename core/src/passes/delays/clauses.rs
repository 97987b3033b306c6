//! Puts an `s_clause` before each run of like memory instructions.

use compact_str::format_compact;

use crate::analysis::memory_events::LoadTypes;
use crate::compilers::Model;
use crate::ir::{BlockId, Format, Instr, InstrId, Modifiers, Op, OpFlags, Program};
use crate::target::{Generation, Gpu};
use crate::trace::Trace;
use crate::trace::delays::{ClauseKind, Event, GroupEnd};

/// The most instructions that the immediate of `s_clause` can cover.
const ENCODABLE: usize = 64;

pub fn form(program: &mut Program, block: BlockId, gpu: &Gpu, model: &Model, trace: &mut Trace<Event>) {
    let since_gfx11 = gpu.generation >= Generation::Gfx11;
    let longest = if since_gfx11 { model.delays.longest_clause_since_gfx11 } else { model.delays.longest_clause_gfx10 };
    let mut at = 0;
    while let Some((&first, rest)) = program[block].instrs[at..].split_first() {
        let instr = &program[first];
        if instr.op() == Op::S_CLAUSE {
            let length = usize::try_from(instr.immediate()).map_or(1, |last| last % ENCODABLE + 1).min(rest.len());
            trace.record(block, || Event::ClauseKept { clause: first, members: rest[..length].to_vec() });
            at += 1 + length;
            continue;
        }
        let Some(clause_kind) = kind(instr, gpu, model) else {
            if image_paths(instr, gpu, model).is_some_and(|paths| !paths.is_single()) {
                trace.record(block, || Event::TwoPaths { instr: first });
            } else if instr.is_nsa() {
                trace.record(block, || Event::Scattered { instr: first });
            }
            at += 1;
            continue;
        };
        let ends_group = |(length, &id): (usize, &InstrId)| {
            let unlike = obstacle(instr, clause_kind, (id, &program[id]), gpu, model);
            Some((length, unlike.or((length == longest).then_some(GroupEnd::Length(id)))?))
        };
        let (length, end) = (1..).zip(rest).find_map(ends_group).unwrap_or((1 + rest.len(), GroupEnd::Block));
        let mut clause = None;
        if length > 1 && (since_gfx11 || !instr.definitions.is_empty()) {
            let immediate = Modifiers::from_iter([format_compact!("imm:{}", length - 1)]);
            clause = Some(trace.insert(program, block, at, Instr::bare(Op::S_CLAUSE, immediate)));
            at += 1;
        }
        if length > 1 || !matches!(end, GroupEnd::Block | GroupEnd::NoKind(_)) {
            let members = &program[block].instrs[at..at + length];
            let is_mixed = members.iter().any(|&id| program[id].format() != program[first].format());
            trace.record(block, || Event::Grouped { clause, members: members.to_vec(), clause_kind, end, is_mixed });
        }
        at += length;
    }
}

/// Why `next` cannot join a group of `own` kind that starts with `first`, if it cannot.
fn obstacle(
    first: &Instr,
    own: ClauseKind,
    (id, next): (InstrId, &Instr),
    gpu: &Gpu,
    model: &Model,
) -> Option<GroupEnd> {
    let are_buffers = model.clauses.mixes_typed_buffers && first.is_buffer() && next.is_buffer();
    match kind(next, gpu, model) {
        None => Some(GroupEnd::NoKind(id)),
        Some(other) if other != own => Some(GroupEnd::Kind(id, other)),
        _ if next.format() != first.format() && !are_buffers => Some(GroupEnd::Format(id)),
        _ if next.definitions.is_empty() != first.definitions.is_empty() => Some(GroupEnd::Direction(id)),
        _ => (!model.clauses.are_mates(first, next)).then_some(GroupEnd::Descriptor(id)),
    }
}

fn kind(instr: &Instr, gpu: &Gpu, model: &Model) -> Option<ClauseKind> {
    let is_overlooked = || model.delays.overlooked_atomics.iter().any(|part| instr.name().contains(part));
    let paths = image_paths(instr, gpu, model);
    Some(match instr.format() {
        _ if instr.operands.is_empty() || instr.inline_asm.is_some() => return None,
        Format::Smem => ClauseKind::Scalar,
        _ if !instr.is_vector_memory() || (gpu.generation == Generation::Gfx10 && instr.is_nsa()) => return None,
        _ if gpu.generation < Generation::Gfx11 => ClauseKind::Vector,
        _ if instr.is(OpFlags::BVH) => ClauseKind::Bvh,
        _ if paths.is_some_and(|paths| !paths.is_single()) => return None,
        _ if paths == Some(LoadTypes::SAMPLER) => ClauseKind::Sample,
        _ if instr.is(OpFlags::ATOMIC) && !is_overlooked() => ClauseKind::Atomic,
        _ if instr.definitions.is_empty() => ClauseKind::Store,
        _ if instr.has_sampler() => ClauseKind::Sample,
        _ => ClauseKind::Load,
    })
}

/// The paths by which an image instruction may return, if they decide its kind.
fn image_paths(instr: &Instr, gpu: &Gpu, model: &Model) -> Option<LoadTypes> {
    let decide = model.delays.kinds_follow_load_paths && gpu.generation >= Generation::Gfx11;
    (decide && instr.format() == Format::Mimg).then(|| model.load_paths.types(instr, gpu))
}
