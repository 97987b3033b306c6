//! The words after an instruction's operands.

use compact_str::CompactString;

/// Modifiers in ACO's spelling and print order. Unknown words are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(Vec<CompactString>);

impl Modifiers {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(CompactString::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, word: &str) -> bool {
        self.iter().any(|present| present == word)
    }

    /// The `4` of `offset:4` or of `vmcnt(4)`.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.iter().find_map(|word| value_of(word, name))
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        integer(self.value(name)?)
    }

    /// Whether an entry of a list such as `op_sel:[0,1]` is 1, if it is written.
    pub fn entry(&self, name: &str, index: usize) -> Option<bool> {
        let mut entries = self.value(name)?.trim_matches(['[', ']']).split(',');
        entries.nth(index).map(|entry| entry.trim() == "1")
    }

    pub fn push(&mut self, word: impl Into<CompactString>) {
        self.0.push(word.into());
    }

    /// Puts `word` in front of the first modifier that `precedes` accepts, or last.
    pub fn insert_before(&mut self, word: impl Into<CompactString>, precedes: impl Fn(&str) -> bool) {
        let at = self.iter().position(precedes).unwrap_or(self.0.len());
        self.0.insert(at, word.into());
    }

    /// Takes out `name`, `name:…` and `name(…)`.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|word| word != name && value_of(word, name).is_none());
    }
}

impl<Word: Into<CompactString>> FromIterator<Word> for Modifiers {
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        Self(words.into_iter().map(Into::into).collect())
    }
}

fn value_of<'a>(word: &'a str, name: &str) -> Option<&'a str> {
    let rest = word.strip_prefix(name)?;
    rest.strip_prefix(':').or_else(|| rest.strip_prefix('(')?.strip_suffix(')'))
}

/// A decimal or hexadecimal number.
pub(super) fn integer(text: &str) -> Option<i64> {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(u64::cast_signed),
        None => text.parse().ok(),
    }
}
