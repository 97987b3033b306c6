//! The last step: scalar loads, and the copies that feed them, move up across blocks.

use super::sink::Sink;
use crate::compilers::llvm::regions::{Dag, Dependence};
use crate::rules::SiRule;
use crate::trace::si_blocks::{Ceiling, Event};

/// A position that a hoisted node must stay below, and the node that was there. As in LLVM, the position is not
/// updated when that node shifts.
#[derive(Clone, Copy)]
struct Mark {
    position: usize,
    kind: Ceiling,
    node: usize,
}

pub fn scalar_loads(dag: &Dag, order: &mut [usize], sink: &mut Sink) {
    let mut positions = vec![0; order.len()];
    let (mut last_user, mut last_load) = (None, None);
    let has_scalar_load = |edges: &[Dependence]| edges.iter().any(|edge| dag.nodes[edge.node].is_low());
    for position in 0..order.len() {
        let node = order[position];
        positions[node] = position;
        let is_user = has_scalar_load(&dag.predecessors[node]);
        let dependence = (dag.predecessors[node].iter())
            .map(|edge| Mark { position: positions[edge.node], kind: Ceiling::Dependence, node: edge.node })
            .max_by_key(|mark| mark.position);
        let (rule, ceiling) = if dag.nodes[node].is_low() {
            (
                SiRule::HoistLoad,
                [last_user, last_load, dependence].into_iter().flatten().max_by_key(|mark| mark.position),
            )
        } else if is_user {
            last_user = Some(Mark { position, kind: Ceiling::EarlierUser, node });
            continue;
        } else if dag.nodes[node].is_copy && has_scalar_load(&dag.successors[node]) {
            (SiRule::HoistCopy, dependence)
        } else {
            continue;
        };
        let target = ceiling.map_or(0, |mark| mark.position + 1);
        if target < position {
            sink.move_before(&dag.nodes[node], &dag.nodes[order[target]]);
            order[target..=position].rotate_right(1);
            (target..=position).for_each(|shifted| positions[order[shifted]] = shifted);
        }
        if rule == SiRule::HoistLoad {
            // If it is a user too, the mark for users would be this same position.
            last_load = Some(Mark { position: target, kind: Ceiling::EarlierLoad, node });
        }
        let ceiling = ceiling.map(|mark| (mark.kind, dag.nodes[mark.node].instr));
        sink.record(|| Event::Hoisted { rule, instr: dag.nodes[node].instr, distance: position - target, ceiling });
    }
}
