//! Finds an instruction of one pass in another.
//!
//! Within a lineage an id names the same instruction throughout. SSA and the compiler's final listing are two lineages,
//! and the "After RA" dump lies between them: it has the names of the one and the registers of the other.

use crate::engine::run::{Session, Stage};
use crate::ir::{Flow, Instr, InstrId, Phase, Program};
use crate::pass::Pass;
use crate::view::Selection;

impl Session {
    /// The selected instruction's id in `pass`, where it is known to be the same one.
    #[doc(hidden)]
    pub fn follow(&self, selection: Selection, pass: Pass) -> Option<InstrId> {
        let (to, id) = (self.stage(pass)?, selection.instr);
        // The user may have taken that pass out of the run since. The text's own instructions keep their ids.
        let same_text = |stage: &&Stage| stage.lineage.takes_ssa() == selection.pass.takes_ssa();
        let from = self.stage(selection.pass).or_else(|| self.stages.iter().find(same_text))?;
        let holds = |stage: &Stage| id.index() < stage.output.id_count();
        let pasted = holds(from) && from.output[id].line.is_some();
        if from.lineage == to.lineage && from.pass == selection.pass {
            return (holds(from) && holds(to)).then_some(id);
        }
        if from.lineage.takes_ssa() == to.lineage.takes_ssa() {
            return (pasted && holds(to)).then_some(id);
        }
        // Between SSA and the compiler's own final code, the way leads through its "After RA" dump.
        let allocated = self.subject.shader.program(Phase::Allocated)?;
        let listing = self.subject.listing().filter(|_| pasted)?;
        if from.lineage.takes_ssa() {
            twin(allocated, namesake(&from.output, id, allocated)?, listing)
        } else {
            namesake(allocated, twin(listing, id, allocated)?, &to.output)
        }
    }

    /// Whether it is one of the text's own instructions, whose ids are the same in every run.
    #[doc(hidden)]
    pub fn is_pasted(&self, selection: Selection) -> bool {
        let is_ssa = self.stage(selection.pass).map_or(selection.pass, |stage| stage.lineage).takes_ssa();
        let source = if is_ssa { self.subject.ssa() } else { self.subject.listing() };
        source.is_some_and(|program| selection.instr.index() < program.id_count())
    }

    /// What a pass made in place of a wait, mitigation or delay of the listing, which was taken out before it ran.
    pub(crate) fn derived_again(&self, id: InstrId) -> Option<Selection> {
        let listing = self.subject.listing()?;
        let last = self.stages.iter().rfind(|stage| !stage.lineage.takes_ssa())?;
        let instr = by_rank(listing, id, &last.output, &|instr| instr.same_as(&listing[id]))?;
        let maker = self
            .stages
            .iter()
            .find(|stage| stage.lineage == last.lineage && instr.index() < stage.output.id_count())?;
        Some(Selection { pass: maker.pass, instr })
    }

    /// For an instruction of the "After RA" dump.
    pub(crate) fn before_allocation(&self, allocated: &Program, id: InstrId) -> Option<Selection> {
        self.stages.iter().find_map(|stage| {
            let instr = if stage.lineage.takes_ssa() {
                namesake(allocated, id, &stage.output)
            } else {
                twin(allocated, id, self.subject.listing()?)
            };
            Some(Selection { pass: stage.pass, instr: instr? })
        })
    }
}

/// The same instruction on the other side of register allocation, which keeps the order and the names of results.
fn namesake(from: &Program, id: InstrId, to: &Program) -> Option<InstrId> {
    let Some(name) = from[id].temps_defined().next().map(|temp| from.temp_name(temp)) else {
        return by_rank(from, id, to, &|instr| {
            instr.opcode == from[id].opcode && instr.temps_defined().next().is_none()
        });
    };
    to.instrs().find(|(_, instr)| instr.temps_defined().any(|temp| to.temp_name(temp) == name)).map(|(id, _)| id)
}

/// The same instruction on the other side of lowering. Writes of one register keep their order there.
fn twin(from: &Program, id: InstrId, to: &Program) -> Option<InstrId> {
    let wanted = Some(id).filter(|id| id.index() < from.id_count()).map(|id| &from[id])?;
    by_rank(from, id, to, &|instr| instr.opcode == wanted.opcode && instr.writes().eq(wanted.writes()))
}

/// If both blocks have equally many instructions that are `alike`, the one that has the same rank among them.
fn by_rank(from: &Program, id: InstrId, to: &Program, alike: &dyn Fn(&Instr) -> bool) -> Option<InstrId> {
    let (block, _) = from.locate(id)?;
    let other = Flow::of(to).block_numbered(from[block].number)?;
    let members = |program: &Program, block| -> Vec<InstrId> {
        program.instrs_of(block).filter(|(_, instr)| alike(instr)).map(|(id, _)| id).collect()
    };
    let (ours, theirs) = (members(from, block), members(to, other));
    let rank = ours.iter().position(|&member| member == id).filter(|_| ours.len() == theirs.len())?;
    Some(theirs[rank])
}
