//! The shaders of a text, before any of them has run.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShaderSummary {
    pub name: String,
    /// Where its code starts.
    pub line: u32,
    pub lines: u32,
}
