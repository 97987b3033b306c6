//! The figures beside a decision. They are drawn in a column about 360 pixels wide.

use serde::{Deserialize, Serialize};

use super::{Prose, Role};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub title: String,
    pub body: PanelBody,
    /// A line below the body, if not empty.
    pub caption: Prose,
}

impl Panel {
    pub fn new(title: impl Into<String>, body: PanelBody) -> Self {
        Self { title: title.into(), body, caption: Prose::default() }
    }

    pub fn captioned(self, caption: impl Into<Prose>) -> Self {
        Self { caption: caption.into(), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PanelBody {
    /// One paragraph or bullet each.
    Lines(Vec<Prose>),
    /// Rules in the order in which they are tried. The page folds long runs of the same verdict.
    Checklist(Vec<Check>),
    Table {
        head: Vec<String>,
        rows: Vec<Vec<Cell>>,
    },
    /// An immediate, field by field from the highest bits.
    Bits(Vec<BitField>),
    /// Outstanding operations, oldest first.
    Queue(Vec<QueueEntry>),
    Meters(Vec<Meter>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub rule: String,
    pub text: Prose,
    pub verdict: CheckVerdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CheckVerdict {
    /// It had no objection, or could not tell the two apart.
    Passed,
    /// It said no.
    Failed,
    /// It decided in favour.
    Decided,
    NotReached,
    SwitchedOff,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: Prose,
    pub role: Option<Role>,
}

impl Cell {
    pub fn new(text: impl Into<Prose>) -> Self {
        Self { text: text.into(), role: None }
    }

    pub fn lit(self, role: Option<Role>) -> Self {
        Self { role, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BitField {
    /// Empty for unused bits.
    pub name: String,
    pub width: u8,
    pub value: u16,
    /// Whether this value waits for anything.
    pub active: bool,
    /// What this value does, as a sentence.
    pub meaning: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueEntry {
    pub text: Prose,
    /// Whether the wait holds the wave until this one is done.
    pub awaited: bool,
    pub role: Option<Role>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meter {
    /// The unit, which is shown after a reading such as "3 of 10".
    pub label: String,
    pub value: u32,
    pub limit: u32,
}
