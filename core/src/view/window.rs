//! The few instructions that a scheduler can see at one step.

use serde::{Deserialize, Serialize};

use super::Prose;
use crate::ir::InstrId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// What the rows are, as a sentence.
    pub summary: Prose,
    /// The title of the column of cycles, if there is one.
    pub cycles: Option<String>,
    /// None is empty.
    pub sections: Vec<WindowSection>,
    /// How to read it.
    pub caption: Prose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowSection {
    pub title: String,
    /// In program order.
    pub rows: Vec<WindowRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowRow {
    pub instr: InstrId,
    /// Its place in the whole window, in program order, from 1.
    pub position: u8,
    pub line: Option<u32>,
    pub text: String,
    /// Whether the step is about it.
    pub is_chosen: bool,
    /// What blocks it, or how it fared.
    pub remark: Prose,
    pub cycles: u32,
}

impl Window {
    /// Sorts `rows`, which are in program order, under the `titles` that they give the index of.
    pub fn sections(titles: &[&str], rows: Vec<(usize, WindowRow)>) -> Vec<WindowSection> {
        let mut sections: Vec<_> =
            titles.iter().map(|&title| WindowSection { title: title.into(), rows: Vec::new() }).collect();
        rows.into_iter().for_each(|(section, row)| sections[section].rows.push(row));
        sections.retain(|section| !section.rows.is_empty());
        sections
    }
}
