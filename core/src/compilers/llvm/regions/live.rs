//! Which registers a region reads and writes, what they weigh, and which are needed after it.
//!
//! MIR is not in SSA form here: a register may be written many times, or part by part. It is live or not as a whole.

use std::ops::{AddAssign, SubAssign};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::facts::Facts;
use crate::effort::Effort;
use crate::ir::{BlockId, Flow, Op, Program, Reg, RegClass, RegRange, Register, RegisterUse, Temp};
use crate::sorting::Arrange;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weight {
    pub vgprs: i64,
    pub sgprs: i64,
}

impl Weight {
    pub(super) fn of(class: RegClass) -> Self {
        let dwords = class.dwords().into();
        if class.is_scalar() { Self { vgprs: 0, sgprs: dwords } } else { Self { vgprs: dwords, sgprs: 0 } }
    }
}

impl AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        *self = Self { vgprs: self.vgprs + other.vgprs, sgprs: self.sgprs + other.sgprs };
    }
}

impl SubAssign for Weight {
    fn sub_assign(&mut self, other: Self) {
        *self = Self { vgprs: self.vgprs - other.vgprs, sgprs: self.sgprs - other.sgprs };
    }
}

/// By `Temp` and by `Reg`. What is not listed weighs nothing.
#[derive(Default)]
pub(super) struct Weights {
    pub temps: Vec<Weight>,
    pub units: Vec<Weight>,
}

/// A virtual register or physical unit that weighs something.
#[derive(Clone, Copy, Debug)]
pub struct Tracked {
    pub weight: Weight,
    pub is_virtual: bool,
    /// The region or its closing boundary reads it before writing it.
    pub live_in: bool,
    pub live_out: bool,
    pub live_past_boundary: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Read {
    /// An index into `Usage::tracked`.
    pub register: usize,
    /// An operand reads it. Otherwise the node only writes a part of it, and keeps the rest.
    pub named: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Write {
    pub register: usize,
    pub dead: bool,
}

#[derive(Debug, Default)]
pub struct Usage {
    pub tracked: Vec<Tracked>,
    /// For each node, each register at most once.
    pub reads: Vec<SmallVec<[Read; 3]>>,
    pub writes: Vec<SmallVec<[Write; 1]>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Temp(Temp),
    Unit(Reg),
}

fn keys(register: Register) -> SmallVec<[Key; 4]> {
    match register {
        Register::Virtual(temp) => [Key::Temp(temp)].into_iter().collect(),
        Register::Physical(range) => range.iter().map(Key::Unit).collect(),
    }
}

fn needs_old_value(named: &RegisterUse) -> bool {
    !named.undef && (!named.writes || named.part.is_some())
}

/// For each block, those of the temporaries named in it that are needed after it. `None` if `effort` runs out.
///
/// Each temporary is followed backwards from the blocks that need it, as far as the blocks that write it.
pub(super) fn live_outs(
    program: &Program,
    flow: &Flow,
    facts: &[Vec<Facts>],
    effort: &Effort,
) -> Option<Vec<Vec<Temp>>> {
    #[derive(Clone, Default)]
    struct Mentions {
        /// The blocks that name it, and whether they write it.
        named: SmallVec<[(BlockId, bool); 2]>,
        /// The blocks that read it before they write it.
        needed_in: SmallVec<[BlockId; 2]>,
        /// The blocks at whose end a phi needs it.
        needed_after: Vec<BlockId>,
    }
    let mut mentions = vec![Mentions::default(); program.temp_count()];
    let mut is_linear = vec![true; program.temp_count()];
    for result in facts.iter().flatten().flat_map(|facts| &facts.instr.definitions) {
        result.temp().into_iter().for_each(|temp| is_linear[temp.index()] = result.place.class.is_linear());
    }
    let preds = |linear: bool, block| if linear { flow.linear_preds(block) } else { flow.logical_preds(block) };
    for (block, facts) in program.block_ids().zip(facts) {
        for facts in facts {
            let is_phi = facts.instr.is_phi();
            let phi_operands = facts.instr.operands.iter().zip(preds(facts.instr.op() != Op::P_PHI, block));
            for (temp, &pred) in
                phi_operands.take_while(|_| is_phi).filter_map(|(from, pred)| Some((from.temp()?, pred)))
            {
                mentions[temp.index()].needed_after.push(pred);
            }
            let reads = facts.registers.iter().filter(|named| needs_old_value(named) && !is_phi);
            let writes = facts.registers.iter().filter(|named| named.writes);
            for (named, writes) in reads.map(|named| (named, false)).chain(writes.map(|named| (named, true))) {
                let Register::Virtual(temp) = named.register else { continue };
                let mentions = &mut mentions[temp.index()];
                match mentions.named.last_mut().filter(|(last, _)| *last == block) {
                    Some((_, written)) => *written |= writes,
                    None if writes => mentions.named.push((block, true)),
                    None => {
                        mentions.named.push((block, false));
                        mentions.needed_in.push(block);
                    }
                }
            }
        }
    }
    let mut live_outs = vec![Vec::new(); facts.len()];
    let (mut visited_for, mut written_for) = (vec![None; facts.len()], vec![None; facts.len()]);
    for (temp, Mentions { named, needed_in, needed_after: mut work }) in (0..).map(Temp).zip(mentions) {
        work.extend(needed_in.iter().flat_map(|&block| preds(is_linear[temp.index()], block)));
        named.iter().filter(|(_, writes)| *writes).for_each(|(block, _)| written_for[block.index()] = Some(temp));
        while let Some(block) = work.pop() {
            effort.spend(1).then_some(())?;
            if visited_for[block.index()].replace(temp) != Some(temp) && written_for[block.index()] != Some(temp) {
                work.extend(preds(is_linear[temp.index()], block));
            }
        }
        for (block, _) in named.into_iter().filter(|(block, _)| visited_for[block.index()] == Some(temp)) {
            live_outs[block.index()].push(temp);
        }
    }
    Some(live_outs)
}

/// The live set while walking one basic block backwards.
pub(super) struct Live<'a> {
    set: FxHashSet<Key>,
    weights: &'a Weights,
}

impl<'a> Live<'a> {
    pub fn new(live_out: Vec<Temp>, handed_on: &[RegRange], weights: &'a Weights) -> Self {
        let units = handed_on.iter().flat_map(|range| range.iter()).map(Key::Unit);
        Self { set: live_out.into_iter().map(Key::Temp).chain(units).collect(), weights }
    }

