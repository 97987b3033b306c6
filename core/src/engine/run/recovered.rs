//! The order that the schedulers of hardware code started from, for a log that has both dumps.

use std::iter::repeat;

use rustc_hash::FxHashMap;

use super::passes::lowering_passes;
use super::provenance::{Provenance, models_for};
use super::subject::{Comments, Subject};
use super::undo;
use crate::compilers::Model;
use crate::compilers::aco::finishing::folded_count;
use crate::ir::{Counter, Instr, InstrId, Program, WaitCounts};
use crate::pass::Pass;
use crate::passes::ilp;
use crate::recovery::{self, Maker, Recovery, Request};
use crate::target::Target;

impl Subject {
    pub fn recovery(&self) -> Option<&Recovery> {
        let (dump, listing) = self.dump_and_listing()?;
        Some(self.recovery.get_or_init(|| self.recover(dump, listing)))
    }

    /// Whether the compiler ran `pass`, which is `vopd` or `ilp`, on the way to the listing. `None` if that is not known.
    pub fn listing_has_had(&self, pass: Pass) -> Option<bool> {
        let history = self.recovery()?.history;
        Some(if pass == Pass::Vopd { history.is_paired } else { history.is_scheduled })
    }

    fn recover(&self, dump: &Program, listing: &Program) -> Recovery {
        let makers = self.possible_makers();
        let recovery = self.recover_keeping(&[], dump, listing, &makers);
        // The text's waits are meant to come back only on the chip and with the release that wrote them.
        let writer = if recovery.maker == 0 && self.origin().is_some() { 1 } else { recovery.maker };
        let lost = match makers.get(writer) {
            _ if self.is_on_trial => Vec::new(),
            Some(maker) if writer > 0 => self.waits_lost_by(maker).unwrap_or_default(),
            _ => self.lost_waits(listing, &recovery.listed),
        };
        if lost.is_empty() { recovery } else { self.recover_keeping(&lost, dump, listing, &makers) }
    }

    fn recover_keeping(
        &self,
        waits: &[(InstrId, WaitCounts)],
        dump: &Program,
        listing: &Program,
        makers: &[(Target, &'static Model)],
    ) -> Recovery {
        let makers: Vec<_> = makers.iter().map(|(target, model)| Maker { target, model }).collect();
        let mut listing = self.unlowered(Pass::FloatMode, listing);
        self.put_back(&mut listing, waits);
        let is_scheduled = self.options.get("listing").map(|_| !self.listing_is_unscheduled());
        recovery::recover(Request { listing, dump, makers: &makers, is_scheduled, repairs: !self.is_on_trial })
    }

    /// `lost_waits`, as another chip or release finds them.
    fn waits_lost_by(&self, (target, release): &(Target, &'static Model)) -> Option<Vec<(InstrId, WaitCounts)>> {
        let mut options = self.options.clone();
        options.set("gpu", target.gpu.name).and_then(|()| options.set("compiler", release.id)).ok()?;
        let writer = Self::new(self.shader.clone(), &options, &Comments::default(), Provenance::UNKNOWN).ok()?;
        let writer = Self { is_on_trial: true, ..writer };
        Some(writer.lost_waits(writer.dump_and_listing()?.1, &writer.recovery()?.listed))
    }

    /// The order is that of whoever wrote the listing, even if the user runs another release or chip on it.
    fn possible_makers(&self) -> Vec<(Target, &'static Model)> {
        let on = |gpu| Target { gpu, ..self.target.clone() };
        let likeliest = self.likeliest_maker.or(self.origin().map(|origin| (origin.gpu, self.release)));
        let releases = models_for(&self.printed_by).into_iter().map(|release| (self.target.gpu, release));
        let mut makers = vec![(self.target.gpu, self.release)];
        for (gpu, release) in likeliest.into_iter().chain(releases).filter(|_| !self.is_on_trial) {
            if !makers.iter().any(|maker| maker.0 == gpu && maker.1.aco().id == release.aco().id) {
                makers.push((gpu, release));
            }
        }
        makers.into_iter().map(|(gpu, release)| (on(gpu), release)).collect()
    }

    /// The waits of `listing` that no register needs and that the passes do not give back from `stripped`, such as one that
    /// somebody added. Each comes with the instruction that it precedes.
    fn lost_waits(&self, listing: &Program, stripped: &Program) -> Vec<(InstrId, WaitCounts)> {
        let passes = lowering_passes().filter(|pass| self.due_lowering().contains(pass)).chain([Pass::Waits]);
        let derived = self.run_unrecorded(stripped.clone(), passes).map(|derived| self.waits_before_each(&derived));
        let derived =
            derived.unwrap_or_default().into_iter().map(|(_, counts)| counts).chain(repeat(WaitCounts::default()));
        let lost = |listing: &Program| -> Vec<_> {
            let is_lost = |&((_, mut both), derived): &((InstrId, WaitCounts), WaitCounts)| {
                both.merge(derived);
                both != derived
            };
            self.waits_before_each(listing)
                .into_iter()
                .zip(derived.clone())
                .filter(is_lost)
                .map(|(listed, _)| listed)
                .collect()
        };
        if lost(listing).is_empty() {
            return Vec::new();
        }
        // A wait for a register may come back in another place, as where a disassembly hides the lanes' control flow.
        let mut unexplained = listing.clone();
        undo::waits(self, &mut unexplained);
        lost(&unexplained)
    }

    /// Each instruction that the wait pass was given, with what is waited for directly before it.
    fn waits_before_each(&self, program: &Program) -> Vec<(InstrId, WaitCounts)> {
        let (generation, mut all, mut next) = (self.target.generation(), Vec::new(), WaitCounts::default());
        for (id, instr) in program.instrs().filter(|(_, instr)| !instr.is_memory_barrier()) {
            next.merge(WaitCounts::of(instr).unwrap_or_default().effective(generation));
            folded_count(instr, generation).into_iter().for_each(|count| next.tighten(Counter::Exp, count));
            if !ilp::is_added_by_waits(instr, &self.model) {
                all.push((id, std::mem::take(&mut next)));
            }
        }
        all
    }

    fn put_back(&self, program: &mut Program, waits: &[(InstrId, WaitCounts)]) {
        let waits: FxHashMap<_, _> = waits.iter().copied().collect();
        for block in program.block_ids().filter(|_| !waits.is_empty()) {
            for id in std::mem::take(&mut program.blocks[block.index()].instrs) {
                let own = waits.get(&id).into_iter().flat_map(|counts| counts.to_instrs(self.target.generation()));
                let own: Vec<_> = own.map(|wait| program.add(Instr { recovered: true, ..wait })).collect();
                program.blocks[block.index()].instrs.extend(own.into_iter().chain([id]));
            }
        }
    }
}
