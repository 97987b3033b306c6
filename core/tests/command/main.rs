//! Tests through the command line, as its users see it.

mod allocate;
mod check;
mod harness;
mod hazards;
mod ilp;
mod run;
mod si_blocks;
mod stats;
