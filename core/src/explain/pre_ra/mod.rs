//! Words for the events of `pre-ra`.

mod checklist;
mod exemption;
mod hazard;
mod limits;
mod panels;
mod part;
mod progress;
mod refusal;
mod summary;

use self::progress::headline;
use super::{Explain, Scene, prose};
use crate::trace::Step;
use crate::trace::pre_ra::Event;
use crate::view::{Evidence, Headline};

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        let mut headline = match *self {
            Self::Limits(ref occupancy) => limits::headline(occupancy, scene),
            Self::TooMuchLive => headline(
                "Not scheduled",
                "So many values stay in use across so many blocks that Wavelens cannot track them, and moves nothing.",
            ),
            Self::Start { at, .. } => progress::start(at, scene),
            Self::NoScan { anchor, reason } => exemption::headline(anchor, reason, scene),
            Self::PassedOver { at, candidate } => progress::passed_over(at, candidate, scene),
            Self::FirstUser { at, candidate, temp, producer } => {
                progress::first_user(at, candidate, temp, producer, scene)
            }
            Self::Moved { at, candidate, beside, crossed, ref ignored, ref clause, .. } => {
                let mut headline = match clause {
                    Some(clause) => progress::moved_clause(at, candidate, crossed, clause, scene),
                    None => progress::moved(at, candidate, beside, crossed, scene),
                };
                if let Some(hazard) = ignored {
                    headline.badge = "Moved: ignores interlock".into();
                    let rule = super::rule_link(hazard.rule.rule());
                    headline.sentence.push(prose![" With “Interlock rules” on, ", rule, " would have refused this."]);
                }
                headline
            }
            Self::Skipped { at, candidate, reason } => {
                let (cause, sentence) = refusal::words(at, Some(candidate), reason, scene);
                headline(format!("Skipped: {cause}"), sentence)
            }
            Self::Stopped { at, candidate, reason } => {
                let (mut cause, mut sentence) = refusal::words(at, candidate, reason, scene);
                if self.stops_for_load() {
                    cause = "load";
                    sentence.push(" The candidate is a load, so the instructions below it stay there, to run while it is under way.");
                }
                headline(format!("Stopped: {cause}"), sentence)
            }
        };
        headline.sentence.push(limits::users_figure(self, scene).unwrap_or_default());
        headline
    }

    fn sum_up(scan: &[Step<Self>], scene: &Scene) -> Option<(Headline, Evidence)> {
        summary::sum_up(scan, scene)
    }

    fn evidence(&self, scene: &Scene, earlier: &[Step<Self>]) -> Evidence {
        match (self, self.progress()) {
            (Self::Limits(occupancy), _) => limits::evidence(occupancy, scene),
            (&Self::NoScan { anchor, reason }, _) => exemption::evidence(anchor, reason),
            (_, Some(at)) => {
                let part = part::Part::of(self, at, earlier);
                let mut evidence = part.roles(self, scene);
                evidence.detail = part.outlook(self, scene);
                evidence.panels = panels::all(self, &part, scene);
                if let Self::Moved { candidate, ignored: Some(hazard), .. } = self {
                    evidence.warning = hazard::warning(at, *candidate, **hazard, scene);
                }
                evidence
            }
            _ => Evidence::default(),
        }
    }
}
