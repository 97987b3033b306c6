//! What the user has chosen, and what the engine made of it. Components get both as contexts.

mod bench;
mod same;
mod store;
mod text;
mod work;

pub use bench::{Bench, use_bench};
pub use same::Same;
pub use store::{Action, Filter, Side, State, Store, use_store};
pub use text::{Splice, Text};
pub use work::{LESSON, QUESTION, REPAIR, Tab, Work, new_id};
