//! A first order for each block: its pairs are taken apart, and it is sorted by origin.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::claims::Kinship;
use super::constraints::Constraints;
use super::dump::{Dump, Source};
use super::order::sorted;
use super::origins::origins;
use super::switches::{hides, undo_switches};
use super::twins::twins;
use crate::compilers::Model;
use crate::compilers::aco::mobility::{self, Kind};
use crate::compilers::aco::pairing::{self, Half};
use crate::compilers::aco::rounding::sets_mode;
use crate::effort::Effort;
use crate::ir::{BlockId, Format, Instr, InstrId, Op, Program};
use crate::sorting::Arrange;
use crate::target::{Generation, Target};

/// Bounds the memory that the registers of the dump's pseudo-instructions take.
const MOST_WRITES: usize = 4_000_000;

/// A release, compiling for a target.
#[derive(Clone, Copy)]
pub struct Maker<'a> {
    pub target: &'a Target,
    pub model: &'a Model,
}

pub(super) struct Drafts {
    /// Its blocks are as they are listed. It has all the ids of `split` too.
    pub listing: Program,
    /// The same without pairs, and with each block in its first order.
    pub split: Program,
    /// By id, its position in its block of `listing`. A restored barrier or mask has none.
    pub places: Vec<Option<u32>>,
    /// By id, whether the dump settles its place.
    pub is_settled: Vec<bool>,
    pub origins: Vec<Option<InstrId>>,
    /// By the id of a pair, the id that its other half was given.
    pub other_halves: Vec<Option<InstrId>>,
    /// The blocks with something that came after scheduling and could not be taken out. Any order of one proves nothing.
    pub tainted: FxHashSet<BlockId>,
    pub generation: Generation,
}

impl Drafts {
    pub fn new(mut listing: Program, dump: &Program, maker: Maker) -> Self {
        // The halves get their ids first, so that those are the same whichever release is chosen.
        let pairs = listing.instrs().filter_map(|(id, instr)| Some((id, pairing::singles(instr)?)));
        let pairs: Vec<_> = pairs.collect();
        let mut other_halves = vec![None; listing.id_count()];
        for (id, [_, second]) in &pairs {
            other_halves[id.index()] = Some(listing.add(second.clone()));
        }
        let masks = undo_switches(&mut listing, dump, maker.model);
        let mut split = listing.clone();
        pairs.into_iter().for_each(|(id, [first, _])| *split.instr_mut(id) = first);

        let (count, generation) = (split.id_count(), maker.target.generation());
        let (places, is_settled, origins) = (vec![None; count], vec![true; count], vec![None; count]);
        let mut drafts = Self {
            listing,
            split,
            places,
            is_settled,
            origins,
            other_halves,
            tainted: FxHashSet::default(),
            generation,
        };
        masks.into_iter().for_each(|(id, origin)| drafts.origins[id.index()] = origin);
        let has_barriers = drafts.listing.instrs().any(|(_, instr)| instr.is_memory_barrier());
        let effort = Effort::of(MOST_WRITES);
        let dump = Dump::new(dump, maker.model.lowering);
        for block in drafts.listing.block_ids() {
            let mut ids = Vec::new();
            let mut place = 0;
            for (id, instr) in drafts.listing.instrs_of(block) {
                for id in [id].into_iter().chain(drafts.other_halves.get(id.index()).copied().flatten()) {
                    drafts.places[id.index()] = Some(place).filter(|_| !instr.is_restored_mask());
                    ids.push(id);
                }
                place += u32::from(!instr.is_restored_mask());
            }
            let sources = dump.sources(&drafts.listing[block]);
            drafts.split.blocks[block.index()].instrs = drafts.first_order(&ids, &sources, !has_barriers, &effort);
            let came_later = |instr: &Instr| {
                (instr.recovered && !instr.is_restored_mask())
                    || instr.is_opaque()
                    || (maker.model.lowering.sets_float_mode && sets_mode(instr))
            };
            if ids.iter().any(|&id| drafts.origins[id.index()].is_none() && came_later(&drafts.split[id])) {
                drafts.tainted.insert(block);
            }
        }
        drafts
    }

