//! Sorts what follows a mnemonic into operands and modifiers.

use compact_str::{CompactString, ToCompactString, format_compact};
use smallvec::SmallVec;

use super::expression::{Scope, is_symbol, is_symbol_char};
use super::mnemonic::lower_case;
use crate::ir::{Bank, Operand, Reg, RegClass, RegRange, Value};
use crate::text::fault::{Fault, fault};
use crate::text::words::{Cut, pieces, split_word};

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

/// The words that a bracket may follow after a space.
const CALLED: [&str; 10] = ["neg", "abs", "sext", "lit", "lit64", "hwreg", "sendmsg", "swizzle", "gpr_idx", "max"];

/// Hardware sources that ACO treats as SGPRs: the name, the first register and how many.
const SOURCES: [(&str, u16, u16); 24] = [
    ("flat_scratch", 102, 2),
    ("flat_scratch_lo", 102, 1),
    ("flat_scratch_hi", 103, 1),
    ("xnack_mask", 104, 2),
    ("xnack_mask_lo", 104, 1),
    ("xnack_mask_hi", 105, 1),
    ("flat_scratch_base", 230, 2),
    ("flat_scratch_base_lo", 230, 1),
    ("flat_scratch_base_hi", 231, 1),
    // Only GFX8 has these, and it lacks the last four trap temporaries, whose places they take.
    ("tba", 120, 2),
    ("tba_lo", 120, 1),
    ("tba_hi", 121, 1),
    ("tma", 122, 2),
    ("tma_lo", 122, 1),
    ("tma_hi", 123, 1),
    ("shared_base", 235, 1),
    ("shared_limit", 236, 1),
    ("private_base", 237, 1),
    ("private_limit", 238, 1),
    ("pops_exiting_wave_id", 239, 1),
    ("vccz", 251, 1),
    ("execz", 252, 1),
    ("scc", 253, 1),
    ("lds_direct", 254, 1),
];

/// For each register file: its name, the letter and number at which it starts in the model, and its size.
const FILES: [(&str, char, u32, u32); 5] =
    [("v", 'v', 0, 256), ("s", 's', 0, 106), ("a", 'a', 0, 256), ("acc", 'a', 0, 256), ("ttmp", 's', 108, 16)];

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
                b'[' => FILES.iter().any(|(file, ..)| name.trim_start_matches(['-', '|', ' ']) == *file),
                _ => false,
            };
            let joins = continues || is_operator || words.last().is_some_and(is_argument);
            let start = open.filter(|_| joins).inspect(|_| _ = words.pop()).unwrap_or(at);
            let whole = text[start..at + word.len()].trim_ascii_end();
            words.push(whole);
            // A bar is an operator, or opens or closes an absolute value.
            let closes = || whole.trim_start_matches(['-', ' ']).starts_with('|') && whole.matches('|').count() == 2;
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

/// With `may_be_linked`, a symbol that has no value is a label or the linker's.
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
    Ok(Piece { text, operand: Operand { value, before, after, joins_next: false } })
}

/// Most operands are just `v7` or `s[4:7]` and a comma, with no symbol or modifier to look for. Returns what follows too.
pub(super) fn leading_register(text: &str) -> Option<(Piece<'_>, &str)> {
    let (word, rest) = text.split_at(text.bytes().position(|byte| byte == b',').unwrap_or(text.len()));
    let piece = Piece { text: word, operand: Operand::reading(plain_register(word)?) };
    Some((piece, rest.get(1..).unwrap_or_default().trim_ascii_start()))
}

fn plain_register(text: &str) -> Option<RegRange> {
    let number = |digits: &[u8]| {
        let append = |number: u32, digit: &u8| digit.is_ascii_digit().then(|| number * 10 + u32::from(digit - b'0'));
        // An assembler takes a leading zero for octal.
        matches!(digits, [_] | [b'1'..=b'9', _] | [b'1'..=b'9', _, _]).then(|| digits.iter().try_fold(0, append))?
    };
    let (&letter, numbers) = text.as_bytes().split_first()?;
    let &(_, file, _, size) = FILES[..2].iter().find(|&&(_, file, ..)| file == char::from(letter))?;
    let (first, last) = match numbers {
        [b'[', inside @ .., b']'] => {
            let colon = inside.iter().position(|&byte| byte == b':')?;
            (number(&inside[..colon])?, number(&inside[colon + 1..])?)
        }
        _ => number(numbers).map(|number| (number, number))?,
    };
    RegRange::in_file(file, first, last).filter(|_| last < size)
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

fn constant<'a>(text: &'a str, scope: Scope, may_be_linked: bool) -> Result<CompactString, Fault<'a>> {
    match (scope.evaluate(text), float(text)) {
        (Ok(number), _) => Ok(integer_constant(number)),
        _ if text.starts_with("0.15915494") => Ok("1/(2*PI)".into()),
        (_, Some(float)) => Ok(integer_constant(float.to_bits().into())),
        _ if is_parameter(text) => Ok(text.into()),
        _ if text.contains('@') || text.holds(".L") || may_be_linked && is_linkable(text, scope) => Ok(text.into()),
        (Err(fault), _) => Err(fault),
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
fn is_linkable(text: &str, scope: Scope) -> bool {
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
            true if is_garbled(word) => return false,
            true => plain.extend(["1", &chunk[word.len()..]]),
            false => plain += chunk,
        }
    }
    scope.evaluate(&plain).is_ok()
}

