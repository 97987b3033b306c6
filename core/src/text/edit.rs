//! Changes one line of the text as it was pasted, and keeps all that stands around its instruction.

use std::ops::Range;

use super::{Line, Paste, Severity, aco, asm, line_end};
use crate::ir::Dialect;

/// A pasted line, cut around its instruction.
pub struct PastedLine<'a> {
    /// Indentation, and any quoting, log prefix or check prefix. A new line needs the same.
    margin: &'a str,
    /// What stands between that and the instruction: a label, an address or a column of figures.
    lead: &'a str,
    has_label: bool,
    instruction: &'a str,
    /// Any comment, and the line's ending.
    tail: &'a str,
    ending: &'static str,
}

impl<'a> PastedLine<'a> {
    /// `number` counts from 1, and must be that of a line of `paste`.
    pub fn new(paste: &'a Paste, number: u32, dialect: Dialect) -> Option<Self> {
        let (text, line) = (paste.as_pasted(), paste.line(number as usize - 1));
        let pasted = text.split_inclusive(line_end(text)).nth(number as usize - 1)?;
        let (code, has_label) = if dialect == Dialect::Assembly {
            asm::instruction_in(line.text)
        } else {
            (aco::instruction_in(line.text), false)
        };
        let (all, code) = (bytes_of(line.text, line, paste, pasted), bytes_of(code, line, paste, pasted));
        let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| text.contains(ending)).unwrap_or("\n");
        Some(Self {
            margin: &pasted[..all.start],
            lead: pasted.get(all.start..code.start)?,
            has_label,
            tail: &pasted[code.end..],
            instruction: &pasted[code],
            ending,
        })
    }

    /// Backticks around each line would have to be closed, too.
    pub fn is_in_backticks(&self) -> bool {
        self.margin.contains('`')
    }

    /// A label stays in front, or a jump to it would miss the new code.
    pub fn with_before(&self, code: &[String]) -> String {
        let Self { margin, lead, instruction, tail, ending, .. } = *self;
        if !self.has_label {
            return [&self.lines(code), margin, lead, instruction, tail].concat();
        }
        let own_line = [margin, lead.trim_end(), ending].concat();
        [&own_line, &self.lines(code), &self.new_margin(), instruction, tail].concat()
    }

    pub fn with_after(&self, code: &[String]) -> String {
        self.rewritten(self.instruction, code)
    }

    pub fn replaced(&self, code: &[String]) -> String {
        code.split_first().map_or_else(|| self.rewritten("", &[]), |(first, more)| self.rewritten(first, more))
    }

    fn rewritten(&self, instruction: &str, following: &[String]) -> String {
        let is_unended = !following.is_empty() && !self.tail.ends_with(['\n', '\r']);
        let end = if is_unended { self.ending } else { "" };
        [self.margin, self.lead, instruction, self.tail, end, &self.lines(following)].concat()
    }

    /// Below a label, code goes where the line's own instruction stood.
    fn new_margin(&self) -> String {
        let label = self.lead.chars().filter(|_| self.has_label).map(|c| if c == '\t' { c } else { ' ' });
        self.margin.chars().filter(|&c| c != '\u{feff}').chain(label).collect()
    }

    fn lines(&self, code: &[String]) -> String {
        let margin = self.new_margin();
        code.iter().flat_map(|code| [&margin, code, self.ending]).collect()
    }
}

/// Where `part` of the clean `line` stands in the line as it was `pasted`.
fn bytes_of(part: &str, line: Line, paste: &Paste, pasted: &str) -> Range<usize> {
    let mut place = line.report(Severity::Note, part, "");
    paste.cuts.restore(&mut place);
    let byte = |column: u32| pasted.char_indices().nth(column as usize - 1).map_or(pasted.len(), |(byte, _)| byte);
    byte(place.column)..byte(place.column + place.length)
}
