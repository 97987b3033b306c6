//! What people and programs write in and around the code that is pasted.

use super::words::{ByteSet, Cut};
use super::{Diagnostic, Line, Severity, Unjudged, dialect};

pub const GAP: &str = "code is left out here, so nothing is moved across this line and distances across it are unknown";

/// Cuts off a remark such as `<-- why?`.
pub fn without_remark(text: &str) -> &str {
    const POINTERS: [&str; 7] = ["<-", "<=", "<<<", "←", "⬅", " -- ", "!!"];
    const HINTS: ByteSet = ByteSet::of("<!-").or_not_ascii();
    let may_point = || !text.is_ascii() || ["<", "!", "--"].iter().any(|mark| text.holds(mark));
    if !HINTS.is_in(text) || !may_point() {
        return text;
    }
    let end = POINTERS.iter().filter_map(|pointer| text.find(pointer)).min();
    text[..end.unwrap_or(text.len())].trim_end()
}

/// Whether the line says that code was left out: a row of dots, `[snip]`, `(12 more lines)`.
pub fn is_elision(text: &str) -> bool {
    let inner = text.trim_matches(['[', ']', '(', ')', '<', '>', '-', '*', '/', ';', '#', ' ']);
    let is_marked = inner.len() < text.len();
    // In a comment, dots may just as well continue a sentence.
    let is_comment = text.starts_with([';', '#', '/']);
    let is_dots = |dots: &&str| if is_comment { inner == *dots } else { inner.starts_with(dots) };
    ["...", "…", "⋮", ". . ."].iter().any(is_dots)
        || ["snip", "snipped", "truncated", "omitted"].iter().any(|word| inner.eq_ignore_ascii_case(word))
        || (is_marked && !is_comment && (inner.ends_with(" omitted") || inner.ends_with(" more lines")))
}

/// Whether an instruction's operands were left out, as in `v_fma_f32 ...`.
pub fn trails_off(code: &str) -> bool {
    code.holds("...") || !code.is_ascii() && code.contains('…')
}

/// Whether the line introduces what follows, as "With the patch:" does.
pub fn is_caption(text: &str) -> bool {
    const WORDS: [&str; 8] = ["Before", "After", "Old", "New", "Good", "Bad", "Expected", "Actual"];
    text.trim_matches('*').strip_suffix(':').is_some_and(|caption| {
        WORDS.contains(&caption)
            || (caption.starts_with(char::is_alphabetic)
                && caption.trim_end().contains(' ')
                && !caption.contains(['<', ';', '=', ':'])
                && !dialect::starts_code(caption))
    })
}

/// Whether the line cannot be an instruction or the rest of one: a shell's prompt, a driver's warning, a greeting.
pub fn is_chatter(text: &str) -> bool {
    let words = || text.split([' ', ',', ':']).filter(|word| !word.is_empty());
    let is_code = |word: &str| dialect::is_opcode(word) || dialect::is_register(word) || word.starts_with('%');
    let is_plain = |word: &&str| word.trim_end_matches(['.', '?', '!']).chars().all(char::is_alphabetic);
    // Macros are often named in capitals, and a sentence that starts with such a word goes on in small letters.
    let starts_sentence = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
    let is_prose = starts_sentence || words().filter(is_plain).count() > 3;
    text.starts_with("$ ") || !text.contains(char::is_alphanumeric) || (is_prose && !words().any(is_code))
}

/// Reports the lines that a reader skips. Chatter only matters between two instructions.
#[derive(Default)]
pub struct Skipped {
    amid_code: bool,
    chatter: Option<Diagnostic>,
}

impl Skipped {
    pub fn line(&mut self, line: Line, diagnostics: &mut Vec<Diagnostic>) {
        if !is_chatter(line.text) {
            let message = "this does not look like an instruction, and is skipped";
            diagnostics.push(line.warning(line.text, message).leaving(Unjudged::Skipped));
        } else if self.amid_code && self.chatter.as_ref().is_none_or(|earlier| earlier.unjudged.is_none()) {
            let message = "this is skipped, and the code on both sides is read as one program; a caption that ends in \
                a colon, or a fence, would split it";
            let unjudged = line.text.contains(char::is_alphanumeric).then_some(Unjudged::Skipped);
            self.chatter = Some(Diagnostic { unjudged, ..line.report(Severity::Note, line.text, message) });
        }
    }

    pub fn instruction(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        self.amid_code = true;
        diagnostics.extend(self.chatter.take());
    }
}

/// The instruction in a line such as `Unsupported opcode: v_mov_b32 v0, 0`.
pub fn after_message(text: &str) -> Option<&str> {
    if !text.holds(": ") || dialect::starts_code(text) {
        return None;
    }
    let rests = text.match_indices(": ").take(4).map(|(at, _)| text[at + 1..].trim_start());
    rests.take_while(|_| !text.starts_with('%')).find(|rest| dialect::starts_code(rest))
}
