//! What is shared of one shader.

use serde::{Deserialize, Serialize};

use super::{Position, Prose};

/// How much of the text a link or a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Extent {
    /// All of it: it has one shader, or that shader does not read the same without the others.
    Whole,
    Shader,
    /// The shader without what no pass reads, such as its NIR.
    Lean,
}

/// What a piece of Markdown is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    Shader,
    Step(Position),
    /// It quotes these lines of the text.
    Finding {
        heading: String,
        text: Prose,
        lines: Vec<u32>,
    },
}

/// What a run has to say of a topic, in Markdown. The text adds the shader's name and the quoted lines.
pub struct Brief {
    pub(crate) heading: String,
    pub(crate) target: Vec<String>,
    /// Paragraphs.
    pub(crate) body: Vec<String>,
    pub(crate) quoted: Vec<u32>,
    pub(crate) names_lines: bool,
}
