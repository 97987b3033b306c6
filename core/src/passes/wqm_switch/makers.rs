//! Remembers the instructions that made masks from `exec`, for as long as they could as well stand further down.

use crate::compilers::aco::helper_lanes::{Masks, copies_exec, narrows_exec};
use crate::ir::{Instr, InstrId, Program, Reg, RegRange};
use crate::trace::wqm_switch::{Form, Missed, Obstacle};

pub(super) struct Makers {
    exec: RegRange,
    and: Option<InstrId>,
    copy: Option<InstrId>,
    /// The last `s_and` that was forgotten, while its result stands. It is only evidence.
    missed: Option<Missed>,
}

impl Makers {
    pub fn new(exec: RegRange) -> Self {
        Self { exec, and: None, copy: None, missed: None }
    }

    /// For an instruction that is not marked.
    pub fn pass_over(&mut self, program: &Program, id: InstrId) {
        let instr = &program[id];
        if let Some((and, obstacle)) = self.and.and_then(|and| Some((and, obstacle(&program[and], instr)?))) {
            (self.and, self.missed) = (None, Some(Missed { and, by: id, obstacle }));
        }
        let overwrites = |and: &Instr| instr.writes().any(|reg| result(and).is_some_and(|mask| mask.contains(reg)));
        self.missed.take_if(|missed| overwrites(&program[missed.and]));
        self.copy.take_if(|copy| obstacle(&program[*copy], instr).is_some());

        if instr.writes_exec() {
            return;
        }
        if narrows_exec(instr, self.exec) {
            self.forget_and(id, Obstacle::Hides);
            self.and = Some(id);
        } else if copies_exec(instr, self.exec) {
            self.copy = Some(id);
        }
    }

    /// Folding deletes a remembered `s_and`, so the caller must follow the answer.
    pub fn form_for(&mut self, program: &Program, masks: Masks) -> Form {
        let makes = |id: InstrId, mask| result(&program[id]) == Some(mask);
        match self.and.take_if(|and| makes(*and, masks.exact)) {
            Some(and) => Form::Folded { and, copy: self.copy.filter(|&copy| makes(copy, masks.whole_quad)) },
            None => Form::Plain { missed: self.missed.filter(|missed| makes(missed.and, masks.exact)) },
        }
    }

    pub fn pass_group(&mut self, first: InstrId) {
        self.forget_and(first, Obstacle::Group);
        self.copy = None;
    }

    fn forget_and(&mut self, by: InstrId, obstacle: Obstacle) {
        self.missed = self.and.take().map(|and| Missed { and, by, obstacle }).or(self.missed);
    }
}

fn result(maker: &Instr) -> Option<RegRange> {
    maker.definition_regs().next()
}

/// What keeps `maker` from moving down past `later`.
fn obstacle(maker: &Instr, later: &Instr) -> Option<Obstacle> {
    let is_result = |reg: &Reg| maker.writes().any(|written| written == *reg);
    let is_input = |reg: &Reg| reg.is_exec() || maker.reads().any(|read| read == *reg);
    let written = later.writes().find(|reg| is_result(reg) || is_input(reg));
    (later.is_opaque().then_some(Obstacle::Hides))
        .or_else(|| later.reads().find(is_result).map(Obstacle::Reads))
        .or(written.map(Obstacle::Writes))
}
