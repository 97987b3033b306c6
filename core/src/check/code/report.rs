//! The findings about one program.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::context::Context;
use super::distances::Distances;
use super::faults::Fault;
use super::graph::{is_call, lost_jumps};
use super::hazards;
use super::ledger::{Ledger, Usage};
use super::modes::Unproven;
use super::need::{Cause, Doubt, Field, Hold, LockDoubt, MemoryDoubt, Need};
use super::remedy::{self, Placement, Remedy, SideEffect};
use crate::compilers::Model;
use crate::ir::{Dialect, Instr, InstrId, Program};
use crate::rules::hazards::{Backing, longest_window};
use crate::sorting::Arrange;

#[derive(Clone, Debug)]
pub struct Report {
    /// Both are in listing order.
    pub gaps: Vec<Gap>,
    pub reviews: Vec<Review>,
    /// Whether code that the text does not show may run right before it.
    pub starts_midway: bool,
    pub calls: Vec<InstrId>,
    /// The jumps that may lead to other code of the text, along edges that were not followed.
    pub lost_jumps: Vec<InstrId>,
    /// The instructions that lack something only on paths that cannot run, in no order.
    pub spared: Vec<InstrId>,
}

/// A need that nothing meets.
#[derive(Clone, Debug)]
pub struct Gap {
    pub need: Need,
    pub certainty: Certainty,
    pub remedy: Remedy,
    /// The known fault of Mesa that leaves a gap like this one.
    pub fault: Option<Fault>,
    /// An `s_nop` on the way whose count is too large for the hardware, so that it gives less than it seems to.
    pub wrapped_nop: Option<InstrId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    Missing,
    /// Safety rests on something that the text does not show.
    Possible,
    /// One compiler would add something, and the other would not.
    OnlyAco,
    OnlyLlvm,
    /// The need's doubt says which sources differ.
    Disputed,
}

/// A wait or mitigation that is there.
#[derive(Clone, Debug)]
pub struct Review {
    pub instr: InstrId,
    pub parts: Vec<(Hold, Usage)>,
    pub worth: Worth,
    /// The weakest form that meets the needs where it stands, if it is `Stronger` and something is left of it.
    pub weakest: Option<Remedy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    Needed,
    Stronger,
    Unneeded,
    /// What it has beyond the known needs may be for something that is not checked.
    Unknown(Blindness),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blindness {
    UnseenCode,
    /// Too many waits of unknown use meet on the way.
    NotFollowed,
    /// It may be all that is left of a fence.
    MemoryOrder,
    Unproven(Unproven),
}

impl Report {
    pub(super) fn of_gaps(ledger: &mut Ledger, context: &Context) -> Self {
        let program = context.program;
        let mut unmet: Vec<Need> = std::mem::take(&mut ledger.unmet).into_values().collect();
        unmet.append(&mut ledger.further);
        unmet.arrange_by_key(|need| (context.position(need.trigger), field_order(need.hold.field)));
        let exports = program.instrs().any(|(_, instr)| instr.is_export());
        let distances = LazyCell::new(|| Distances::of(context));
        let gap = |need: Need| Gap {
            certainty: certainty(&need, program, exports),
            fault: Fault::behind(&need, context),
            wrapped_nop: wrapped_nop(&need, context),
            remedy: remedy::for_need(&need, context).minding(&distances, context),
            need,
        };
        Self {
            gaps: unmet.into_iter().map(gap).collect(),
            reviews: Vec::new(),
            starts_midway: context.starts_midway,
            calls: program.instrs().filter(|(_, instr)| is_call(instr)).map(|(id, _)| id).collect(),
            lost_jumps: lost_jumps(program),
            spared: std::mem::take(&mut ledger.spared),
        }
    }

    pub(super) fn with_reviews(self, mut ledger: Ledger, context: &Context) -> Self {
        let (order, distances) = (&context.graph.order, Distances::of(context));
        let starts = self.calls.iter().map(|&call| context.position(call)).chain(context.starts_midway.then_some(0));
        // A hazard that unseen code has begun can still be open this far behind the call or the start.
        let reach = 1 + usize::from(longest_window(context.target));
        let mut near_unseen: Vec<InstrId> =
            starts.flat_map(|start| order[start..].iter().take(reach)).copied().collect();
        near_unseen.arrange();
        // A wait whose count is too loose is a gap already, and gets no review besides.
        let tightened = self.missing().filter(|gap| gap.remedy.placement == Placement::Instead);
        let loose: FxHashSet<_> = tightened.map(|gap| (gap.remedy.at, gap.need.hold.field)).collect();
        let reviews = (context.program.instrs())
            .filter_map(|(id, instr)| review(id, instr, &mut ledger, &near_unseen, context))
            .filter(|review| !review.parts.iter().any(|(hold, _)| loose.contains(&(review.instr, hold.field))))
            .map(|review| Review { weakest: review.weakest.map(|it| it.minding(&distances, context)), ..review });
        Self { reviews: reviews.collect(), ..self }
    }

    /// The report on code that `release` made. A rule that only later releases of ACO have, with no other source to bear it
    /// out, is too little to fail that code.
    pub fn on_code_of(mut self, release: &Model) -> Self {
        for gap in self.gaps.iter_mut().filter(|gap| gap.certainty == Certainty::Missing) {
            if let Some(fault @ Fault::UnknownRule(rule)) = gap.fault
                && fault.is_in(release)
                && matches!(rule.row().backing, Backing::AcoAlone)
            {
                gap.certainty = Certainty::Possible;
            }
        }
        self
    }

