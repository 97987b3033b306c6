//! The *ledger*: what the last walk over a solved program writes down about each unmet need and each wait.

use rustc_hash::FxHashMap;

use super::context::Context;
use super::graph::Graph;
use super::need::{Field, Need};
use super::solve::{Carried, Fact, Solution, Trail, Trails};
use crate::ir::InstrId;

/// What is known about one field of a wait or mitigation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Usage {
    /// The strictest thing that needs it where it stands.
    pub need: Option<Need>,
    /// `need` belongs to a later member of the clause that follows.
    pub early: bool,
    /// An instruction further on that has no wait of its own because this one is as strict as it is.
    pub relied_on: Option<Need>,
    /// `need` is about the order of memory accesses, so the whole wait stands for a barrier or a fence.
    pub orders: bool,
    pub may_order: Option<MayOrder>,
    /// Code outside the text may need it.
    pub maybe_for_unseen: bool,
    /// It settles something that was not followed to its end.
    pub undecided: bool,
}

/// Why a wait that no register needs may be there for the order of memory accesses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MayOrder {
    /// What it finishes.
    pub access: InstrId,
    /// Where that would be unfinished otherwise. `None` is the end of the text.
    pub meets: Option<InstrId>,
}

#[derive(Clone, Default)]
pub(super) struct Ledger {
    pub unmet: FxHashMap<(InstrId, Field), Need>,
    /// The unmet needs that are each reported, whatever else their instruction lacks.
    pub further: Vec<Need>,
    /// The instructions that lack something only on paths that cannot run.
    pub spared: Vec<InstrId>,
    pub usage: FxHashMap<(InstrId, Field), Usage>,
}

impl Ledger {
    /// Notes that nothing meets `need`. For each instruction and field, only the gravest is kept.
    pub fn lack(&mut self, need: Need) {
        let rank = |need: &Need| (need.doubt.is_none(), need.hold.strictness());
        let key = (need.trigger, need.hold.field);
        if self.unmet.get(&key).is_none_or(|known| rank(known) < rank(&need)) {
            self.unmet.insert(key, need);
        }
    }

    pub fn usage(&mut self, wait: InstrId, field: Field) -> &mut Usage {
        self.usage.entry((wait, field)).or_default()
    }

    /// Notes that `wait` meets `need`, and returns its usage if that is now the one to show.
    pub fn credit(&mut self, wait: InstrId, need: Need) -> Option<&mut Usage> {
        let rank = |need: &Need| (need.hold.strictness(), need.doubt.is_none());
        let usage = self.usage(wait, need.hold.field);
        usage.need.as_ref().is_none_or(|known| rank(known) < rank(&need)).then(|| {
            (usage.need, usage.early) = (Some(need), false);
            usage
        })
    }
}

/// A ledger, and the means to give its needs their paths.
pub(super) struct Recorder<'a> {
    pub ledger: &'a mut Ledger,
    graph: &'a Graph,
    trails: &'a Trails,
}

impl Recorder<'_> {
    pub fn with_path(&self, need: Need, trail: Trail) -> Need {
        Need { path: self.trails.path(self.graph, need.source, trail, need.trigger), ..need }
    }
}

/// Solves the program with `walk`, then walks each stretch once more with a recorder.
pub(super) fn solve_and_record<F: Fact>(
    context: &Context,
    ledger: &mut Ledger,
    mut walk: impl FnMut(usize, &mut Vec<Carried<F>>, Option<&mut Recorder>),
) {
    solve_and_record_some(context, ledger, |stretch, state, recorder| {
        walk(stretch, state, recorder);
        true
    });
}

/// The same for a `walk` that says whether a recorder would have had anything to write. If not, the last walk is spared.
pub(super) fn solve_and_record_some<F: Fact>(
    context @ Context { graph, effort, .. }: &Context,
    ledger: &mut Ledger,
    mut walk: impl FnMut(usize, &mut Vec<Carried<F>>, Option<&mut Recorder>) -> bool,
) {
    let mut is_of_note = vec![true; graph.stretches.len()];
    let Solution { entries, trails, undecided } =
        super::solve::solve(graph, effort, &|regs| context.trials.keeps_apart(regs), |stretch, state| {
            is_of_note[stretch] = walk(stretch, state, None);
        });
    // The last walk is work too, and the only one over a stretch that has no way out.
    let facts_past_instrs =
        |(stretch, state): (usize, &Vec<_>)| (1 + state.len()).saturating_mul(graph.instrs(stretch).len());
    if !entries.iter().enumerate().all(|entry| effort.spend(facts_past_instrs(entry))) || effort.is_spent() {
        return;
    }
    for excuse in undecided {
        ledger.usage(excuse.by, excuse.field).undecided = true;
    }
    let mut recorder = Recorder { ledger, graph, trails: &trails };
    for (stretch, mut state) in entries.into_iter().enumerate().filter(|&(stretch, _)| is_of_note[stretch]) {
        walk(stretch, &mut state, Some(&mut recorder));
    }
}