    fn first_order(
        &mut self,
        ids: &[InstrId],
        sources: &[Source],
        restores_barriers: bool,
        effort: &Effort,
    ) -> Vec<InstrId> {
        let listed: Vec<&Instr> = ids.iter().map(|&id| &self.split[id]).collect();
        let mut twins = twins(sources, &listed);
        for (twin, id) in twins.iter_mut().zip(ids).filter(|(_, id)| self.places[id.index()].is_none()) {
            *twin =
                self.origins[id.index()].and_then(|origin| sources.iter().position(|source| source.id == Some(origin)));
        }
        let constraints = Constraints::of(&listed, self.generation);
        let origins = origins(sources, &listed, &twins, &constraints, effort);
        let sorted = sorted(&listed, &origins, sources, &constraints);

        let is_restored = |&at: &usize| restores_barriers && sources[at].instr.is_memory_barrier();
        let mut barriers = (0..sources.len()).filter(is_restored).peekable();
        let mut order = Vec::new();
        for at in sorted {
            let (id, origin) = (ids[at], origins[at]);
            while let Some(barrier) = barriers.next_if(|&barrier| barrier <= origin.at) {
                order.push(self.add_barrier(sources[barrier]));
            }
            order.push(id);
            let source = sources.get(origin.at).filter(|_| origin.kind != Kinship::Stray);
            self.origins[id.index()] = source.and_then(|source| source.id);
            self.is_settled[id.index()] = origin.kind == Kinship::Twin && self.places[id.index()].is_some();
            if source.is_some_and(|source| source.instr.format() == Format::PseudoReduction)
                && self.split[id].op() == Op::V_CNDMASK_B32
            {
                // A reduction's selects take any lane mask, so they are long even where that happens to be `vcc_lo`.
                self.split.instr_mut(id).is_long = true;
            }
            let shares_place = |other: Option<&InstrId>| {
                other.is_some_and(|other| self.places[other.index()] == self.places[id.index()])
            };
            let was_half = shares_place(ids.get(at + 1)) || shares_place(ids[..at].last());
            if let Some(single) = source.filter(|_| was_half).and_then(|source| respelt(&self.split[id], source.instr))
            {
                *self.split.instr_mut(id) = single;
            }
        }
        order.extend(barriers.map(|barrier| self.add_barrier(sources[barrier])));
        order
    }

    fn add_barrier(&mut self, source: Source) -> InstrId {
        // No real barrier has values, and the dump's temporaries mean nothing in the listing.
        let barrier = Instr { recovered: true, operands: Vec::new(), definitions: Vec::new(), ..source.instr.clone() };
        self.listing.add(barrier.clone());
        self.places.push(None);
        self.is_settled.push(true);
        self.origins.push(source.id);
        self.split.add(barrier)
    }

    /// The listing's own order, with each barrier and mask about where `attempt` has it.
    pub fn listing_order(&self, block: BlockId, attempt: &[InstrId]) -> Vec<InstrId> {
        let program = &self.listing;
        let shown = program[block].instrs.iter().copied().filter(|id| self.places[id.index()].is_some());
        let shown: Vec<InstrId> = shown.collect();
        let (mut hidden, mut furthest, mut count) = (Vec::new(), 0, 0);
        // Whatever went wrong with the arithmetic, a barrier must stay above the accesses that follow it.
        let mut ceilings = vec![shown.len(); attempt.len() + 1];
        for (at, &id) in attempt.iter().enumerate().rev() {
            let place = self.places[id.index()].filter(|_| mobility::kind(&program[id]) != Kind::Free);
            ceilings[at] = place.map_or(ceilings[at + 1], |place| place as usize);
        }
        for (&id, ceiling) in attempt.iter().zip(ceilings) {
            match self.places[id.index()] {
                Some(place) => (furthest, count) = (furthest.max(place as usize + 1), count + 1),
                None if program[id].is_memory_barrier() => hidden.push((ceiling.min(furthest), id)),
                None => {
                    let leeway = self.leeway_of_mask(block, id);
                    hidden.push((count.clamp(leeway.start, leeway.end), id));
                }
            }
        }
        hidden.arrange_by_key(|&(place, _)| place);
        let (mut hidden, mut order) = (hidden.into_iter().peekable(), Vec::new());
        for (place, id) in shown.into_iter().enumerate() {
            order.extend(std::iter::from_fn(|| hidden.next_if(|&(due, _)| due <= place)).map(|(_, id)| id));
            order.push(id);
        }
        order.extend(hidden.map(|(_, id)| id));
        order
    }

    /// The first and the last place in the listing from which a switch can have absorbed `mask`.
    fn leeway_of_mask(&self, block: BlockId, mask: InstrId) -> Range<usize> {
        let program = &self.listing;
        let above = program.instrs_of(block).rev().skip_while(|&(id, _)| id != mask);
        let mut above = above.filter_map(|(id, instr)| Some((self.places[id.index()]? as usize + 1, instr))).peekable();
        let last = above.peek().map_or(0, |&(place, _)| place);
        let is_tied =
            |other: &Instr| other.is_opaque() || mobility::tie(other, &program[mask], self.generation).is_some();
        above.find(|(_, other)| is_tied(other) || hides(other, &program[mask])).map_or(0, |(place, _)| place)..last
    }
}

/// `single` with the opcode and the order of operands that `original` has, if that makes the same half. Pairing may have
/// changed both.
fn respelt(single: &Instr, original: &Instr) -> Option<Instr> {
    let mut respelt = Instr { opcode: original.opcode.clone(), operands: Vec::new(), ..single.clone() };
    for operand in &original.operands {
        let listed =
            single.operands.iter().find(|listed| listed.reg() == operand.reg()).filter(|_| !operand.is_constant());
        respelt.operands.push(if operand.is_constant() { operand } else { listed? }.clone());
    }
    let half = Half::of(&respelt).ok()?;
    let values =
        |instr: &Instr| -> Vec<_> { instr.operands.iter().map(|it| (it.reg(), it.constant_bits(4))).collect() };
    let is_same = |is_swapped: bool| {
        let again = pairing::single(half.spelt(&respelt, is_swapped));
        again.is_some_and(|again| again.op() == single.op() && values(&again) == values(single))
    };
    (is_same(false) || (half.commutes() && is_same(true))).then_some(respelt)
}
