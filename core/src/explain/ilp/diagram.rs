//! The window as a graph of what must go before what.

use super::entry::kind_name;
use crate::explain::Scene;
use crate::ir::InstrId;
use crate::sorting::Arrange;
use crate::text::print;
use crate::trace::ilp::{Dependency, Entry, Kind, Occupant};
use crate::view::{Diagram, Edge, EdgeKind, Node};

/// `window` is in input order. Edges that others imply are left out where they have no register to show.
pub(super) fn of_window(scene: &Scene, window: &[Occupant], entries: &[&Entry]) -> Diagram {
    let index = |id: InstrId| window.iter().position(|occupant| occupant.instr == id);
    let mut edges: Vec<Edge> = Vec::new();
    for entry in entries {
        let Some(to) = index(entry.instr) else { continue };
        for blocker in &entry.blockers {
            let Some(from) = index(blocker.instr) else { continue };
            let (kind, label) = match blocker.dependency {
                Dependency::ReadAfterWrite { reg, implied: true } if reg.is_exec() => (EdgeKind::Exec, "exec".into()),
                Dependency::ReadAfterWrite { reg, .. } => (EdgeKind::Data, reg.to_string()),
                Dependency::WriteAfterRead { reg } | Dependency::WriteAfterWrite { reg } => {
                    (EdgeKind::Reuse, reg.to_string())
                }
                Dependency::Fence if !blocks_any(window[from], &window[..to]) => (EdgeKind::Barrier, "fence".into()),
                Dependency::Fence | Dependency::Inherited { .. } => continue,
            };
            edges.push(Edge { from: from as u32, to: to as u32, kind, label });
        }
    }
    let queue: Vec<u32> =
        (0..).zip(window).filter(|(_, occupant)| occupant.kind != Kind::Free).map(|(at, _)| at).collect();
    for pair in queue.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        if !edges.iter().any(|edge| (edge.from, edge.to) == (from, to)) {
            edges.push(Edge { from, to, kind: EdgeKind::Order, label: "queue".into() });
        }
    }
    edges.arrange_by_key(|edge| (edge.to, edge.from));
    Diagram { nodes: window.iter().map(|occupant| node(scene, occupant)).collect(), edges }
}

fn blocks_any(blocker: Occupant, others: &[Occupant]) -> bool {
    others.iter().any(|other| other.blockers.contains(blocker.slot))
}

fn node(scene: &Scene, occupant: &Occupant) -> Node {
    let instr = &scene.program[occupant.instr];
    let mnemonic = print::mnemonic(scene.program, instr);
    let label = match instr.definition_regs().next() {
        Some(result) => format!("{result} = {mnemonic}"),
        None => mnemonic,
    };
    let mut note = format!("slot {}", occupant.slot);
    if occupant.kind != Kind::Free {
        note += &format!(" · {}", kind_name(occupant.kind));
    }
    note += &match occupant.blockers.len() {
        0 => format!(" · wait {}", occupant.wait),
        _ if occupant.wait > 0 => format!(" · blocked · wait {}", occupant.wait),
        _ => " · blocked".into(),
    };
    Node { instr: Some(occupant.instr), label, note, unit: instr.unit(), role: None, group: None }
}
