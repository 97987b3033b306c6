//! Turns events into words. Nothing here decides anything: it only reads what a pass recorded.

pub mod check;

pub mod allocate;
mod delays;
mod hazards;
mod ilp;
mod pre_ra;
pub mod si_blocks;
mod waits;

pub mod caveats;
pub mod cycles;
pub mod dependencies;
pub mod hiding;
pub(crate) mod immediates;
pub mod leeway;
pub mod opcode;
mod scene;
pub mod schedule;
mod words;

pub use ilp::inference;
pub use scene::{Explain, Scene};
pub(crate) use words::{code, list, prose, rule_link};

pub(crate) use crate::plural::count;
