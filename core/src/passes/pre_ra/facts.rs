//! What the scans need to know about each instruction, worked out once.

use smallvec::SmallVec;

use crate::analysis::liveness::Demand;
use crate::compilers::Model;
use crate::compilers::aco::hazard_query::Traits;
use crate::compilers::aco::liveness::Liveness;
use crate::compilers::aco::memory_model::MemoryModel;
use crate::ir::{Format, Instr, Op, Program, Temp};
use crate::target::Target;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Smem,
    VmemLoad,
    VmemStore,
    Ds,
    LdsDirect,
    LogicalStart,
    LogicalEnd,
    /// A phi or a branch. A scan meets one only in text that lacks those two markers.
    ControlFlow,
    /// Not understood, or not in SSA form.
    Unknown,
    #[default]
    Other,
}

impl Kind {
    fn of(instr: &Instr) -> Self {
        match instr.format() {
            Format::Unknown => Self::Unknown,
            Format::Smem => Self::Smem,
            Format::Ds => Self::Ds,
            Format::Ldsdir => Self::LdsDirect,
            _ if instr.is_vector_memory() && instr.definitions.is_empty() => Self::VmemStore,
            _ if instr.is_vector_memory() => Self::VmemLoad,
            _ => match instr.op() {
                Op::P_LOGICAL_START => Self::LogicalStart,
                Op::P_LOGICAL_END => Self::LogicalEnd,
                _ if instr.bounds_scheduling() => Self::ControlFlow,
                _ => Self::Other,
            },
        }
    }

    pub fn is_vmem(self) -> bool {
        matches!(self, Self::VmemLoad | Self::VmemStore)
    }

    pub fn is_vmem_or_smem(self) -> bool {
        self.is_vmem() || self == Self::Smem
    }
}

/// Only `demand` changes as instructions move, since no move may change which reader of a value is the last.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub kind: Kind,
    pub traits: Traits,
    pub reads: SmallVec<[Temp; 4]>,
    pub defines: SmallVec<[Temp; 4]>,
    pub kills: SmallVec<[Temp; 4]>,
    pub made: Demand,
    pub freed: Demand,
    /// By how much its demand exceeds what is live below it.
    pub overhead: Demand,
    pub demand: Demand,
}

impl Facts {
    /// What is live just below it.
    pub fn after(&self) -> Demand {
        self.demand - self.overhead
    }
}

/// The result is indexed by `InstrId`.
pub fn gather(program: &Program, liveness: &Liveness, target: &Target, model: &Model) -> Vec<Facts> {
    let model = MemoryModel::of(target, model);
    let mut definitions = vec![0u8; program.temp_count()];
    for temp in program.instrs().flat_map(|(_, instr)| instr.temps_defined()) {
        definitions[temp.index()] = definitions[temp.index()].saturating_add(1);
    }
    let mut facts = vec![Facts::default(); program.id_count()];
    for block in program.block_ids() {
        for ((id, instr), usage) in program.instrs_of(block).zip(liveness.block_usage(program, block)) {
            let redefines = instr.temps_defined().any(|temp| definitions[temp.index()] > 1);
            facts[id.index()] = Facts {
                kind: if redefines { Kind::Unknown } else { Kind::of(instr) },
                traits: Traits::of(instr, model),
                reads: instr.temps_read().collect(),
                defines: instr.temps_defined().collect(),
                kills: usage.kills,
                made: usage.made,
                freed: usage.freed,
                overhead: usage.demand - usage.after,
                demand: usage.demand,
            };
        }
    }
    facts
}

/// Whether two VMEM instructions probably touch nearby addresses.
pub fn are_mates(a: &Instr, b: &Instr) -> bool {
    let (Some(ours), Some(theirs)) = (a.operands.first(), b.operands.first()) else { return false };
    a.format() == b.format()
        && a.definitions.is_empty() == b.definitions.is_empty()
        && (a.is_flat_like() || ours.temp() == theirs.temp())
}
