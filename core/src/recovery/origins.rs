//! Traces each instruction of a listing's block to its place in the dump.
//!
//! Twins settle most. Any other was lowered or rewritten, and comes from an instruction of the dump that writes its
//! register, somewhere between the origins of what it must follow and of what must follow it.

use super::claims::{Claims, Kinship, saves_exec};
use super::constraints::Constraints;
use super::dump::Source;
use crate::effort::Effort;
use crate::ir::{Instr, Reg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Origin {
    /// An index into the sources, or one past them.
    pub at: usize,
    pub kind: Kinship,
}

pub(super) fn origins(
    sources: &[Source],
    listed: &[&Instr],
    twins: &[Option<usize>],
    constraints: &Constraints,
    effort: &Effort,
) -> Vec<Origin> {
    let barriers = (0..sources.len()).filter(|&at| sources[at].instr.is_memory_barrier()).collect();
    let mut block = Tracer { listed, constraints, twins: twins.to_vec(), barriers };
    block.forget_repeats();
    let mut claims = Claims::new(sources, &block.twins, effort);
    let latest = block.latest(&block.forwards(&mut |_, floor| floor), &claims, sources.len());
    let linear_copy = sources.iter().rposition(|source| source.id.is_none());
    let mut kinds = vec![Kinship::Twin; listed.len()];
    let places = block.forwards(&mut |index, floor| {
        let (instr, range) = (listed[index], floor..=latest[index].max(floor));
        let stray = || match linear_copy {
            // A loop's copy of `exec` is hoisted into the block before it, by way of a new phi.
            Some(at) if saves_exec(instr) && range.contains(&at) => (at, Kinship::Copy { couple: None }),
            _ if saves_exec(instr) || instr.definitions.is_empty() => (*range.end(), Kinship::Stray),
            _ => (floor, Kinship::Stray),
        };
        let at;
        (at, kinds[index]) = claims.claim(instr, range.clone()).unwrap_or_else(stray);
        at
    });
    places.into_iter().zip(kinds).map(|(at, kind)| Origin { at, kind }).collect()
}

struct Tracer<'a> {
    listed: &'a [&'a Instr],
    constraints: &'a Constraints,
    twins: Vec<Option<usize>>,
    /// Nothing crosses a barrier, so the listing passes these places of the dump one by one.
    barriers: Vec<usize>,
}

impl Tracer<'_> {
    /// The optimiser may repeat a comparison further down, where `scc` is needed, and drop the original. That is no twin.
    fn forget_repeats(&mut self) {
        let mut floors = Vec::<usize>::new();
        for (index, twin) in self.twins.iter_mut().enumerate() {
            let floor =
                self.constraints.before[index].iter().map(|&earlier| floors[earlier as usize]).max().unwrap_or(0);
            twin.take_if(|twin| *twin < floor && self.listed[index].writes().any(|reg| reg == Reg::SCC));
            floors.push(twin.unwrap_or(floor));
        }
    }

    /// Gives each instruction a place, in listing order. `choose` gives that of one without a twin, from its index and the
    /// earliest place that those before it leave.
    fn forwards(&self, choose: &mut dyn FnMut(usize, usize) -> usize) -> Vec<usize> {
        let (mut places, mut passed) = (Vec::<usize>::new(), 0);
        for (index, twin) in self.twins.iter().enumerate() {
            let ancestors = self.constraints.before[index].iter().map(|&earlier| places[earlier as usize]);
            let place = twin.unwrap_or_else(|| choose(index, ancestors.fold(passed, usize::max)));
            let behind = self.barriers.partition_point(|&barrier| barrier <= place);
            passed = self.barriers[..behind].last().map_or(passed, |&barrier| passed.max(barrier));
            places.push(place);
        }
        places
    }

    /// The last place, up to `end`, from which each instruction can come.
    fn latest(&self, earliest: &[usize], claims: &Claims, mut end: usize) -> Vec<usize> {
        let mut places = vec![0; self.listed.len()];
        for (index, instr) in self.listed.iter().enumerate().rev() {
            let ceiling =
                self.constraints.after[index].iter().map(|&later| places[later as usize]).fold(end, usize::min);
            let twin = self.twins[index];
            let place = twin.or_else(|| claims.last_for(instr, earliest[index]..=ceiling)).unwrap_or(ceiling);
            places[index] = place;
            // An `s_barrier` has the place of its barrier, and stands after it.
            let next = self
                .barriers
                .get(self.barriers.partition_point(|&barrier| barrier < place + usize::from(twin.is_none())));
            if let Some(barrier) = next.filter(|_| !instr.is_restored_mask()) {
                end = end.min(barrier.saturating_sub(1));
            }
        }
        places
    }
}
