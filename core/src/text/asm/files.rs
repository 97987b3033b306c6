//! One text that holds a source, the files that it includes, and the symbols of the assembler's command line.
//!
//! Both follow the source, so that its own lines keep their numbers:
//!
//! ```text
//! ;;#DEFSYM TILE=64
//! ;;#FILE "tiles.inc" kernels/tiles.inc
//! ```
//!
//! A file runs to the next such line. The path after its name says where it was found, and may be left out.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::text::Line;
use crate::text::words::Cut;

pub(super) const FILE: &str = ";;#FILE ";
pub(super) const DEFSYM: &str = ";;#DEFSYM ";

#[derive(Debug)]
pub struct File {
    /// As messages show it.
    pub path: Arc<str>,
    /// The line that announces it. Its own first line is the next.
    pub heading: u32,
}

/// The included files of a text.
#[derive(Debug, Default)]
pub struct Files {
    all: Vec<File>,
    by_name: FxHashMap<Box<str>, usize>,
}

impl Files {
    pub fn of(lines: &mut dyn Iterator<Item = Line>) -> Self {
        let mut files = Self::default();
        lines.for_each(|line| _ = files.take(line));
        files
    }

    /// Returns whether `line` announces a file.
    pub(super) fn take(&mut self, line: Line) -> bool {
        let Some((name, path)) = heading(line.text) else { return false };
        self.by_name.entry(name.into()).or_insert(self.all.len());
        self.all.push(File { path: if path.is_empty() { name } else { path }.into(), heading: line.number });
        true
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The file that an `.include` names. One that was dropped on the page is known only by the last part of its path.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).or_else(|| self.by_name.get(last_part(name))).copied()
    }

    /// The file that a line of the whole text belongs to, unless that is the source itself.
    pub fn holding(&self, line: u32) -> Option<&File> {
        self.all[..self.all.partition_point(|file| file.heading < line)].last()
    }
}

pub(super) fn heading(text: &str) -> Option<(&str, &str)> {
    quoted(text.strip_prefix(FILE)?)
}

/// Whether the line belongs to one of the two forms.
pub fn is_appended(line: Line) -> bool {
    line.text.starts_with(DEFSYM) || heading(line.text).is_some()
}

/// The string that `text` starts with, and the rest.
pub(super) fn quoted(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('"')?.cut("\"").map(|(inside, rest)| (inside, rest.trim_start()))
}

pub(super) fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
