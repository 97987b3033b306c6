//! Keeps the user's work: across a reload, in the browser's history, and in links and files.

mod history;
mod share;
mod shelf;
mod texts;

pub use history::use_history;
pub use share::ShareMenu;
pub use shelf::ShelfSection;
