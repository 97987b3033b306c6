//! Prints in whatever dialect a program was read from.

use super::{aco, asm, mir};
use crate::ir::{Dialect, Instr, Program, RegRange};

pub fn program(program: &Program) -> String {
    match program.dialect {
        Dialect::Mir => mir::print::program(program),
        Dialect::Assembly => asm::print::program(program),
        _ => aco::print::program(program),
    }
}

pub fn instruction(program: &Program, instr: &Instr) -> String {
    match program.dialect {
        Dialect::Assembly => asm::print::instruction(program, instr),
        _ => aco::print::instruction(program, instr),
    }
}

/// For the screen: without classes, flags and whatever else only gets in the way.
pub fn compact(program: &Program, instr: &Instr) -> String {
    match program.dialect {
        Dialect::Mir => mir::print::compact(instr),
        Dialect::Assembly => asm::print::instruction(program, instr),
        _ => aco::print::compact(program, instr),
    }
}

/// The opcode as the user's text spells it.
pub fn mnemonic(program: &Program, instr: &Instr) -> String {
    match program.dialect {
        Dialect::Assembly => asm::print::mnemonic(program, instr),
        _ => instr.name().to_owned(),
    }
}

pub fn registers(program: &Program, range: RegRange) -> String {
    match program.dialect {
        Dialect::Assembly => asm::print::register(range),
        _ => range.to_string(),
    }
}
