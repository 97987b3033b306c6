//! The names of registers and of their ranges.

use super::expression::{Scope, Symbols};
use super::mnemonic::lower_case;
use crate::ir::{Reg, RegRange};
use crate::text::fault::{Fault, fault};
use crate::text::words::{Cut, pieces};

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
pub(super) const FILES: [(&str, char, u32, u32); 5] =
    [("v", 'v', 0, 256), ("s", 's', 0, 106), ("a", 'a', 0, 256), ("acc", 'a', 0, 256), ("ttmp", 's', 108, 16)];

pub(super) fn plain_register(text: &str) -> Option<RegRange> {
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

/// The registers that all of `word` names, with no symbol set.
pub fn whole_register(word: &str) -> Option<RegRange> {
    register(word, Symbols::default().now()).ok()?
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
            whole.is_none_or(|whole| whole.first.0 + whole.count == next.first.0 && !next.first.0.is_multiple_of(256))
        };
        let Some(next) = next.filter(follows) else { return fault(member, "expected the next register of the range") };
        whole = Some(whole.map_or(next, |whole| RegRange::new(whole.first, whole.count + next.count)));
    }
    whole.map_or_else(|| fault(text, "this list has no register"), Ok)
}

pub(super) fn register<'a>(text: &'a str, scope: Scope) -> Result<Option<RegRange>, Fault<'a>> {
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
