//! Runs the instruction schedulers and hazard passes of AMD GPU compilers, and explains each decision.

mod analysis;
mod check;
mod explain;
mod ir;
mod layout;
mod limits;
mod passes;
mod rules;
mod switches;
mod target;
#[cfg(test)]
mod testing;
mod text;
mod trace;

#[doc(hidden)]
pub mod view;
