//! The lines of a paste, each a slice of the text that can be narrowed without copying.

use std::ops::Range;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::scrub::{self, Cuts};
use crate::error::Error;
use crate::limits;
use crate::text::words::{ByteSet, Cut};
use crate::text::{Diagnostic, Line};

#[derive(Clone)]
pub struct Paste {
    /// Most lines are clean as they were pasted, and stay where they are.
    pasted: Arc<String>,
    /// The lines that had to be changed, end to end. Extents address them as if they followed `pasted`.
    mended: Arc<String>,
    lines: Vec<Extent>,
    /// The first byte of each line, or 0. Searching these is far quicker than searching the lines.
    initials: Vec<u8>,
    /// The lines at which one piece of code ends and another may begin.
    pub(super) breaks: FixedBitSet,
    pub cuts: Arc<Cuts>,
    /// Which of several versions in the text this is, such as "old side".
    pub version: Option<String>,
    pub is_diff: bool,
    /// In the order of their lines.
    pub(super) diagnostics: Vec<Diagnostic>,
}

#[derive(Clone)]
struct Extent {
    bytes: Range<u32>,
    /// As in `Line`.
    offset: u32,
}

/// Starts `Paste::mended`, so that any line can be made to read as a gap.
const GAP: &str = "...";

/// The character that ends the lines of `text`.
pub fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

fn initial(line: &str) -> u8 {
    line.bytes().next().unwrap_or(0)
}

impl Paste {
    /// Splits the text into lines, and takes hidden characters and indentation out of each.
    pub(super) fn scrubbed(pasted: String) -> Result<Self, Error> {
        if pasted.len() > limits::BYTES {
            return Err(Error::new(format!("the text is larger than the limit of {} MB", limits::BYTES >> 20)));
        }
        let (mut mended, mut cuts, mut next) = (String::from(GAP), Cuts::default(), 0);
        let ending = line_end(&pasted) as u8;
        let unended = pasted.bytes().next_back().filter(|&last| last != ending).map(|_| pasted.len());
        let count = limits::LINES.min(memchr::memchr_iter(ending, pasted.as_bytes()).count() + 1);
        let (mut lines, mut initials) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for end in memchr::memchr_iter(ending, pasted.as_bytes()).chain(unended) {
            let (line, number) = (&pasted[next..end], lines.len() as u32 + 1);
            let start = std::mem::replace(&mut next, end + 1);
            if line.len() > limits::LINE_BYTES {
                return Err(Error::new(format!(
                    "line {number} is longer than the limit of {} bytes",
                    limits::LINE_BYTES
                )));
            }
            if lines.len() == limits::LINES {
                return Err(Error::new(format!("the text has more than the limit of {} lines", limits::LINES)));
            }
            let (start, clean, offset) = match scrub::trimmed_if_plain(line) {
                Some((clean, indent)) => (start + indent as usize, clean, indent),
                None => {
                    let start = mended.len();
                    let offset = scrub::append(line, number, &mut mended, &mut cuts);
                    (pasted.len() + start, &mended[start..], offset)
                }
            };
            lines.push(Extent { bytes: start as u32..(start + clean.len()) as u32, offset });
            initials.push(initial(clean));
            if cuts.count() > limits::HIDDEN_MARKS {
                return Err(Error::new(format!(
                    "the text has more than the limit of {} colour codes and invisible characters",
                    limits::HIDDEN_MARKS
                )));
            }
        }
        let breaks = FixedBitSet::with_capacity(lines.len());
        Ok(Self {
            pasted: Arc::new(pasted),
            mended: Arc::new(mended),
            lines,
            initials,
            breaks,
            cuts: Arc::new(cuts),
            version: None,
            is_diff: false,
            diagnostics: Vec::new(),
        })
    }

    pub fn as_pasted(&self) -> &str {
        &self.pasted
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// `index` counts from 0.
    #[inline]
    pub fn line(&self, index: usize) -> Line<'_> {
        let Extent { bytes, offset } = &self.lines[index];
        let (start, end) = (bytes.start as usize, bytes.end as usize);
        let text = match start.checked_sub(self.pasted.len()) {
            None => &self.pasted[start..end],
            Some(start) => &self.mended[start..end - self.pasted.len()],
        };
        Line { number: index as u32 + 1, offset: *offset, text }
    }

    pub fn lines(&self, range: Range<usize>) -> impl Iterator<Item = Line<'_>> + Clone {
        range.map(|index| self.line(index))
    }

    /// The lines that start with one of these ASCII characters.
    pub fn starting_with(&self, initials: &str) -> impl Iterator<Item = Line<'_>> + Clone {
        self.starting_within(0..self.line_count(), initials)
    }

    pub fn starting_within(&self, range: Range<usize>, initials: &str) -> impl Iterator<Item = Line<'_>> + Clone {
        let (wanted, mut next) = (ByteSet::of(initials), range.start);
        std::iter::from_fn(move || {
            next += self.initials[next..range.end].iter().position(|&initial| wanted.has(initial))? + 1;
            Some(self.line(next - 1))
        })
    }

    /// A text that has each of these lines in it. One search there tells that none of them holds some word.
    pub fn text_around(&self, range: Range<usize>) -> Option<&str> {
        let bounds = self.lines[range].iter().map(|line| (line.bytes.start, line.bytes.end));
        let (start, end) = bounds.reduce(|all, line| (all.0.min(line.0), all.1.max(line.1)))?;
        self.pasted.get(start as usize..end as usize)
    }

    /// Whether `mark` may be in some line.
    pub(super) fn may_hold(&self, mark: &str) -> bool {
        self.pasted.holds(mark) || self.mended.holds(mark)
    }

    /// What was assumed in unwrapping these lines.
    pub fn diagnostics_near(&self, lines: Range<usize>) -> Vec<Diagnostic> {
        let bound = |index: usize| self.diagnostics.partition_point(|found| found.line as usize <= index);
        self.diagnostics[bound(lines.start)..bound(lines.end)].to_vec()
    }

    pub fn breaks_at(&self, index: usize) -> bool {
        self.breaks[index]
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.lines(0..self.line_count()).map(|line| line.text)
    }

    /// Keeps of a line the slice that `keep` returns, trimmed. Any empty string blanks it.
    pub(super) fn narrow(&mut self, index: usize, keep: impl FnOnce(&str) -> &str) {
        let line = self.line(index);
        let kept = keep(line.text).trim_ascii();
        if kept.len() < line.text.len() {
            let skipped = if kept.is_empty() { 0 } else { kept.as_ptr().addr() - line.text.as_ptr().addr() };
            let start = self.lines[index].bytes.start + skipped as u32;
            let extent = Extent { bytes: start..start + kept.len() as u32, offset: line.narrowed(kept).offset };
            (self.initials[index], self.lines[index]) = (initial(kept), extent);
        }
    }

    pub(super) fn make_gap(&mut self, index: usize) {
        let start = self.pasted.len() as u32;
        self.lines[index].bytes = start..start + GAP.len() as u32;
        self.initials[index] = initial(GAP);
    }

    pub(super) fn named(mut self, name: &str) -> Self {
        self.version = Some(self.version.map_or(name.into(), |outer| format!("{outer}, {name}")));
        self
    }
}