/// The registers that all of `word` names, with no symbol set.
pub fn whole_register(word: &str) -> Option<RegRange> {
    register(word, super::expression::Symbols::default().now()).ok()?
}

/// What stands in the brackets of `[v2, v3]`.
pub(super) fn list(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}

/// The one range that a list names.
fn joined<'a>(text: &'a str, members: &'a str, scope: Scope) -> Result<RegRange, Fault<'a>> {
    let mut whole: Option<RegRange> = None;
    for member in pieces(members, |byte| byte == b',') {
        let next = if member.starts_with('[') { None } else { register(member, scope)? };
        let follows = |next: &RegRange| {
            whole.is_none_or(|whole| whole.first.0 + whole.count == next.first.0 && next.first.0 % 256 != 0)
        };
        let Some(next) = next.filter(follows) else { return fault(member, "expected the next register of the range") };
        whole = Some(whole.map_or(next, |whole| RegRange::new(whole.first, whole.count + next.count)));
    }
    whole.map_or_else(|| fault(text, "this list has no register"), Ok)
}

fn register<'a>(text: &'a str, scope: Scope) -> Result<Option<RegRange>, Fault<'a>> {
    if let Some(members) = list(text) {
        return joined(text, members, scope).map(Some);
    }
    if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Ok(None);
    }
    let (whole, bits) = match text.split_at_checked(text.len().saturating_sub(2)) {
        Some((whole, ".l" | ".L")) => (whole, Some((0, 16))),
        Some((whole, ".h" | ".H")) => (whole, Some((16, 32))),
        _ => (text, None),
    };
    let (letters, numbers) = whole.split_at(whole.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(whole.len()));
    let numbers = numbers.trim_ascii_start();
    let file = FILES.iter().find(|(name, ..)| name.eq_ignore_ascii_case(letters));
    let is_number = !numbers.is_empty() && numbers.bytes().all(|byte| byte.is_ascii_digit());
    let Some(&(_, letter, start, size)) = file.filter(|_| is_number || numbers.starts_with('[')) else {
        let name = lower_case(whole);
        let source = || SOURCES.iter().find(|(known, ..)| *known == name.strip_prefix("src_").unwrap_or(&name));
        let named =
            RegRange::named(&name).or_else(|| source().map(|&(_, first, count)| RegRange::new(Reg(first), count)));
        return Ok(named);
    };
    let (first, last) = if is_number {
        let number = numbers.parse().unwrap_or(i64::MAX);
        (number, number)
    } else {
        let Some(inside) = numbers[1..].strip_suffix(']') else {
            return fault(text, "this register range is not closed; is the line cut short?");
        };
        let (first, last) = inside.cut(":").unwrap_or((inside, inside));
        (scope.evaluate(first)?, scope.evaluate(last)?)
    };
    let index = |number: i64| u32::try_from(number).ok().filter(|&number| number < size).map(|number| start + number);
    // On GFX12.5 a range of VGPRs may reach into the next bank. `banks::admit` refuses that elsewhere.
    let reaches_on = letter == 'v' && (1..32).contains(&last.saturating_sub(first));
    match index(first)
        .zip(index(last).or(u32::try_from(last).ok().filter(|_| reaches_on)))
        .and_then(|(first, last)| RegRange::in_file(letter, first, last))
    {
        Some(range) => Ok(Some(RegRange { bits, ..range })),
        None => fault(text, "there is no such register"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_way_to_read_a_register_agrees_with_the_long() {
        let numbers = ["0", "7", "07", "010", "99", "105", "106", "255", "256", "1000", ""];
        let ranges = numbers.iter().flat_map(|first| numbers.map(|last| format!("[{first}:{last}]")));
        let words = ranges
            .chain(numbers.map(String::from))
            .flat_map(|rest| ["v", "s", "a"].map(|file| format!("{file}{rest}")));
        let plain: Vec<_> = words.filter_map(|word| Some((plain_register(&word)?, word))).collect();
        assert!(plain.len() > 30);
        for (range, word) in plain {
            assert_eq!(Some(range), whole_register(&word), "{word}");
        }
    }
}
