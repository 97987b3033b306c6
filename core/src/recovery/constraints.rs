//! What the listing proves about the order in which the schedulers found a block.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::compilers::aco::mobility::{self, Kind};
use crate::ir::{Instr, Reg};
use crate::target::Generation;

/// For each instruction, by its position in the listing, those that must have come before it and after it.
pub(super) struct Constraints {
    pub before: Vec<SmallVec<[u32; 4]>>,
    pub after: Vec<SmallVec<[u32; 4]>>,
}

#[derive(Default)]
struct Uses {
    writer: Option<u32>,
    readers: SmallVec<[u32; 4]>,
}

impl Constraints {
    /// Dependences on registers hold, and pinned instructions keep their order. Nothing sinks below a fence, and only a
    /// fence that accesses memory is ever overtaken.
    pub fn of(listed: &[&Instr], generation: Generation) -> Self {
        let mut all = Self { before: Vec::with_capacity(listed.len()), after: vec![SmallVec::new(); listed.len()] };
        let mut uses = FxHashMap::<Reg, Uses>::default();
        uses.reserve(listed.len().min(Reg::COUNT));
        let (mut pinned, mut fence, mut wall) = (None, None, 0);
        for (instr, at) in listed.iter().zip(0..) {
            // The place of a restored mask in the listing is only where a switch has absorbed it.
            let mut before: SmallVec<[u32; 4]> = fence.into_iter().filter(|_| !instr.is_restored_mask()).collect();
            for reg in instr.reads().chain(mobility::implied_reads(instr, generation)) {
                let uses = uses.entry(reg).or_default();
                uses.writer.into_iter().for_each(|writer| before.push(writer));
                uses.readers.push(at);
            }
            for reg in instr.writes() {
                let uses = uses.entry(reg).or_default();
                uses.writer.replace(at).into_iter().for_each(|writer| before.push(writer));
                before.extend_from_slice(&uses.readers);
                uses.readers.clear();
            }
            let kind = mobility::kind(instr);
            if kind != Kind::Free {
                before.extend(pinned.replace(at));
            }
            if kind == Kind::Fence {
                fence = Some(at);
                if !mobility::is_memory(instr) {
                    before.extend(std::mem::replace(&mut wall, at)..at);
                }
            }
            before.retain(|earlier| *earlier != at);
            before.dedup();
            before.iter().for_each(|&earlier| all.after[earlier as usize].push(at));
            all.before.push(before);
        }
        all
    }

    /// The positions in an order that they allow, with the lowest `rank` first wherever there is a choice.
    pub fn sorted(&self, rank: &dyn Fn(usize) -> u64) -> Vec<usize> {
        let mut awaited: Vec<usize> = self.before.iter().map(SmallVec::len).collect();
        let entry = |at: usize| Reverse((rank(at), at));
        let mut ready: BinaryHeap<_> = (0..awaited.len()).filter(|&at| awaited[at] == 0).map(entry).collect();
        let mut order = Vec::with_capacity(awaited.len());
        while let Some(Reverse((_, at))) = ready.pop() {
            order.push(at);
            for later in self.after[at].iter().map(|&later| later as usize) {
                awaited[later] -= 1;
                ready.extend((awaited[later] == 0).then(|| entry(later)));
            }
        }
        order
    }
}
