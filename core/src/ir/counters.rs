//! The counters of unfinished memory operations, and the instructions that wait on them.

use compact_str::format_compact;
use serde::Serialize;

use super::{Class, Instr, Modifiers, Op, Operand, Reg, RegRange};
use crate::target::Generation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Counter {
    Exp,
    Lgkm,
    Vm,
    Vs,
    Sample,
    Bvh,
    Km,
    /// From GFX12.5, like the next two.
    Async,
    Tensor,
    /// Accesses whose addresses are not yet translated.
    X,
}

impl Counter {
    /// In the order in which ACO prints them.
    pub const ALL: [Self; 10] = {
        use Counter::*;
        [Exp, Lgkm, Vm, Vs, Sample, Bvh, Km, Async, Tensor, X]
    };

    pub fn name(self, generation: Generation) -> &'static str {
        const NAMES: [&str; Counter::ALL.len()] =
            ["expcnt", "dscnt", "loadcnt", "storecnt", "samplecnt", "bvhcnt", "kmcnt", "asynccnt", "tensorcnt", "xcnt"];
        match self {
            Self::Lgkm if generation < Generation::Gfx12 => "lgkmcnt",
            Self::Vm if generation < Generation::Gfx12 => "vmcnt",
            Self::Vs if generation < Generation::Gfx12 => "vscnt",
            _ => NAMES[self as usize],
        }
    }

    /// GFX12's wait on this counter alone.
    fn own_wait(self) -> Op {
        match self {
            Self::Exp => Op::S_WAIT_EXPCNT,
            Self::Lgkm => Op::S_WAIT_DSCNT,
            Self::Vm => Op::S_WAIT_LOADCNT,
            Self::Vs => Op::S_WAIT_STORECNT,
            Self::Sample => Op::S_WAIT_SAMPLECNT,
            Self::Bvh => Op::S_WAIT_BVHCNT,
            Self::Km => Op::S_WAIT_KMCNT,
            Self::Async => Op::S_WAIT_ASYNCCNT,
            Self::Tensor => Op::S_WAIT_TENSORCNT,
            Self::X => Op::S_WAIT_XCNT,
        }
    }

    /// Accepts the name of any generation.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|counter| [Generation::Gfx11, Generation::Gfx12].map(|g| counter.name(g)).contains(&name))
    }

    /// How many operations it can count. A wait for this many waits for nothing.
    pub fn capacity(self, generation: Generation) -> u8 {
        match self {
            Self::Exp | Self::Bvh => 7,
            Self::Lgkm if generation < Generation::Gfx10 => 15,
            Self::Vm if generation < Generation::Gfx9 => 15,
            Self::Km => 31,
            Self::Async | Self::Tensor | Self::X if generation < Generation::Gfx12_5 => 0,
            _ => 63,
        }
    }
}

/// For each counter, how many operations may stay unfinished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WaitCounts([Option<u8>; Counter::ALL.len()]);

impl WaitCounts {
    pub fn single(counter: Counter, count: u8) -> Self {
        let mut counts = Self::default();
        counts.tighten(counter, count);
        counts
    }

    pub fn get(&self, counter: Counter) -> Option<u8> {
        self.0[counter as usize]
    }

    pub fn set(&mut self, counter: Counter, count: Option<u8>) {
        self.0[counter as usize] = count;
    }

    /// Keeps the smaller count.
    pub fn tighten(&mut self, counter: Counter, count: u8) {
        self.set(counter, Some(self.get(counter).map_or(count, |present| present.min(count))));
    }

    pub fn merge(&mut self, other: Self) {
        other.iter().for_each(|(counter, count)| self.tighten(counter, count));
    }

    pub fn iter(self) -> impl Iterator<Item = (Counter, u8)> {
        Counter::ALL.into_iter().filter_map(move |counter| Some((counter, self.get(counter)?)))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// What `instr` waits for, if it is a memory wait. One whose count is in a register is not taken for a wait.
    pub fn of(instr: &Instr) -> Option<Self> {
        if instr.class() != Class::Waitcnt {
            return None;
        }
        let count = |number: i64| u8::try_from(number).unwrap_or(u8::MAX);
        if matches!(instr.op(), Op::S_WAITCNT | Op::S_WAIT_LOADCNT_DSCNT | Op::S_WAIT_STORECNT_DSCNT) {
            let mut counts = Self::default();
            for (name, _) in instr.modifiers.iter().filter_map(|word| word.split_once('(')) {
                if let (Some(counter), Some(number)) = (Counter::named(name), instr.modifiers.number(name)) {
                    counts.tighten(counter, count(number));
                }
            }
            return Some(counts);
        }
        let counter = match instr.op() {
            Op::S_WAITCNT_VMCNT => Counter::Vm,
            Op::S_WAITCNT_VSCNT => Counter::Vs,
            Op::S_WAITCNT_LGKMCNT => Counter::Lgkm,
            Op::S_WAITCNT_EXPCNT => Counter::Exp,
            // The two spellings of a wait may be mixed up in hand-written code, as in `s_wait_vmcnt`.
            Op::UNLISTED => {
                Counter::named(instr.name().strip_prefix("s_waitcnt_").or(instr.name().strip_prefix("s_wait_"))?)?
            }
            op => Counter::ALL.into_iter().find(|counter| counter.own_wait() == op)?,
        };
        instr.reads().all(|reg| reg == Reg::NULL).then(|| Self::single(counter, count(instr.immediate())))
    }

    /// As a wait on several counters spells them: `vmcnt(0) lgkmcnt(1)`.
    pub fn to_modifiers(self, generation: Generation) -> Modifiers {
        self.iter().map(|(counter, count)| format_compact!("{}({count})", counter.name(generation))).collect()
    }

    /// The instructions that ACO writes for these counts.
    pub fn to_instrs(mut self, generation: Generation) -> Vec<Instr> {
        let immediate = |count: u8| Modifiers::from_iter([format_compact!("imm:{count}")]);
        let mut instrs = Vec::new();
        if generation < Generation::Gfx12 {
            if let Some(count) = self.0[Counter::Vs as usize].take() {
                let null = vec![Operand::reading(RegRange::single(Reg::NULL))];
                instrs.push(Instr::new(Op::S_WAITCNT_VSCNT, Vec::new(), null, immediate(count)));
            }
            instrs.extend((!self.is_empty()).then(|| Instr::bare(Op::S_WAITCNT, self.to_modifiers(generation))));
            return instrs;
        }
        for (counter, op) in [(Counter::Vm, Op::S_WAIT_LOADCNT_DSCNT), (Counter::Vs, Op::S_WAIT_STORECNT_DSCNT)] {
            if let (Some(count), Some(lds)) = (self.get(counter), self.get(Counter::Lgkm)) {
                let mut pair = Self::single(counter, count);
                pair.tighten(Counter::Lgkm, lds);
                instrs.push(Instr::bare(op, pair.to_modifiers(generation)));
                self.set(counter, None);
                self.set(Counter::Lgkm, None);
            }
        }
        instrs.extend(self.iter().map(|(counter, count)| Instr::bare(counter.own_wait(), immediate(count))));
        instrs
    }
}
