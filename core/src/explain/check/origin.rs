//! Words for where a finding's instructions come from: macros, the compiler's source and inline assembly.

use super::Checked;
use crate::check::code::{Cause, Need};
use crate::explain::{code, list, prose};
use crate::ir::{Expansion, ExpansionKind, InstrId, SourceLine};
use crate::view::{Origin, Prose, SourcePlace, Use};

impl Checked<'_> {
    pub(super) fn origin(&self, id: InstrId) -> Origin {
        let (instr, place) =
            (&self.program[id], |it: &SourceLine| SourcePlace { file: (*it.file).into(), line: it.line });
        let step = |Expansion { kind, name, line, .. }: &Expansion| Use {
            name: if *kind == ExpansionKind::Include { ".include".into() } else { name.to_string() },
            line: *line,
            round: if let ExpansionKind::Round(round) = *kind { Some(round) } else { None },
        };
        Origin {
            uses: instr.expansion.iter().flat_map(|inner| inner.outwards()).map(step).collect(),
            source: instr.source.as_deref().map(place),
            inlined_at: instr.source.as_ref().and_then(|source| source.inlined_at.as_deref()).map(place),
            inline_asm: instr.inline_asm.is_some(),
        }
    }

    /// The line outside all macros, loops and included files that leads to an instruction.
    pub(super) fn outermost_line(&self, id: InstrId) -> u32 {
        let outermost = self.program[id].expansion.as_ref().and_then(|inner| inner.outwards().last());
        outermost.map_or(self.line(id), |outer| outer.line)
    }

    /// A note for each of `ids` and the finding's `own` instruction that a macro made, and one for the source lines of them all.
    pub(super) fn whence(&self, mut ids: Vec<InstrId>, own: InstrId) -> Vec<Prose> {
        ids.push(own);
        let distinct = ids.iter().enumerate().filter(|&(index, id)| !ids[..index].contains(id)).map(|(_, &id)| id);
        let (mut notes, mut sources) = (Vec::new(), Vec::new());
        for id in distinct {
            let instr = &self.program[id];
            notes.extend(instr.expansion.as_ref().map(|inner| prose![self.name(id), " is ", inner.trail(), "."]));
            let Some(source) = instr.source.as_deref() else { continue };
            let place = |it: &SourceLine| code(format!("{}:{}", it.file, it.line));
            let verb = if sources.is_empty() { " comes from " } else { " from " };
            let inlined = source.inlined_at.as_deref().map(|call| prose![" (inlined at ", place(call), ")"]);
            sources.push(prose![code(self.mnemonic(id)), verb, place(source), inlined.unwrap_or_default()]);
        }
        notes.extend((!sources.is_empty()).then(|| prose!["In the source, ", list(sources), "."]));
        notes
    }

    /// Why the compiler did not see to a need, if one of its ends is hidden from it.
    pub(super) fn inline_cause(&self, need: &Need) -> Option<Prose> {
        let hidden = [need.source, need.trigger].into_iter().find(|&id| self.program[id].inline_asm.is_some())?;
        let consequence = match need.cause {
            Cause::Wait(_) if hidden == need.source => {
                "The compiler does not count what that starts, and never waits for it, so the wait is up to its author."
            }
            _ => "The compiler cannot see what that does, so what it needs is up to its author.",
        };
        Some(prose![self.name(hidden), " is inline assembly. ", consequence])
    }
}
