//! What may not swap in code that has its registers. It shows no addresses, so all memory instructions keep their order.

use super::order::{Boundaries, Last, Step, Values};
use super::{Tie, Value};
use crate::ir::{Class, Format, Instr, Op, OpFlags, Reg, RegRange};

#[derive(Default)]
pub struct Rules {
    values: Values,
    boundaries: Boundaries,
    memory: Last,
    section_start: Last,
    /// Vector and scalar memory, which is what an interlock protects.
    protected: Last,
}

impl Rules {
    pub fn visit(&mut self, step: &mut Step) {
        let instr = step.instr;
        self.interlock(step);
        let implied = instr.needs_exec().then_some(RegRange::EXEC).into_iter().flat_map(RegRange::iter);
        for reg in instr.reads().chain(implied).filter(|&reg| reg != Reg::NULL) {
            self.values.read(step, Value::Register(reg));
        }
        for reg in instr.writes().filter(|&reg| reg != Reg::NULL) {
            self.values.write(step, Value::Register(reg));
        }
        if matches!(instr.class(), Class::Vmem | Class::Smem | Class::Ds | Class::Exp) {
            step.continues(&mut self.memory);
        }
        self.boundaries.visit(step, is_boundary(instr));
    }

    fn interlock(&mut self, step: &mut Step) {
        let instr = step.instr;
        if instr.is_vector_memory() || instr.is_smem() {
            step.follows(self.section_start, Tie::SectionStart);
            step.joins(&mut self.protected);
        } else if instr.op() == Op::S_WAIT_EVENT {
            step.joins(&mut self.section_start);
        } else if instr.format() == Format::Sopp && instr.message() == Some("ordered_ps_done") {
            step.follows(self.protected, Tie::SectionEnd);
        }
    }
}

/// Barriers, waits, control flow, and whatever touches state that has no operand.
fn is_boundary(instr: &Instr) -> bool {
    let is_scalar_control = || {
        matches!(instr.class(), Class::Branch | Class::Barrier | Class::Waitcnt)
            || instr.is(OpFlags::HIDDEN_STATE | OpFlags::MESSAGE)
            || instr.reads().any(|reg| reg == Reg::POPS_EXITING_WAVE_ID)
    };
    instr.is_opaque() || instr.is_pseudo() || instr.format() == Format::Sopp || (instr.is_salu() && is_scalar_control())
}
