//! The loops and `if` arms around each block.
//!
//! No dump prints them, but ACO numbers the blocks of each construct in a fixed pattern. So a walk over the numbers can
//! keep a stack of the open constructs, if it knows how each block ends. An early dump shows that. In a final listing
//! it has to be guessed.

mod guess;
mod walk;

use rustc_hash::FxHashMap;

use self::walk::{Depth, Ending, Position, Role, Stacks};
use crate::compilers::Model;
use crate::compilers::parts::cycles::JumpingArms;
use crate::ir::{BlockId, BlockKind, Flow, Program};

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
    pub fn of(listing: &Program, earlier: Option<&Program>, model: &Model) -> Self {
        let layouts = layouts(earlier.unwrap_or(listing), model);
        let (depths, source) = match earlier.and_then(|dump| read(dump, layouts)) {
            Some(depths) => (depths, NestingSource::Known),
            None => match layouts.into_iter().find_map(|arms| guess::depths(listing, arms)) {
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

/// The likelier first. The text may come from another release than the one whose model is run on it.
fn layouts(program: &Program, model: &Model) -> [JumpingArms; 2] {
    let has = |kinds: BlockKind| program.blocks.iter().any(|block| block.kind.intersects(kinds));
    let is_expected = model.cycles.jumping_arms == JumpingArms::HaveElse && !has(BlockKind::LOOP_LATCH);
    match is_expected || has(BlockKind::CONTINUE | BlockKind::CONTINUE_OR_BREAK) {
        true => [JumpingArms::HaveElse, JumpingArms::StandAlone],
        false => [JumpingArms::StandAlone, JumpingArms::HaveElse],
    }
}

/// Gives nothing unless the dump has every block, with its kind.
fn read(dump: &Program, layouts: [JumpingArms; 2]) -> Option<FxHashMap<u32, Depth>> {
    let is_whole = dump.blocks.iter().zip(0..).all(|(block, number)| block.number == number);
    if !is_whole || dump.blocks.first()?.kind.is_empty() {
        return None;
    }
    let (likelier, fits) = read_as(dump, layouts[0]);
    let other = (!fits).then(|| read_as(dump, layouts[1])).filter(|&(_, fits)| fits);
    Some(other.map_or(likelier, |(depths, _)| depths))
}

/// Also says whether every block's kind agrees with the walk.
fn read_as(dump: &Program, arms: JumpingArms) -> (FxHashMap<u32, Depth>, bool) {
    let (flow, mut stacks, mut depths) = (Flow::of(dump), Stacks::new(arms), FxHashMap::default());
    let (mut position, mut fits) = (Position::START, true);
    while let Some(block) = dump.blocks.get(position.number as usize) {
        fits &= position.fits(block.kind);
        let ending = Ending::shown_by(block.kind, arms).unwrap_or(match *flow.linear_succs(BlockId(position.number)) {
            _ if position.role == Some(Role::AfterBreak) => Ending::Closes,
            [_, other_arm] if !dump[other_arm].logical_preds.is_empty() => Ending::OpensUniformArm,
            [_, _] => Ending::OpensGuard,
            _ => Ending::Closes,
        });
        let stride = stacks.step(position, ending, None);
        depths.extend(stacks.depths(&stride));
        position = stride.to;
    }
    (depths, fits)
}
