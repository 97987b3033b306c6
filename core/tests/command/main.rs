//! Tests through the command line, as its users see it.

mod harness;
mod ilp;
mod run;
mod si_blocks;
mod stats;
