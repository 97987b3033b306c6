//! Words for the events of `ilp`.

mod diagram;
mod entry;
mod headline;
mod pick;

pub use self::entry::inference;
use self::entry::kind_name;
use super::{Explain, Scene, prose, rule_link};
use crate::rules::IlpRule;
use crate::trace::Step;
use crate::trace::ilp::{Entry, Event, Occupant};
use crate::view::{Evidence, Headline, Panel, PanelBody, Role};

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        match self {
            Self::Fill { entered, unseen, .. } => headline::of_fill(scene, entered, *unseen),
            Self::Pick(pick) => headline::of_pick(scene, pick),
        }
    }

    fn evidence(&self, scene: &Scene, earlier: &[Step<Self>]) -> Evidence {
        match self {
            Self::Fill { entered, window, .. } => fill_evidence(scene, entered, window),
            Self::Pick(pick) => {
                let entries = earlier.iter().rev().flat_map(|step| step.event.entries());
                let still_there =
                    entries.filter(|entry| pick.occupants().any(|occupant| occupant.instr == entry.instr));
                pick::evidence(scene, pick, &still_there.take(pick.window.len()).collect::<Vec<_>>())
            }
        }
    }
}

fn fill_evidence(scene: &Scene, entered: &[Entry], window: &[Occupant]) -> Evidence {
    let mut evidence = Evidence {
        detail: prose![
            "Arithmetic is free to move. Loads and fences are pinned: they keep their order among themselves. \
             An instruction is ready once nothing blocks it, and its wait is how many cycles its inputs still need."
        ],
        diagram: Some(diagram::of_window(scene, window, &entered.iter().collect::<Vec<_>>())),
        ..Evidence::default()
    };
    for entry in entered {
        evidence.mark(entry.instr, Role::Context, format!("slot {}", entry.slot));
    }
    let row = |entry: &Entry| {
        let state = if entry.blockers.is_empty() { prose!["is ready"] } else { entry::blockers(scene, entry) };
        prose![scene.name(entry.instr), ": ", kind_name(entry.kind), "; ", state, "."]
    };
    evidence.panels.push(Panel::new("The window", PanelBody::Lines(entered.iter().map(row).collect())));
    let carried: Vec<_> = entered.iter().filter_map(|entry| entry::first_wait(scene, entry)).collect();
    if !carried.is_empty() {
        let panel = Panel::new("In flight from earlier blocks", PanelBody::Lines(carried));
        evidence.panels.push(panel.captioned(rule_link(IlpRule::CarryOver.rule())));
    }
    evidence
}
