//! Sentences whose parts can be code or links. Pasted text stays text in every one of them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::ir::InstrId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Span {
    Text(String),
    Code(String),
    /// Selects the instruction when clicked.
    Instr {
        id: InstrId,
        text: String,
        line: Option<u32>,
    },
    /// Opens the rule's page.
    Rule {
        id: String,
        text: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prose(pub Vec<Span>);

impl Prose {
    pub fn push(&mut self, part: impl Into<Self>) {
        self.0.extend(part.into().0);
    }

    /// The same words at the start of a sentence. Code keeps its spelling.
    pub fn capitalised(mut self) -> Self {
        if let Some(Span::Text(text)) = self.0.first_mut()
            && let Some(first) = text.get_mut(..1)
        {
            first.make_ascii_uppercase();
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Span> for Prose {
    fn from(span: Span) -> Self {
        Self(vec![span])
    }
}

/// For our own words, in which `backticks` mark code. Pasted text goes in a `Span`.
impl From<&str> for Prose {
    fn from(words: &str) -> Self {
        let parts = words.split('`').enumerate().filter(|(_, part)| !part.is_empty());
        Self(
            parts.map(|(n, part)| if n % 2 == 0 { Span::Text(part.into()) } else { Span::Code(part.into()) }).collect(),
        )
    }
}

impl From<String> for Prose {
    fn from(words: String) -> Self {
        words.as_str().into()
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| match span {
            Span::Text(text) | Span::Rule { text, .. } => out.write_str(text),
            Span::Code(text) | Span::Instr { text, line: None, .. } => write!(out, "`{text}`"),
            Span::Instr { text, line: Some(line), .. } => write!(out, "`{text}` (line {line})"),
        })
    }
}
