//! Mutations that leave most of a text readable, so that they reach the passes.

use fastrand::Rng;

/// The edges of register files, counters and integer types.
const EDGES: &[u64] = &[
    0,
    1,
    2,
    3,
    7,
    15,
    16,
    31,
    32,
    63,
    64,
    105,
    106,
    127,
    128,
    255,
    256,
    511,
    512,
    1023,
    1024,
    32_767,
    65_535,
    65_536,
    (1 << 24) - 1,
    i32::MAX as u64,
    u32::MAX as u64,
    1 << 32,
    i64::MAX as u64,
    u64::MAX,
];

/// `None` leaves the turn to libFuzzer's own mutations.
pub fn by_lines_and_words(input: &[u8], seed: u32) -> Option<String> {
    let rng = &mut Rng::with_seed(seed.into());
    let text = str::from_utf8(input).ok()?;
    match rng.u8(..11) {
        0..3 => rearrange(text.split_inclusive('\n').collect(), rng),
        3 => rearrange(text.split_inclusive(' ').collect(), rng),
        4 | 5 => replace_a_run(text, |c| c.is_ascii_alphanumeric() || c == '_', None, rng),
        6 => replace_a_run(text, |c| c.is_ascii_digit(), None, rng),
        7 => replace_a_run(text, |c| c.is_ascii_digit(), Some(&rng.choice(EDGES)?.to_string()), rng),
        8 => replace_everywhere(text, rng),
        _ => None,
    }
}

fn rearrange(mut parts: Vec<&str>, rng: &mut Rng) -> Option<String> {
    let (from, to) = (rng.choice(0..parts.len())?, rng.choice(0..parts.len())?);
    match rng.u8(..4) {
        0 => drop(parts.remove(from)),
        1 => parts.insert(to, parts[from]),
        2 => parts[to] = parts[from],
        _ => parts.swap(from, to),
    }
    Some(parts.concat())
}

/// Puts one word for another throughout, so that two dumps of a shader still agree, and a macro's uses with its definition.
fn replace_everywhere(text: &str, rng: &mut Rng) -> Option<String> {
    let words: Vec<&str> =
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|it| it.len() > 1).collect();
    let old = *rng.choice(&words)?;
    let alike: Vec<&str> = words.iter().copied().filter(|word| word[..1] == old[..1]).collect();
    Some(text.replace(old, rng.choice(alike)?))
}

/// Replaces a run of such characters with `new`, or else with another run of the text that starts alike.
fn replace_a_run(text: &str, is_part: fn(char) -> bool, new: Option<&str>, rng: &mut Rng) -> Option<String> {
    let runs: Vec<&str> = text.split(|c| !is_part(c)).filter(|run| !run.is_empty()).collect();
    let old = *rng.choice(&runs)?;
    let is_number = |run: &str| run.starts_with(|c: char| c.is_ascii_digit());
    let alike = |run: &&str| is_number(run) == is_number(old) && run.contains('_') == old.contains('_');
    let new = new.or_else(|| rng.choice(runs.iter().copied().filter(alike).collect::<Vec<_>>()))?;
    let start = old.as_ptr().addr() - text.as_ptr().addr();
    Some([&text[..start], new, &text[start + old.len()..]].concat())
}
