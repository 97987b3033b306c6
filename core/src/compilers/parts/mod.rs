//! The parts of a model. Each file has a part's fields, and its value in each release. A later value names only what it
//! changes.

pub mod clauses;
pub mod cycles;
pub mod delays;
pub mod driver;
pub mod hazards;
pub mod ilp;
pub mod lowering;
pub mod pre_ra;
mod timings;
pub mod vopd;
pub mod waits;
