//! Reads definitions and operands.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::ir::{Bank, Definition, Operand, Place, RegClass, RegRange, Temp, Value};
use crate::limits;
use crate::text::fault::{Fault, fault};
use crate::text::words::{ByteSet, Cut};

/// Bounds the table that one line can call for. A long text may call for more, in proportion to its temporaries.
const MOST_NUMBERED: usize = 1 << 15;
const NUMBERS_PER_TEMP: usize = 8;

/// The temporaries met so far.
#[derive(Default)]
pub(super) struct Temps {
    /// The compiler counts them from 1, so most have small numbers.
    by_number: Vec<Option<Temp>>,
    /// The rest. ACO's tests give them names.
    by_name: FxHashMap<CompactString, Temp>,
    pub names: Vec<CompactString>,
    /// Known once the definition has been read.
    pub classes: Vec<Option<RegClass>>,
    /// Whether any value was written with a `%`, be it `%0`.
    pub seen: bool,
}

impl Temps {
    /// `%0` names no value, and neither does the `%_` of ACO's tests.
    fn named(&mut self, name: &str) -> Option<Temp> {
        self.seen = true;
        if matches!(name, "0" | "_") {
            return None;
        }
        let most = MOST_NUMBERED.max(NUMBERS_PER_TEMP * self.names.len());
        let add = || {
            self.names.push(name.into());
            self.classes.push(None);
            Temp(self.names.len() as u32 - 1)
        };
        Some(match number(name) {
            Some((number, ""))
                if (number as usize) < most && !name.starts_with('0') && !self.by_name.contains_key(name) =>
            {
                if self.by_number.len() <= number as usize {
                    self.by_number.resize(2 * number as usize, None);
                }
                *self.by_number[number as usize].get_or_insert_with(add)
            }
            _ => *self.by_name.entry(name.into()).or_insert_with(add),
        })
    }
}

/// Reads `v1: (precise)%7:v[2]` or `(precise)v2`.
pub(super) fn definition<'a>(text: &'a str, temps: &mut Temps) -> Result<Definition, Fault<'a>> {
    match leading_definition(text, temps)? {
        Some((definition, "")) => Ok(definition),
        _ => fault(text, "expected a result here, such as `v1: %7` or `v2`"),
    }
}

/// The same at the start of `text`, with what follows it.
pub(super) fn leading_definition<'a>(
    text: &'a str,
    temps: &mut Temps,
) -> Result<Option<(Definition, &'a str)>, Fault<'a>> {
    let (stated, flagged) = class_prefix(text).map_or((None, text), |(class, rest)| (Some(class), rest));
    let mut value = flagged;
    while let Some(rest) = after_flag(value) {
        value = rest;
    }
    let Some((mut place, rest @ ("" | " "))) = place(value, temps)? else { return Ok(None) };
    match stated {
        Some(class) => set_class(&mut place, class),
        None if place.reg.is_none() => return fault(text, "this result needs its register class, as in `v1: %7`"),
        None => {}
    }
    if let Some(temp) = place.temp {
        temps.classes[temp.index()] = Some(place.class);
    }
    Ok(Some((Definition { place, flags: word(&flagged[..flagged.len() - value.len()]) }, rest)))
}

/// Most are empty, and those need no copying.
#[inline]
fn word(text: &str) -> CompactString {
    if text.is_empty() { CompactString::default() } else { text.into() }
}

/// Up to Mesa 24.0, `vcc` and `exec` also stand for their low halves; only the class tells.
pub(super) fn set_class(place: &mut Place, class: RegClass) {
    place.class = class;
    if let Some(reg) = place.reg.as_mut().filter(|reg| reg.name().is_some()) {
        reg.count = reg.count.min(class.dwords());
    }
}

/// Reads the commonest kinds of operand, `(kill)%7:v[2]` and `v2`, without first finding where the word ends.
#[inline]
pub(super) fn plain_operand<'a>(text: &'a str, temps: &mut Temps) -> Option<(Operand, &'a str)> {
    let (before, bare) = text.strip_prefix("(kill)").map_or(("", text), |bare| ("(kill)", bare));
    let (place, rest) = place(bare, temps).ok()??;
    matches!(rest.as_bytes(), [] | [b',' | b' ', ..]).then(|| (Operand::reading(place).between(before, ""), rest))
}

