//! Puts a block's dependency graph into words, few enough to fit on its nodes and edges.

pub mod folds;
pub mod names;
pub mod path;

pub use self::names::node;
use self::names::{RESULT_ROOM, shorten};
use crate::compilers::aco::checks::QueryRule;
use crate::compilers::aco::dependencies::{Cause, Dependencies};
use crate::ir::Program;
use crate::view::{Diagram, Edge, EdgeKind};

pub fn diagram(program: &Program, graph: &Dependencies) -> Diagram {
    let edges = graph.edges.iter().map(|edge| {
        let (kind, label) = describe(program, edge.cause);
        Edge { from: edge.from, to: edge.to, kind, label }
    });
    Diagram { nodes: graph.instrs.iter().map(|&id| node(program, id)).collect(), edges: edges.collect() }
}

fn describe(program: &Program, cause: Cause) -> (EdgeKind, String) {
    match cause {
        Cause::Value(temp) => (EdgeKind::Data, format!("%{}", shorten(program.temp_name(temp), RESULT_ROOM))),
        Cause::Register(range) => (EdgeKind::Data, range.to_string()),
        Cause::Reuse(range) => (EdgeKind::Reuse, format!("reuse {range}")),
        Cause::Exec => (EdgeKind::Exec, "exec".into()),
        Cause::Memory(conflict) => {
            let kind = if conflict.is_barrier() { EdgeKind::Barrier } else { EdgeKind::Order };
            let rule = memory_rule(conflict.rule);
            (kind, if conflict.storage.is_empty() { rule.into() } else { format!("{rule}: {}", conflict.storage) })
        }
        Cause::Spills => (EdgeKind::Order, "spill slot".into()),
        Cause::Messages => (EdgeKind::Order, "message order".into()),
        Cause::Exports => (EdgeKind::Order, "export order".into()),
        Cause::Pinned => (EdgeKind::Order, "both pinned".into()),
        Cause::StopsScans => (EdgeKind::Order, "pinned".into()),
        Cause::Queue => (EdgeKind::Order, "in order".into()),
        Cause::Fence => (EdgeKind::Order, "fence".into()),
        Cause::Barrier => (EdgeKind::Barrier, "barrier".into()),
        Cause::Opaque => (EdgeKind::Order, "unknown effect".into()),
    }
}

fn memory_rule(rule: QueryRule) -> &'static str {
    use QueryRule::*;
    match rule {
        AcquireAfterSync | AcquireThenBarrier | AcquireThenAccess => "acquire",
        ReleaseBeforeSync | BarrierThenRelease | AccessThenRelease => "release",
        BarrierBarrier => "fences",
        BarrierHalves => "barrier halves",
        ControlThenAccess => "control",
        AliasLds | AliasMem => "alias",
        DiscardDown | PopsWaitUp | PopsDoneDown | ExecWrite | ExecUse | Export | Pinned | Spill | Sendmsg => "order",
    }
}
