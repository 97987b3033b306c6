//! ACO's estimate of how long a shader takes: one wave is played through each block on a simplified GPU.
//!
//! An instruction stalls until its counters, its registers and its units are ready, and then issues. The blocks' times
//! are added up, each weighted by a guess at how often it runs. The compiler keeps only the totals. Here every cycle
//! also has its cause.

mod barriers;
pub mod bound;
mod lanes;
mod machine;
mod memory;
pub mod nesting;
mod played;
mod setting;
#[cfg(test)]
mod tests;
mod totals;
mod workgroup;

pub use self::machine::play;
pub use self::nesting::{Nesting, NestingSource};
pub use self::played::{Cause, Lanes, Limit, Played, PlayedBlock, Segment};
pub use self::setting::Setting;
pub use self::totals::Estimate;
pub use self::workgroup::{GroupWaves, group_waves, likely_group_waves, workgroup_size_for};
