//! Assembler symbols, and integer expressions over them.

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::arithmetic;
use crate::limits;
use crate::text::fault::{Fault, fault};

/// A place in the order in which the assembler reads. Lines will not do, since those of a macro are read many times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Moment(u32);

#[derive(Debug, Default)]
pub(super) struct Symbols {
    /// Each symbol's values, and when they were set. `None` is a value that could not be worked out.
    values: FxHashMap<CompactString, Vec<(Moment, Option<i64>)>>,
    /// Under each symbol that has no value yet, the assignments that need it.
    waiting: FxHashMap<CompactString, Vec<Pending>>,
    /// Those set by `.equiv`, which may not be set again.
    fixed: FxHashSet<CompactString>,
    /// Those set by a line that may or may not be assembled.
    doubtful: FxHashSet<CompactString>,
    labels: FxHashSet<CompactString>,
    now: Moment,
}

/// An assignment that names a symbol which is only set further down.
#[derive(Debug)]
struct Pending {
    name: CompactString,
    index: usize,
    expression: Box<str>,
    tries: usize,
}

impl Symbols {
    pub fn advance(&mut self) {
        self.now.0 += 1;
    }

    pub fn moment(&self) -> Moment {
        self.now
    }

    pub fn now(&self) -> Scope<'_> {
        self.at(self.now)
    }

    pub fn at(&self, moment: Moment) -> Scope<'_> {
        Scope { symbols: self, moment }
    }

    pub fn count(&self) -> usize {
        self.values.len() + self.waiting.len()
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn has_any_without_value(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// An expression that cannot be worked out is an error only where the symbol is used. Compilers write many that no
    /// code uses.
    pub fn set(&mut self, name: &str, expression: &str, is_sure: bool) {
        if !is_sure || self.doubts(expression) {
            self.doubtful.insert(name.into());
        } else {
            self.doubtful.remove(name);
        }
        self.advance();
        let values = self.values.entry(name.into()).or_default();
        let first = Pending { name: name.into(), index: values.len(), expression: expression.into(), tries: 0 };
        values.push((self.now, None));
        let mut due = vec![first];
        while let Some(pending) = due.pop() {
            let Some(&(Moment(then), _)) = self.values[&pending.name].get(pending.index) else { continue };
            match self.at(Moment(then - 1)).evaluate(&pending.expression).map_err(|fault| fault.part.into()) {
                Ok(value) => {
                    due.extend(self.waiting.remove(&pending.name).into_iter().flatten());
                    self.values.entry(pending.name).or_default()[pending.index].1 = Some(value);
                }
                Err::<_, CompactString>(needed) if is_reference(&needed) && pending.tries < limits::LATER_SYMBOLS => {
                    self.waiting.entry(needed).or_default().push(Pending { tries: pending.tries + 1, ..pending });
                }
                Err(_) => {}
            }
        }
    }

    /// Whether `name` may be given a value, which is its last if `is_final`.
    pub fn claim(&mut self, name: &str, is_final: bool) -> bool {
        let is_free = !(self.fixed.contains(name) || is_final && self.values.contains_key(name));
        self.fixed.extend(is_final.then(|| name.into()));
        is_free
    }

    pub fn is_set_once(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|values| values.len() == 1)
    }

    pub fn add_label(&mut self, name: &str) {
        self.labels.insert(name.into());
    }

    /// As `.ifdef` sees it.
    pub fn is_defined(&self, name: &str) -> bool {
        self.labels.contains(name) || self.now().value(name).is_some()
    }

    /// The value of `expression`, unless it rests on a line that may or may not be assembled.
    pub fn sure_value(&self, expression: &str) -> Option<i64> {
        self.now().evaluate(expression).ok().filter(|_| !self.doubts(expression))
    }

    /// Whether the value of `expression` rests on a line that may or may not be assembled.
    pub fn doubts(&self, expression: &str) -> bool {
        !self.doubtful.is_empty() && symbols_in(expression).any(|name| self.doubtful.contains(name))
    }
}

/// The symbols as one line sees them.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    symbols: &'a Symbols,
    moment: Moment,
}

