//! The assembler's macro language: macros, loops, conditions and included files.
//!
//! It works on text, as the assembler does. The sorter offers each line to the `Expander`, which may open a body. The sorter
//! then takes that body's lines one by one, with the arguments put in, and treats them like any others.

mod arguments;
mod bindings;
mod body;
mod conditions;
mod expander;
mod outcome;
mod recording;
mod step;

pub(super) use body::Kept;
pub(super) use expander::Expander;
pub(super) use outcome::Outcome;
pub(super) use step::{Next, Step};
