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

pub(super) fn plain(text: &str) -> String {
    let mut out = String::new();
    for c in on_one_line(text).chars() {
        // After nothing but digits, a mark may start a list.
        let may_start_list = "-+=.)".contains(c) && out.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
        out.extend((may_start_list || "\\`*_[]<>&~|#$@".contains(c)).then_some('\\'));
        out.push(c);
    }
    out
}

pub(super) fn prose(prose: &Prose) -> String {
    let mut out = String::new();
    for span in &prose.0 {
        let part = match span {
            // Only the start of a line can start a list.
            Span::Text(text) | Span::Rule { text, .. } if out.is_empty() => plain(text.trim_start()),
            Span::Text(text) | Span::Rule { text, .. } => plain(&format!("x{text}"))[1..].into(),
            Span::Code(text) | Span::Instr { text, line: None, .. } => code(text),
            Span::Instr { text, line: Some(line), .. } => format!("{} (line {line})", code(text)),
        };
        out.extend((out.ends_with('`') && part.starts_with('`')).then_some(' '));
        out += &part;
    }
    out
}
