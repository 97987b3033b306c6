//! The text that Mesa's ACO prints, at every stage.

pub mod print;

mod dump;
mod fragment;
mod header;
mod instruction;
mod position;
mod releases;
mod value;

pub use dump::{instruction_in, read};
pub use fragment::gaps;
pub use header::{STAGE_PREFIX, column, heading, is_constant_row, stage, without_column};
pub use position::position;
pub use value::whole_register;
