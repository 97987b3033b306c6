//! What a logger puts before every line: a time, a process, a line number.
//!
//! A word's *shape* is the word with every number replaced by 9. If most lines of a sample start with the same shapes,
//! and code follows them, those words are the prefix.

use rustc_hash::FxHashMap;

use super::Paste;
use crate::text::words::split_word;
use crate::text::{aco, dialect};

const SAMPLED_LINES: usize = 400;
/// Android's log has seven.
const MOST_WORDS: usize = 10;

pub(super) fn strip(paste: &mut Paste) {
    let shapes = shared_shapes(paste);
    if shapes.is_empty() {
        return;
    }
    for index in 0..paste.line_count() {
        paste.narrow(index, |text| {
            let after = |text, wanted: &Vec<u8>| {
                let (word, rest) = first_word(text);
                shape(word).eq(wanted.iter().copied()).then_some(rest)
            };
            shapes.iter().try_fold(text, after).unwrap_or(text)
        });
    }
}

fn shared_shapes(paste: &Paste) -> Vec<Vec<u8>> {
    let step = paste.line_count() / SAMPLED_LINES + 1;
    let sample = (0..paste.line_count()).step_by(step).map(|index| paste.line(index).text);
    let mut rests: Vec<&str> = sample.filter(|text| !text.is_empty() && !text.starts_with("```")).collect();
    let (total, mut shapes, mut confirmed) = (rests.len(), Vec::new(), 0);
    while shapes.len() < MOST_WORDS {
        let mut by_shape = FxHashMap::<Vec<u8>, Vec<&str>>::default();
        for text in rests.iter().filter(|text| !may_be_code(text)) {
            let (word, rest) = first_word(text);
            by_shape.entry(shape(word).collect()).or_default().push(rest);
        }
        let Some((shape, after)) = by_shape.into_iter().find(|(_, lines)| lines.len() * 2 > total) else { break };
        let ends_prefix = shape.contains(&b'9') || shape.last().is_some_and(|last| b":]|)".contains(last));
        shapes.push(shape);
        if ends_prefix && after.iter().any(|rest| dialect::starts_code(rest.trim_start_matches(['+', '-', ' ']))) {
            confirmed = shapes.len();
        }
        rests = after;
    }
    shapes.truncate(confirmed);
    shapes
}

fn may_be_code(text: &str) -> bool {
    let word = first_word(text).0;
    let is_slot_index = word.strip_suffix('B').is_some_and(|slot| slot.parse::<u32>().is_ok());
    word.is_empty()
        || word.starts_with([';', '/', '.', '=', '+', '-', '#', '$', '%'])
        || is_slot_index
        || aco::is_constant_row(text)
        || dialect::starts_code(text)
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = split_word(text, |byte| byte == b' ');
    (word, rest.trim_ascii_start())
}

/// The word with a 9 for each number, and without the padding inside its brackets.
fn shape(word: &str) -> impl Iterator<Item = u8> {
    let is_address = word.len() >= 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit() || b":x".contains(&byte));
    let digit = move |byte: u8| if byte.is_ascii_digit() || is_address && byte != b':' { b'9' } else { byte };
    let mut previous = 0;
    word.bytes()
        .filter(|&byte| byte != b' ')
        .map(digit)
        .filter(move |&byte| std::mem::replace(&mut previous, byte) != b'9' || byte != b'9')
}
