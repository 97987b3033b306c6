//! What has changed places with a barrier since the pass began.

use rustc_hash::FxHashMap;

use crate::compilers::aco::memory_order::Member;
use crate::ir::{BlockId, InstrId, Program};
use crate::view::Crossing;

pub struct Crossings {
    /// Positions in the pass's input. What the pass made has none.
    origins: FxHashMap<InstrId, usize>,
    /// For each instruction that is now on the other side of a barrier, which way it went as seen from that barrier.
    directions: FxHashMap<InstrId, Crossing>,
}

impl Crossings {
    pub fn of(input: &Program, now: &Program, block: BlockId, members: &[Member]) -> Self {
        let before = input.blocks.get(block.index()).into_iter().flat_map(|block| &block.instrs);
        let origins: FxHashMap<InstrId, usize> = before.copied().zip(0..).collect();
        let mut walls = members.iter().filter(|member| member.part.is_wall()).map(|member| member.id).peekable();
        let all = now[block].instrs.iter().map(|&id| (id, walls.next_if_eq(&id).is_some()));
        let all: Vec<_> = all.filter_map(|(id, is_wall)| Some((id, is_wall, *origins.get(&id)?))).collect();
        let mut directions = FxHashMap::default();
        let mut latest_above = 0;
        for &(id, is_wall, origin) in &all {
            if is_wall {
                latest_above = latest_above.max(origin);
            } else if latest_above > origin {
                directions.insert(id, Crossing::Down);
            }
        }
        let mut earliest_below = usize::MAX;
        for &(id, is_wall, origin) in all.iter().rev() {
            if is_wall {
                earliest_below = earliest_below.min(origin);
            } else if earliest_below < origin {
                directions.insert(id, Crossing::Up);
            }
        }
        Self { origins, directions }
    }

    /// How many instructions have crossed, whether or not they access memory.
    pub fn count(&self) -> usize {
        self.directions.len()
    }

    pub fn direction(&self, id: InstrId) -> Option<Crossing> {
        self.directions.get(&id).copied()
    }

    /// Whether `a` came before `b` in the input. `None` if one of them was not there.
    pub fn was_before(&self, a: InstrId, b: InstrId) -> Option<bool> {
        Some(self.origins.get(&a)? < self.origins.get(&b)?)
    }
}