impl Scope<'_> {
    /// The latest value, or the first if the symbol is only set further down.
    pub fn value(self, name: &str) -> Option<i64> {
        let values = self.symbols.values.get(name)?;
        let earlier = values.partition_point(|&(moment, _)| moment <= self.moment);
        values.get(earlier.saturating_sub(1)).and_then(|&(_, value)| value)
    }

    /// Whether `name` is a label or a symbol anywhere in the text.
    pub fn knows(self, name: &str) -> bool {
        self.symbols.is_defined(name)
    }

    /// Whether the text sets `name`, but to something that has no number, such as the distance between two labels.
    pub fn is_left_to_assembler(self, name: &str) -> bool {
        self.symbols.values.contains_key(name) && self.value(name).is_none()
    }

    pub fn evaluate(self, text: &str) -> Result<i64, Fault<'_>> {
        match self.leading(text)? {
            (value, "") => Ok(value),
            _ => fault(text, "cannot work out this number"),
        }
    }

    /// The value of the expression that `text` starts with, and what follows it.
    pub fn leading(self, text: &str) -> Result<(i64, &str), Fault<'_>> {
        self.operation(text, 0, 0)
    }

    fn operation(self, text: &str, weakest: u8, depth: usize) -> Result<(i64, &str), Fault<'_>> {
        let (mut left, mut rest) = self.term(text.trim_start(), depth)?;
        loop {
            rest = rest.trim_start();
            if rest.is_empty() {
                return Ok((left, rest));
            }
            let next = arithmetic::operator(rest).filter(|&(_, strength, _)| strength > weakest);
            let Some((sign, strength, apply)) = next else { return Ok((left, rest)) };
            let (right, after) = self.operation(&rest[sign.len()..], strength, depth)?;
            let Some(result) = apply(left, right) else { return fault(text, "this expression has no value") };
            (left, rest) = (result, after);
        }
    }

    fn term(self, text: &str, depth: usize) -> Result<(i64, &str), Fault<'_>> {
        if depth > limits::EXPRESSION_DEPTH {
            return fault(text, "this expression is nested too deeply");
        }
        let unary = |apply: fn(i64) -> i64| {
            self.term(text[1..].trim_start(), depth + 1).map(|(value, rest)| (apply(value), rest))
        };
        match text.bytes().next() {
            Some(b'+') => unary(|value| value),
            Some(b'-') => unary(i64::wrapping_neg),
            Some(b'~') => unary(|value| !value),
            Some(b'!') => unary(|value| (value == 0).into()),
            Some(b'(') => self.bracket(text, |_, _| None, depth),
            Some(b'\'') if let Some((value, length)) = arithmetic::character(text.as_bytes()) => {
                Ok((value, &text[length..]))
            }
            _ => {
                let (word, rest) = split_name(text);
                match arithmetic::integer(word).or_else(|| self.value(word)) {
                    _ if let Some(apply) = arithmetic::function(word)
                        && rest.trim_start().starts_with('(') =>
                    {
                        self.bracket(rest.trim_start(), apply, depth)
                    }
                    Some(value) => Ok((value, rest)),
                    None if self.is_left_to_assembler(word) => {
                        fault(word, format!("`{word}` is set to something that has no number"))
                    }
                    None if is_name(word) => fault(word, format!("`{word}` has no value here; paste its `.set` line")),
                    None if is_reference(word) => fault(word, format!("no label is found for `{word}`")),
                    None => fault(text, "expected a number"),
                }
            }
        }
    }

    /// `join` makes one value of those that commas part.
    fn bracket(self, text: &str, join: fn(i64, i64) -> Option<i64>, depth: usize) -> Result<(i64, &str), Fault<'_>> {
        let (mut value, mut rest) = self.operation(&text[1..], 0, depth + 1)?;
        while let Some(more) = rest.strip_prefix(',') {
            let (next, after) = self.operation(more, 0, depth + 1)?;
            let Some(joined) = join(value, next) else { return fault(text, "this expression has no value") };
            (value, rest) = (joined, after);
        }
        rest.strip_prefix(')').map_or_else(|| fault(text, "this bracket is not closed"), |rest| Ok((value, rest)))
    }
}

pub(super) fn is_symbol_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$')
}

pub(super) fn is_symbol(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_ascii_digit()) && word.bytes().all(|byte| is_symbol_char(byte.into()))
}

/// The name or number that `text` starts with, and the rest. A name may hold `?`, and in quotes anything.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    let quoted = text.strip_prefix('"').and_then(|rest| Some(rest.find('"')? + 2));
    let plain = || text.bytes().position(|byte| !is_symbol_char(byte.into()) && byte != b'?');
    text.split_at(quoted.or_else(plain).unwrap_or(text.len()))
}

/// Whether a label or a symbol can be called so.
pub(super) fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_ascii_digit()) && split_name(word).1.is_empty()
}

/// The number of `1b` or `1f`, and whether it is the next such label that is meant.
pub(super) fn numbered_label(word: &str) -> Option<(&str, bool)> {
    let number = word.strip_suffix(['b', 'f'])?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then(|| (number, word.ends_with('f')))
}

/// Whether it may name a label or a symbol.
pub(super) fn is_reference(word: &str) -> bool {
    is_name(word) || numbered_label(word).is_some()
}

/// The words of `text` that could be symbols.
pub(super) fn symbols_in(mut text: &str) -> impl Iterator<Item = &str> {
    let words = std::iter::from_fn(move || {
        let (word, rest) = split_name(text);
        text = if word.is_empty() { &rest[rest.chars().next()?.len_utf8()..] } else { rest };
        Some(word)
    });
    words.filter(|word| is_name(word))
}
