//! The pre-RA scheduler of each release, and those of its figures that the user can replace.

mod constants;
mod figures;

pub use constants::{Absence, Constant};
pub use figures::{ByWaves, PreRa, ScanLimits};
