//! Prints in whatever dialect a program was read from.

use super::aco;
use crate::ir::{Instr, Program};

pub fn program(program: &Program) -> String {
    aco::print::program(program)
}

pub fn instruction(program: &Program, instr: &Instr) -> String {
    aco::print::instruction(program, instr)
}

/// For the screen: without classes, flags and whatever else only gets in the way.
pub fn compact(program: &Program, instr: &Instr) -> String {
    aco::print::compact(program, instr)
}

/// The opcode as the user's text spells it.
pub fn mnemonic(_program: &Program, instr: &Instr) -> String {
    instr.name().to_owned()
}
