//! Tests through the command line, as its users see it.

mod check;
mod harness;
mod ilp;
mod run;
mod si_blocks;
mod stats;
