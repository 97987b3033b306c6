//! The walk's place in the program, and the changes that a rule can make there.

use std::cell::OnceCell;

use fixedbitset::FixedBitSet;

use super::blocks::Blocks;
use super::leads::Leads;
use crate::effort::Effort;
use crate::ir::{BlockId, Instr, InstrId, OpFlags, Program, Reg};
use crate::rules::HazardRule;
use crate::target::Target;
use crate::trace::hazards::Finding;
use crate::trace::llvm_hazards::{Event, What};
use crate::trace::{GaveUp, Trace};

/// Effort is counted in instructions looked at. An instruction may start some twenty searches of twenty each, twice.
const EFFORT_PER_INSTRUCTION: usize = 1000;

pub struct Visit<'a> {
    pub program: &'a mut Program,
    pub target: &'a Target,
    pub blocks: &'a Blocks,
    pub trace: &'a mut Trace<Event>,
    pub block: BlockId,
    /// The position of the current instruction, which is where mitigations go.
    pub at: usize,
    /// The statement of inline assembly that the instruction before belongs to.
    pub statement: Option<u32>,
    /// Whether the hardware starts the program, as opposed to a call. Only the first kind has an `s_endpgm`.
    pub is_entry: bool,
    pub first_call: Option<InstrId>,
    pub effort: Effort,
    named: FixedBitSet,
    leads: OnceCell<Leads>,
}

impl<'a> Visit<'a> {
    pub fn new(program: &'a mut Program, target: &'a Target, blocks: &'a Blocks, trace: &'a mut Trace<Event>) -> Self {
        let mut named = FixedBitSet::with_capacity(Reg::COUNT);
        program.instrs().for_each(|(_, instr)| named.extend(instr.reads().chain(instr.writes()).map(Reg::index)));
        let is_entry = program.instrs().any(|(_, instr)| instr.ends_program());
        let first_call = program.instrs().find(|(_, instr)| instr.is(OpFlags::CALL)).map(|(id, _)| id);
        let effort = Effort::for_program(program.instr_count(), EFFORT_PER_INSTRUCTION);
        let (block, at, statement) = (BlockId(0), 0, None);
        Self {
            program,
            target,
            blocks,
            trace,
            block,
            at,
            statement,
            is_entry,
            first_call,
            effort,
            named,
            leads: OnceCell::new(),
        }
    }

    pub fn may_go_on(&mut self) -> bool {
        if self.effort.is_spent() {
            self.trace.give_up(GaveUp::Effort);
        }
        self.trace.gave_up().is_none()
    }

    pub fn leads(&self) -> &Leads {
        self.leads.get_or_init(|| Leads::of(self.program, self.blocks))
    }

    pub fn current(&self) -> InstrId {
        self.program[self.block].instrs[self.at]
    }

    /// The instruction `offset` places from the current one in its block, unless that is inline assembly.
    pub fn neighbour(&self, offset: isize) -> Option<&Instr> {
        let id = *self.program[self.block].instrs.get(self.at.checked_add_signed(offset)?)?;
        Some(&self.program[id]).filter(|instr| instr.inline_asm.is_none())
    }

    /// Whether any instruction of the input names `reg`.
    pub fn uses(&self, reg: Reg) -> bool {
        self.named.contains(reg.index())
    }

    /// Puts `instr` in front of the current instruction.
    pub fn insert(&mut self, instr: Instr) -> InstrId {
        self.at += 1;
        self.trace.insert(self.program, self.block, self.at - 1, instr)
    }

    /// Puts `instrs` behind the current instruction.
    pub fn append(&mut self, instrs: Vec<Instr>) -> Vec<InstrId> {
        (self.at + 1..).zip(instrs).map(|(at, instr)| self.trace.insert(self.program, self.block, at, instr)).collect()
    }

    pub fn report(&mut self, rule: HazardRule, what: What) {
        self.trace.record(self.block, || Event { rule, what });
    }

    /// Puts `fix` in front of the current instruction.
    pub fn mitigate(&mut self, fix: Instr, finding: Finding) {
        let fix = self.insert(fix);
        self.report(finding.rule, What::Mitigated { trigger: self.current(), fix, finding });
    }
}
