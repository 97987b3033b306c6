//! Splits a log into shaders, and each shader into its dumps, without reading any instruction.

mod scan;

use std::ops::Range;

use super::{Line, Paste, Stated, asm, dialect, mir};
use crate::error::Error;
use crate::ir::Phase;
use crate::limits;
use crate::target::Stage;

/// Where one shader's parts are. Ranges are indices of lines.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The name line, such as "Pixel Shader", or else its label or caption.
    pub name: Option<String>,
    /// The stage line of its dumps.
    pub stage_line: Option<usize>,
    /// The stage that its name line gives.
    pub named_stage: Option<Stated<Stage>>,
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

/// Empty if the paste holds no code.
pub fn split(paste: &Paste) -> Result<Vec<Entry>, Error> {
    let functions = machine_functions(paste);
    if !functions.is_empty() {
        return admit(functions.len()).map(|()| functions);
    }
    let (mut entries, mut allowance) = (Vec::new(), asm::Allowance::default());
    let found = scan::entries(paste);
    admit(found.len())?;
    let is_alone = found.len() == 1;
    for entry in found {
        match &entry.sections[..] {
            [Section { kind: SectionKind::Bare, lines }] if dialect::is_assembly(paste.lines(lines.clone())) => {
                if is_alone && lines.len() > limits::INSTRUCTIONS {
                    asm::admit_at_a_glance(paste.lines(lines.clone()))?;
                }
                let listing = asm::Listing::new(paste.lines(lines.clone()), &mut allowance)?;
                admit(entries.len() + listing.function_count())?;
                entries.extend(asm::Source::all(listing).map(|source| entry.for_function(source)));
            }
            _ => entries.push(entry),
        }
    }
    admit(entries.len()).map(|()| entries)
}

fn admit(shaders: usize) -> Result<(), Error> {
    if shaders > limits::SHADERS {
        return Err(Error::new(format!("the text has more than the limit of {} shaders", limits::SHADERS)));
    }
    Ok(())
}

impl Entry {
    /// From the start of its first section to the end of its last.
    pub fn lines(&self) -> Range<usize> {
        self.sections.first().zip(self.sections.last()).map_or(0..0, |(first, last)| first.lines.start..last.lines.end)
    }

    /// Whether it has what only a driver prints around code. A heading alone is no sign, since people copy those.
    pub fn is_drivers(&self) -> bool {
        let is_disassembly = |section: &Section| section.kind == SectionKind::Disassembly;
        self.timed_lines > 0 || self.sections.len() > 1 || self.sections.iter().any(is_disassembly)
    }

    fn for_function(&self, source: asm::Source) -> Self {
        let function = source.function();
        let lines = function.first_line() as usize - 1..function.last_line() as usize;
        let name = function.name().map(Into::into).or(self.name.clone());
        Self {
            name,
            sections: vec![Section { kind: SectionKind::Bare, lines }],
            function: Some(source),
            ..self.clone()
        }
    }
}

/// Whether it is the driver's notice that it has no disassembler for this GPU.
pub(super) fn is_apology(line: &Line) -> bool {
    line.text.starts_with("Shader disassembly is not supported")
}
