//! The pre-RA scheduler's view: values, and the pairs that its hazard query refuses to swap from either side.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::graph::{Cause, Dependencies};
use crate::compilers::aco::checks::QueryRule;
use crate::compilers::aco::hazard_query::{Direction, Traits};
use crate::compilers::aco::memory_model::MemoryModel;
use crate::ir::{BlockId, Op, Program};

const MARKERS: [Op; 5] = [Op::P_DEBUG_INFO, Op::P_LOGICAL_START, Op::P_LOGICAL_END, Op::P_BRANCH, Op::S_ENDPGM];

pub fn dependencies(program: &Program, block: BlockId, model: MemoryModel) -> Dependencies {
    let mut builder = Builder::new(cause);
    let mut definers = FxHashMap::default();
    for (id, instr) in program.instrs_of(block).filter(|(_, instr)| !MARKERS.contains(&instr.op())) {
        // A phi reads its operands at the ends of other blocks.
        let temps = instr.temps_read().filter(|_| !instr.is_phi());
        let inputs = temps.filter_map(|temp| Some((*definers.get(&temp)?, Cause::Value(temp))));
        let node = builder.add(id, (!instr.is_opaque()).then(|| Traits::of(instr, model)), inputs, Vec::new());
        definers.extend(instr.temps_defined().map(|temp| (temp, node)));
    }
    builder.finish()
}

/// There is an edge only if neither can cross the other. Others pass a pinned instruction, unless it stops scans.
pub(super) fn cause(earlier: Traits, later: Traits) -> Option<Cause> {
    if earlier.stops_scans() || later.stops_scans() {
        return Some(Cause::StopsScans);
    }
    let refusals = [earlier.query(Direction::Down, &later)?, later.query(Direction::Up, &earlier)?];
    let either = |rule| refusals.contains(&rule);
    Some(match earlier.memory.conflict(later.memory) {
        _ if either(QueryRule::ExecWrite) || either(QueryRule::ExecUse) => Cause::Exec,
        Some(conflict) => Cause::Memory(conflict),
        None if either(QueryRule::Spill) => Cause::Spills,
        None if either(QueryRule::Sendmsg) => Cause::Messages,
        None if refusals == [QueryRule::Export; 2] => Cause::Exports,
        None => Cause::Pinned,
    })
}
