//! The assembler's numbers and operators. All values have 64 bits and wrap around.

type Apply = fn(i64, i64) -> Option<i64>;

/// A comparison that holds gives -1.
const fn truth(holds: bool) -> Option<i64> {
    Some(-(holds as i64))
}

/// Each with how tightly it binds, which is not as in C: shifts go with products, and bit operations come before sums.
/// A sign stands before those that it starts with.
const OPERATORS: [(&str, u8, Apply); 20] = [
    ("<<", 6, |a, b| Some(a.wrapping_shl(b as u32))),
    (">>", 6, |a, b| Some(a.cast_unsigned().wrapping_shr(b as u32).cast_signed())),
    ("==", 3, |a, b| truth(a == b)),
    ("!=", 3, |a, b| truth(a != b)),
    ("<>", 3, |a, b| truth(a != b)),
    ("<=", 3, |a, b| truth(a <= b)),
    (">=", 3, |a, b| truth(a >= b)),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("+", 4, |a, b| Some(a.wrapping_add(b))),
    ("-", 4, |a, b| Some(a.wrapping_sub(b))),
    ("*", 6, |a, b| Some(a.wrapping_mul(b))),
    ("/", 6, i64::checked_div),
    ("%", 6, i64::checked_rem),
    ("&", 5, |a, b| Some(a & b)),
    ("|", 5, |a, b| Some(a | b)),
    ("^", 5, |a, b| Some(a ^ b)),
    ("!", 5, |a, b| Some(a | !b)),
    ("<", 3, |a, b| truth(a < b)),
    (">", 3, |a, b| truth(a > b)),
];

/// The operator that `text` starts with.
pub(super) fn operator(text: &str) -> Option<(&'static str, u8, Apply)> {
    OPERATORS.into_iter().find(|(sign, ..)| text.starts_with(sign))
}

/// What folds the arguments of a function such as `max(a, b, c)`, from the left.
pub(super) fn function(name: &str) -> Option<Apply> {
    Some(match name {
        "max" => |a, b| Some(a.max(b)),
        "or" => |a, b| Some(a | b),
        "alignto" => |a, b| Some(a.cast_unsigned().checked_next_multiple_of(b.cast_unsigned())?.cast_signed()),
        _ => return None,
    })
}

pub(super) fn integer(word: &str) -> Option<i64> {
    let word = word.trim_end_matches(['U', 'L', 'u', 'l']);
    let (digits, radix) = match word.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        Some(_) if word.starts_with('0') => (word, 8),
        _ => (word, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}

/// The value and the length of the `'a'` or `'\n'` that `text` starts with.
pub(super) fn character(text: &[u8]) -> Option<(i64, usize)> {
    match *text {
        [b'\'', b'\\', escaped @ ..0x80, b'\'', ..] => {
            let known = b"tnbfr".iter().position(|&letter| letter == escaped);
            Some((known.map_or(escaped, |index| b"\t\n\x08\x0c\r"[index]).into(), 4))
        }
        [b'\'', plain @ ..0x80, b'\'', ..] => Some((plain.into(), 3)),
        _ => None,
    }
}
