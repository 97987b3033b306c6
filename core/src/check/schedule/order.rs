//! Checks "after every earlier instruction of some sort" in constant time.
//!
//! The input is read in order. Of all instructions of a sort so far, only the one that the output places last needs
//! remembering: if the present one comes after that, it comes after them all.

use super::{Fault, Tie, Value};
use crate::ir::{Instr, InstrId, Reg};

/// Where the output has an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub index: u32,
    pub id: InstrId,
}

/// The last position of any instruction of some sort.
#[derive(Clone, Copy, Default)]
pub struct Last(Option<Position>);

/// One instruction of the input.
pub struct Step<'a> {
    pub instr: &'a Instr,
    pub position: Position,
    pub fault: Option<Fault>,
}

impl<'a> Step<'a> {
    /// Checks that the output has it after all instructions of one sort. Only its first fault is reported.
    pub fn follows(&mut self, Last(last): Last, tie: Tie) {
        if let Some(earlier) = last.filter(|&earlier| earlier > self.position) {
            self.breaks(earlier.id, tie);
        }
    }

    pub fn breaks(&mut self, earlier: InstrId, tie: Tie) {
        self.fault.get_or_insert(Fault::Swapped { earlier, later: self.position.id, tie });
    }

    /// Counts it among `sort`.
    pub fn joins(&self, sort: &mut Last) {
        sort.0 = sort.0.max(Some(self.position));
    }

    /// Checks that it follows the earlier members of `sequence`, and counts it among them.
    pub fn continues(&mut self, sequence: &mut Last) {
        self.follows(*sequence, Tie::Sequence);
        self.joins(sequence);
    }
}

/// Instructions that nothing may cross.
#[derive(Default)]
pub struct Boundaries {
    boundary: Last,
    any: Last,
}

impl Boundaries {
    pub fn visit(&mut self, step: &mut Step, is_boundary: bool) {
        if let Last(Some(boundary)) = self.boundary {
            step.follows(self.boundary, Tie::Boundary(boundary.id));
        }
        if is_boundary {
            step.follows(self.any, Tie::Boundary(step.position.id));
            step.joins(&mut self.boundary);
        }
        step.joins(&mut self.any);
    }
}

#[derive(Clone, Copy, Default)]
struct Uses {
    read: Last,
    written: Last,
    /// Written with a value that nothing reads.
    clobbered: Last,
}

/// The readers and writers of each register and temporary. An instruction's own uses never tie it to itself.
#[derive(Default)]
pub struct Values(Vec<Uses>);

impl Values {
    fn uses(&mut self, value: Value) -> &mut Uses {
        let index = match value {
            Value::Register(reg) => reg.index(),
            Value::Temp(temp) => Reg::COUNT + temp.index(),
        };
        if index >= self.0.len() {
            self.0.resize(index + 1, Uses::default());
        }
        &mut self.0[index]
    }

    pub fn read(&mut self, step: &mut Step, value: Value) {
        let uses = self.uses(value);
        step.follows(uses.written, Tie::Result(value));
        step.joins(&mut uses.read);
    }

    /// The one write of an SSA value.
    pub fn define(&mut self, step: &Step, value: Value) {
        step.joins(&mut self.uses(value).written);
    }

    pub fn write(&mut self, step: &mut Step, value: Value) {
        let uses = self.uses(value);
        step.follows(uses.clobbered, Tie::Overwrite(value));
        self.clobber(step, value);
        self.define(step, value);
    }

    /// A write whose value nothing reads. Two of these may swap.
    pub fn clobber(&mut self, step: &mut Step, value: Value) {
        let uses = self.uses(value);
        step.follows(uses.read, Tie::Input(value));
        step.follows(uses.written, Tie::Overwrite(value));
        step.joins(&mut uses.clobbered);
    }
}
