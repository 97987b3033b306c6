//! Words for the events of `ilp`.

mod diagram;
mod entry;
mod headline;
mod pick;

use super::{Explain, Scene, prose, rule_link};
use crate::ir::Instr;
use crate::rules::IlpRule;
use crate::trace::Step;
use crate::trace::ilp::{Entry, Event, Kind, Occupant};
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

/// Where an instruction comes from that was inferred from a finished listing, and by which rule.
pub fn inference(instr: &Instr) -> Option<(String, IlpRule)> {
    let restored = |source: &str| {
        (format!("The listing lacks this barrier. It is inferred from {source}."), IlpRule::RestoreBarriers)
    };
    instr.recovered.then(|| match instr.line {
        _ if instr.is_kept_mitigation() => {
            ("No known rule derives this mitigation again, so it is kept as written.".into(), IlpRule::ListingAlone)
        }
        _ if !instr.is_memory_barrier() => {
            ("No register explains this wait, so it is kept as a barrier's.".into(), IlpRule::ListingAlone)
        }
        Some(line) => restored(&format!("line {line}, in the “After RA” dump")),
        None => restored("the `s_barrier` after it"),
    })
}

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Free => "free",
        Kind::Load => "load",
        Kind::Fence => "fence",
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
