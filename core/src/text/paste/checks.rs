//! Test files, whose code stands in comments: LLVM's `; GFX11-NEXT: s_nop 0` and ACO's `//! s_nop`.

use super::Paste;
use crate::error::Error;
use crate::limits;
use crate::text::words::Cut;
use crate::text::{Unjudged, dialect, mir};

struct Check<'a> {
    /// FileCheck's prefix, or the variant of an ACO test. Empty for a line that all variants share.
    prefix: &'a str,
    kind: Kind,
    code: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// It directly follows the line before.
    Next,
    /// Other lines may come first.
    Later,
    Function,
    /// It says nothing about what is there.
    Other,
}

fn check(text: &str) -> Option<Check<'_>> {
    let comment = text.strip_prefix("//").or_else(|| text.strip_prefix([';', '#']))?;
    if text.starts_with("//") && comment.starts_with(['!', '>', '~']) {
        let (prefix, rest) = comment.split_at(comment.find(['!', '>'])?);
        let (kind, code) =
            rest.strip_prefix('!').map_or((Kind::Later, rest.trim_start_matches('>')), |code| (Kind::Next, code));
        return Some(Check { prefix: prefix.trim_start_matches('~'), kind, code: code.trim_start() });
    }
    let (head, code) = comment.trim_start().cut(":")?;
    let is_prefix = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || b"-_".contains(&byte);
    if !head.starts_with(char::is_uppercase) || !head.bytes().all(is_prefix) {
        return None;
    }
    let (prefix, kind) = match head.rsplit_once('-') {
        Some((prefix, "NEXT")) => (prefix, Kind::Next),
        Some((prefix, "DAG")) => (prefix, Kind::Later),
        Some((prefix, "LABEL")) => (prefix, Kind::Function),
        Some((prefix, "NOT" | "SAME" | "EMPTY")) => (prefix, Kind::Other),
        _ => (head, Kind::Later),
    };
    let code = code.trim_start().trim_start_matches("{{^}}").trim_end_matches("{{$}}");
    Some(Check { prefix, kind, code })
}

pub(super) fn holds_code(text: &str) -> bool {
    check(text).is_some_and(|check| check.kind != Kind::Other && dialect::is_code(check.code))
}

/// One version for each prefix. Where there is code outside comments, that is what was meant.
pub(super) fn expectations(paste: Paste) -> Result<Vec<Paste>, Error> {
    let is_code = |text: &str| dialect::is_code(text) || !text.starts_with(['#', '/']) && mir::is_instruction(text);
    if !paste.starting_with(";#/").any(|line| holds_code(line.text)) || paste.texts().any(is_code) {
        return Ok(vec![paste]);
    }
    let mut prefixes = Vec::new();
    for Check { prefix, .. } in paste.texts().filter(|text| holds_code(text)).filter_map(check) {
        if !prefixes.contains(&prefix) {
            prefixes.push(prefix);
        }
        if prefixes.len() > limits::CHECK_PREFIXES || prefixes.len() * paste.line_count() > limits::LINES {
            return Err(Error::new(format!(
                "the test is past the limit of {} check prefixes, or of {} lines for all of them together; paste those \
                 that matter",
                limits::CHECK_PREFIXES,
                limits::LINES
            )));
        }
    }
    if prefixes.len() > 1 {
        prefixes.retain(|prefix| !prefix.is_empty());
    }
    let version =
        |prefix: &&str| if prefixes.len() > 1 { only(&paste, prefix).named(prefix) } else { only(&paste, prefix) };
    Ok(prefixes.iter().map(version).collect())
}

fn only(paste: &Paste, prefix: &str) -> Paste {
    let (mut version, mut amid_code) = (paste.clone(), false);
    for (index, line) in paste.lines(0..paste.line_count()).enumerate() {
        let own = check(line.text).filter(|check| [prefix, ""].contains(&check.prefix) && check.kind != Kind::Other);
        let Some(Check { kind, code, .. }) = own else {
            // Comments stay, since they may set options.
            version.narrow(index, |text| if text.starts_with(';') && check(text).is_none() { text } else { "" });
            continue;
        };
        if kind == Kind::Function {
            version.breaks.insert(index);
            amid_code = false;
        } else if kind == Kind::Later && amid_code && dialect::is_code(code) {
            let message = "the test allows other code before this line; it is read as if there were none";
            version.diagnostics.push(line.warning(code, message).leaving(Unjudged::Gap));
        }
        amid_code |= dialect::is_code(code);
        version.narrow(index, |text| check(text).map_or("", |check| check.code));
    }
    version
}
