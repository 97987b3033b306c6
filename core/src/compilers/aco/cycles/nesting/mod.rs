//! The loops and `if` arms around each block.
//!
//! No dump prints them, but ACO numbers the blocks of each construct in a fixed pattern. So a walk over the numbers can
//! keep a stack of the open constructs, if it knows how each block ends. An early dump shows that. In a final listing
//! it has to be guessed. Assembly has no such pattern, so its loops are found from its branches.

mod branches;
mod guess;
mod regions;
mod walk;

pub use self::regions::RegionKind;
use self::regions::{Depth, Regions};
use self::walk::{Ending, Position, Role, Stacks};
use crate::compilers::Model;
use crate::compilers::parts::cycles::JumpingArms;
use crate::ir::{BlockId, BlockKind, Dialect, Flow, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NestingSource {
    /// Read from a dump that has every block, or there is only one block.
    Known,
    Guessed,
    /// ACO's pattern is not there, so only loops have weight.
    Branches,
}

#[derive(Clone, Debug)]
pub struct Nesting {
    pub regions: Regions,
    pub source: NestingSource,
    /// By region.
    depths: Vec<Depth>,
    /// By region: the count that the user has given a loop, and what such counts multiply its weight by.
    trips: Vec<Option<u32>>,
    scales: Vec<f64>,
}

impl Nesting {
    /// `earlier` is a dump of the same shader from before lowering.
    pub fn of(listing: &Program, earlier: Option<&Program>, model: &Model) -> Self {
        let layouts = layouts(earlier.unwrap_or(listing), model);
        let by_pattern = || match earlier.and_then(|dump| read(dump, layouts)) {
            Some(regions) => Some((regions, NestingSource::Known)),
            None => layouts.into_iter().find_map(|arms| Some((guess::regions(listing, arms)?, NestingSource::Guessed))),
        };
        let has_numbers = listing.dialect != Dialect::Assembly;
        let (regions, mut source) = has_numbers
            .then(by_pattern)
            .flatten()
            .unwrap_or_else(|| (branches::regions(listing), NestingSource::Branches));
        if listing.blocks.len() < 2 && regions.all.is_empty() {
            source = NestingSource::Known;
        }
        let depths = regions.inherited(Depth::default(), |around, region| around.within(regions.all[region].kind));
        Self { trips: vec![None; depths.len()], scales: vec![1.0; depths.len()], regions, source, depths }
    }

    /// `count` gives the trips that the user has set for the loop that is entered at a block with this number.
    pub fn with_trips(mut self, count: impl Fn(u32) -> Option<u32>) -> Self {
        let settable = self.regions.all.iter().zip(&self.depths);
        self.trips = settable
            .map(|(region, depth)| {
                (region.kind == RegionKind::Loop && depth.is_weighed()).then(|| count(region.entry))?
            })
            .collect();
        let scale = |region: usize| f64::from(self.trips(region)) / f64::from(self.depths[region].trips());
        self.scales = self.regions.inherited(1.0, |around, region| around * scale(region));
        self
    }

    /// How often a loop goes round each time that it is entered.
    pub fn trips(&self, region: usize) -> u32 {
        self.trips[region].unwrap_or(self.depths[region].trips())
    }

    pub fn has_own_trips(&self, region: usize) -> bool {
        self.trips[region].is_some()
    }

    /// How often what is directly in a region, or in none, is supposed to run.
    pub fn weight_in(&self, region: Option<usize>) -> f64 {
        region.map_or(1.0, |region| self.depths[region].weight() * self.scales[region])
    }

    pub fn weight(&self, block_number: u32) -> f64 {
        self.weight_in(self.regions.around(block_number).next())
    }

    /// From the innermost. In contrived code, only those among the nearest regions.
    pub fn loops_around(&self, block_number: u32) -> impl Iterator<Item = usize> {
        const NEAREST: usize = 256;
        self.regions
            .around(block_number)
            .take(NEAREST)
            .filter(|&region| self.regions.all[region].kind == RegionKind::Loop)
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
fn read(dump: &Program, layouts: [JumpingArms; 2]) -> Option<Regions> {
    let is_whole = dump.blocks.iter().zip(0..).all(|(block, number)| block.number == number);
    if !is_whole || dump.blocks.first()?.kind.is_empty() {
        return None;
    }
    let (likelier, fits) = read_as(dump, layouts[0]);
    let other = (!fits).then(|| read_as(dump, layouts[1])).filter(|&(_, fits)| fits);
    Some(other.map_or(likelier, |(regions, _)| regions))
}

/// Also says whether every block's kind agrees with the walk.
fn read_as(dump: &Program, arms: JumpingArms) -> (Regions, bool) {
    let (flow, mut stacks, mut walk) = (Flow::of(dump), Stacks::new(arms), Vec::new());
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
        position = stride.to;
        walk.push(stride);
    }
    (stacks.regions(walk.iter()), fits)
}
