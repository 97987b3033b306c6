//! Turns events into words. Nothing here decides anything: it only reads what a pass recorded.

pub mod agreement;
pub mod allocate;
pub mod barriers;
pub mod caveats;
pub mod check;
pub mod cycles;
mod delays;
pub mod dependencies;
pub mod exercise;
pub mod facts;
pub mod figures;
pub mod finishing;
pub mod float_mode;
mod hazards;
pub mod hiding;
mod ilp;
pub mod immediates;
pub mod leeway;
pub mod opcode;
mod pre_ra;
pub mod releases;
pub mod rows;
mod scene;
pub mod schedule;
pub mod settings;
pub mod si_blocks;
pub mod survey;
mod unrecovered;
pub mod vopd;
mod waits;
mod words;
pub mod wqm_switch;

pub use ilp::inference;
pub use scene::{Explain, Scene};
pub(crate) use words::{code, list, prose, rule_link};

pub(crate) use crate::plural::count;