    /// The gaps that are beyond doubt.
    pub fn missing(&self) -> impl Iterator<Item = &Gap> {
        self.gaps.iter().filter(|gap| gap.certainty == Certainty::Missing)
    }
}

/// Memory waits stand before mitigations.
fn field_order(field: Field) -> (u8, u8) {
    match field {
        Field::Priority => (0, 0),
        Field::Counter(counter) => (1, counter as u8),
        Field::Separator => (2, 0),
        Field::Depctr(field) => (3, field as u8),
        Field::WaitStates => (4, 0),
    }
}

fn certainty(need: &Need, program: &Program, exports: bool) -> Certainty {
    let backing = if let Cause::Hazard(rule) = need.cause { rule.row().backing } else { Backing::Agreed };
    let is_acos_alone = match backing {
        // LLVM adds nothing in front of a jump or a call.
        Backing::Agreed => need.doubt == Some(Doubt::LaterCode),
        Backing::WindowUnknown => false,
        Backing::AcoAlone => true,
        Backing::AcoAloneWithoutExports => !exports,
    };
    match need.doubt {
        Some(Doubt::SearchOrder | Doubt::Lock(LockDoubt::PastLargestCount)) => Certainty::OnlyLlvm,
        Some(Doubt::Disputed(_)) => Certainty::Disputed,
        Some(Doubt::LaterCode) if program[need.source].is_mfma() => Certainty::Possible,
        Some(Doubt::Entry) => Certainty::OnlyAco,
        Some(Doubt::Memory(MemoryDoubt::LlvmAlone)) => Certainty::OnlyLlvm,
        Some(Doubt::Memory(MemoryDoubt::FlatOrder)) => Certainty::OnlyAco,
        _ if is_acos_alone && program.dialect == Dialect::Assembly => Certainty::OnlyAco,
        Some(_) => Certainty::Possible,
        None => Certainty::Missing,
    }
}

/// Judges `instr`, if it is a wait or mitigation, by what the ledger says of each of its fields.
fn review(
    id: InstrId,
    instr: &Instr,
    ledger: &mut Ledger,
    near_unseen: &[InstrId],
    context: &Context,
) -> Option<Review> {
    let mut holds = Hold::written_in(instr, context.generation);
    if holds.is_empty() {
        holds.push(ledger.usage.contains_key(&(id, Field::Priority)).then_some(Hold::PRIORITY)?);
    }
    let usage = |hold: Hold| (hold, ledger.usage.remove(&(id, hold.field)).unwrap_or_default());
    let parts: Vec<(Hold, Usage)> = holds.into_iter().map(usage).collect();
    let needed: Vec<Hold> = parts.iter().filter_map(|(_, usage)| Some(usage.need.as_ref()?.hold)).collect();
    let surplus: Vec<_> = parts.iter().filter(|(hold, _)| !needed.contains(hold)).collect();
    let blindness = |(hold, usage): &&(Hold, Usage)| {
        let unseen = usage.maybe_for_unseen || hazards::may_be_for_unseen(id, hold.field, near_unseen, context);
        if usage.undecided {
            Some(Blindness::NotFollowed)
        } else if let Some(why) = context.modes.unproven(context.position(id), hold.field) {
            Some(Blindness::Unproven(why))
        } else {
            (unseen && usage.need.is_none() && usage.relied_on.is_none()).then_some(Blindness::UnseenCode)
        }
    };
    let blind: Vec<Blindness> = surplus.iter().filter_map(blindness).collect();
    // A compiler writes the wait of a barrier or fence as a whole, whatever is running, so it is judged as a whole.
    let worth = match blind[..] {
        _ if surplus.is_empty() || parts.iter().any(|(_, usage)| usage.orders) => Worth::Needed,
        _ if surplus.iter().any(|(_, usage)| usage.may_order.is_some()) => Worth::Unknown(Blindness::MemoryOrder),
        [first, ..] if blind.len() == surplus.len() || instr.waits_until_idle(context.generation) => {
            Worth::Unknown(first)
        }
        [] if needed.is_empty() && surplus.iter().all(|(_, usage)| usage.relied_on.is_none()) => Worth::Unneeded,
        _ => Worth::Stronger,
    };
    let kept = parts.iter().filter_map(|part| match blindness(&part) {
        Some(_) => Some(part.0),
        None => part.1.need.as_ref().map(|need| need.hold),
    });
    let mut judged = surplus.iter().filter(|part| blindness(part).is_none());
    let side_effect = judged.find_map(|(_, usage)| Some(SideEffect::Exposes(usage.relied_on.as_ref()?.trigger)));
    let weakest = (worth == Worth::Stronger)
        .then(|| remedy::weakened(instr, &kept.collect::<Vec<_>>(), context.generation))
        .filter(|instrs| !instrs.is_empty())
        .map(|instrs| Remedy { side_effect, ..Remedy::new(Placement::Instead, id, instrs) });
    Some(Review { instr: id, parts, worth, weakest })
}

fn wrapped_nop(need: &Need, context: &Context) -> Option<InstrId> {
    let legs = need.path.legs.iter().filter(|_| need.hold.field == Field::WaitStates);
    let on_way =
        legs.filter_map(|leg| context.graph.order.get(context.position(leg.first)..=context.position(leg.last)));
    // Nearly every instruction is a wait state, so a way that has too few is short.
    on_way.flatten().copied().take(u8::MAX.into()).find(|&id| {
        let instr = &context.program[id];
        instr.nop_states(context.generation).is_some_and(|states| instr.immediate() >= states.into())
    })
}
