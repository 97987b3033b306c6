//! What the scheduler notes about an instruction that enters the window.

use crate::explain::{Scene, code, count, list, prose, rule_link};
use crate::rules::IlpRule;
use crate::trace::ilp::{Blocker, Dependency, Entry, Kind, Misfeed};
use crate::view::{Panel, PanelBody, Prose};

pub(super) fn panel(scene: &Scene, entry: &Entry) -> Panel {
    let kind = match entry.kind {
        Kind::Free => " is free to move. ",
        Kind::Load => " is a load, and joins the queue. ",
        Kind::Fence => " is a fence, and joins the queue. ",
    };
    let mut lines = vec![prose![scene.text(entry.instr), kind, rule_link(entry.kind.rule().rule())]];
    if entry.riders > 0 {
        let shared = format!("It shares the slot with the next {}, for one barrier. ", count(entry.riders, "line"));
        lines.push(prose![shared, rule_link(IlpRule::ListingAlone.rule())]);
    }
    lines.push(match entry.blockers.first() {
        Some(first) => prose!["It ", blockers(scene, entry), ". ", rule_link(first.dependency.rule().rule())],
        None => prose!["Nothing in the window blocks it."],
    });
    lines.extend(first_wait(scene, entry));
    lines.extend(entry.misfeed.map(|misfeed| quirk(scene, misfeed)));
    Panel::new(format!("Enters slot {}", entry.slot), PanelBody::Lines(lines))
}

/// What follows "It".
pub(super) fn blockers(scene: &Scene, entry: &Entry) -> Prose {
    let direct = |&Blocker { instr, dependency }: &Blocker| match dependency {
        Dependency::ReadAfterWrite { reg, implied: false } => {
            Some(prose!["reads ", code(reg), " from ", scene.name(instr)])
        }
        Dependency::ReadAfterWrite { reg, .. } => {
            Some(prose!["implicitly reads ", code(reg), " from ", scene.name(instr)])
        }
        Dependency::WriteAfterRead { reg } => {
            Some(prose!["overwrites the ", code(reg), " that ", scene.name(instr), " reads"])
        }
        Dependency::WriteAfterWrite { reg } => Some(prose!["overwrites the ", code(reg), " of ", scene.name(instr)]),
        Dependency::Fence | Dependency::Inherited { .. } => None,
    };
    let mut reasons: Vec<Prose> = entry.blockers.iter().filter_map(direct).collect();
    match entry.blockers.len() - reasons.len() {
        0 => {}
        all if entry.kind == Kind::Fence => reasons.push(prose![format!("must follow {}", count(all, "instruction"))]),
        inherited => reasons.push(prose![format!("inherits {}", count(inherited, "more blocker"))]),
    }
    list(reasons)
}

pub(super) fn first_wait(scene: &Scene, entry: &Entry) -> Option<Prose> {
    let (reg, writer) = entry.awaits?;
    Some(prose![
        scene.name(entry.instr),
        format!(" starts with a wait of {}, since ", entry.wait),
        code(reg),
        " is still on its way from ",
        scene.name(writer),
        ". ",
        rule_link(IlpRule::WaitInitial.rule()),
    ])
}

fn quirk(scene: &Scene, Misfeed { operand, writer, credited }: Misfeed) -> Prose {
    prose![
        "Quirk: ",
        scene.name(writer),
        " writes part of ",
        code(operand),
        ", but the scheduler looks only at ",
        code(operand.first),
        credited.map_or_else(
            || prose![", and expects no latency through this operand. "],
            |credited| prose![", and takes this operand's latency from ", scene.name(credited), ". "],
        ),
        rule_link(IlpRule::QuirkFirstRegister.rule()),
    ]
}
