//! Finds an instruction of one pass in another.
//!
//! Within a lineage an id names the same instruction throughout, except that `vopd` makes one of two. SSA and the
//! compiler's final listing are two lineages, and the "After RA" dump lies between them: it has the names of the one, and
//! the recovery has traced the other to it.

use crate::engine::run::{Session, Stage};
use crate::ir::{Flow, Instr, InstrId, Phase, Program};
use crate::pass::Pass;
use crate::rules::VopdRule;
use crate::view::Selection;

impl Session {
    /// The selected instruction's id in `pass`, where it is known to be the same one.
    #[doc(hidden)]
    pub fn follow(&self, selection: Selection, pass: Pass) -> Option<InstrId> {
        self.follow_all(selection, pass).first().copied()
    }

    /// All that it stands for there: both halves of a pair, or each instruction that a copy was lowered to.
    pub(crate) fn follow_all(&self, selection: Selection, pass: Pass) -> Vec<InstrId> {
        self.stage(pass).and_then(|to| self.find_in(to, selection)).unwrap_or_default()
    }

    fn find_in(&self, to: &Stage, Selection { pass, instr: id }: Selection) -> Option<Vec<InstrId>> {
        // The user may have taken that pass out of the run since. The text's own instructions keep their ids.
        let same_text = |stage: &&Stage| stage.lineage.takes_ssa() == pass.takes_ssa();
        let from = self.stage(pass).or_else(|| self.stages.iter().find(same_text))?;
        let holds = |stage: &Stage| id.index() < stage.output.id_count();
        let is_pasted = holds(from) && from.output[id].line.is_some();
        if from.lineage.takes_ssa() == to.lineage.takes_ssa() {
            let is_known = holds(to) && (is_pasted || (holds(from) && from.lineage == to.lineage && from.pass == pass));
            return is_known.then(|| self.made_of(to, self.singles(from, id)));
        }
        // Between SSA and the compiler's own final code, the way leads through its "After RA" dump.
        let (allocated, recovery) =
            (self.subject.shader.program(Phase::Allocated).filter(|_| is_pasted)?, self.subject.recovery()?);
        if from.lineage.takes_ssa() {
            return Some(self.lowered_from(to, namesake(&from.output, id, allocated)?));
        }
        let origins = self.singles(from, id).into_iter().filter_map(|single| *recovery.origins.get(single.index())?);
        Some(origins.filter_map(|origin| namesake(allocated, origin, &to.output)).collect())
    }

    /// What an instruction of the "After RA" dump has become by the time of `stage`.
    fn lowered_from(&self, stage: &Stage, original: InstrId) -> Vec<InstrId> {
        let origins = self.subject.recovery().into_iter().flat_map(|recovery| &recovery.origins);
        let singles = origins.zip(0..).filter(|(origin, _)| **origin == Some(original)).map(|(_, id)| InstrId(id));
        let mut found = self.made_of(stage, singles.collect());
        // A lineage that starts with the waits has no barriers, and gives their ids to other instructions.
        found.retain(|&id| id.index() < stage.input.id_count() && stage.input[id].line.is_some());
        found
    }

    /// Each pair of the lineage of `stage` by its id, with the id of its other half.
    fn pairs_in(&self, stage: &Stage) -> Vec<(InstrId, InstrId)> {
        if let Some(vopd) = self.stage(Pass::Vopd).filter(|vopd| vopd.lineage == stage.lineage) {
            let joins = vopd.gists().filter(|gist| gist.rule == VopdRule::Pair.rule());
            return joins.filter_map(|gist| gist.subject.zip(gist.anchor)).map(|(a, b)| (a.min(b), a.max(b))).collect();
        }
        let recovery = (!stage.lineage.takes_ssa()).then(|| self.subject.recovery()).flatten();
        let halves = recovery.into_iter().flat_map(|recovery| &recovery.other_halves);
        halves.zip(0..).filter_map(|(half, pair)| Some((InstrId(pair), (*half)?))).collect()
    }

    /// `id`, and its other half if it names a pair. In `vopd` itself, an id names the half that had it first.
    fn singles(&self, stage: &Stage, id: InstrId) -> Vec<InstrId> {
        let is_pair = stage.pass != Pass::Vopd && stage.output[id].dual.is_some();
        let pairs = if is_pair { self.pairs_in(stage) } else { Vec::new() };
        [id].into_iter().chain(pairs.into_iter().find(|&(pair, _)| pair == id).map(|(_, half)| half)).collect()
    }

    /// What holds each of `singles` in `stage`: itself, or its pair.
    fn made_of(&self, stage: &Stage, mut singles: Vec<InstrId>) -> Vec<InstrId> {
        if stage.pass > Pass::Vopd && !stage.pass.takes_ssa() {
            let pairs = self.pairs_in(stage);
            for single in &mut singles {
                *single = pairs.iter().find(|(_, half)| half == single).map_or(*single, |&(pair, _)| pair);
            }
        }
        singles.dedup();
        singles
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
        let is_alike = |instr: &Instr| instr.same_as(&listing[id]);
        // A disassembly that was laid beside its dump has other blocks.
        let in_whole = || {
            same_rank(
                id,
                [listing, &last.output].map(|side| side.instrs().filter(|it| is_alike(it.1)).map(|it| it.0).collect()),
            )
        };
        let instr = by_rank(listing, id, &last.output, &is_alike).or_else(in_whole)?;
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
                self.lowered_from(stage, id).first().copied()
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

/// If both blocks have equally many instructions that are `alike`, the one that has the same rank among them.
fn by_rank(from: &Program, id: InstrId, to: &Program, alike: &dyn Fn(&Instr) -> bool) -> Option<InstrId> {
    let (block, _) = from.locate(id)?;
    let other = Flow::of(to).block_numbered(from[block].number)?;
    let members = |program: &Program, block| -> Vec<InstrId> {
        program.instrs_of(block).filter(|(_, instr)| alike(instr)).map(|(id, _)| id).collect()
    };
    same_rank(id, [members(from, block), members(to, other)])
}

fn same_rank(id: InstrId, [ours, theirs]: [Vec<InstrId>; 2]) -> Option<InstrId> {
    let rank = ours.iter().position(|&member| member == id).filter(|_| ours.len() == theirs.len())?;
    Some(theirs[rank])
}
