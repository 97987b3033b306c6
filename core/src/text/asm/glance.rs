//! Refuses a listing that is plainly too large, in a fraction of the time that sorting its lines would take.

use rustc_hash::FxHashSet;

use super::statement::{self, first_word};
use super::{Allowance, Listing};
use crate::error::Error;
use crate::limits;
use crate::text::{Line, dialect, size};

/// For a listing that is all the code of its text. Where it may hold several functions, each is judged when it is read.
pub fn admit_at_a_glance<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<(), Error> {
    let (mut instructions, mut labels) = (0, FxHashSet::default());
    let (mut may_have_ended, mut may_be_several) = (false, false);
    for Line { text, .. } in lines {
        let word = first_word(text).0;
        if let Some((name, ..)) = statement::label(text) {
            may_have_ended |= !statement::is_local(name) || !labels.insert(name);
        } else if dialect::has_family(word) {
            may_be_several |= std::mem::take(&mut may_have_ended) && instructions > 0;
            instructions += 1;
        } else {
            may_have_ended |= matches!(word, "shader" | ".type" | ".amdhsa_kernel" | ".amdgpu_hsa_kernel");
            // What is skipped or never used does not count.
            if word == ".macro" || word.starts_with(".if") {
                return Ok(());
            }
        }
    }
    if instructions > limits::INSTRUCTIONS && !may_be_several {
        return Err(size::too_large(limits::INSTRUCTIONS, "instructions"));
    }
    let mut allowance = Allowance::default();
    allowance.spend(instructions, 0);
    allowance.admit()
}

/// For a driver's disassembly, which is read only when its shader is run. What its repeats and macros add is paid for at
/// once, so that all the shaders of a log share one allowance.
pub fn admit_growth<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, allowance: &mut Allowance) -> Result<(), Error> {
    let (mut longest, mut left) = (0, *allowance);
    for Line { text, .. } in lines.clone() {
        longest = text.len().max(longest);
        for rest in memchr::memchr2_iter(b'.', b'(', text.as_bytes()).map(|at| &text[at..]) {
            // Nothing is expanded without an `.endr`, an `.endm` or an `.include`.
            if rest.get(..4).is_some_and(|it| it.eq_ignore_ascii_case(".end") || it.eq_ignore_ascii_case(".inc")) {
                return Listing::new(lines, None, allowance).map(drop);
            }
            if rest.starts_with("(then repeated ")
                && let Some(end) = rest[1..].find(['(', ')'])
                && let Some(copies @ ..=limits::REPEATS) = statement::repeats(&rest[..end + 2])
            {
                left.spend(copies, copies * longest);
            }
        }
    }
    *allowance = left;
    allowance.admit()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two stretches of code with `between` between them, which together are one instruction past the limit.
    fn is_admitted(between: &str) -> bool {
        let code = std::iter::repeat_n("s_nop 0", limits::INSTRUCTIONS);
        let texts = ["main:", ".L0:", "s_endpgm", between].into_iter().chain(code).chain(["amdhsa.kernels:"]);
        admit_at_a_glance(texts.map(|text| Line { number: 1, offset: 0, text })).is_ok()
    }

    #[test]
    fn only_what_is_surely_one_function_is_refused() {
        assert_eq!([".L1:", "other:", ".L0:", "shader other"].map(is_admitted), [false, true, true, true]);
    }
}
