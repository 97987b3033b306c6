//! The colouring of everything but the loads.

use super::history::History;
use super::words::{headline, names};
use crate::explain::{Scene, list, prose};
use crate::ir::{InstrId, Unit};
use crate::trace::si_blocks::{Colour, Event, Loads, Recolouring};
use crate::view::{Evidence, Headline, Prose, Role};

/// "colours 1 and 2".
fn loads(loads: &Loads) -> Prose {
    let colours = loads.colours.iter().map(Colour::to_string).chain(loads.more.then(|| "others".to_owned()));
    match loads.colours.len() {
        0 => "no high-latency load".into(),
        1 => prose!["colour ", list(colours)],
        _ => prose!["colours ", list(colours)],
    }
}

pub fn paired(scene: &Scene, colour: Colour, nodes: &[InstrId], after: &Loads, before: &Loads) -> Headline {
    let (gets, it, needs, them) =
        if nodes.len() == 1 { ("gets", "it", "depends", "it") } else { ("share", "they", "depend", "them") };
    let depend = if before.colours.len() > 1 { "depend" } else { "depends" };
    let reason = if after.colours.is_empty() && before.colours.is_empty() {
        format!("no chain of dependencies joins {them} to a high-latency load").into()
    } else {
        prose![format!("{it} {needs} on "), loads(after), ", and ", loads(before), format!(" {depend} on {them}")]
    };
    headline(format!("Colour {colour}"), prose![names(scene, nodes), format!(" {gets} colour {colour}: "), reason, "."])
}

pub fn recoloured(
    scene: &Scene,
    rule: Recolouring,
    colour: Colour,
    nodes: &[InstrId],
    follows: Option<InstrId>,
) -> Headline {
    let (it, takes, is) = if nodes.len() == 1 { ("it", "takes", "it is") } else { ("them", "take", "they are") };
    let is_scalar_load = nodes.iter().any(|&node| scene.program[node].unit() == Unit::ScalarMemory);
    let (badge, reason) = match (rule, follows) {
        (Recolouring::LooseEnd, Some(_)) => (
            "Loose end",
            "it is unrelated to any high-latency load, and all that depend on it directly have that colour".into(),
        ),
        (Recolouring::LooseEnd, None) => {
            ("Loose end", "it is unrelated to any high-latency load, so it is kept free to fill a wait".into())
        }
        (Recolouring::Runs, _) => {
            ("Run split off", format!("in the original order, {is} not next to the rest of the old colour"))
        }
        (Recolouring::NoUsers, _) => ("No users", format!("nothing in the region depends on {it}")),
        (Recolouring::Constant, _) => {
            let kind = if is_scalar_load { "is a scalar load" } else { "depends on nothing in the region" };
            ("Goes with users", format!("it {kind}, and all that depend on it directly have that colour"))
        }
        (Recolouring::Feeder, _) => ("Feeds a load", "all that depend on it directly are in that load's block".into()),
        (Recolouring::Exports, _) => ("Exports together", "exports are kept in a block of their own".into()),
    };
    let source = match follows {
        Some(successor) => prose![format!("colour {colour} from "), scene.name(successor)],
        None => format!("the new colour {colour}").into(),
    };
    headline(badge, prose![names(scene, nodes), format!(" {takes} "), source, format!(": {reason}.")])
}

pub fn evidence(event: &Event, history: &History, evidence: &mut Evidence) {
    let (Event::Paired { colour, nodes, .. } | Event::Recoloured { colour, nodes, .. }) = event else { return };
    nodes.iter().for_each(|&node| evidence.mark(node, Role::Changed, format!("colour {colour}")));
    if let (Event::Recoloured { follows: Some(successor), .. }, Some(&node)) = (event, nodes.first()) {
        evidence.mark(*successor, Role::Current, "depends on it");
        evidence.link(node, *successor, "");
    }
    if let Event::Paired { after, before, .. } = event {
        for (side, label) in [(after, "comes before"), (before, "comes after")] {
            let is_named =
                |load: &&InstrId| history.colours.get(load).is_some_and(|colour| side.colours.contains(colour));
            history.loads.iter().filter(is_named).for_each(|&load| evidence.mark(load, Role::Context, label));
        }
        evidence.detail =
            "Only the nearest load on each chain of dependencies counts. Instructions share a colour only if they also reach those \
            loads by way of the same combinations of loads, so two colours can list the same loads."
                .into();
    }
}