/// Reads one operand, or returns `None` for a word that is not meant as one.
pub(super) fn operand<'a>(word: &'a str, temps: &mut Temps) -> Result<Option<Operand>, Fault<'a>> {
    let mut rest = word;
    while let Some(shorter) = after_decoration(rest) {
        rest = shorter;
    }
    let before = &word[..word.len() - rest.len()];
    let (value, after) = match place(rest, temps)? {
        Some((place, after)) => (Value::Place(place), after),
        None => match constant(rest) {
            Some((text, after)) => (Value::Constant(text.into()), after),
            None => return Ok(None),
        },
    };
    if after.is_empty() && before.is_empty() {
        return Ok(Some(Operand::new(value)));
    }
    let is_closing = after.bytes().all(|byte| b")|.xy*[]-,:0123456789".contains(&byte));
    if is_closing && (after.is_empty() && before == "(kill)" || is_balanced(word)) {
        return Ok(Some(Operand::new(value).between(before, after)));
    }
    // `2d` is a modifier, and so is any word that only starts like a register.
    if word.starts_with(|c: char| c.is_ascii_alphanumeric()) && !word.contains(['[', '%']) {
        return Ok(None);
    }
    fault(word, "this operand is malformed")
}

fn is_balanced(word: &str) -> bool {
    let count = |wanted: &[u8]| word.bytes().filter(|byte| wanted.contains(byte)).count();
    count(b"([") == count(b")]") && count(b"|") % 2 == 0
}

/// Reads `v1:`, and returns what follows it.
pub(super) fn class_prefix(text: &str) -> Option<(RegClass, &str)> {
    let (bank, rest) = match text.as_bytes() {
        [b's', ..] => (Bank::Scalar, &text[1..]),
        [b'v', ..] => (Bank::Vector, &text[1..]),
        _ => (Bank::LinearVector, text.strip_prefix("lv")?),
    };
    let (size, rest) = number(rest)?;
    let size = u16::try_from(size).ok().filter(|size| (1..=limits::VALUE_DWORDS).contains(size))?;
    let (class, rest) = match rest.strip_prefix('b') {
        Some(rest) => (RegClass { bank, bytes: size, sub_dword: true }, rest),
        None => (RegClass::new(bank, size), rest),
    };
    Some((class, rest.strip_prefix(':')?.trim_ascii_start()))
}

/// Skips a flag such as `(kill)`.
fn after_flag(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix("(kill)") {
        return Some(rest);
    }
    let (name, rest) = text.strip_prefix('(')?.cut(")")?;
    let is_name = name.starts_with(char::is_alphabetic) && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
    is_name.then_some(rest)
}

fn after_decoration(text: &str) -> Option<&str> {
    match text.as_bytes() {
        [b'-', b'0'..=b'9', ..] => None,
        [b'-' | b'|', ..] => text.get(1..),
        [b'(', ..] => after_flag(text),
        [b'a'..=b'z', b'a'..=b'z', ..] => {
            ["neg(", "hi(", "lo(", "sext("].iter().find_map(|start| text.strip_prefix(start))
        }
        _ => None,
    }
}

fn constant(text: &str) -> Option<(&str, &str)> {
    const INVERSE_TWO_PI: &str = "1/(2*PI)";
    let run = |from: usize, radix| from + text[from..].chars().take_while(|c| c.is_digit(radix)).count();
    let sign = usize::from(text.starts_with('-'));
    let end = if text.starts_with(INVERSE_TWO_PI) {
        INVERSE_TWO_PI.len()
    } else if text.starts_with("0x") {
        Some(run(2, 16)).filter(|&end| end > 2)?
    } else {
        let whole = Some(run(sign, 10)).filter(|&end| end > sign)?;
        if text[whole..].starts_with('.') && run(whole + 1, 10) > whole + 1 { run(whole + 1, 10) } else { whole }
    };
    Some(text.split_at(end))
}

