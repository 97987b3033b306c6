//! The ILP scheduler's view, as if its window held the whole block.

use super::builder::Builder;
use super::graph::{Cause, Dependencies};
use crate::compilers::aco::finishing::is_added_later;
use crate::compilers::aco::mobility::{self, Kind};
use crate::compilers::aco::rounding::sets_mode;
use crate::ir::{BlockId, Class, Instr, Op, Program, Reg, RegRange};
use crate::target::Target;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Traits {
    kind: Kind,
    is_barrier: bool,
    sets_mode: bool,
    needs_exec: bool,
    writes_exec: bool,
}

impl Traits {
    pub(super) fn of(instr: &Instr) -> Self {
        Self {
            kind: mobility::kind(instr),
            is_barrier: instr.is_memory_barrier() || instr.class() == Class::Barrier,
            sets_mode: sets_mode(instr),
            needs_exec: instr.needs_exec(),
            writes_exec: instr.writes_exec(),
        }
    }
}

/// The last write of a register, and the reads since.
#[derive(Clone, Default)]
struct Accesses {
    writer: Option<u32>,
    readers: Vec<u32>,
}

pub fn dependencies(program: &Program, block: BlockId, target: &Target) -> Dependencies {
    let mut builder = Builder::new(cause);
    let mut registers = vec![Accesses::default(); Reg::COUNT];
    let is_node = |instr: &Instr| !is_added_later(instr, target) && instr.op() != Op::P_DEBUG_INFO;
    for (id, instr) in program.instrs_of(block).filter(|(_, instr)| is_node(instr)) {
        // Nearly everything reads exec without naming it, so that is left to the classes, which drop implied edges.
        let implied =
            mobility::implied_reads(instr, target.generation()).filter(|reg| !reg.is_exec()).map(RegRange::single);
        let reads: Vec<_> = each_register(instr.operand_regs().chain(implied), Cause::Register).collect();
        let inputs = reads.iter().filter_map(|&(reg, cause)| Some((registers[reg.index()].writer?, cause)));
        let reuses = each_register(instr.definition_regs(), Cause::Reuse).flat_map(|(reg, cause)| {
            let Accesses { writer, readers } = &registers[reg.index()];
            // Every reader follows the writer.
            readers.iter().copied().chain(writer.filter(|_| readers.is_empty())).map(move |node| (node, cause))
        });
        let node = builder.add(id, (!instr.is_opaque()).then(|| Traits::of(instr)), inputs, reuses.collect());
        reads.iter().for_each(|(reg, _)| registers[reg.index()].readers.push(node));
        instr.writes().for_each(|reg| registers[reg.index()] = Accesses { writer: Some(node), readers: Vec::new() });
    }
    builder.finish()
}

fn each_register(
    ranges: impl Iterator<Item = RegRange>,
    cause: fn(RegRange) -> Cause,
) -> impl Iterator<Item = (Reg, Cause)> {
    ranges.flat_map(move |range| {
        range.iter().map(move |reg| (reg, if reg.is_exec() { Cause::Exec } else { cause(range) }))
    })
}

pub(super) fn cause(earlier: Traits, later: Traits) -> Option<Cause> {
    let cause = match (earlier.kind, later.kind) {
        _ if (earlier.writes_exec && later.needs_exec) || (earlier.needs_exec && later.writes_exec) => Cause::Exec,
        (Kind::Free, Kind::Fence) => Cause::Fence,
        (_, Kind::Free) if earlier.sets_mode => Cause::Fence,
        (Kind::Free, _) | (_, Kind::Free) => return None,
        _ => Cause::Queue,
    };
    Some(if earlier.is_barrier || later.is_barrier { Cause::Barrier } else { cause })
}
