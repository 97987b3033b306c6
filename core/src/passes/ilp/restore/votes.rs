//! Places a barrier, or another instruction that the listing has lost, among arithmetic.
//!
//! Each instruction of the listing is traced back to the dump: to its *twin*, which has the same opcode and registers,
//! or else to the pseudo-instructions that write its register. It then votes for the side of the barrier on which the
//! dump has it, and the barrier goes where most votes are satisfied.

use std::hash::Hash;

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{Definition, Instr, Op, Operand, Reg, RegRange};

/// An instruction that the dump has too outvotes any number of lowered copies.
const TWIN_VOTE: i64 = 1000;
/// Bounds the memory for one stretch of code. Its instructions share these equally.
const MOST_WRITES: usize = 4_000_000;

/// What stays the same about an instruction from the dump to the listing. Constants are all alike.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Signature {
    opcode: CompactString,
    results: SmallVec<[(Reg, u16); 2]>,
    operands: SmallVec<[Option<(Reg, u16)>; 4]>,
}

impl Signature {
    pub fn of_results(instr: &Instr) -> Self {
        Self::new(instr.name(), &instr.definitions, &[])
    }

    fn new(name: &str, definitions: &[Definition], operands: &[Operand]) -> Self {
        let whole = |range: RegRange| (range.first, range.count);
        Self {
            opcode: name.strip_prefix("v_dual_").map_or_else(|| name.into(), |rest| format_compact!("v_{rest}")),
            results: definitions.iter().filter_map(Definition::reg).map(whole).collect(),
            operands: operands.iter().map(|operand| operand.reg().map(whole)).collect(),
        }
    }

    /// Two for a VOPD pair.
    fn of_halves(instr: &Instr) -> SmallVec<[Self; 2]> {
        let Some(dual) = &instr.dual else {
            return SmallVec::from_iter([Self::new(instr.name(), &instr.definitions, &instr.operands)]);
        };
        let (results, operands) =
            (instr.definitions.split_at(dual.first_definitions), instr.operands.split_at(dual.first_operands));
        [Self::new(instr.name(), results.0, operands.0), Self::new(dual.second.name(), results.1, operands.1)].into()
    }
}

/// An instruction, or one half of a VOPD pair.
struct Half<'a> {
    at: usize,
    instr: &'a Instr,
    signature: Signature,
}

impl Half<'_> {
    /// The registers that its machine code writes, apart from `scc`. One that is written twice is listed twice.
    fn written(&self) -> SmallVec<[Reg; 4]> {
        let Signature { results, operands, .. } = &self.signature;
        let regs = |&(first, count): &(Reg, u16)| RegRange::new(first, count).iter();
        let read = |skipped: usize| operands.iter().skip(skipped).flatten().flat_map(regs);
        let results = results.iter().flat_map(regs).filter(|&reg| reg != Reg::SCC);
        let exec = [Reg::EXEC_LO, Reg::EXEC_HI];
        match self.instr.op() {
            Op::P_STARTPGM | Op::P_PHI | Op::P_LINEAR_PHI => SmallVec::new(),
            Op::P_CREATE_VECTOR | Op::P_SPLIT_VECTOR | Op::P_EXTRACT_VECTOR => copied_parts(self.instr),
            Op::P_START_LINEAR_VGPR if read(0).next().is_none() => SmallVec::new(),
            // One `v_writelane_b32` for each SGPR.
            Op::P_SPILL => read(1).filter_map(|_| read(0).next()).collect(),
            // These change `exec` for a while, and some of their operands are scratch registers.
            Op::P_REDUCE | Op::P_INCLUSIVE_SCAN | Op::P_EXCLUSIVE_SCAN => results.chain(read(1)).chain(exec).collect(),
            Op::P_BPERMUTE_PERMLANE => results.chain(read(0).take(1)).chain(exec).collect(),
            Op::P_BPERMUTE_SHARED_VGPR => results.chain(exec).collect(),
            _ => results.collect(),
        }
    }
}

/// The registers that change when a vector is made or taken apart. A part needs no copy if it is undefined, or is in its
/// own place already. To lie elsewhere among the result's registers is not enough.
fn copied_parts(instr: &Instr) -> SmallVec<[Reg; 4]> {
    let size = |operand: &Operand| operand.class().map(|class| usize::from(class.bytes));
    let results = || instr.definition_regs().flat_map(RegRange::bytes);
    let total: usize = instr.definition_regs().map(|range| range.bytes().len()).sum();
    let (parts, skipped) = match &instr.operands[..] {
        [vector, index] if instr.op() == Op::P_EXTRACT_VECTOR => {
            (std::slice::from_ref(vector), total * usize::from(index.integer().unwrap_or(0) as u8))
        }
        parts => (parts, 0),
    };
    // The text does not show the width of a constant, so they share what the other parts leave.
    let constants = parts.iter().filter(|part| part.is_constant()).count().max(1);
    let constant_size = total.saturating_sub(parts.iter().filter_map(size).sum()) / constants;
    let sources =
        parts.iter().flat_map(|part| (0..size(part).unwrap_or(constant_size) as u32).map(move |offset| (part, offset)));
    let sources = sources.skip(skipped).map(Some).chain(std::iter::repeat(None));
    let stays = |byte: u32, (part, offset): (&Operand, u32)| {
        part.is_undefined() || part.reg().is_some_and(|range| range.first_byte() + offset == byte)
    };
    let copied = results().zip(sources).filter(|&(byte, source)| !source.is_some_and(|source| stays(byte, source)));
    let mut copied: SmallVec<_> = copied.map(|(byte, _)| Reg::holding_byte(byte)).collect();
    copied.dedup();
    copied
}

