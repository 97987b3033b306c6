//! The loops and `if` arms around each block.
//!
//! No dump prints them, but ACO numbers the blocks of each construct in a fixed pattern. So a walk over the numbers can
//! keep a stack of the open constructs, if it knows how each block ends. An early dump shows that. In a final listing
//! it has to be guessed.

mod guess;
mod walk;

use rustc_hash::FxHashMap;

use self::walk::{Depth, Ending, Position, Stacks};
use crate::ir::{BlockId, Flow, Program};

/// Deeper loops add no weight, so that totals stay finite.
const DEEPEST_WEIGHED_LOOP: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NestingSource {
    /// Read from a dump that has every block, or there is only one block.
    Known,
    Guessed,
    /// No structure fits, so every block counts once.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Nesting {
    /// By block number.
    depths: FxHashMap<u32, Depth>,
    pub source: NestingSource,
}

impl Depth {
    /// How often ACO supposes that a block at this depth runs.
    pub fn weight(self) -> f64 {
        let trips = match self.loops.min(DEEPEST_WEIGHED_LOOP) {
            0 => 1.0,
            1 => 8.0,
            loops => 32.0 * 2f64.powf(f64::from(loops - 2)),
        };
        trips * 0.5f64.powf(f64::from(self.uniform_arms)) * 0.75f64.powf(f64::from(self.divergent_arms))
    }
}

impl Nesting {
    /// `earlier` is a dump of the same shader from before lowering.
    pub fn of(listing: &Program, earlier: Option<&Program>) -> Self {
        let (depths, source) = match earlier.and_then(read) {
            Some(depths) => (depths, NestingSource::Known),
            None => match guess::depths(listing) {
                Some(depths) if depths.len() > 1 => (depths, NestingSource::Guessed),
                _ if listing.blocks.len() > 1 => (FxHashMap::default(), NestingSource::Unknown),
                _ => (FxHashMap::default(), NestingSource::Known),
            },
        };
        Self { depths, source }
    }

    pub fn depth(&self, block_number: u32) -> Depth {
        self.depths.get(&block_number).copied().unwrap_or_default()
    }
}

/// Gives nothing unless the dump has every block, with its kind.
fn read(dump: &Program) -> Option<FxHashMap<u32, Depth>> {
    let is_whole = dump.blocks.iter().zip(0..).all(|(block, number)| block.number == number);
    if !is_whole || dump.blocks.first()?.kind.is_empty() {
        return None;
    }
    let (flow, mut stacks, mut depths) = (Flow::of(dump), Stacks::default(), FxHashMap::default());
    let mut position = Position::START;
    while let Some(block) = dump.blocks.get(position.number as usize) {
        let ending = Ending::shown_by(block.kind).unwrap_or(match *flow.linear_succs(BlockId(position.number)) {
            [_, other_arm] if !dump[other_arm].logical_preds.is_empty() => Ending::OpensUniformArm,
            [_, _] => Ending::OpensGuard,
            _ => Ending::Closes,
        });
        let stride = stacks.step(position, ending);
        depths.extend(stacks.depths(&stride));
        position = stride.to;
    }
    Some(depths)
}