    /// Steps back over a closing boundary and the nodes before it.
    pub fn cross(&mut self, nodes: &[&Facts], boundary: Option<&Facts>) -> Usage {
        let mut usage = Usage::default();
        let mut indices = FxHashMap::default();
        for facts in nodes.iter().copied().chain(boundary) {
            self.track(facts, &mut usage, &mut indices);
        }
        usage.reads.truncate(nodes.len());
        usage.writes.truncate(nodes.len());
        boundary.into_iter().for_each(|boundary| self.step_back(boundary));
        for (key, &index) in &indices {
            usage.tracked[index].live_out = self.set.contains(key);
        }
        nodes.iter().rev().for_each(|facts| self.step_back(facts));
        usage
    }

    fn track(&self, facts: &Facts, usage: &mut Usage, indices: &mut FxHashMap<Key, usize>) {
        let mut index_of = |key: Key, live_in: bool| {
            let weight = match key {
                Key::Temp(temp) => self.weights.temps.get(temp.index()),
                Key::Unit(reg) => self.weights.units.get(reg.index()),
            };
            let weight = *weight.filter(|&&weight| weight != Weight::default())?;
            Some(*indices.entry(key).or_insert_with(|| {
                let (is_virtual, live_past_boundary) = (matches!(key, Key::Temp(_)), self.set.contains(&key));
                usage.tracked.push(Tracked { weight, is_virtual, live_in, live_out: false, live_past_boundary });
                usage.tracked.len() - 1
            }))
        };
        let mut reads: SmallVec<[Read; 3]> = SmallVec::new();
        for named in facts.registers.iter().filter(|named| needs_old_value(named)) {
            let registers = keys(named.register).into_iter().filter_map(|key| index_of(key, true));
            reads.extend(registers.map(|register| Read { register, named: !named.writes }));
        }
        reads.arrange_by_key(|read| (read.register, !read.named));
        reads.dedup_by_key(|read| read.register);
        let mut writes: SmallVec<[Write; 1]> = SmallVec::new();
        for named in facts.registers.iter().filter(|named| named.writes) {
            let registers = keys(named.register).into_iter().filter_map(|key| index_of(key, false));
            writes.extend(registers.map(|register| Write { register, dead: named.dead }));
        }
        writes.arrange_by_key(|write| (write.register, write.dead));
        writes.dedup_by_key(|write| write.register);
        usage.reads.push(reads);
        usage.writes.push(writes);
    }

    fn step_back(&mut self, facts: &Facts) {
        for key in facts.registers.iter().filter(|named| named.writes).flat_map(|named| keys(named.register)) {
            self.set.remove(&key);
        }
        let reads = facts.registers.iter().filter(|named| needs_old_value(named));
        self.set.extend(reads.flat_map(|named| keys(named.register)));
    }
}
