//! Words for the events of `delays`.

mod alu;
mod clause;

use super::{Explain, Scene};
use crate::trace::Step;
use crate::trace::delays::Event;
use crate::view::{Evidence, Headline};

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        let (badge, sentence) = match self {
            Self::Delayed { consumer, inserted, conditions, .. } => (
                if *inserted { "Hint: delay" } else { "Already hinted" },
                alu::delayed(*consumer, *inserted, conditions, scene),
            ),
            Self::LatchFirst { header } => ("Latch first", alu::latch_first(*header, scene)),
            Self::Stalled { instr, group, reg, producer, cycles } => {
                ("Stalls anyway", alu::stalled(*instr, *group, (*reg, *producer), *cycles, scene))
            }
            Self::Unneeded { consumer, reg, producer, cause } => {
                ("No delay", alu::unneeded(*consumer, (*reg, *producer), *cause, scene))
            }
            Self::Combined { consumers, between, .. } => {
                ("Merged: two delays", alu::combined(*consumers, *between, scene))
            }
            Self::Grouped { clause: Some(_), members, clause_kind, end, .. } => {
                ("Hint: clause", clause::formed(members, *clause_kind, *end, scene))
            }
            Self::Grouped { clause: None, members, clause_kind, end, .. } => {
                ("No clause", clause::refused(members, *clause_kind, *end, scene))
            }
            Self::TwoPaths { instr } => ("No clause", clause::two_paths(*instr, scene)),
            Self::Scattered { instr } => ("No clause", clause::scattered(*instr, scene)),
            Self::ClauseKept { clause, members } => ("Already hinted", clause::kept(*clause, members, scene)),
        };
        Headline { badge: badge.into(), sentence }
    }

    fn evidence(&self, scene: &Scene, _earlier: &[Step<Self>]) -> Evidence {
        match self {
            Self::Delayed { delay, consumer, inserted, conditions, special } => {
                let mut evidence = alu::delay_evidence(*delay, *consumer, *inserted, conditions, scene);
                evidence.detail.push(special.map_or("", alu::special));
                evidence
            }
            Self::LatchFirst { .. } => alu::latch_evidence(),
            Self::Stalled { instr, reg, producer, .. } => alu::stall_evidence(*instr, (*reg, *producer)),
            Self::Unneeded { consumer, reg, producer, cause } => {
                alu::unneeded_evidence(*consumer, (*reg, *producer), *cause, scene)
            }
            Self::Combined { delay, consumers, .. } => alu::combined_evidence(*delay, *consumers, scene),
            Self::Grouped { clause, members, end, .. } => clause::evidence(*clause, members, end.instr()),
            Self::Scattered { instr } | Self::TwoPaths { instr } => clause::evidence(None, &[*instr], None),
            Self::ClauseKept { clause, members } => clause::evidence(Some(*clause), members, None),
        }
    }
}
