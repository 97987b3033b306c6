//! Gives each instruction hashes that survive another order and other registers.
//!
//! An operand is known by the instruction that wrote it, and not by its register. So the hashes follow the flow of values,
//! which is just what a scheduler and an allocator have to keep.

use rustc_hash::FxHashMap;

use crate::compilers::aco::finishing::is_added_later;
use crate::ir::{Instr, Op, Phase, Place, Program, Reg, Value};
use crate::sorting::Arrange;
use crate::target::Target;
use crate::text::print;
use crate::view::{ItemKind, OutlineItem};

/// The items of `program`, and its traits.
pub fn of(program: &Program, target: &Target) -> (Vec<OutlineItem>, Vec<u64>) {
    let (mut values, mut items, mut traits) = (Values::new(program), Vec::new(), Vec::new());
    for block in program.block_ids() {
        let (kind, text) = (ItemKind::Label, program[block].name());
        items.push(OutlineItem {
            ancestry: [0; 3],
            exact: 0,
            shape: 0,
            opcode: 0,
            kind,
            is_branch: false,
            line: None,
            text,
        });
        for (_, instr) in program.instrs_of(block) {
            let kind = if is_added_later(instr, target) { ItemKind::Filler } else { ItemKind::Work };
            let (exact, text) = (exact(program, instr), print::compact(program, instr));
            let (is_branch, line) = (instr.branch_targets().next().is_some(), instr.line);
            let mut item = OutlineItem { ancestry: [0; 3], exact, shape: 0, opcode: 0, kind, is_branch, line, text };
            let pair = instr.halves();
            let halves = pair.as_ref().map_or(std::slice::from_ref(instr), |halves| halves);
            // Both halves of a pair read before either writes.
            let readings: Vec<Reading> = halves.iter().map(|half| values.read(half)).collect();
            for (half, reading) in halves.iter().zip(readings) {
                let Origin { opcode, shape, ancestry } = reading.own;
                (item.opcode, item.shape) = (item.opcode.wrapping_add(opcode), item.shape.wrapping_add(shape));
                item.ancestry = [0, 1, 2].map(|depth| item.ancestry[depth].wrapping_add(ancestry[depth]));
                if kind == ItemKind::Work {
                    traits.extend([reading.opcodes, shape, ancestry[2]]);
                    values.write(half, &reading);
                }
            }
            items.push(item);
        }
    }
    (items, numbered(traits))
}

/// Tells the second and later occurrences of a trait from the first, so that counting shared traits counts repeats.
fn numbered(mut traits: Vec<u64>) -> Vec<u64> {
    let mut seen = FxHashMap::<u64, u64>::default();
    for hash in &mut traits {
        *hash = mix(*hash, *seen.entry(*hash).and_modify(|times| *times += 1).or_default());
    }
    traits.arrange();
    traits
}

/// What is known of the instruction that wrote a value.
#[derive(Clone, Copy, Default)]
struct Origin {
    opcode: u64,
    shape: u64,
    ancestry: [u64; 3],
}

struct Reading {
    own: Origin,
    /// Of its opcode and of those that wrote its operands, with no constants.
    opcodes: u64,
    /// What a plain copy passes on. Allocators differ in the copies that they make.
    copied: Option<Vec<Origin>>,
}

/// By register, or before allocation by temporary.
struct Values {
    origins: Vec<Origin>,
    has_registers: bool,
}

impl Values {
    fn new(program: &Program) -> Self {
        // What a register holds at the start is fixed by the shader's interface, so its number tells inputs apart.
        let input = |number: usize| Origin { ancestry: [mix(1, number as u64), 0, 0], ..Origin::default() };
        let temps = (0..program.temp_count()).map(|_| Origin::default());
        Self { origins: (0..Reg::COUNT).map(input).chain(temps).collect(), has_registers: program.phase > Phase::Ssa }
    }

    fn slots(&self, place: Place) -> std::ops::Range<usize> {
        let (first, count) = match (place.reg, place.temp) {
            (Some(reg), temp) if self.has_registers || temp.is_none() => (reg.first.index(), reg.count.into()),
            (_, Some(temp)) => (Reg::COUNT + temp.index(), 1),
            _ => (0, 0),
        };
        first.min(self.origins.len())..(first + count).min(self.origins.len())
    }

