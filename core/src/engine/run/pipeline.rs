//! Which passes run, and on which of a shader's dumps.

use super::passes::{Offer, Role, lowering_passes};
use super::subject::Subject;
use crate::pass::Pass;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// `None` stands for the passes that explain the code as it was given.
    pub passes: Option<Vec<Pass>>,
    /// Passes to add to those, if the text allows them.
    pub also: Vec<Pass>,
    /// Whether to keep the traces.
    pub record: bool,
}

impl Plan {
    pub fn of(passes: &[Pass]) -> Self {
        Self { passes: (!passes.is_empty()).then(|| passes.to_vec()), also: Vec::new(), record: true }
    }
}

impl Subject {
    pub fn offer(&self, pass: Pass) -> Offer {
        if self.can_read(pass) { (pass.info().offer)(self) } else { Offer::Never }
    }

    /// ACO's passes cannot read MIR.
    pub fn can_read(&self, pass: Pass) -> bool {
        !self.is_mir() || pass.info().borrowed_from.is_some()
    }

    /// The lowering passes that have work go together, and follow the schedulers whether or not they are named. Code that still
    /// has their marks and suffixes is fit neither for the passes after them nor for printing.
    pub fn passes(&self, plan: &Plan) -> Vec<Pass> {
        let chosen = self.chosen_passes(plan);
        let lowering = || lowering_passes().filter(|pass| chosen.contains(pass) || self.due_lowering().contains(pass));
        let mut passes: Vec<Pass> = Vec::new();
        for (at, &pass) in chosen.iter().enumerate() {
            let (role, last) = (pass.info().role, passes.last().copied());
            let is_lowered = last.is_some_and(|last| last.info().role == Role::Lowering);
            if (role == Role::Lowering && !is_lowered) || (role == Role::Finishing && last == Some(Pass::Allocate)) {
                passes.extend(lowering());
            }
            passes.extend((role != Role::Lowering).then_some(pass));
            if pass.reorders() && !chosen.get(at + 1).is_some_and(|next| next.reorders()) {
                passes.extend(lowering());
            }
        }
        passes
    }

    fn chosen_passes(&self, plan: &Plan) -> Vec<Pass> {
        let Some(named) = &plan.passes else {
            let wanted = |&pass: &Pass| match self.offer(pass) {
                Offer::Never => false,
                Offer::OnRequest => plan.also.contains(&pass),
                Offer::ByDefault => true,
            };
            return Pass::ALL.iter().copied().filter(wanted).collect();
        };
        // Without a final listing, only our own allocation gets from SSA to hardware code.
        let mut passes = named.clone();
        let first_hardware = passes.iter().position(|pass| !pass.takes_ssa());
        if let Some(at) =
            first_hardware.filter(|_| self.offer(Pass::Allocate) != Offer::Never && !named.contains(&Pass::Allocate))
        {
            passes.insert(at, Pass::Allocate);
        }
        passes
    }
}
