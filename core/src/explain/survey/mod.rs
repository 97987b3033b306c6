//! The words of the Overview.

mod stalls;
mod time;
mod waves;

pub use stalls::{Blame, Obstacle, Remedy, Scans, alike, blame, distance, experiment, remainder, stall};
pub use time::{block, bound_in_full, bound_in_short, extent, odds, region, trip, whereabouts};
pub use waves::{limiter, peak, plan, spread};

pub const UNTIMED: &str =
    "This text has no hardware code, so there are no cycles to count. The passes' tabs show its decisions.";

pub const ILLUSTRATION: &str = "The text has no final code. These cycles are of Wavelens's own register allocation, which is an \
    illustration and not ACO's.";

pub const NO_SCANS: &str = "The text has no dump from before the pre-RA scheduler, so a stall leads only to its wait. With \
    `ACO_DEBUG=liveinfo`, a log also shows why no more work was moved to run during each load.";

pub const SWITCHED: &str = "These figures are of the text's own code, which no switch changes. With your switches the passes give other \
    code, so the findings name no decisions. Compare shows what a switch costs.";

pub const DIFFERS: &str =
    "The passes do not arrive at the text's own code, so a decision that a finding names may not be the compiler's.";

pub const TWO_DUMPS: &str = "The log has each instruction once before scheduling and once in the final code, so it has two line numbers. \
    The scheduler's steps use the first.";
