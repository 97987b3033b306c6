//! Operands that are numbers, or that the assembler or the linker turns into numbers.

use compact_str::{CompactString, ToCompactString, format_compact};

use super::expression::{Scope, is_symbol, is_symbol_char, numbered_label};
use super::mnemonic::lower_case;
use crate::ir::{Operand, Value};
use crate::text::fault::Fault;
use crate::text::words::Cut;

/// The expression of a constant that only the assembler or the linker can work out.
pub(super) fn symbolic(operand: &Operand) -> Option<&str> {
    match &operand.value {
        Value::Constant(text) if operand.constant_bits(4).is_none() && !is_parameter(text) => Some(text),
        _ => None,
    }
}

fn is_parameter(text: &str) -> bool {
    matches!(text, "p0" | "p10" | "p20")
}

/// As ACO prints it: in decimal if the encoding has a short form for it.
pub(super) fn integer_constant(number: i64) -> CompactString {
    const FLOATS: [(f32, &str); 4] = [(0.5, "0.5"), (1.0, "1.0"), (2.0, "2.0"), (4.0, "4.0")];
    let short = i64::from(number as i32);
    let as_float = u32::try_from(number).map_or(0.0, f32::from_bits);
    match FLOATS.iter().find(|&&(float, _)| float == as_float.abs()) {
        Some(&(_, digits)) => CompactString::from(if as_float < 0.0 { "-" } else { "" }) + digits,
        None if (-16..=64).contains(&short) && (number == short || number >> 32 == 0) => short.to_compact_string(),
        None if number == short => format_compact!("{:#x}", number as u32),
        None => format_compact!("{number:#x}"),
    }
}

pub(super) fn constant<'a>(text: &'a str, scope: Scope, may_be_linked: bool) -> Result<CompactString, Fault<'a>> {
    let fault = match scope.evaluate(text) {
        Ok(number) => return Ok(integer_constant(number)),
        Err(fault) => fault,
    };
    // Those that have a label were given its name.
    if let Some(word) = text.split(|c| !is_symbol_char(c)).find(|word| numbered_label(word).is_some()) {
        return scope.evaluate(word).map(integer_constant);
    }
    match float(text) {
        _ if text.starts_with("0.15915494") => Ok("1/(2*PI)".into()),
        Some(float) => Ok(integer_constant(float.to_bits().into())),
        _ if is_parameter(text) => Ok(text.into()),
        _ if text.contains('@') || text.holds(".L") || is_linkable(text, scope, may_be_linked) => Ok(text.into()),
        None => Err(fault),
    }
}

/// `1.5`, `.5`, `1E3` or `0x1.8p1`.
fn float(text: &str) -> Option<f32> {
    let (sign, digits) = text.strip_prefix('-').map_or((1.0, text), |digits| (-1.0, digits.trim_ascii_start()));
    let digits = lower_case(digits);
    let Some((mantissa, exponent)) = digits.strip_prefix("0x").and_then(|digits| digits.cut("p")) else {
        let is_decimal = digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') && digits.contains(['.', 'e']);
        return digits.parse::<f32>().ok().filter(|_| is_decimal).map(|size| sign * size);
    };
    let (whole, fraction) = mantissa.cut(".").unwrap_or((mantissa, ""));
    let mut digits = whole.chars().chain(fraction.chars());
    let bits = digits.try_fold(0.0, |sum, digit| Some(sum * 16.0 + f64::from(digit.to_digit(16)?)))?;
    Some(sign * (bits * 2_f64.powi(exponent.parse::<i32>().ok()?.saturating_sub(4 * fraction.len() as i32))) as f32)
}

/// Whether `text` is an expression but for symbols that have no value. What looks like a garbled register is no symbol.
fn is_linkable(text: &str, scope: Scope, may_be_linked: bool) -> bool {
    let is_garbled = |name: &str| {
        let name = lower_case(name);
        let after_file = name.trim_start_matches("ttmp").trim_start_matches("acc").trim_start_matches(['v', 's', 'a']);
        let is_numbered = after_file.len() < name.len() && after_file.starts_with(|c: char| c.is_ascii_digit());
        let is_start = |known: &&str| known.starts_with(&*name);
        let names = ["vcc_lo", "vcc_hi", "exec_lo", "exec_hi", "null", "m0", "scc", "ttmp", "acc", "off"];
        is_numbered || name.starts_with("src_") || name.starts_with("vcc") || names.iter().any(is_start)
    };
    let mut plain = String::new();
    for chunk in text.split_inclusive(|c| !is_symbol_char(c)) {
        let word = chunk.trim_end_matches(|c| !is_symbol_char(c));
        match is_symbol(word) && scope.value(word).is_none() && !chunk.ends_with('(') {
            true if word != "." && !scope.knows(word) && (!may_be_linked || is_garbled(word)) => return false,
            true => plain.extend(["1", &chunk[word.len()..]]),
            false => plain += chunk,
        }
    }
    scope.evaluate(&plain).is_ok()
}
