//! Which instructions ACO joins into a VOPD pair, and what the pair then looks like.
//!
//! A pair has two *halves*. The first is called X and the second Y, and a few opcodes exist only as Y.

mod fit;
mod half;

pub use self::fit::{Clash, Clashes, Conflict, Form, Rules};
pub use self::half::{Conversion, Half, Unfit, single, singles};
