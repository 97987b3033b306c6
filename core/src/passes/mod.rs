//! The passes. Each takes a program and a target, and changes the program through a trace.

pub mod allocate;
pub mod delays;
pub mod float_mode;
pub mod hazards;
pub mod ilp;
pub mod pre_ra;
pub mod si_blocks;
pub mod vopd;
pub mod waits;
pub mod wqm_switch;
