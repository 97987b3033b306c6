//! A line of code, highlighted.

use std::ops::Range;

use wavelens::view::{TokenKind, tokens};
use yew::prelude::*;

/// A register, a range of them or a temporary, as far as its spelling tells.
#[derive(Clone, Debug, PartialEq)]
pub struct Register {
    file: String,
    first: u32,
    last: u32,
}

impl Register {
    pub fn spelt(word: &str) -> Self {
        let (file, rest) = word.split_at(word.find(|c: char| c.is_ascii_digit() || c == '[').unwrap_or(word.len()));
        let range = rest.trim_start_matches('[').split([']', '[', '.']).next().unwrap_or_default();
        let mut numbers = range.split(['-', ':']).filter_map(|number| number.parse().ok());
        let first = numbers.next().unwrap_or(0);
        Self {
            file: file.trim_end_matches("_lo").trim_end_matches("_hi").into(),
            first,
            last: numbers.next().unwrap_or(first),
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.file == other.file && self.first <= other.last && other.first <= self.last
    }
}

/// Every use of `lit` stands out.
pub fn highlighted(line: &str, lit: Option<&Register>) -> Html {
    let between = |span: Range<usize>| (!span.is_empty()).then(|| Html::from(&line[span]));
    let mut parts = Vec::new();
    let mut end = 0;
    for token in tokens(line) {
        let word = &line[token.start..token.end];
        let names_value = matches!(token.kind, TokenKind::Temp | TokenKind::Register);
        let is_lit = names_value && lit.is_some_and(|lit| lit.overlaps(&Register::spelt(word)));
        parts.extend(between(end..token.start));
        parts.push(html! { <span class={classes!(token.kind.class(), is_lit.then_some("lit"))}>{ word }</span> });
        end = token.end;
    }
    parts.extend(between(end..line.len()));
    parts.into_iter().collect()
}
