//! Splits a log into shaders, and each shader into its dumps, without reading any instruction.

use std::ops::Range;

use super::{Line, Paste, aco, asm, dialect, mir};
use crate::ir::Phase;

/// Where one shader's parts are. Ranges are indices of lines.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The name line, such as "Pixel Shader".
    pub name: Option<String>,
    /// The stage line of its dumps.
    pub stage_line: Option<usize>,
    /// Its NIR, or the LLVM IR of its MIR file.
    pub header: Option<Range<usize>>,
    pub sections: Vec<Section>,
    /// The driver's table of statistics.
    pub statistics: Option<Range<usize>>,
    /// The function that it is, if the text is a listing of assembly.
    pub function: Option<asm::Source>,
    /// How many lines have a cycle count.
    timed_lines: u32,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub kind: SectionKind,
    pub lines: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    /// An ACO dump under a heading.
    Dump(Phase),
    /// What follows `disasm:`.
    Disassembly,
    /// The dump that stands in for a disassembly.
    Assembled,
    /// Code with no heading, in any dialect.
    Bare,
    /// A function in LLVM's machine IR.
    Mir,
    /// The same function, dumped again after the machine scheduler.
    ScheduledMir,
}

fn machine_functions(paste: &Paste) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for mir::Source { name, module, lines, is_scheduled } in mir::sources(paste) {
        match entries.last_mut().filter(|last| is_scheduled && last.name == name && last.sections.len() == 1) {
            Some(last) => last.sections.push(Section { kind: SectionKind::ScheduledMir, lines }),
            None => {
                let sections = vec![Section { kind: SectionKind::Mir, lines }];
                entries.push(Entry { name, header: module, sections, ..Entry::default() });
            }
        }
    }
    entries
}

pub fn split(paste: &Paste) -> Vec<Entry> {
    let functions = machine_functions(paste);
    if !functions.is_empty() {
        return functions;
    }
    let mut log = Log { paste, entries: Vec::new(), open: Open::Nothing, header: None, unclaimed: 0 };
    for index in 0..paste.line_count() {
        log.line(index);
    }
    if log.entries.is_empty() && log.header.is_none() {
        let lines = paste.lines(0..paste.line_count());
        if dialect::is_assembly(lines.clone()) {
            return asm::Source::all(asm::Listing::new(lines)).map(function_entry).collect();
        }
        let section = Section { kind: SectionKind::Bare, lines: 0..paste.line_count() };
        let stage_line = section.lines.clone().find(|&index| aco::stage(paste.line(index).text).is_some());
        return vec![Entry { stage_line, sections: vec![section], ..Entry::default() }];
    }
    log.entries
}

fn function_entry(source: asm::Source) -> Entry {
    let function = source.function();
    let lines = function.first_line() as usize - 1..function.last_line() as usize;
    let (name, sections) = (function.name().map(Into::into), vec![Section { kind: SectionKind::Bare, lines }]);
    Entry { name, sections, function: Some(source), ..Entry::default() }
}

struct Log<'a> {
    paste: &'a Paste,
    entries: Vec<Entry>,
    open: Open,
    /// NIR that no shader has claimed yet.
    header: Option<Range<usize>>,
    /// The shaders before this one belong to pipelines whose statistics are over.
    unclaimed: usize,
}

/// What the current line adds to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    Nothing,
    Header,
    Section,
    /// A dump or disassembly is over, but its trailer and name line may follow.
    Trailer,
    Statistics {
        start: usize,
    },
}

