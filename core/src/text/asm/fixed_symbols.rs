//! Symbols in printed code. A pass may move a line past a `.set`, so the output sets each symbol only once, to its value
//! at its first use. Where it has another value, that is written out.

use rustc_hash::FxHashMap;

use super::expression::{Scope, split_name};
use super::predefined::is_predefined;
use super::statement::first_word;
use crate::sorting::Arrange;

#[derive(Default)]
pub(super) struct FixedSymbols<'a>(FxHashMap<&'a str, i64>);

impl<'a> FixedSymbols<'a> {
    pub fn assignments(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.0.iter().map(|(name, value)| format!("\t.set {name}, {value}")).collect();
        lines.arrange();
        lines
    }

    /// An instruction as it must be printed.
    pub fn spell(&mut self, text: &'a str, scope: Scope) -> String {
        let mut rest = first_word(text).1;
        let (mut fixed, mut in_range) = (text[..text.len() - rest.len()].to_owned(), false);
        while let Some(c) = rest.chars().next() {
            let (word, after) = split_name(rest);
            if word.is_empty() {
                in_range = c == '[' || in_range && c != ']';
                fixed.push(c);
                rest = &rest[c.len_utf8()..];
                continue;
            }
            // A symbol may be named like a modifier, a counter or a register file.
            let is_keyword = after.starts_with(['(', '[']) || !in_range && after.trim_start().starts_with(':');
            let differs = |value: &i64| is_predefined(word) || self.0.entry(word).or_insert(*value) != value;
            match scope.value(word).filter(|_| !is_keyword).filter(differs) {
                Some(value @ 0..) => fixed += &value.to_string(),
                Some(value) => fixed += &format!("({value})"),
                None => fixed += word,
            }
            rest = after;
        }
        fixed
    }
}
