//! The rows and columns of the barrier view.

use super::picture::Picture;
use crate::compilers::aco::memory_model::ORDERED_BY_CONTROL;
use crate::compilers::aco::memory_order::{Member, Part};
use crate::ir::{InstrId, OpFlags, Semantics, Storage};
use crate::text::print;
use crate::view::{AccessKind, Crossing, MemoryEffect, MemoryRow, SectionPart};

/// The empty set stands for accesses that have no class.
pub fn column_name(class: Storage) -> String {
    if class.is_empty() { "no class".into() } else { class.to_string() }
}

impl Picture<'_> {
    pub fn columns(&self) -> Vec<Storage> {
        let storage = |member: &Member| self.memory.sync(&self.scene.program[member.id]).storage;
        let used = self.members.iter().fold(Storage::empty(), |used, member| used | storage(member));
        let classless = self.members.iter().any(|member| member.part == Part::Access && storage(member).is_empty());
        used.iter().chain((classless || used.is_empty()).then(Storage::empty)).collect()
    }

    pub fn row(&self, member: &Member, columns: &[Storage]) -> MemoryRow {
        let (program, id) = (self.scene.program, member.id);
        let instr = &program[id];
        let section = member.in_section.then_some(match member.part {
            Part::InterlockStart => SectionPart::Start,
            Part::InterlockEnd => SectionPart::End,
            _ => SectionPart::Inside,
        });
        let label = if member.part == Part::Upkeep { print::compact } else { print::mnemonic };
        let crossing = self.crossings.direction(id);
        MemoryRow {
            instr: id,
            line: instr.line,
            label: label(program, instr),
            text: print::compact(program, instr),
            unit: instr.unit(),
            cells: columns.iter().map(|&class| self.effect(member, class)).collect(),
            section,
            crossing: crossing.map(|way| if self.broke_interlock(id) { Crossing::Unsafe } else { way }),
        }
    }

    fn effect(&self, member: &Member, class: Storage) -> Option<MemoryEffect> {
        let instr = &self.scene.program[member.id];
        let (sync, properties) = (self.memory.sync(instr), self.memory.properties(instr));
        let has = |semantic| sync.semantics.contains(semantic);
        let in_class = sync.storage.intersects(class);
        match member.part {
            Part::Access if in_class || sync.storage == class => {
                let kind = match instr.definitions.is_empty() {
                    _ if has(Semantics::RMW) || instr.is(OpFlags::ATOMIC) => AccessKind::Atomic,
                    true => AccessKind::Write,
                    false => AccessKind::Read,
                };
                Some(MemoryEffect::Access { kind, unordered: properties.is_empty() })
            }
            Part::Barrier | Part::InterlockStart | Part::InterlockEnd if in_class => {
                Some(MemoryEffect::Barrier { acquires: has(Semantics::ACQUIRE), releases: has(Semantics::RELEASE) })
            }
            Part::HardwareBarrier => Some(MemoryEffect::Control),
            _ => (properties.control && ORDERED_BY_CONTROL.intersects(class)).then_some(MemoryEffect::Control),
        }
    }

    /// Whether it has changed places with an end of the interlock section that should have held it.
    fn broke_interlock(&self, id: InstrId) -> bool {
        let strict = self.memory.with_pops_rules();
        let properties = |id: InstrId| strict.properties(&self.scene.program[id]);
        let mut is_above = true;
        self.members.iter().any(|other| {
            is_above &= other.id != id;
            let (upper, lower) = if is_above { (other.id, id) } else { (id, other.id) };
            matches!(other.part, Part::InterlockStart | Part::InterlockEnd)
                && self.crossings.was_before(lower, upper) == Some(true)
                && properties(lower).conflict(properties(upper)).is_some_and(|conflict| conflict.is_barrier())
        })
    }
}
