//! The lines that one shader of a text needs in order to stand alone.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::{Entry, SectionKind, says_no_disassembler, unknown_to_disassembler};
use crate::ir::Phase;
use crate::text::Paste;

impl Entry {
    /// By index. A lean excerpt lacks what no pass reads: the body of the NIR, the lists of live values, and a
    /// disassembly that repeats the final dump.
    pub fn needed_lines(&self, paste: &Paste, is_lean: bool) -> FixedBitSet {
        let mut kept = FixedBitSet::with_capacity(paste.line_count());
        let mut keep = |lines: Range<usize>| kept.insert_range(lines.start..lines.end.min(paste.line_count()));
        [&self.header, &self.statistics].into_iter().flatten().cloned().for_each(&mut keep);
        self.module.iter().for_each(|module| keep(module.lines.clone()));
        keep(self.listing.clone().unwrap_or(self.lines()));
        for section in &self.sections {
            let Range { start, end } = section.lines;
            let starts = |index: usize, with| index < paste.line_count() && paste.line(index).text.starts_with(with);
            match section.kind {
                SectionKind::Disassembly => {
                    keep(start.saturating_sub(if self.has_name_line(paste, start) { 2 } else { 1 })..start);
                }
                // The banner above a dump says whether the scheduler has run.
                SectionKind::Mir | SectionKind::ScheduledMir if starts(start, "#") => {
                    keep(start - usize::from(starts(start.wrapping_sub(1), "#"))..start);
                    keep(end..end + usize::from(starts(end, "# End")));
                }
                _ => {}
            }
        }
        if let Some(source) = &self.function {
            source.drop_other_functions(paste, &mut kept);
        } else if is_lean {
            self.drop_unread(paste, &mut kept);
        }
        kept
    }

    fn has_name_line(&self, paste: &Paste, disassembly: usize) -> bool {
        disassembly.checked_sub(2).is_some_and(|above| Some(paste.line(above).text) == self.name.as_deref())
    }

    /// The caption that names it, if that stands apart from the lines that it needs.
    pub fn loose_caption(&self, paste: &Paste) -> Option<&str> {
        let is_named_by_driver = self
            .sections
            .iter()
            .any(|section| section.kind == SectionKind::Disassembly && self.has_name_line(paste, section.lines.start));
        let is_headed = matches!(self.sections.first()?.kind, SectionKind::Dump(_) | SectionKind::Disassembly);
        self.name.as_deref().filter(|_| is_headed && !is_named_by_driver)
    }

    fn drop_unread(&self, paste: &Paste, kept: &mut FixedBitSet) {
        let mut in_body = false;
        for index in self.header.clone().unwrap_or_default() {
            let text = paste.line(index).text;
            in_body = text.starts_with("decl_") || in_body && !text.starts_with("shader: MESA_SHADER_");
            kept.set(index, !in_body);
        }
        let mut has_final_dump = false;
        for section in &self.sections {
            for (index, line) in section.lines.clone().zip(paste.lines(section.lines.clone())) {
                let is_unread = match section.kind {
                    SectionKind::Dump(_) => line.text.starts_with("live in:") || line.text.starts_with("live out:"),
                    SectionKind::Disassembly => {
                        has_final_dump && unknown_to_disassembler(line.text).is_none() && !says_no_disassembler(&line)
                    }
                    _ => false,
                };
                kept.set(index, !is_unread);
            }
            has_final_dump |= section.kind == SectionKind::Dump(Phase::Hardware);
        }
    }
}
