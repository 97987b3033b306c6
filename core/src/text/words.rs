//! Splitting a line at separators that stand outside brackets.

/// The first word of `text`, up to a separator outside brackets, and the rest from that separator on.
pub fn split_word(text: &str, is_separator: impl Fn(u8) -> bool) -> (&str, &str) {
    let mut depth = 0_u32;
    let end = text.bytes().position(|byte| {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => return depth == 0 && byte.is_ascii() && is_separator(byte),
        }
        false
    });
    text.split_at(end.unwrap_or(text.len()))
}

/// The trimmed, non-empty pieces between such separators.
pub fn pieces(mut text: &str, is_separator: impl Fn(u8) -> bool) -> impl Iterator<Item = &str> {
    let all = std::iter::from_fn(move || {
        (!text.is_empty()).then(|| {
            let (piece, rest) = split_word(text, &is_separator);
            text = rest.get(1..).unwrap_or_default();
            piece.trim()
        })
    });
    all.filter(|piece| !piece.is_empty())
}
