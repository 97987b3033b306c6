//! What a change does: to one shader in detail, and to many in total.

mod changes;
mod outline;
mod own_value;
mod texts;

pub use changes::*;
pub use outline::*;
pub use own_value::*;
pub use texts::*;
