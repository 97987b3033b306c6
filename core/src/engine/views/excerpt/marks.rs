//! Markdown's own marks, set so that no text inside them can end them or start others.

use crate::view::{Prose, Span};

/// One more backtick than the longest run in `text`, and at least `least`.
fn backticks(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

pub(super) fn code(text: &str) -> String {
    let (marks, text) = (backticks(text, 1), on_one_line(text));
    let space = if marks.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{marks}{space}{text}{space}{marks}")
}

pub(super) fn block(text: &str) -> String {
    let fence = backticks(text, 3);
    format!("{fence}text\n{text}{fence}")
}

/// Whether a tracker would make a link, a mention or an emoji of it. It does that after backslashes are gone.
fn is_live(word: &str) -> bool {
    let has_inner = |mark| word.trim_end_matches(mark).contains(mark);
    let lower = word.to_ascii_lowercase();
    has_inner('@')
        || has_inner('#')
        || word.matches(':').count() > 1
        || ["://", "www.", "gh-"].iter().any(|mark| lower.contains(mark))
}

/// Appends `text` to the line in `out`.
fn push_plain(out: &mut String, text: &str) {
    for word in on_one_line(text).split_inclusive(' ') {
        let bare = word.trim_end_matches(' ');
        if is_live(bare) {
            push_code(out, bare);
            *out += &word[bare.len()..];
            continue;
        }
        for c in word.chars() {
            // After nothing but digits, a mark may start a list.
            let may_start_list = "-+=.)".contains(c) && out.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
            out.extend((may_start_list || "\\`*_[]<>&~|#$@".contains(c)).then_some('\\'));
            out.push(c);
        }
    }
}

/// Backticks that touch would be one run.
fn push_code(out: &mut String, text: &str) {
    out.extend(out.ends_with('`').then_some(' '));
    *out += &code(text);
}

pub(super) fn plain(text: &str) -> String {
    let mut out = String::new();
    push_plain(&mut out, text);
    out
}

pub(super) fn prose(prose: &Prose) -> String {
    let mut out = String::new();
    for span in &prose.0 {
        match span {
            // Spaces at the start would make a block of code.
            Span::Text(text) | Span::Rule { text, .. } if out.is_empty() => push_plain(&mut out, text.trim_start()),
            Span::Text(text) | Span::Rule { text, .. } => push_plain(&mut out, text),
            Span::Code(text) | Span::Instr { text, line: None, .. } => push_code(&mut out, text),
            Span::Instr { text, line: Some(line), .. } => {
                push_code(&mut out, text);
                out += &format!(" (line {line})");
            }
        }
    }
    out
}
