//! Small helpers for building sentences.

use std::fmt::Display;

use crate::rules::Rule;
use crate::view::{Prose, Span};

/// Joins strings, spans and other prose.
macro_rules! prose {
    ($($part:expr),* $(,)?) => {{
        let mut prose = $crate::view::Prose::default();
        $(prose.push($part);)*
        prose
    }};
}

pub(crate) use prose;

pub fn code(text: impl Display) -> Span {
    Span::Code(text.to_string())
}

pub fn rule_link(rule: &Rule) -> Span {
    Span::Rule { id: rule.id.into(), text: rule.id.into() }
}

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl Into<Prose>>) -> Prose {
    let mut items = items.into_iter().peekable();
    let mut joined = items.next().map(Into::into).unwrap_or_default();
    while let Some(item) = items.next() {
        joined.push(if items.peek().is_some() { ", " } else { " and " });
        joined.push(item);
    }
    joined
}
