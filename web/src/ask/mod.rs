//! Ways to an answer other than stepping: an instruction's story, a move of one's own, a partner for a pair, search, and a summary.

mod firing;
mod pairing;
mod search;
mod story;
mod summary;
mod trial;

pub use firing::NextFiringButton;
pub use pairing::PairingOf;
pub use search::{Search, SearchView};
pub use story::{StoryOf, StoryView};
pub use summary::{HighlightsOf, SummaryView};
pub use {firing::NextFiring, trial::TryMove};
