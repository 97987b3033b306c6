//! One side of a pair: a kind of instruction, and its registers that are at stake.

use smallvec::SmallVec;

use crate::ir::{Instr, Reg, RegRange};
use crate::target::WaveSize;

/// Which instructions can be one side of a pair, and through which of their registers, if any.
#[derive(Clone, Copy)]
pub struct Side(pub fn(&Instr) -> bool, pub &'static [Regs]);

#[derive(Clone, Copy)]
pub enum Regs {
    /// Those whose first register passes the test.
    Results(fn(Reg) -> bool),
    Operands(fn(Reg) -> bool),
    Operand(usize),
    /// The operands whose index passes the test.
    Picked(fn(&Instr, usize) -> bool),
    Chosen(fn(&Instr) -> Option<RegRange>),
    /// As much of `exec` as the wave has lanes for, whether the instruction names it or not.
    LaneMask,
    /// All of `exec`, whichever part the instruction names.
    Exec,
}

impl Side {
    pub fn accepts(self, instr: &Instr) -> bool {
        self.0(instr)
    }

    pub fn names_registers(self) -> bool {
        !self.1.is_empty()
    }

    /// The registers of an instruction that it accepts.
    pub fn ranges(self, instr: &Instr, wave: WaveSize) -> SmallVec<[RegRange; 16]> {
        let mut ranges = SmallVec::new();
        let mut add = |range| ranges.push(range);
        for &regs in self.1 {
            match regs {
                Regs::Results(test) => instr.definition_regs().filter(|it| test(it.first)).for_each(&mut add),
                Regs::Operands(test) => instr.operand_regs().filter(|it| test(it.first)).for_each(&mut add),
                Regs::Operand(index) => instr.operand_reg(index).into_iter().for_each(&mut add),
                Regs::Picked(test) => {
                    let picked = (0..instr.operands.len()).filter(|&index| test(instr, index));
                    picked.filter_map(|index| instr.operand_reg(index)).for_each(&mut add);
                }
                Regs::Chosen(choose) => choose(instr).into_iter().for_each(&mut add),
                Regs::LaneMask => add(RegRange::lane_mask(Reg::EXEC_LO, wave)),
                Regs::Exec => add(RegRange::EXEC),
            }
        }
        ranges
    }
}
