//! A compiler as a value: every figure and condition in which one release may differ from another.
//!
//! A pass reads the fields that concern it, and never asks which release it runs for. So a field is named for the
//! behaviour that it sets. The texts of rules cite fields by their paths: see `Model::fill`.

use super::aco::timing::Timings;
use super::parts::clauses::Clauses;
use super::parts::cycles::Cycles;
use super::parts::delays::Delays;
use super::parts::driver::Driver;
use super::parts::hazards::Hazards;
use super::parts::ilp::Ilp;
use super::parts::lowering::Lowering;
use super::parts::pre_ra::PreRa;
use super::parts::vopd::Vopd;
use super::parts::waits::Waits;
use super::si_blocks::SiBlocks;
use crate::analysis::memory_events::LoadPaths;
use crate::rules::{CycleRule, DelayRule, FloatModeRule, HazardRule, IlpRule, PreRaRule, Rule, WaitRule, WqmRule};

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// As the fact `compiler` spells it. Mesa's ids sort in the order of their releases.
    pub id: &'static str,
    /// For people.
    pub name: &'static str,
    /// The very version that the model is measured against.
    pub exact_name: &'static str,
    pub driver: Driver,
    pub clauses: Clauses,
    pub pre_ra: PreRa,
    pub vopd: Vopd,
    pub ilp: Ilp,
    pub lowering: Lowering,
    /// What the compiler believes about vector loads. The wait pass and the cycle model go by this.
    pub load_paths: LoadPaths,
    pub waits: Waits,
    pub hazards: Hazards,
    pub delays: Delays,
    /// Shared by the ILP scheduler, the delay pass and the cycle model.
    pub timings: Timings,
    pub cycles: Cycles,
    pub si_blocks: SiBlocks,
}

impl Model {
    /// Whether this release has `rule`. Those of Wavelens's own passes and of LLVM's hold with any.
    pub fn has(&self, rule: &Rule) -> bool {
        let hazard = HazardRule::all().find(|hazard| hazard.rule().id == rule.id);
        let answer = hazard.map(|hazard| self.hazards.has(hazard, self.driver));
        let answer = answer.or(PreRaRule::named(rule.id).map(|rule| self.pre_ra.has(rule)));
        let answer = answer.or(IlpRule::named(rule.id).map(|rule| self.ilp.has(rule, self.lowering)));
        let answer = answer.or(WqmRule::named(rule.id).map(|_| self.lowering.switches_wqm));
        let answer = answer.or(FloatModeRule::named(rule.id).map(|_| self.lowering.sets_float_mode));
        let answer = answer.or(WaitRule::named(rule.id).map(|rule| self.waits.has(rule)));
        let answer = answer.or(DelayRule::named(rule.id).map(|rule| self.delays.has(rule)));
        answer.or(CycleRule::named(rule.id).map(|rule| self.cycles.has(rule))).unwrap_or(true)
    }
}