    fn read(&self, instr: &Instr) -> Reading {
        let opcode = hash(&instr.name().replacen("v_dual_", "v_", 1));
        let shape = shape(instr, opcode);
        let places = instr.operands.iter().filter_map(|operand| operand.place());
        let sources = || places.clone().flat_map(|place| &self.origins[self.slots(place)]);
        // A sum leaves the operands free to change places.
        let over_sources = |own: u64, part: fn(&Origin) -> u64| {
            mix(own, sources().fold(0, |sum: u64, source| sum.wrapping_add(mix(2, part(source)))))
        };
        let ancestry = [
            over_sources(shape, |source| source.ancestry[0]),
            over_sources(shape, |source| source.ancestry[2]),
            over_sources(shape, |source| source.shape),
        ];
        let is_move = matches!(instr.op(), Op::V_MOV_B32 | Op::V_DUAL_MOV_B32 | Op::S_MOV_B32 | Op::S_MOV_B64);
        let is_copy = is_move && !instr.is_dpp() && sources().next().is_some();
        Reading {
            own: Origin { opcode, shape, ancestry },
            opcodes: over_sources(!opcode, |source| source.opcode),
            copied: is_copy.then(|| sources().copied().collect()),
        }
    }

    fn write(&mut self, instr: &Instr, reading: &Reading) {
        let slots: Vec<usize> = instr.definitions.iter().flat_map(|result| self.slots(result.place)).collect();
        for (part, slot) in slots.into_iter().enumerate() {
            let own = Origin { ancestry: reading.own.ancestry.map(|hash| mix(hash, part as u64)), ..reading.own };
            self.origins[slot] = reading.copied.as_ref().and_then(|copied| copied.get(part).copied()).unwrap_or(own);
        }
    }
}

fn shape(instr: &Instr, opcode: u64) -> u64 {
    let constants = instr.operands.iter().filter_map(|operand| match &operand.value {
        Value::Constant(text) => Some(constant(text)),
        _ => None,
    });
    // Blocks get other numbers when one is added, and a wait that is folded into an instruction follows from the order.
    let is_branch = instr.branch_targets().next().is_some();
    let words = instr.modifiers.iter().filter(|word| !is_branch && !word.starts_with("wait_")).map(hash);
    let unread = instr.written.as_deref().filter(|_| instr.is_opaque() && instr.operands.is_empty()).map(hash);
    mix(opcode, constants.chain(words).chain(unread).fold(0, u64::wrapping_add))
}

fn exact(program: &Program, instr: &Instr) -> u64 {
    let place = |place: Place| {
        let reg = place.reg.map_or(0, |reg| mix(reg.first_byte().into(), reg.bytes().end.into()));
        mix(
            reg,
            place.temp.filter(|_| program.phase != Phase::Hardware).map_or(0, |temp| hash(program.temp_name(temp))),
        )
    };
    let operands = instr.operands.iter().map(|operand| {
        let value = match &operand.value {
            Value::Place(read) => place(*read),
            Value::Constant(text) => constant(text),
            Value::Undefined(_) => 0,
        };
        let mut plain = operand.clone();
        plain.forget_kill();
        mix(value, mix(hash(plain.before()), hash(plain.after())))
    });
    let results = instr.definitions.iter().map(|result| place(result.place));
    let second = instr.dual.iter().map(|dual| hash(dual.second.name()));
    let unread = instr.written.as_deref().filter(|_| instr.is_opaque()).map(hash);
    results
        .chain(operands)
        .chain(instr.modifiers.iter().map(hash))
        .chain(second)
        .chain(unread)
        .fold(hash(instr.name()), mix)
}

/// LLVM numbers its local labels through the whole file, so they change when another function does.
fn constant(text: &str) -> u64 {
    if text.contains(".L") { hash(&text.replace(|c: char| c.is_ascii_digit(), "")) } else { hash(text) }
}

pub fn hash(text: &str) -> u64 {
    text.bytes().fold(3, |hash, byte| mix(hash, byte.into()))
}

/// The same on every platform, so that the page and the command agree.
pub fn mix(first: u64, second: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (first.wrapping_mul(ODD).rotate_left(29) ^ second).wrapping_add(1).wrapping_mul(ODD);
    mixed ^ (mixed >> 31)
}
