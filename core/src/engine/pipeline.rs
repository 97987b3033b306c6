//! Which passes run, and on which of a shader's dumps.

use super::subject::Subject;
use crate::ir::{Dialect, Phase, Program};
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

/// The passes that turn scheduled hardware code into a final listing.
pub(super) const FINISHING: [Pass; 3] = [Pass::Waits, Pass::Hazards, Pass::Delays];

impl Subject {
    /// The final listing, in ACO's text or in assembly.
    pub fn listing(&self) -> Option<&Program> {
        self.shader.program(Phase::Hardware)
    }

    /// The dump that comes closest to being the pre-RA scheduler's input.
    pub fn ssa(&self) -> Option<&Program> {
        [Phase::Ssa, Phase::Allocated, Phase::Selected].into_iter().find_map(|phase| self.shader.program(phase))
    }

    pub fn is_mir(&self) -> bool {
        self.shader.programs.iter().any(|program| program.dialect == Dialect::Mir)
    }

    pub fn listing_is_unscheduled(&self) -> bool {
        self.options.is("listing", "unscheduled")
    }

    /// Whether the page offers `pass`. Our own allocation is never used where the text has the real code.
    pub fn offers(&self, pass: Pass) -> bool {
        match pass {
            Pass::SiBlocks => self.ssa().is_some(),
            _ if self.is_mir() => false,
            Pass::PreRa => self.ssa().is_some(),
            Pass::Allocate => self.listing().is_none(),
            Pass::Ilp | Pass::Waits | Pass::Hazards | Pass::Delays => true,
        }
    }

    pub fn runs_by_default(&self, pass: Pass) -> bool {
        match pass {
            Pass::SiBlocks => self.is_mir(),
            Pass::PreRa => self.listing().is_none() || self.shader.program(Phase::Ssa).is_some(),
            Pass::Ilp => self.listing().is_none() || self.listing_is_unscheduled(),
            _ => true,
        }
    }

    pub fn passes(&self, plan: &Plan) -> Vec<Pass> {
        let Some(named) = &plan.passes else {
            let wanted = |&pass: &Pass| self.offers(pass) && (self.runs_by_default(pass) || plan.also.contains(&pass));
            return Pass::ALL.iter().copied().filter(wanted).collect();
        };
        // Without a final listing, only our own allocation gets from SSA to hardware code.
        let mut passes = named.clone();
        let first_hardware = passes.iter().position(|pass| !pass.takes_ssa());
        if let Some(at) = first_hardware.filter(|_| self.offers(Pass::Allocate) && !named.contains(&Pass::Allocate)) {
            passes.insert(at, Pass::Allocate);
        }
        passes
    }
}
