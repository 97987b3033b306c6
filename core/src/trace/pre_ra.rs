//! The events of `pre-ra`.

use serde::Serialize;

use super::{Decision, Outcome};
use crate::ir::InstrId;
use crate::rules::{PreRaRule, Rule};

#[derive(Clone, Debug, Serialize)]
pub struct Event;

impl Decision for Event {
    fn rule(&self) -> &'static Rule {
        PreRaRule::RegisterLimit.rule()
    }

    fn outcome(&self) -> Outcome {
        Outcome::Noted
    }

    fn subject(&self) -> Option<InstrId> {
        None
    }

    fn culprit(&self) -> Option<InstrId> {
        None
    }
}
