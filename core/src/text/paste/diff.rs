//! The two sides of a diff, which are never read as one program.

use super::{Paste, checks};
use crate::text::dialect;

fn marks_code(paste: &Paste, marks: &str) -> bool {
    let mut marked = paste.starting_with(marks).map(|line| line.text[1..].trim_start());
    marked.any(|rest| dialect::starts_code(rest) || checks::holds_code(rest))
}

/// Plain `diff` marks its lines with `<` and `>`, so there `>` is no quotation.
pub(super) fn uses_angles(paste: &Paste) -> bool {
    marks_code(paste, "<")
}

fn is_hunk_header(text: &str) -> bool {
    let is_edit_command = text.starts_with(|c: char| c.is_ascii_digit())
        && text.contains(['a', 'c', 'd'])
        && text.bytes().all(|byte| byte.is_ascii_digit() || b"acd,".contains(&byte));
    text.starts_with("@@") || is_edit_command
}

pub(super) fn sides(mut paste: Paste) -> Vec<Paste> {
    let has_hunks = paste.starting_with("@").any(|line| line.text.starts_with("@@ -"));
    let [old, new] = match uses_angles(&paste) {
        true => ['<', '>'],
        false if has_hunks || marks_code(&paste, "-+") => ['-', '+'],
        false => return vec![paste],
    };
    paste.is_diff = true;
    let mut in_file = false;
    for index in 0..paste.line_count() {
        let text = paste.line(index).text;
        let names_file = ["diff ", "index ", "--- ", "+++ "].iter().any(|start| text.starts_with(start));
        if is_hunk_header(text) && std::mem::replace(&mut in_file, true) {
            paste.make_gap(index);
        } else if names_file || is_hunk_header(text) || text == "---" || text.starts_with("\\ No newline") {
            in_file &= !names_file;
            paste.breaks.set(index, names_file);
            paste.narrow(index, |_| "");
        }
    }
    let side = |own: char, other: char, name: &str| {
        let mut side = paste.clone().named(name);
        for index in 0..side.line_count() {
            side.narrow(
                index,
                |text| if text.starts_with(other) { "" } else { text.strip_prefix(own).unwrap_or(text) },
            );
        }
        side
    };
    vec![side(old, new, "old side"), side(new, old, "new side")]
}
