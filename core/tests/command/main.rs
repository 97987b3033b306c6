//! Tests through the command line, as its users see it.

mod harness;
mod run;
mod si_blocks;