/// Reads `%7`, `%7:REG` or `REG`. An operand's class is only final once its definition is known.
fn place<'a>(text: &'a str, temps: &mut Temps) -> Result<Option<(Place, &'a str)>, Fault<'a>> {
    let Some(named) = text.strip_prefix('%') else {
        return Ok(register(text)?.map(|(reg, rest)| (reg.into(), rest)));
    };
    let (name, rest) = identifier(named);
    if name.is_empty() {
        return fault(text, "expected a temporary's number after `%`");
    }
    let temp = temps.named(name);
    match rest.strip_prefix(':').map(register).transpose()? {
        Some(Some((reg, rest))) => Ok(Some((Place { temp, ..reg.into() }, rest))),
        Some(None) => fault(text, "expected a register after the `:`"),
        None => Ok(Some((Place { temp, reg: None, class: RegClass::new(Bank::Vector, 1) }, rest))),
    }
}

/// The registers that all of `word` names.
pub fn whole_register(word: &str) -> Option<RegRange> {
    register(word).ok()?.and_then(|(range, rest)| rest.is_empty().then_some(range))
}

#[inline]
fn register(text: &str) -> Result<Option<(RegRange, &str)>, Fault<'_>> {
    let ((first, last), rest) = match text.as_bytes() {
        [b's' | b'v', b'[', ..] => match bracketed(&text[1..], '-') {
            Some(found) => found,
            None => return fault(text, "expected a register range such as `s[4-7]`"),
        },
        [b's' | b'v', b'0'..=b'9', ..] => match number(&text[1..]) {
            Some((number, rest)) if identifier(rest).0.is_empty() => ((number, number), rest),
            _ => return Ok(None),
        },
        _ => {
            let (name, rest) = identifier(text);
            return RegRange::named(name).map_or(Ok(None), |range| with_bits(text, range, rest));
        }
    };
    match RegRange::in_file(text.as_bytes()[0].into(), first, last) {
        Some(range) => with_bits(text, range, rest),
        None => fault(text, "there is no such register"),
    }
}

/// Reads any `[16:32]` at the start of `rest`.
#[inline]
fn with_bits<'a>(
    text: &'a str,
    mut range: RegRange,
    mut rest: &'a str,
) -> Result<Option<(RegRange, &'a str)>, Fault<'a>> {
    if let Some(((start, end), after_bits)) = bracketed(rest, ':') {
        if start >= end || end > u32::from(range.count + 1) * 32 {
            return fault(text, "these bits lie outside the register");
        }
        (range.bits, rest) = (Some((start as u16, end as u16)), after_bits);
    }
    Ok(Some((range, rest)))
}

/// Reads `[4]` or `[4-7]`.
#[inline]
fn bracketed(text: &str, separator: char) -> Option<((u32, u32), &str)> {
    let (first, rest) = number(text.strip_prefix('[')?)?;
    let (last, rest) = rest.strip_prefix(separator).map_or(Some((first, rest)), number)?;
    Some(((first, last), rest.strip_prefix(']')?))
}

/// A number too large for any use becomes the largest.
#[inline]
fn number(text: &str) -> Option<(u32, &str)> {
    let (mut number, mut length) = (0, 0);
    while let Some(digit @ b'0'..=b'9') = text.as_bytes().get(length) {
        (number, length) = ((10 * number + u64::from(digit - b'0')).min(u32::MAX.into()), length + 1);
    }
    (length > 0).then(|| (number as u32, &text[length..]))
}

#[inline]
pub(super) fn identifier(text: &str) -> (&str, &str) {
    static LETTERS: ByteSet = ByteSet::of("_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    text.split_at(text.bytes().position(|byte| !LETTERS.has(byte)).unwrap_or(text.len()))
}
