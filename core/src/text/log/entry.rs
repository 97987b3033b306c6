//! Where the parts of one shader lie in a log.

use std::ops::Range;
use std::sync::Arc;

use crate::ir::Phase;
use crate::target::Stage;
use crate::text::{Line, Stated, asm, mir};

/// Where one shader's parts are. Ranges are indices of lines.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The name line, such as "Pixel Shader", or else its label or caption.
    pub name: Option<String>,
    /// The stage line of its dumps.
    pub stage_line: Option<usize>,
    /// The stage that its name line gives.
    pub named_stage: Option<Stated<Stage>>,
    /// Its NIR.
    pub header: Option<Range<usize>>,
    /// The LLVM IR of its MIR file.
    pub module: Option<Arc<mir::Module>>,
    pub sections: Vec<Section>,
    /// The driver's table of statistics.
    pub statistics: Option<Range<usize>>,
    /// Its function, if the text is a listing of assembly.
    pub function: Option<asm::Source>,
    /// That whole listing.
    pub(super) listing: Option<Range<usize>>,
    /// How many lines have a cycle count.
    pub(super) timed_lines: u32,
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

impl Entry {
    /// From the start of its first section to the end of its last.
    pub fn lines(&self) -> Range<usize> {
        self.sections.first().zip(self.sections.last()).map_or(0..0, |(first, last)| first.lines.start..last.lines.end)
    }

    /// Whether it has what only a driver prints around code. A heading alone is no sign, since people copy those.
    pub fn is_drivers(&self) -> bool {
        let is_disassembly = |section: &Section| section.kind == SectionKind::Disassembly;
        let is_radvs = |source: &asm::Source| source.function().is_radv_disassembly();
        let has_dumps = self.sections.len() > 1 && self.sections[0].kind != SectionKind::Mir;
        self.timed_lines > 0
            || has_dumps
            || self.sections.iter().any(is_disassembly)
            || self.function.as_ref().is_some_and(is_radvs)
    }

    pub(super) fn for_function(&self, source: asm::Source) -> Self {
        let function = source.function();
        let first = function.first_line() as usize;
        let lines = first - 1..first.max(function.last_line() as usize);
        let name = function.name().map(Into::into).or(self.name.clone());
        Self {
            name,
            sections: vec![Section { kind: SectionKind::Bare, lines }],
            function: Some(source),
            listing: Some(self.lines()),
            ..self.clone()
        }
    }
}

/// Whether it is the driver's notice that it has no disassembler for this GPU.
pub fn says_no_disassembler(line: &Line) -> bool {
    line.text.starts_with("Shader disassembly is not supported")
}
