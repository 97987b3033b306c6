//! Assembler symbols, and integer expressions over them.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::limits;
use crate::text::fault::{Fault, fault};

/// Each symbol's values, with the lines that set them. `None` is a value that could not be worked out.
#[derive(Debug, Default)]
pub(super) struct Symbols {
    values: FxHashMap<CompactString, Vec<(u32, Option<i64>)>>,
    last_line: u32,
}

impl Symbols {
    /// An expression that cannot be worked out is an error only where the symbol is used. Compilers write many that no
    /// code uses.
    pub fn set(&mut self, name: &str, expression: &str, line: u32) {
        let value = self.at(line).evaluate(expression).ok();
        if value.is_some() || self.values.contains_key(name) {
            self.values.entry(name.into()).or_default().push((line, value));
            self.last_line = line;
        }
    }

    pub fn at(&self, line: u32) -> Scope<'_> {
        Scope { symbols: self, line }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Where a symbol was last set.
    pub fn last_line(&self) -> u32 {
        self.last_line
    }
}

/// The symbols as one line sees them.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    symbols: &'a Symbols,
    line: u32,
}

/// With the assembler's precedence, in which bit operations bind tighter than sums.
const OPERATORS: [(&str, u8); 10] =
    [("<<", 3), (">>", 3), ("*", 3), ("/", 3), ("%", 3), ("&", 2), ("|", 2), ("^", 2), ("+", 1), ("-", 1)];

impl Scope<'_> {
    /// The latest value, or the first if the symbol is only set further down.
    pub fn value(self, name: &str) -> Option<i64> {
        let values = self.symbols.values.get(name)?;
        let earlier = values.partition_point(|&(line, _)| line <= self.line);
        values.get(earlier.saturating_sub(1)).and_then(|&(_, value)| value)
    }

    pub fn evaluate(self, text: &str) -> Result<i64, Fault<'_>> {
        match self.operation(text, 0, 0)? {
            (value, "") => Ok(value),
            _ => fault(text, "cannot work out this number"),
        }
    }

    fn operation(self, text: &str, weakest: u8, depth: usize) -> Result<(i64, &str), Fault<'_>> {
        let (mut left, mut rest) = self.term(text.trim_start(), depth)?;
        loop {
            rest = rest.trim_start();
            if rest.is_empty() {
                return Ok((left, rest));
            }
            let next = OPERATORS.iter().find(|&&(sign, strength)| strength > weakest && rest.starts_with(sign));
            let Some(&(sign, strength)) = next else { return Ok((left, rest)) };
            let (right, after) = self.operation(&rest[sign.len()..], strength, depth)?;
            let Some(result) = apply(sign, left, right) else { return fault(text, "this expression has no value") };
            (left, rest) = (result, after);
        }
    }

    fn term(self, text: &str, depth: usize) -> Result<(i64, &str), Fault<'_>> {
        if depth > limits::EXPRESSION_DEPTH {
            return fault(text, "this expression is nested too deeply");
        }
        let signed = || self.term(text[1..].trim_start(), depth + 1);
        match text.bytes().next() {
            Some(b'+') => signed(),
            Some(b'-') => signed().map(|(value, rest)| (value.wrapping_neg(), rest)),
            Some(b'~') => signed().map(|(value, rest)| (!value, rest)),
            Some(b'(') => {
                let (value, rest) = self.operation(&text[1..], 0, depth + 1)?;
                rest.strip_prefix(')')
                    .map_or_else(|| fault(text, "this bracket is not closed"), |rest| Ok((value, rest)))
            }
            _ => {
                let (word, rest) = text.split_at(text.find(|c| !is_symbol_char(c)).unwrap_or(text.len()));
                match integer(word).or_else(|| self.value(word)) {
                    Some(value) => Ok((value, rest)),
                    None if is_symbol(word) => {
                        fault(word, format!("`{word}` has no value here; paste its `.set` line"))
                    }
                    None => fault(text, "expected a number"),
                }
            }
        }
    }
}

fn apply(sign: &str, left: i64, right: i64) -> Option<i64> {
    match sign {
        "<<" => left.checked_shl(right.try_into().ok()?),
        ">>" => left.checked_shr(right.try_into().ok()?),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        "%" => left.checked_rem(right),
        "&" => Some(left & right),
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        "+" => left.checked_add(right),
        _ => left.checked_sub(right),
    }
}

fn integer(word: &str) -> Option<i64> {
    let (digits, radix) = match word.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        Some(_) if word.starts_with('0') => (word, 8),
        _ => (word, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}

pub(super) fn is_symbol_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$')
}

pub(super) fn is_symbol(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_ascii_digit()) && word.bytes().all(|byte| is_symbol_char(byte.into()))
}

/// The words of `text` that could be symbols.
pub(super) fn symbols_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_symbol_char(c)).filter(|word| is_symbol(word))
}