fn halves<'a>(instrs: &[&'a Instr]) -> Vec<Half<'a>> {
    let of = |(at, &instr): (usize, &&'a Instr)| {
        Signature::of_halves(instr).into_iter().map(move |signature| Half { at, instr, signature })
    };
    instrs.iter().enumerate().flat_map(of).collect()
}

/// For each key, the indices of the halves that have it: in the dump, and in the listing.
fn occurrences<'a, Key: Eq + Hash, Keys: IntoIterator<Item = Key>>(
    sides: [&'a [Half<'a>]; 2],
    keys: impl Fn(&'a Half<'a>) -> Keys,
) -> impl Iterator<Item = [Vec<usize>; 2]> {
    let mut found = FxHashMap::<Key, [Vec<usize>; 2]>::default();
    for (side, halves) in sides.into_iter().enumerate() {
        for (index, half) in halves.iter().enumerate() {
            keys(half).into_iter().for_each(|key| found.entry(key).or_default()[side].push(index));
        }
    }
    found.into_values()
}

/// An instruction of the listing comes from a position of the dump between `first` and `last`.
#[derive(Clone, Copy)]
struct Vote {
    weight: i64,
    first: usize,
    last: usize,
}

/// The votes of each instruction of the listing.
pub(super) struct Ballot(Vec<SmallVec<[Vote; 2]>>);

impl Ballot {
    /// No pass reorders two writes of one register. So twins pair off in order, and what was lowered or rewritten
    /// comes from those writers of its register that lie between the same two twins.
    pub fn new(dumped: &[&Instr], listed: &[&Instr]) -> Self {
        let (dump, listing) = (halves(dumped), halves(listed));
        let (mut twins, mut has_twin) = (vec![None; listing.len()], vec![false; dump.len()]);
        let alike = occurrences([&dump, &listing], |half| [&half.signature]);
        for [originals, copies] in alike.filter(|[originals, copies]| originals.len() == copies.len()) {
            for (original, copy) in originals.into_iter().zip(copies) {
                (twins[copy], has_twin[original]) = (Some(original), true);
            }
        }
        let vote = |weight, first: usize, last: usize| Vote { weight, first: dump[first].at, last: dump[last].at };
        let mut votes: Vec<_> = twins.iter().map(|twin| twin.map(|twin| vote(TWIN_VOTE, twin, twin))).collect();

        let writes_each = MOST_WRITES / (dump.len() + listing.len()).max(1);
        let written = |half: &Half| half.written().into_iter().take(writes_each);
        for [mut sources, writers] in occurrences([&dump, &listing], written) {
            sources.retain(|&source| !has_twin[source]);
            let mut rest = &sources[..];
            for stretch in writers.split_inclusive(|&writer| twins[writer].is_some()) {
                let end = stretch.last().and_then(|&writer| twins[writer]);
                let lowered = &stretch[..stretch.len() - usize::from(end.is_some())];
                let between;
                (between, rest) = rest.split_at(rest.partition_point(|&source| end.is_none_or(|end| source < end)));
                for (&writer, (first, last)) in lowered.iter().zip(spread(between, lowered.len())) {
                    let both = votes[writer].into_iter().chain([vote(1, first, last)]);
                    votes[writer] = both.min_by_key(|vote| (vote.last - vote.first, vote.first));
                }
            }
        }
        let mut ballot = vec![SmallVec::new(); listed.len()];
        listing.iter().zip(votes).for_each(|(half, vote)| ballot[half.at].extend(vote));
        Self(ballot)
    }

    /// How many of the listing's instructions go before the barrier that the dump has at `barrier`.
    pub fn best_place(&self, barrier: usize) -> usize {
        let (mut total, mut best) = (0, (0, 0));
        for (at, votes) in self.0.iter().enumerate() {
            for &Vote { weight, first, last } in votes {
                total += weight * (i64::from(first < barrier) - i64::from(last > barrier));
            }
            if total > best.0 {
                best = (total, at + 1);
            }
        }
        best.1
    }

    /// For each of the listing's instructions, how many of its halves come from after `position` in the dump.
    pub fn halves_after(&self, position: usize) -> Vec<usize> {
        let is_after = |vote: &&Vote| vote.first >= position && vote.last > position;
        self.0.iter().map(|votes| votes.iter().filter(is_after).count()).collect()
    }
}

/// Which of `sources` emitted each of `count` writes. They are paired off once from the start and once from the end,
/// which gives the first and the last that it can be.
fn spread(sources: &[usize], count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).map_while(move |nth| {
        let (from_start, from_end) =
            (nth.min(sources.len().checked_sub(1)?), (sources.len() + nth).saturating_sub(count));
        Some((sources[from_start.min(from_end)], sources[from_start.max(from_end)]))
    })
}
