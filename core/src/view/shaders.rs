//! The shaders of a text, before any of them has run.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShaderSummary {
    /// The line that names it in the text, such as "Pixel Shader", or a function's name.
    pub name: String,
    /// What to call it in a table: its own name, or else a short hash that the log states, or else its stage.
    pub title: String,
    /// A function's name, NIR's label or name, a caption, or the source file of its debug information.
    pub own_name: Option<String>,
    /// Of its source, so it is the same under any release and on any GPU. A source that is in several pipelines repeats it.
    pub hash: Option<String>,
    /// Such as "pixel".
    pub stage: Option<String>,
    /// Where its code starts.
    pub line: u32,
    pub lines: u32,
}
