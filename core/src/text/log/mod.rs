//! Splits a log into shaders, and each shader into its dumps, without reading any instruction.

mod chips;
mod cutting;
mod entry;
mod identity;
mod release;
mod scan;

pub use chips::{Chips, unknown_to_disassembler};
pub use entry::{Entry, Section, SectionKind, says_no_disassembler};
pub use identity::Identity;
pub use release::Releases;

use super::{Paste, asm, dialect, mir};
use crate::error::Error;
use crate::limits;
use crate::target::Processor;

fn machine_functions(paste: &Paste) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for mir::Source { name, module, lines, is_scheduled } in mir::sources(paste) {
        match entries.last_mut().filter(|last| is_scheduled && last.name == name && last.sections.len() == 1) {
            Some(last) => last.sections.push(Section { kind: SectionKind::ScheduledMir, lines }),
            None => {
                let sections = vec![Section { kind: SectionKind::Mir, lines }];
                entries.push(Entry { name, module, sections, ..Entry::default() });
            }
        }
    }
    entries
}

/// Empty if the paste holds no code. `gpu` is the user's choice, for macros that ask which it is. All the versions
/// of a text share an `allowance`.
pub fn split(paste: &Paste, gpu: Option<Processor>, allowance: &mut asm::Allowance) -> Result<Vec<Entry>, Error> {
    let functions = machine_functions(paste);
    if !functions.is_empty() {
        return admit(functions.len()).map(|()| functions);
    }
    let mut entries = Vec::new();
    let mut found = scan::entries(paste);
    // Nothing but the assembler's own rules splits a source that has its files appended, or whose code is all in macros.
    if (found.is_empty() && paste.starting_with(".").any(dialect::opens_expansion)
        || paste.starting_with(";").any(asm::is_appended))
        && dialect::is_assembly(paste.lines(0..paste.line_count()))
    {
        let sections = vec![Section { kind: SectionKind::Bare, lines: 0..paste.line_count() }];
        found = vec![Entry { sections, ..Entry::default() }];
    }
    admit(found.len())?;
    let is_alone = found.len() == 1;
    for entry in found {
        match &entry.sections[..] {
            [Section { kind: SectionKind::Bare, lines }] if dialect::is_assembly(paste.lines(lines.clone())) => {
                if is_alone && lines.len() > limits::INSTRUCTIONS {
                    asm::admit_at_a_glance(paste.lines(lines.clone()))?;
                }
                let listing = asm::Listing::new(paste.lines(lines.clone()), gpu, allowance)?;
                admit(entries.len() + listing.function_count())?;
                entries.extend(asm::Source::all(listing).map(|source| entry.for_function(source)));
            }
            sections => {
                for section in sections.iter().filter(|section| section.kind == SectionKind::Disassembly) {
                    asm::admit_growth(paste.lines(section.lines.clone()), allowance)?;
                }
                entries.push(entry);
            }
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
