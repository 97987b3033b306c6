//! Sorts what follows a mnemonic into operands and modifiers.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::constant::constant;
use super::expression::{Scope, is_symbol, is_symbol_char};
use super::mnemonic::lower_case;
use super::register::{FILES, plain_register, register};
use crate::ir::{Bank, Operand, RegClass, Value};
use crate::text::fault::Fault;
use crate::text::words::split_word;

/// An operand in the order of the text, before it is known to be read or written.
#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub operand: Operand,
}

pub(super) type Words<'a> = SmallVec<[&'a str; 8]>;

/// Modifiers that are a bare word.
#[rustfmt::skip]
const FLAGS: [&str; 35] = [
    "glc", "slc", "dlc", "sc0", "sc1", "nt", "nv", "scc0", "gds", "lds", "tfe", "lwe", "offen", "idxen", "addr64", "unorm",
    "unrm", "da", "r128", "a16", "d16", "done", "compr", "vm", "row_en", "clamp", "high", "row_mirror", "row_half_mirror",
    "fi", "bound_ctrl", "swz", "scale_offset", "matrix_a_reuse", "matrix_b_reuse",
];

/// No register with its signs and bars is longer, so a longer word is not searched for them again and again.
const LONGEST_WRAPPED: usize = 256;

/// The words that a bracket may follow after a space.
const CALLED: [&str; 10] = ["neg", "abs", "sext", "lit", "lit64", "hwreg", "sendmsg", "swizzle", "gpr_idx", "max"];

pub(super) fn undefined(bank: Bank, dwords: u16) -> Operand {
    Operand::new(Value::Undefined(RegClass::new(bank, dwords)))
}

/// Splits at commas and spaces, but keeps `4 * 8` and `offset: 16` whole.
pub(super) fn words(text: &str) -> Words<'_> {
    let (mut words, mut rest) = (Words::new(), text.trim_ascii_start());
    // Where the last word starts, unless a comma has ended it, and whether it asks for more.
    let (mut open, mut continues) = (None, false);
    while !rest.is_empty() {
        let (word, after) = split_word(rest, |byte| byte == b',' || byte.is_ascii_whitespace());
        let at = text.len() - rest.len();
        if let (Some(first), Some(last)) = (word.bytes().next(), word.bytes().next_back()) {
            let is_operator = matches!(word, "-" | "|" | "||" | "!=" | "!") || b"+*/&<>^%=:".contains(&first);
            let is_argument = |name: &&str| match first {
                b'(' => CALLED.iter().any(|called| name.ends_with(called)),
                b'[' if name.len() < LONGEST_WRAPPED => {
                    FILES.iter().any(|(file, ..)| name.trim_start_matches(['-', '|', ' ']) == *file)
                }
                _ => false,
            };
            let joins = continues || is_operator || words.last().is_some_and(is_argument);
            let start = open.filter(|_| joins).inspect(|_| _ = words.pop()).unwrap_or(at);
            let whole = text[start..at + word.len()].trim_ascii_end();
            words.push(whole);
            // A bar is an operator, or opens or closes an absolute value.
            let closes = || {
                whole.len() < LONGEST_WRAPPED
                    && whole.trim_start_matches(['-', ' ']).starts_with('|')
                    && whole.matches('|').count() == 2
            };
            (open, continues) = (Some(start), if last == b'|' { !closes() } else { b":+-*/&<>^%=!~".contains(&last) });
        }
        rest = after.trim_ascii_start();
        if let Some(more) = rest.strip_prefix(',') {
            (open, rest) = (None, more.trim_ascii_start());
        }
    }
    words
}

/// After an image opcode, `a16` is a modifier. Elsewhere it is a register.
pub(super) fn is_modifier(word: &str, is_image: bool) -> bool {
    if matches!(word.as_bytes(), [b'v' | b's', b'[', ..]) {
        return false;
    }
    let (name, rest) = word.split_at(word.find(|c| !is_symbol_char(c)).unwrap_or(word.len()));
    let name = lower_case(name);
    match rest.trim_ascii_start().bytes().next() {
        Some(b':') => true,
        Some(b'(') => {
            is_symbol(&name) && !matches!(name.as_ref(), "neg" | "abs" | "sext" | "lit" | "lit64" | "max" | "or")
        }
        Some(_) => false,
        None if name == "a16" => is_image,
        None => name.starts_with("attr") && name.contains('.') || FLAGS.contains(&name.as_ref()),
    }
}

/// Whether a bare modifier is one that arithmetic may have.
pub(super) fn suits_alu(word: &str) -> bool {
    let word = lower_case(word);
    word.starts_with("attr")
        || word.starts_with("matrix_")
        || ["clamp", "high", "row_mirror", "row_half_mirror", "fi", "bound_ctrl"].contains(&&*word)
}

/// Whether it is a word such as `noglc`, which says what holds anyway.
pub(super) fn is_denial(word: &str) -> bool {
    word.strip_prefix("no").is_some_and(|flag| FLAGS.contains(&flag))
}

/// With `may_be_linked`, a name that the text does not define is the linker's.
pub(super) fn read<'a>(text: &'a str, scope: Scope, may_be_linked: bool) -> Result<Piece<'a>, Fault<'a>> {
    if let Some(range) = plain_register(text) {
        return Ok(Piece { text, operand: Operand::reading(range) });
    }
    let (mut before, mut after, mut inner) = (CompactString::default(), CompactString::default(), text);
    for name in ["-", "neg", "|", "abs", "sext", "lit", "lit64"] {
        let Some(rest) = inner.strip_prefix(name).map(str::trim_ascii_start) else { continue };
        let inside = match name {
            "-" if rest.starts_with('|') || rest.starts_with("abs") || register(rest, scope)?.is_some() => Some(rest),
            "-" => None,
            "|" => rest.strip_suffix('|'),
            _ => rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')),
        };
        let Some(inside) = inside else { continue };
        match name {
            "-" | "neg" => before.push('-'),
            "|" | "abs" => (before, after) = (before + "|", after + "|"),
            _ => {}
        }
        inner = inside.trim();
    }
    let value = match register(inner, scope)? {
        Some(range) => Value::Place(range.into()),
        None if inner.eq_ignore_ascii_case("off") => undefined(Bank::Vector, 1).value,
        None => Value::Constant(constant(inner, scope, may_be_linked)?),
    };
    if before == "-" && matches!(value, Value::Constant(_)) {
        (before, after) = ("neg(".into(), ")".into());
    }
    Ok(Piece { text, operand: Operand::new(value).between(&before, &after) })
}

/// Most operands are just `v7` or `s[4:7]` and a comma, with no symbol or modifier to look for. Returns what follows too.
pub(super) fn leading_register(text: &str) -> Option<(Piece<'_>, &str)> {
    let (word, rest) = text.split_at(text.bytes().position(|byte| byte == b',').unwrap_or(text.len()));
    let piece = Piece { text: word, operand: Operand::reading(plain_register(word)?) };
    Some((piece, rest.get(1..).unwrap_or_default().trim_ascii_start()))
}
