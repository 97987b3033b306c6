//! Parts that several views use.

mod choices;
mod code;
mod dialog;
mod file;
mod menu;
mod panel;
mod prose;
mod rows;
mod styles;

pub use choices::Choices;
pub use code::{Register, highlighted};
pub use dialog::Dialog;
pub use file::use_file;
pub use menu::Menu;
pub use panel::{PanelView, bit_strip};
pub use prose::{Sentence, inert, sentence, words};
pub use rows::{Pin, ROW_HEIGHT, Reveal, Rows, row_position};
pub use styles::{OUTCOMES, OutcomeStyle, group_class, outcome_class, role_class};
