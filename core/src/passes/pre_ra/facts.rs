//! What the scans need to know about each instruction, worked out once.

use smallvec::SmallVec;

use crate::analysis::liveness::Demand;
use crate::compilers::aco::hazard_query::Traits;
use crate::compilers::aco::liveness::Liveness;
use crate::compilers::aco::memory_model::MemoryModel;
use crate::compilers::parts::clauses::Clauses;
use crate::ir::{Format, Instr, Op, Program, Temp};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Smem,
    VmemLoad,
    VmemStore,
    Ds,
    LdsDirect,
    BarrierSignal,
    BarrierWait,
    /// It is pinned, and the model has that end every scan.
    Pinned,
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
    fn of(instr: &Instr, traits: Traits) -> Self {
        match instr.format() {
            _ if traits.stops_scans() => Self::Pinned,
            Format::Unknown => Self::Unknown,
            Format::Smem => Self::Smem,
            Format::Ds => Self::Ds,
            Format::Ldsdir => Self::LdsDirect,
            _ if instr.is_vector_memory() && instr.definitions.is_empty() => Self::VmemStore,
            _ if instr.is_vector_memory() => Self::VmemLoad,
            _ => match instr.op() {
                Op::P_BARRIER_SIGNAL => Self::BarrierSignal,
                Op::P_BARRIER_WAIT => Self::BarrierWait,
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

/// `demand` changes with every move. The other figures change only when a clause becomes the last reader of a value.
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

    /// What is live just above it.
    pub fn before(&self) -> Demand {
        self.after() + self.freed - self.made
    }
}

/// The result is indexed by `InstrId`.
pub fn gather(program: &Program, liveness: &Liveness, model: MemoryModel) -> Vec<Facts> {
    let mut definitions = vec![0u8; program.temp_count()];
    for temp in program.instrs().flat_map(|(_, instr)| instr.temps_defined()) {
        definitions[temp.index()] = definitions[temp.index()].saturating_add(1);
    }
    let mut facts = vec![Facts::default(); program.id_count()];
    for block in program.block_ids() {
        for ((id, instr), usage) in program.instrs_of(block).zip(liveness.block_usage(program, block)) {
            let redefines = instr.temps_defined().any(|temp| definitions[temp.index()] > 1);
            let traits = Traits::of(instr, model);
            facts[id.index()] = Facts {
                kind: if redefines { Kind::Unknown } else { Kind::of(instr, traits) },
                traits,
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
pub fn are_mates(a: &Instr, b: &Instr, clauses: Clauses) -> bool {
    let (Some(ours), Some(theirs)) = (a.operands.first(), b.operands.first()) else { return false };
    (a.format() == b.format() || (clauses.mixes_typed_buffers && a.is_buffer() && b.is_buffer()))
        && a.definitions.is_empty() == b.definitions.is_empty()
        && (a.is_flat_like() || ours.temp() == theirs.temp())
}
