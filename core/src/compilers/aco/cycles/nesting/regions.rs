//! The loops and `if` arms of a program, as a tree.

use rustc_hash::FxHashMap;

/// Deeper loops add no weight, so that totals stay finite.
const DEEPEST_WEIGHED_LOOP: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionKind {
    Loop,
    Arm {
        is_divergent: bool,
        is_else: bool,
    },
    /// Code that a branch may jump over, and that is counted in full.
    Skippable,
}

#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub kind: RegionKind,
    pub outer: Option<usize>,
    /// The number of the block at which it is entered.
    pub entry: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Regions {
    pub all: Vec<Region>,
    /// By block number.
    pub innermost: FxHashMap<u32, usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Depth {
    pub loops: u32,
    pub uniform_arms: u32,
    pub divergent_arms: u32,
}

impl Depth {
    pub(super) fn within(mut self, kind: RegionKind) -> Self {
        match kind {
            RegionKind::Loop => self.loops += 1,
            RegionKind::Arm { is_divergent: true, .. } => self.divergent_arms += 1,
            RegionKind::Arm { .. } => self.uniform_arms += 1,
            RegionKind::Skippable => {}
        }
        self
    }

    /// How often ACO supposes that a block at this depth runs.
    pub fn weight(self) -> f64 {
        let trips = match self.loops.min(DEEPEST_WEIGHED_LOOP) {
            0 => 1.0,
            1 => 8.0,
            loops => 32.0 * 2f64.powf(f64::from(loops - 2)),
        };
        trips * 0.5f64.powf(f64::from(self.uniform_arms)) * 0.75f64.powf(f64::from(self.divergent_arms))
    }

    /// How often it supposes that the innermost of the loops goes round.
    pub fn trips(self) -> u32 {
        match self.loops {
            1 => 8,
            2 => 4,
            3..=DEEPEST_WEIGHED_LOOP => 2,
            _ => 1,
        }
    }

    pub(super) fn is_weighed(self) -> bool {
        self.loops <= DEEPEST_WEIGHED_LOOP
    }
}

impl Regions {
    /// Those around a block, from the innermost.
    pub fn around(&self, block_number: u32) -> impl Iterator<Item = usize> {
        std::iter::successors(self.innermost.get(&block_number).copied(), |&region| self.all[region].outer)
    }

    /// For each region, what `inside` makes of the value of the one around it.
    pub(super) fn inherited<T: Copy>(&self, outside: T, inside: impl Fn(T, usize) -> T) -> Vec<T> {
        let mut values: Vec<Option<T>> = vec![None; self.all.len()];
        for start in 0..self.all.len() {
            let outwards = std::iter::successors(Some(start), |&region| self.all[region].outer);
            let unknown: Vec<usize> = outwards.take_while(|&region| values[region].is_none()).collect();
            for &region in unknown.iter().rev() {
                let around = self.all[region].outer.and_then(|outer| values[outer]).unwrap_or(outside);
                values[region] = Some(inside(around, region));
            }
        }
        values.into_iter().flatten().collect()
    }
}
