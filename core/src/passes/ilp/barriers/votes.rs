//! Places a barrier among arithmetic: each instruction of the listing says on which side the dump had it.

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{Definition, Instr, Operand, Reg, RegRange};

/// An instruction that the dump has too outvotes any number of lowered copies.
const TWIN_VOTE: i64 = 1000;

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

    fn written(&self) -> impl Iterator<Item = Reg> {
        self.results
            .iter()
            .flat_map(|&(first, count)| RegRange::new(first, count).iter())
            .filter(|&reg| reg != Reg::SCC)
    }
}

/// The first and the last position in the dump at which something occurs.
#[derive(Clone, Copy)]
struct Extent(usize, usize);

impl Extent {
    fn joined(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

/// For each instruction of the listing, the weight of each of its votes and where the dump has what that goes by.
pub(super) struct Ballot(Vec<SmallVec<[(i64, Extent); 2]>>);

impl Ballot {
    pub fn new(dumped: &[&Instr], listed: &[&Instr]) -> Self {
        let (mut twins, mut writers) = (FxHashMap::<Signature, Extent>::default(), FxHashMap::<Reg, Extent>::default());
        for (at, instr) in dumped.iter().enumerate() {
            for half in Signature::of_halves(instr) {
                half.written().for_each(|reg| writers.entry(reg).or_insert(Extent(at, at)).1 = at);
                twins.entry(half).or_insert(Extent(at, at)).1 = at;
            }
        }
        let vote = |half: Signature| match twins.get(&half) {
            Some(&extent) => Some((TWIN_VOTE, extent)),
            None => Some((1, half.written().filter_map(|reg| writers.get(&reg).copied()).reduce(Extent::joined)?)),
        };
        Self(listed.iter().map(|instr| Signature::of_halves(instr).into_iter().filter_map(vote).collect()).collect())
    }

    /// How many of the listing's instructions go before the barrier that the dump has at `barrier`.
    pub fn best_place(&self, barrier: usize) -> usize {
        let (mut total, mut best) = (0, (0, 0));
        for (at, votes) in self.0.iter().enumerate() {
            for &(weight, Extent(first, last)) in votes {
                total += weight * (i64::from(first < barrier) - i64::from(last > barrier));
            }
            if total > best.0 {
                best = (total, at + 1);
            }
        }
        best.1
    }
}
