//! What the scheduler notes about an instruction that enters the window.

use crate::explain::{Scene, code, count, list, prose, rule_link};
use crate::ir::{Instr, Op};
use crate::rules::IlpRule;
use crate::trace::ilp::{Blocker, Dependency, Entry, Kind, Misfeed};
use crate::view::{Panel, PanelBody, Prose};

pub(super) fn panel(scene: &Scene, entry: &Entry) -> Panel {
    let kind = match entry.kind {
        Kind::Free => " is free to move. ",
        Kind::Load => " is a load, so it keeps its order among the loads and fences. ",
        Kind::Fence => " is a fence, so it keeps its order among the loads and fences. ",
    };
    let mut lines = vec![prose![scene.text(entry.instr), kind, rule_link(entry.kind.rule().rule())]];
    if entry.riders > 0 {
        let shared = format!(
            "It shares its slot in the window with the next {}, as together they stand for one barrier. ",
            count(entry.riders, "line")
        );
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

/// Why an instruction must follow one blocker, as the rest of a sentence that starts with "It".
pub(super) fn dependence(scene: &Scene, Blocker { instr, dependency }: Blocker) -> Prose {
    let name = scene.name(instr);
    match dependency {
        Dependency::ReadAfterWrite { reg, implied: false } => prose!["reads ", code(reg), " from ", name],
        Dependency::ReadAfterWrite { reg, .. } => prose!["implicitly reads ", code(reg), " from ", name],
        Dependency::WriteAfterRead { reg } => prose!["overwrites the ", code(reg), " that ", name, " reads"],
        Dependency::WriteAfterWrite { reg } => prose!["overwrites the ", code(reg), " of ", name],
        Dependency::Fence => prose!["is a fence, so it follows ", name],
        Dependency::Inherited { .. } => prose!["must follow ", name],
    }
}

/// The same for all its blockers.
fn blockers(scene: &Scene, entry: &Entry) -> Prose {
    let is_direct =
        |blocker: &&Blocker| !matches!(blocker.dependency, Dependency::Fence | Dependency::Inherited { .. });
    let mut reasons: Vec<Prose> = entry.blockers.iter().filter(is_direct).map(|&it| dependence(scene, it)).collect();
    match entry.blockers.len() - reasons.len() {
        0 => {}
        all if entry.kind == Kind::Fence => reasons.push(prose![format!("must follow {}", count(all, "instruction"))]),
        inherited => reasons
            .push(prose![format!("must also follow {} that its blockers wait for", count(inherited, "instruction"))]),
    }
    list(reasons)
}

pub(super) fn first_wait(scene: &Scene, entry: &Entry) -> Option<Prose> {
    let (reg, writer) = entry.awaits?;
    let starts = format!(" starts with a wait of {}, since ", count(entry.wait, "cycle"));
    let (state, end, rule) = match entry.is_overwritten {
        true => (" still counts as on its way from ", ", although it was overwritten. ", IlpRule::ResultLatency),
        false => (" is still on its way from ", ". ", IlpRule::WaitInitial),
    };
    Some(prose![scene.name(entry.instr), starts, code(reg), state, scene.name(writer), end, rule_link(rule.rule())])
}

fn quirk(scene: &Scene, Misfeed { operand, writer, credited }: Misfeed) -> Prose {
    let effect = match credited {
        Some(credited) => prose![", and takes this operand's latency from ", scene.name(credited), ". "],
        None => prose![", and expects no latency through this operand. "],
    };
    let (part, rule) =
        (prose![scene.name(writer), " writes part of ", code(operand)], IlpRule::QuirkFirstRegister.rule());
    prose!["Quirk: ", part, ", but the scheduler looks only at ", code(operand.first), effect, rule_link(rule)]
}

/// Where an instruction comes from that was inferred from a finished listing, and by which rule.
pub fn inference(instr: &Instr) -> Option<(String, IlpRule)> {
    let restored = |source: &str| {
        (format!("The listing lacks this barrier. It is inferred from {source}."), IlpRule::RestoreBarriers)
    };
    instr.recovered.then(|| match instr.line {
        _ if instr.is_kept_mitigation() => (
            "The hazard pass would not put this mitigation back if it were taken out, so it is kept as written.".into(),
            IlpRule::ListingAlone,
        ),
        _ if instr.is_restored_mask() => (
            "In the listing, a switch of `exec` makes this mask. It is inferred from the “After RA” dump.".into(),
            IlpRule::UndoWqm,
        ),
        _ if !instr.is_memory_barrier() => (
            "No register explains this wait, so it is taken to belong to a barrier, and is kept.".into(),
            IlpRule::ListingAlone,
        ),
        Some(line) => restored(&format!("line {line}, in the “After RA” dump")),
        None if instr.op() != Op::P_BARRIER => restored("the half of a barrier after it"),
        None => restored("the `s_barrier` after it"),
    })
}