impl Log<'_> {
    fn text(&self, index: usize) -> &str {
        if index < self.paste.line_count() { self.paste.line(index).text } else { "" }
    }

    fn line(&mut self, index: usize) {
        let text = self.paste.line(index).text;
        if let Some(phase) = aco::heading(text) {
            self.dump(index, phase);
        } else if text.starts_with("shader: MESA_SHADER_") {
            // A merged shader prints two.
            self.header.get_or_insert(index..index);
            self.open = Open::Header;
        } else if text == "disasm:" {
            self.disassembly(index);
        } else if text == "*** SHADER STATS ***" {
            self.open = Open::Statistics { start: index.saturating_sub(1) };
        } else {
            self.extend(index, text);
        }
    }

    fn dump(&mut self, index: usize, phase: Phase) {
        let stage_line = Some(index + 1).filter(|&next| self.text(next).starts_with("ACO shader stage:"));
        let stage = |line: Option<usize>| line.map(|line| self.text(line));
        let last =
            self.entries.last().filter(|last| self.header.is_none() && stage(last.stage_line) == stage(stage_line));
        let kind = match last.and_then(|last| last.sections.last()) {
            Some(Section { kind: SectionKind::Dump(earlier), .. }) if *earlier < phase => SectionKind::Dump(phase),
            Some(Section { kind: SectionKind::Disassembly, lines }) if self.is_apology(lines) => SectionKind::Assembled,
            _ => {
                self.start_entry(stage_line);
                SectionKind::Dump(phase)
            }
        };
        self.start_section(kind, index..index + 1);
    }

    fn is_apology(&self, lines: &Range<usize>) -> bool {
        self.paste.lines(lines.clone()).take(3).any(|line| is_apology(&line))
    }

    fn disassembly(&mut self, index: usize) {
        let last_kind = self.entries.last().and_then(|last| last.sections.last()).map(|section| section.kind);
        if self.header.is_some() || !matches!(last_kind, Some(SectionKind::Dump(_))) {
            self.start_entry(None);
        }
        let name = self.text(index.wrapping_sub(1)).to_owned();
        self.start_section(SectionKind::Disassembly, index + 1..index + 1);
        if let Some(entry) = self.entries.last_mut().filter(|_| name.contains("Shader")) {
            entry.name = Some(name);
        }
    }

    fn start_entry(&mut self, stage_line: Option<usize>) {
        if self.entries.last().is_some_and(|last| last.statistics.is_some()) {
            self.unclaimed = self.entries.len();
        }
        self.entries.push(Entry { stage_line, header: self.header.take(), ..Entry::default() });
    }

    fn start_section(&mut self, kind: SectionKind, lines: Range<usize>) {
        self.entries
            .last_mut()
            .into_iter()
            .for_each(|entry| entry.sections.push(Section { kind, lines: lines.clone() }));
        self.open = Open::Section;
    }

    fn extend(&mut self, index: usize, text: &str) {
        match self.open {
            Open::Nothing => {}
            Open::Header => self.header.iter_mut().for_each(|header| header.end = index + 1),
            Open::Statistics { start } if text.starts_with("****") => self.statistics(start..index),
            Open::Statistics { .. } => {}
            Open::Section | Open::Trailer => {
                let is_name = self.text(index + 1) == "disasm:" || self.text(index + 1) == "*** SHADER STATS ***";
                let Some(entry) = self.entries.last_mut() else { return };
                let Some(section) = entry.sections.last_mut() else { return };
                if text.is_empty() {
                    self.open = Open::Trailer;
                } else if is_name || text.ends_with("(ignoring processor)") {
                    self.open = Open::Nothing;
                } else {
                    // What follows a blank line is kept too: it may be more code, and the reader reports it if not.
                    section.lines.end = index + 1;
                    entry.timed_lines += u32::from(text.starts_with('(') && text.contains(" clk)"));
                }
            }
        }
    }

    /// A pipeline's tables follow its last shader, in another order.
    fn statistics(&mut self, lines: Range<usize>) {
        self.open = Open::Nothing;
        let name = self.text(lines.start).trim_end_matches(':');
        let instructions = self.paste.lines(lines.clone()).find_map(|line| line.number_after("Instructions:"));
        let owner = (self.unclaimed..self.entries.len()).filter(|&index| self.entries[index].statistics.is_none()).map(
            |index| {
                let entry = &self.entries[index];
                let named = entry.name.as_ref().is_some_and(|own| own.ends_with(name));
                (Some(entry.timed_lines) == instructions, named, index)
            },
        );
        if let Some((_, _, index)) = owner.filter(|&(counted, named, _)| counted || named).max() {
            self.entries[index].statistics = Some(lines);
        }
    }
}

/// Whether it is the driver's notice that it has no disassembler for this GPU.
pub(super) fn is_apology(line: &Line) -> bool {
    line.text.starts_with("Shader disassembly is not supported")
}
