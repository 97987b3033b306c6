//! Gets text for machine code from LLVM's tools, where they are installed.

mod objects;
mod search;
mod words;
mod workshop;

pub use objects::CodeObjects;
pub use words::decode_words;
pub use workshop::Trouble;
