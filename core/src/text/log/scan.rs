//! The one walk over the lines that finds where each shader's parts start and end.
//!
//! A heading such as "After RA:" opens a section, and the lines below extend it. A dump joins the last shader if it is a
//! later phase of the same stage, and otherwise starts a new one. Code under no heading gets a bare section.

use std::ops::Range;

use super::{Entry, Section, SectionKind, says_no_disassembler};
use crate::ir::Phase;
use crate::limits;
use crate::target::Stage;
use crate::text::words::Cut;
use crate::text::{Paste, Stated, aco, dialect, remarks};

const STATISTICS: &str = "*** SHADER STATS ***";
/// A pipeline has at most five stages and a copy shader, but ray tracing has no such bound.
const MOST_SHADERS_PER_PIPELINE: usize = 256;

/// Stops one past the limit of shaders.
pub(super) fn entries(paste: &Paste) -> Vec<Entry> {
    let open = Open::Loose { start: 0 };
    let mut log = Log {
        paste,
        entries: Vec::new(),
        open,
        header: None,
        caption: None,
        has_first_block: false,
        in_comment: false,
        unclaimed: 0,
    };
    for index in 0..paste.line_count() {
        log.line(index);
        if log.entries.len() > limits::SHADERS {
            break;
        }
    }
    if let Open::Statistics { start } = log.open {
        log.statistics(start..paste.line_count());
    }
    log.entries
}

struct Log<'a> {
    paste: &'a Paste,
    entries: Vec<Entry>,
    open: Open,
    /// NIR that no shader has claimed yet.
    header: Option<Range<usize>>,
    /// The caption that no code has followed yet.
    caption: Option<&'a str>,
    /// Whether the open section has had its `BB0`, so that another starts a new one.
    has_first_block: bool,
    /// Whether a `/*` comment has begun and not ended. What it says is no caption.
    in_comment: bool,
    /// The first entry that a table of statistics can still belong to. Those before it are of earlier pipelines.
    unclaimed: usize,
}

/// What the current line adds to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    /// Text under no heading. It becomes a section once it turns out to hold code.
    Loose {
        start: usize,
    },
    Header,
    Section,
    Statistics {
        start: usize,
    },
}

