//! Whether two plain MIR accesses may touch the same bytes, by the tests that LLVM makes without alias analysis.

use smallvec::SmallVec;

use super::facts::{Facts, Family};
use crate::ir::names::contains;
use crate::ir::{MemoryOperand, Operand};

pub fn may_conflict(earlier: &Facts, later: &Facts) -> bool {
    let every_pair_apart =
        memory(earlier).iter().all(|ours| memory(later).iter().all(|theirs| apart_in_one_value(ours, theirs)));
    !every_pair_apart && !apart_by_family(earlier, later)
}

fn memory<'a>(facts: &Facts<'a>) -> &'a [MemoryOperand] {
    facts.instr.machine.as_ref().map_or(&[], |machine| &machine.memory)
}

fn apart_in_one_value(ours: &MemoryOperand, theirs: &MemoryOperand) -> bool {
    ours.value.is_some()
        && ours.value == theirs.value
        && apart((ours.offset, ours.bytes), (theirs.offset, theirs.bytes))
}

/// Each is an offset and a size.
fn apart(ours: (i64, Option<u32>), theirs: (i64, Option<u32>)) -> bool {
    let (lower, higher) = if ours.0 <= theirs.0 { (ours, theirs) } else { (theirs, ours) };
    lower.1.is_some_and(|bytes| lower.0.saturating_add(bytes.into()) <= higher.0)
}

/// LLVM asks only the earlier instruction's family, so the answer is not symmetric.
fn apart_by_family(earlier: &Facts, later: &Facts) -> bool {
    use Family::*;
    let writes_lds = |facts: &Facts| facts.traits.family.is_vector_memory() && facts.instr.name().contains("_LDS");
    match (earlier.traits.family, later.traits.family) {
        _ if writes_lds(earlier) || writes_lds(later) => false,
        (Lds, Lds) | (Buffer, Buffer) | (Scalar, Scalar) => apart_by_offset(earlier, later),
        (Lds, later) => later != Flat,
        (Buffer | Scalar, Lds | Scratch | Image) | (Global, Scratch) | (Scratch, Global) => true,
        (Flat | Global | Scratch, Flat | Global | Scratch) => apart_by_offset(earlier, later),
        _ => false,
    }
}

fn apart_by_offset(earlier: &Facts, later: &Facts) -> bool {
    match (memory(earlier), address(earlier), memory(later), address(later)) {
        ([our_memory], Some(ours), [their_memory], Some(theirs)) => {
            ours.has_base_of(&theirs) && apart((ours.offset, our_memory.bytes), (theirs.offset, their_memory.bytes))
        }
        _ => false,
    }
}

struct Address<'a> {
    base: SmallVec<[&'a Operand; 3]>,
    offset: i64,
}

impl Address<'_> {
    /// Loads and stores list the vector and the scalar part in different orders.
    fn has_base_of(&self, other: &Self) -> bool {
        self.base.len() == other.base.len() && self.base.iter().all(|part| other.base.contains(part))
    }
}

fn address<'a>(facts: &Facts<'a>) -> Option<Address<'a>> {
    let (name, operands) = (facts.instr.name(), facts.instr.operands.as_slice());
    let data = usize::from(facts.traits.stores);
    let leading = operands.iter().take_while(|operand| operand.integer().is_none()).count();
    let integer = |index: usize| operands.get(index)?.integer();
    match facts.traits.family {
        Family::Scalar => Some(Address { base: [operands.get(data)?].into_iter().collect(), offset: facts.offset }),
        Family::Buffer => {
            let soffset = data + usize::from(contains(name, "OFFEN IDXEN BOTHEN ADDR64")) + 1;
            let base = operands.get(data..=soffset)?.iter().filter(|operand| operand.integer().is_none()).collect();
            Some(Address { base, offset: integer(soffset + 1)?.saturating_add(integer(soffset).unwrap_or(0)) })
        }
        Family::Lds => {
            let mut offset = integer(leading)?;
            if contains(name, "READ2 WRITE2") {
                integer(leading + 1).filter(|&second| offset.checked_add(1) == Some(second))?;
                let element = if name.contains("_B64") { 8 } else { 4 };
                offset = offset.saturating_mul(if name.contains("ST64") { 64 * element } else { element });
            }
            Some(Address { base: operands[..leading].iter().take(1).collect(), offset })
        }
        family => {
            let data_position = facts.traits.stores.then_some(usize::from(family != Family::Scratch));
            let base = operands[..leading].iter().enumerate().filter(|&(index, _)| Some(index) != data_position);
            Some(Address { base: base.map(|(_, operand)| operand).collect(), offset: integer(leading)? })
        }
    }
}
