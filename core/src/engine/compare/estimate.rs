//! What another order before register allocation would cost in cycles.
//!
//! The text's final code came from the compiler's own order, so it cannot tell. Both orders go through `allocate` and
//! the passes after it instead, which treats them alike, though not as the compiler would.

use crate::compilers::Model;
use crate::engine::run::{Document, Options, Plan, Session, Stage};
use crate::error::Error;
use crate::pass::Pass;
use crate::view::{Change, Estimated, Metric, ShaderChange};

const ESTIMATED: &str = "The cycles and clauses are estimates: both orders went through `allocate`, a plain allocator that \
    is not ACO's, and then through the later passes. Go by the change, and not by either figure.";

/// Registers and instruction counts would be those of the plain allocator's copies, and throughput rests on registers.
const METRICS: [Metric; 3] = [Metric::Latency, Metric::VmemClauses, Metric::SmemClauses];

impl Document {
    /// One side of a comparison, in which `from` is the earliest pass that a switch changes. Since the final listing
    /// does not follow from `pre-ra`, the passes that explain it are spared.
    #[doc(hidden)]
    pub fn run_side(
        &self,
        shader: usize,
        plan: &Plan,
        from: Option<Pass>,
        options: &Options,
    ) -> Result<Session, Error> {
        let subject = self.subject(shader, options)?;
        let is_apart = from == Some(Pass::PreRa) && subject.ssa().and(subject.listing()).is_some();
        let passes = plan.passes.clone().or(is_apart.then(|| vec![Pass::PreRa]));
        Session::run(subject, &Plan { passes, ..plan.clone() })
    }
}

impl Session {
    /// Adds cycles to the `change` that a switch of `pre-ra` makes, or says that those it has are estimates.
    #[inline(never)]
    pub(super) fn add_estimate(&self, after: &Self, change: &mut ShaderChange) {
        let Some((ours, theirs)) = self.stage(Pass::PreRa).zip(after.stage(Pass::PreRa)) else { return };
        if !change.figures.contains_key(&Metric::Latency) {
            let is_same = change.instructions_changed == 0 && self.differs_only_in_pre_ra(after);
            let both = self.figures_after_allocation(ours).and_then(|before| {
                Ok((before, if is_same { before } else { after.figures_after_allocation(theirs)? }))
            });
            let (before, after) = match both {
                Ok(both) => both,
                Err(error) => return change.notes.push(format!("There is no estimate of cycles: {error}.")),
            };
            let changes = before.into_iter().zip(after).map(|(before, after)| Change { before, after });
            change.figures.extend(METRICS.into_iter().zip(changes));
            change.notes.push(ESTIMATED.into());
        }
        let own = self.subject.listing().map(|listing| self.subject.estimate(listing, true).latency.round() as u64);
        change.estimated = Some(Estimated { compilers_latency: own });
    }

    fn differs_only_in_pre_ra(&self, after: &Self) -> bool {
        let (ours, theirs) = (&self.subject, &after.subject);
        ours.target == theirs.target
            && Model { pre_ra: theirs.model.pre_ra.clone(), ..ours.model.clone() } == theirs.model
    }

    fn figures_after_allocation(&self, scheduled: &Stage) -> Result<[u64; 3], Error> {
        let later = Plan::of(&[Pass::Allocate, Pass::Ilp, Pass::Waits, Pass::Hazards, Pass::Delays]);
        let code = self.subject.run_unrecorded(scheduled.output.clone(), self.subject.passes(&later))?;
        let figures = self.subject.figures(&code, false);
        Ok(METRICS.map(|metric| metric.number_in(&figures).unwrap_or(0)))
    }
}
