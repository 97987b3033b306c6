//! What a change does: to one shader in detail, and to many in total.

mod changes;
mod own_value;

pub use changes::*;
pub use own_value::*;
