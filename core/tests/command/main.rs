//! Tests through the command line, as its users see it.

mod allocate;
mod ask;
mod assembly;
mod bad_input;
mod check;
mod checkers;
mod encoded;
mod forms;
mod generated;
mod harness;
mod hazards;
mod ilp;
mod jumps;
mod lane_patterns;
mod lessons;
mod limits;
mod llvm;
mod macros;
mod output;
mod pastes;
mod pre_ra;
mod provenance;
mod releases;
mod run;
mod si_blocks;
mod stats;
