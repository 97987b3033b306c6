//! Other names for a place in the code: `1b` and `1f` in an expression, `l = .`, and `.set target, l`.
//!
//! What they mean depends on where they stand, and passes move lines. So each use is written with a label of its own.

use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};

use super::directive::assignment;
use super::expression::{Moment, Symbols, numbered_label, split_name};
use super::sorter::Sorter;
use super::statement::{Kind, Statement};
use crate::limits;
use crate::sorting::Arrange;

struct Aliases<'a> {
    symbols: &'a Symbols,
    /// What each number or symbol stands for, and from when.
    meanings: FxHashMap<CompactString, Vec<(Moment, CompactString)>>,
    labels: FxHashSet<CompactString>,
    used: FxHashSet<CompactString>,
}

pub(super) fn resolve(sorter: &mut Sorter) {
    let Sorter { statements, definitions, stored, aliases: assignments, directives, .. } = sorter;
    let is_numbered = |label: &&Statement| label.kind == Kind::Label && label.text.bytes().all(|c| c.is_ascii_digit());
    let symbols = &directives.symbols;
    let mut aliases =
        Aliases { symbols, meanings: FxHashMap::default(), labels: FxHashSet::default(), used: FxHashSet::default() };
    let mut made = Vec::new();
    for statement in statements.iter().filter(is_numbered).chain(&*assignments) {
        let (name, value) = assignment(&statement.text).unwrap_or((&statement.text, "."));
        let meanings = aliases.meanings.entry(name.into()).or_default();
        let label = match value.trim() {
            "." if symbols.is_set_once(name) => name.into(),
            "." => format_compact!(".Lplace{}", made.len()),
            other => other.into(),
        };
        if value.trim() == "." {
            made.push(Statement { text: label.as_str().into(), kind: Kind::Label, ..statement.clone() });
        }
        meanings.push((statement.moment, label));
    }
    if aliases.meanings.is_empty() {
        return;
    }
    let labels = statements.iter().chain(&made).filter(|label| matches!(label.kind, Kind::Label | Kind::Entry));
    aliases.labels = labels.map(|label| (*label.text).into()).collect();
    for statement in statements.iter_mut().chain(&mut *definitions).chain(stored) {
        if statement.is_code() || statement.kind == Kind::Definition {
            aliases.rewrite(statement);
        }
    }
    made.retain(|label| aliases.used.contains(&*label.text));
    made.iter().for_each(|label| directives.symbols.add_label(&label.text));
    // The label takes the place of the line that set its name.
    let replaced: FxHashSet<Moment> = made.iter().map(|label| label.moment).collect();
    let sets_place = |line: &Statement| assignment(&line.text).is_some_and(|(_, value)| value.trim() == ".");
    definitions.retain(|line| !(replaced.contains(&line.moment) && sets_place(line)));
    if !made.is_empty() {
        made.append(statements);
        made.arrange_by_key(|statement| statement.moment);
        *statements = made;
    }
}

impl Aliases<'_> {
    /// The label that `word` stands for, if it is such a name.
    fn label<'a>(&'a self, mut word: &'a str, mut moment: Moment) -> Option<CompactString> {
        for _ in 0..limits::LATER_SYMBOLS {
            let numbered = numbered_label(word);
            let meanings = self.meanings.get(numbered.map_or(word, |(number, _)| number))?;
            let ahead = meanings.partition_point(|meaning| meaning.0 <= moment);
            let (then, meaning) = meanings.get(match numbered {
                Some((_, is_ahead)) => ahead.checked_sub((!is_ahead).into())?,
                None if word.starts_with(|c: char| c.is_ascii_digit()) => return None,
                None if self.symbols.at(moment).value(word).is_some() => return None,
                None => ahead.saturating_sub(1),
            })?;
            if self.labels.contains(meaning) {
                return Some(meaning.clone());
            }
            (moment, word) = (*then, meaning);
        }
        None
    }

    fn rewrite(&mut self, statement: &mut Statement) {
        // A branch straight to `1b` is found where the blocks are cut.
        if statement.destination().and_then(numbered_label).is_some() {
            return;
        }
        let whole = &*statement.text;
        let mut rest = assignment(whole).map_or(split_name(whole).1, |(_, value)| value);
        let mut text = whole[..whole.len() - rest.len()].to_owned();
        while let Some(first) = rest.chars().next() {
            let (word, after) = rest.split_at(split_name(rest).0.len().max(first.len_utf8()));
            // A symbol may be named like a modifier or a register file. To a linker, two names are not the same.
            let label = self.label(word, statement.moment).filter(|label| {
                !after.starts_with(['(', '[', ':'])
                    && (!after.starts_with('@') || label == word || label.starts_with(".L"))
            });
            text += label.as_deref().unwrap_or(word);
            self.used.extend(label);
            rest = after;
        }
        statement.text = text.into();
    }
}
