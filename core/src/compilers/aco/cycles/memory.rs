//! What an instruction adds to the memory counters, and what it asks of them.

use smallvec::{SmallVec, smallvec};

use super::Limit;
use crate::compilers::aco::timing;
use crate::ir::{Counter, Format, Instr, WaitCounts};
use crate::target::Generation;

const VECTOR_MEMORY: u16 = 320;
const SCALAR_MEMORY: u16 = 200;
const SCALAR_CACHE: u16 = 30;
const LDS: u16 = 20;
const EXPORT: u16 = 16;
const LDS_DIRECT: u16 = 13;

/// Each counter that gains an entry, with the cycles until that completes.
pub(super) fn requests(instr: &Instr, generation: Generation) -> SmallVec<[(Counter, u16); 2]> {
    let scalar_counter = if generation >= Generation::Gfx12 { Counter::Km } else { Counter::Lgkm };
    match instr.format() {
        Format::Exp => smallvec![(Counter::Exp, EXPORT)],
        Format::Ldsdir => smallvec![(Counter::Exp, LDS_DIRECT)],
        Format::Ds => smallvec![(Counter::Lgkm, LDS)],
        Format::Smem => smallvec![(scalar_counter, scalar_time(instr))],
        Format::Flat => smallvec![(vector_counter(instr, generation), VECTOR_MEMORY), (Counter::Lgkm, LDS)],
        _ if instr.is_vector_memory() => smallvec![(vector_counter(instr, generation), VECTOR_MEMORY)],
        _ => SmallVec::new(),
    }
}

fn scalar_time(instr: &Instr) -> u16 {
    match instr {
        _ if instr.definitions.is_empty() => SCALAR_MEMORY,
        _ if instr.operands.is_empty() => 1,
        _ if timing::is_probably_cached(instr) => SCALAR_CACHE,
        _ => SCALAR_MEMORY,
    }
}

fn vector_counter(instr: &Instr, generation: Generation) -> Counter {
    match instr.name() {
        _ if instr.definitions.is_empty() && generation >= Generation::Gfx10 => Counter::Vs,
        _ if generation < Generation::Gfx12 => Counter::Vm,
        "image_bvh64_intersect_ray" => Counter::Bvh,
        name if name == "image_msaa_load" || instr.has_sampler() => Counter::Sample,
        _ => Counter::Vm,
    }
}

/// How many entries each counter may keep before `instr` issues.
pub(super) fn limits(
    instr: &Instr,
    requests: &[(Counter, u16)],
    generation: Generation,
) -> SmallVec<[(Counter, u8, Limit); Counter::ALL.len()]> {
    if instr.ends_program() {
        return Counter::ALL.into_iter().map(|counter| (counter, 0, Limit::Drain)).collect();
    }
    let explicit = if instr.format() == Format::VinterpInreg {
        let count = instr.modifiers.number("wait_exp").and_then(|count| u8::try_from(count).ok());
        count.map(|count| WaitCounts::single(Counter::Exp, count))
    } else {
        WaitCounts::of(instr)
    };
    let explicit = explicit.into_iter().flat_map(WaitCounts::iter);
    let room = requests.iter().map(|&(counter, _)| (counter, counter.capacity(generation) - 1, Limit::Full));
    explicit.map(|(counter, count)| (counter, count, Limit::Explicit(count))).chain(room).collect()
}
