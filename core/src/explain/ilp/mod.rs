//! Words for the events of `ilp`.

mod entry;
mod headline;
mod pick;
mod window;

pub use self::entry::inference;
use super::{Explain, Scene, prose, rule_link, unrecovered};
use crate::rules::IlpRule;
use crate::trace::Step;
use crate::trace::ilp::{Entry, Event, Occupant};
use crate::view::{Evidence, Headline, Panel, PanelBody, Role};

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        match self {
            Self::Fill { entered, unseen, .. } => headline::of_fill(scene, entered, *unseen),
            Self::Pick(pick) => headline::of_pick(scene, pick),
            Self::Unrecovered => unrecovered::headline(scene),
        }
    }

    fn evidence(&self, scene: &Scene, earlier: &[Step<Self>]) -> Evidence {
        match self {
            Self::Fill { entered, window, .. } => fill_evidence(scene, entered, window),
            Self::Pick(pick) => {
                let entries = earlier.iter().rev().flat_map(|step| step.event.entries());
                let still_there =
                    entries.filter(|entry| pick.occupants().any(|occupant| occupant.instr == entry.instr));
                let entries: Vec<_> = still_there.take(pick.window.len()).collect();
                let window = window::of(scene, &pick.occupants().copied().collect::<Vec<_>>(), &entries, Some(pick));
                Evidence { window: Some(window), ..pick::evidence(scene, pick) }
            }
            Self::Unrecovered => unrecovered::evidence(scene),
        }
    }
}

fn fill_evidence(scene: &Scene, entered: &[Entry], window: &[Occupant]) -> Evidence {
    let mut evidence = Evidence {
        detail: prose![
            "Arithmetic is free to move. Loads and fences are pinned: they keep their order among themselves. \
             An instruction is ready once nothing blocks it, and its wait is how many cycles its inputs still need."
        ],
        window: Some(window::of(scene, window, &entered.iter().collect::<Vec<_>>(), None)),
        ..Evidence::default()
    };
    for entry in entered {
        evidence.mark(entry.instr, Role::Context, format!("slot {}", entry.slot));
    }
    let carried: Vec<_> = entered.iter().filter_map(|entry| entry::first_wait(scene, entry)).collect();
    if !carried.is_empty() {
        let panel = Panel::new("Results still on their way from earlier blocks", PanelBody::Lines(carried));
        evidence.panels.push(panel.captioned(rule_link(IlpRule::CarryOver.rule())));
    }
    evidence
}
