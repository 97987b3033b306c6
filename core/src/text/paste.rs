//! Turns text as it was pasted into clean lines that remember where they stood.

use std::ops::Range;

use super::Line;
use crate::error::Error;
use crate::limits;

pub struct Paste {
    /// The clean lines, end to end.
    text: String,
    lines: Vec<Extent>,
}

struct Extent {
    bytes: Range<u32>,
    offset: u32,
}

impl Paste {
    pub fn clean(pasted: &str) -> Result<Self, Error> {
        if pasted.len() > limits::BYTES {
            return Err(Error::new(format!("the text is larger than the limit of {} MB", limits::BYTES >> 20)));
        }
        let mut paste = Self { text: String::with_capacity(pasted.len()), lines: Vec::new() };
        for (line, number) in pasted.lines().zip(1..) {
            if line.len() > limits::LINE_BYTES {
                return Err(Error::new(format!(
                    "line {number} is longer than the limit of {} bytes",
                    limits::LINE_BYTES
                )));
            }
            paste.push(line);
        }
        Ok(paste)
    }

    fn push(&mut self, line: &str) {
        let is_blank = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
        let code = line.trim_start_matches(is_blank);
        let offset = line[..line.len() - code.len()].chars().count() as u32;
        let start = self.text.len() as u32;
        self.text.extend(code.trim_end_matches(is_blank).chars().map(|c| if is_blank(c) { ' ' } else { c }));
        self.lines.push(Extent { bytes: start..self.text.len() as u32, offset });
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// `index` counts from 0.
    pub fn line(&self, index: usize) -> Line<'_> {
        let Extent { bytes, offset } = &self.lines[index];
        Line { number: index as u32 + 1, offset: *offset, text: &self.text[bytes.start as usize..bytes.end as usize] }
    }

    pub fn lines(&self, range: Range<usize>) -> impl Iterator<Item = Line<'_>> + Clone {
        range.map(|index| self.line(index))
    }
}
