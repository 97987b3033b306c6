//! Keeps the user's work: across a reload, in the browser's history, and in links and files.

pub mod drafts;
mod finding;
mod history;
mod list;
mod offer;
mod parcel;
mod share;
mod shelf;

pub use finding::ShareFinding;
pub use history::use_history;
pub use list::YourTexts;
pub use share::ShareMenu;
pub use shelf::{edit, entries, keep, key_of, resume};

use crate::engine::Answerer;

pub const QUESTIONS: &[Answerer] = &[Answerer::of::<parcel::Pack>()];
