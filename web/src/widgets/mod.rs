//! Parts that several views use.

mod code;
mod dialog;
mod file;
mod menu;
mod panel;
mod peek;
mod prose;
mod rows;
mod scroll;
mod select;
mod styles;
mod terms;

pub use code::{Register, highlighted};
pub use dialog::Dialog;
pub use file::{use_contents, use_file};
pub use menu::Menu;
pub use panel::{PanelView, bit_strip, checklist};
pub use prose::{Sentence, explained, glossed, inert, sentence, words};
pub use rows::{Pin, ROW_HEIGHT, Reveal, Rows, row_position};
pub use scroll::bring_into_view;
pub use select::{Numbered, Select, choice};
pub use styles::{OUTCOMES, OutcomeStyle, group_class, outcome_class, role_class};
pub use terms::{GLOSSARY, Term, use_term_cards};
