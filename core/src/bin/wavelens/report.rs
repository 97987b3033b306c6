//! What goes to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use wavelens::view::Fact;
use wavelens::{Diagnostic, Session, Severity};

use crate::input::Input;

/// After this many, the rest are only counted.
const MOST_LISTED: usize = 20;
const MOST_FURTHER_SHADERS: usize = 10;

fn write(text: impl Display) {
    // If standard error is closed, there is nowhere to say so.
    _ = writeln!(io::stderr(), "{text}");
}

/// For names and arguments, which unlike pasted text are not cleaned on the way in. Blanks out what would command the
/// terminal or reorder the line.
pub fn printable(text: &str) -> String {
    let reorders =
        |c| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || reorders(c), " ")
}

pub fn message(level: &str, text: impl Display) {
    write(format_args!("{level}: {}", printable(&text.to_string())));
}

pub fn renderer(stream: &impl IsTerminal) -> Renderer {
    if stream.is_terminal() && std::env::var_os("NO_COLOR").is_none() { Renderer::styled() } else { Renderer::plain() }
}

pub fn diagnostics(input: &Input, diagnostics: &[Diagnostic]) {
    let mut worst_first: Vec<&Diagnostic> = diagnostics.iter().collect();
    worst_first.sort_by_key(|diagnostic| diagnostic.severity);
    for diagnostic in worst_first.iter().take(MOST_LISTED) {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            _ => Level::NOTE,
        };
        let line = source_line(input, diagnostic.line);
        let byte = |column: u32| line.char_indices().nth(column as usize - 1).map_or(line.len(), |(byte, _)| byte);
        let span = byte(diagnostic.column)..byte(diagnostic.column + diagnostic.length);
        let (file, number) = input.place(diagnostic.line);
        let snippet = Snippet::source(&line).path(&file).line_start(number as usize);
        let group: Group = level
            .primary_title(input.places.in_words(&diagnostic.message))
            .element(snippet.annotation(AnnotationKind::Primary.span(span)));
        write(renderer(&io::stderr()).render(&[group]));
    }
    if let Some(more @ 1..) = diagnostics.len().checked_sub(MOST_LISTED) {
        message("note", format_args!("not shown: {more} more; --format json lists them all"));
    }
}

/// A line without its noise, but with its columns as pasted.
pub fn source_line(input: &Input, number: u32) -> String {
    input.document.clean_line(number).unwrap_or_default()
}

pub fn other_shaders(input: &Input) {
    let shaders = input.document.shaders();
    if shaders.len() > 1 {
        let (count, title) = (shaders.len(), &shaders[0].title);
        message("note", format_args!("taking shader 1 of {count}, {title}; --shader N chooses another:"));
        for (shader, number) in shaders.iter().zip(1..).skip(1).take(MOST_FURTHER_SHADERS) {
            let stage = shader.stage.as_ref().map(|stage| format!("{stage}, ")).unwrap_or_default();
            write(format_args!("{number:>5}  {} ({stage}line {})", printable(&shader.title), shader.line));
        }
        if let Some(more @ 1..) = shaders.len().checked_sub(1 + MOST_FURTHER_SHADERS) {
            message("note", format_args!("not shown: {more} more; `wavelens overview` lists them all"));
        }
    }
}

/// Guesses, and whatever else makes a result less than the compiler's own.
pub fn assumptions(input: &Input, session: &Session) {
    let message = |level, text: &str| message(level, input.places.in_words(text));
    for remark in session.facts().iter().filter_map(Fact::remark) {
        // The fact's own name needs no marks here.
        message("note", &remark.replacen('`', "", 2));
    }
    for (pass, note) in session.notes() {
        message("note", &format!("{pass}: {note}"));
    }
    for (pass, difference) in session.differences() {
        message("warning", &format!("{pass}: Differs from the compiler. {difference}"));
    }
    for (pass, oversight) in session.oversights() {
        message("warning", &format!("{pass}: {oversight}"));
    }
}

/// Returns whether a checker rejects any result.
pub fn faults(session: &Session) -> bool {
    let faults: Vec<_> = session.faults().collect();
    faults.iter().for_each(|(pass, fault)| message("error", format_args!("{pass}: the result is wrong. {fault}")));
    !faults.is_empty()
}

/// Says how far a long run has come, about once a second. A short run says nothing.
pub struct Progress {
    last: Instant,
}

impl Progress {
    pub fn new() -> Self {
        Self { last: Instant::now() }
    }

    pub fn show(&mut self, text: impl Display) {
        if self.last.elapsed() >= Duration::from_secs(1) {
            message("progress", text);
            self.last = Instant::now();
        }
    }
}
