//! Puts a block's dependency graph into words, few enough to fit on its nodes and edges.

use crate::compilers::aco::checks::QueryRule;
use crate::compilers::aco::dependencies::{Cause, Dependencies};
use crate::ir::{InstrId, Phase, Program};
use crate::text::print;
use crate::view::{Diagram, Edge, EdgeKind, Node};

/// In characters. Three or four nodes then fit across the pane.
const OPCODE_ROOM: usize = 18;
const RESULT_ROOM: usize = 10;

pub fn diagram(program: &Program, graph: &Dependencies) -> Diagram {
    let edges = graph.edges.iter().map(|edge| {
        let (kind, label) = describe(program, edge.cause);
        Edge { from: edge.from, to: edge.to, kind, label }
    });
    Diagram { nodes: graph.instrs.iter().map(|&id| node(program, id)).collect(), edges: edges.collect() }
}

/// An instruction as its opcode without types, and its first result: `v_add %10`.
pub fn node(program: &Program, id: InstrId) -> Node {
    let instr = &program[id];
    let mut label = shorten(without_types(&print::mnemonic(program, instr)), OPCODE_ROOM);
    if let Some(place) = instr.definitions.first().map(|definition| definition.place) {
        let temp = || place.temp.map(|temp| format!("%{}", program.temp_name(temp)));
        let reg = || place.reg.map(|reg| reg.to_string());
        let result = if program.phase <= Phase::Ssa { temp().or_else(reg) } else { reg().or_else(temp) };
        label = format!("{label} {}", shorten(&result.unwrap_or_default(), RESULT_ROOM));
    }
    Node { instr: Some(id), label, note: String::new(), unit: instr.unit(), role: None, group: None }
}

/// Cuts an opcode at its first type or size, which follows the family and the operation.
fn without_types(opcode: &str) -> &str {
    let is_type = |part: &str| {
        let part = part.to_ascii_lowercase();
        let width = part.trim_start_matches(['b', 'e', 'f', 'i', 'u']);
        part.starts_with("dword") || (width.len() < part.len() && width.starts_with(|c: char| c.is_ascii_digit()))
    };
    let mut cuts = opcode.match_indices('_').skip(1).map(|(at, _)| at);
    cuts.find(|&at| is_type(&opcode[at + 1..])).map_or(opcode, |at| &opcode[..at])
}

fn shorten(text: &str, room: usize) -> String {
    if text.chars().count() <= room { text.into() } else { text.chars().take(room - 1).chain(['…']).collect() }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opcodes_lose_their_types_only() {
        let names =
            ["v_add_f32", "buffer_load_dwordx4", "v_cvt_f32_u32", "V_FMA_F64_e64", "v_bfe_u32", "exp", "ds_read2_b64"];
        assert_eq!(names.map(without_types), ["v_add", "buffer_load", "v_cvt", "V_FMA", "v_bfe", "exp", "ds_read2"]);
    }
}
