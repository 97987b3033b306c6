//! Prints in whatever dialect a program was read from.

use super::{aco, mir};
use crate::ir::{Dialect, Instr, Program};

pub fn program(program: &Program) -> String {
    match program.dialect {
        Dialect::Mir => mir::print::program(program),
        _ => aco::print::program(program),
    }
}

pub fn instruction(program: &Program, instr: &Instr) -> String {
    aco::print::instruction(program, instr)
}

/// For the screen: without classes, flags and whatever else only gets in the way.
pub fn compact(program: &Program, instr: &Instr) -> String {
    match program.dialect {
        Dialect::Mir => mir::print::compact(instr),
        _ => aco::print::compact(program, instr),
    }
}

/// The opcode as the user's text spells it.
pub fn mnemonic(_program: &Program, instr: &Instr) -> String {
    instr.name().to_owned()
}