impl<'a> Log<'a> {
    fn text(&self, index: usize) -> &'a str {
        if index < self.paste.line_count() { self.paste.line(index).text } else { "" }
    }

    #[inline(never)] // A call per line lets a browser optimise it midway through the text.
    fn line(&mut self, index: usize) {
        let text = self.paste.line(index).text;
        if self.paste.breaks_at(index) {
            self.close(index);
        }
        if text.is_empty() {
            return;
        }
        if let Some(phase) = aco::heading(text) {
            self.dump(index, phase);
        } else if text.starts_with("shader: MESA_SHADER_") {
            // A merged shader prints two.
            self.header.get_or_insert(index..index);
            self.open = Open::Header;
        } else if text == "disasm:" {
            self.disassembly(index);
        } else if text == STATISTICS {
            self.open = Open::Statistics { start: index.saturating_sub(1) };
        } else {
            self.watch_for_new_code(index, text);
            self.extend(index, text);
        }
    }

    /// Ends whatever is open. Loose text goes on, since it may define symbols for the code that follows.
    fn close(&mut self, index: usize) {
        match self.open {
            Open::Loose { .. } => return,
            Open::Statistics { start } => self.statistics(start..index),
            Open::Header | Open::Section => {}
        }
        (self.open, self.has_first_block) = (Open::Loose { start: index }, false);
    }

    /// Before Mesa 21.2 dumps have no heading, and people paste one fragment after another.
    fn watch_for_new_code(&mut self, index: usize, text: &'a str) {
        let is_first_block = text == "BB0" || text == "BB0:";
        let is_stage = text.starts_with(aco::STAGE_PREFIX);
        let starts_anew = match self.open {
            Open::Section => (is_first_block || is_stage) && self.has_first_block,
            Open::Header | Open::Statistics { .. } => is_first_block || is_stage || dialect::starts_code(text),
            Open::Loose { .. } => false,
        };
        self.in_comment = (self.in_comment || text.starts_with("/*")) && !text.holds("*/");
        let is_caption = !self.in_comment && matches!(text.as_bytes(), [.., b':' | b'*']) && remarks::is_caption(text);
        // Under a heading, only a blank line can make a driver's message a caption.
        let is_under_heading = self.open == Open::Section && self.last_kind() != Some(SectionKind::Bare);
        let captions =
            is_caption && (!is_under_heading || self.text(index - 1).is_empty()) && self.text(index + 1) != STATISTICS;
        if starts_anew || captions && self.open != Open::Header {
            self.close(index);
        }
        if captions {
            self.caption = Some(text.trim_matches(['*', ':']));
        }
        self.has_first_block |= is_first_block;
    }

    fn last_kind(&self) -> Option<SectionKind> {
        Some(self.entries.last()?.sections.last()?.kind)
    }

    fn dump(&mut self, index: usize, announced: Phase) {
        // Through Mesa 24.2, final code is headed "After RA" too.
        let is_timed = (index..index + 8).any(|next| is_timed(self.text(next)));
        let phase = if is_timed { Phase::Hardware } else { announced };
        let next = (index + 1..index + 3).find(|&next| !self.text(next).is_empty());
        let stage_line = next.filter(|&next| self.text(next).starts_with(aco::STAGE_PREFIX));
        let stage = |line: Option<usize>| line.map(|line| self.text(line));
        let last = self.entries.last().filter(|_| self.header.is_none());
        let same_stage = last.is_some_and(|last| stage(last.stage_line) == stage(stage_line));
        let kind = match last.and_then(|last| last.sections.last()) {
            Some(Section { kind: SectionKind::Dump(earlier), .. }) if *earlier < phase && same_stage => {
                SectionKind::Dump(phase)
            }
            Some(Section { kind: SectionKind::Disassembly, lines }) if self.lacks_disassembly(lines) => {
                SectionKind::Assembled
            }
            _ => {
                self.start_entry(stage_line);
                SectionKind::Dump(phase)
            }
        };
        self.start_section(kind, index..index + 1);
    }

    fn lacks_disassembly(&self, lines: &Range<usize>) -> bool {
        self.paste.lines(lines.clone()).take(3).any(|line| says_no_disassembler(&line))
    }

    fn disassembly(&mut self, index: usize) {
        let follows_dump = self.entries.last().is_some_and(|last| match self.last_kind() {
            Some(SectionKind::Bare) => last.stage_line.is_some(),
            kind => matches!(kind, Some(SectionKind::Dump(_))),
        });
        if self.header.is_some() || !follows_dump {
            self.start_entry(None);
        }
        let name = self.text(index.wrapping_sub(1));
        self.start_section(SectionKind::Disassembly, index + 1..index + 1);
        if let Some(entry) = self.entries.last_mut().filter(|_| name.holds("Shader")) {
            entry.name = Some(name.into());
            entry.named_stage = named_stage(name).map(|value| Stated { value, line: index as u32 });
        }
    }

    fn start_entry(&mut self, stage_line: Option<usize>) {
        if self.entries.last().is_some_and(|last| last.statistics.is_some()) {
            self.unclaimed = self.entries.len();
        }
        let name = self.caption.take().map(Into::into);
        self.entries.push(Entry { name, stage_line, header: self.header.take(), ..Entry::default() });
    }

    fn start_section(&mut self, kind: SectionKind, lines: Range<usize>) {
        if let Some(entry) = self.entries.last_mut() {
            entry.sections.push(Section { kind, lines });
        }
        self.has_first_block &= kind == SectionKind::Bare;
        self.open = Open::Section;
    }

    fn extend(&mut self, index: usize, text: &str) {
        match self.open {
            Open::Loose { start } if dialect::is_code(text) => {
                self.start_entry((start..index).rfind(|&earlier| self.text(earlier).starts_with(aco::STAGE_PREFIX)));
                self.start_section(SectionKind::Bare, start..index);
                self.extend(index, text);
            }
            Open::Header => self.header.iter_mut().for_each(|header| header.end = index + 1),
            Open::Statistics { .. } if text.starts_with("****") => self.close(index + 1),
            Open::Loose { .. } | Open::Statistics { .. } => {}
            // The name line of what follows.
            Open::Section if matches!(self.text(index + 1), "disasm:" | STATISTICS) && !dialect::is_code(text) => {}
            Open::Section => {
                let Some(entry) = self.entries.last_mut() else { return };
                entry.timed_lines += u32::from(is_timed(text));
                entry.sections.last_mut().into_iter().for_each(|section| section.lines.end = index + 1);
            }
        }
    }

    /// A pipeline's tables follow its last shader, in another order.
    fn statistics(&mut self, lines: Range<usize>) {
        let name = self.text(lines.start).trim_end_matches(':');
        let instructions = self.paste.lines(lines.clone()).find_map(|line| line.number_after("Instructions:"));
        let first = self.unclaimed.max(self.entries.len().saturating_sub(MOST_SHADERS_PER_PIPELINE));
        let owner =
            (first..self.entries.len()).filter(|&index| self.entries[index].statistics.is_none()).map(|index| {
                let entry = &self.entries[index];
                let named = entry.name.as_ref().is_some_and(|own| own.ends_with(name));
                (Some(entry.timed_lines) == instructions, named, index)
            });
        if let Some((_, _, index)) = owner.filter(|&(counted, named, _)| counted || named).max() {
            self.entries[index].statistics = Some(lines);
        }
    }
}

fn is_timed(text: &str) -> bool {
    aco::column(text).is_some_and(|(column, _)| column.ends_with(" clk"))
}

/// From a name such as "Vertex Shader as LS + Tessellation Control Shader". The first that fits counts.
fn named_stage(name: &str) -> Option<Stage> {
    const WORDS: [(&str, &str); 12] = [
        ("Pixel", "pixel"),
        ("Fragment", "pixel"),
        ("Compute", "compute"),
        ("Task", "task"),
        ("Mesh", "mesh"),
        ("Tessellation Control", "hull"),
        // A geometry shader's name does not say whether it runs as NGG.
        ("Geometry", ""),
        ("as ESGS", "ngg"),
        ("as NGG", "ngg"),
        ("as LS", "local"),
        ("as ES", "export"),
        ("as VS", "vertex"),
    ];
    let &(_, short) = WORDS.iter().find(|(word, _)| name.contains(word))?;
    Stage::named(short)
}
