//! Why a line could not be read.

use crate::ir::{Format, Opcode};
use crate::plural::count;

pub struct Fault<'a> {
    /// The slice of the line that is to blame.
    pub part: &'a str,
    pub message: String,
}

pub fn fault<'a, T>(part: &'a str, message: impl Into<String>) -> Result<T, Fault<'a>> {
    Err(Fault { part, message: message.into() })
}

/// What becomes of an opcode that the table lacks.
pub fn unknown_opcode(opcode: &Opcode) -> String {
    match opcode.format() {
        Format::Unknown => format!("unknown opcode `{}`; nothing is moved across it", opcode.name()),
        format => {
            format!("unknown opcode `{}`; taken as {} by its name", opcode.name(), format!("{format:?}").to_uppercase())
        }
    }
}

/// "`s_nop` takes 1 operand".
pub fn takes(name: &str, operands: usize) -> String {
    format!("`{name}` takes {}", count(operands, "operand"))
}

pub fn cut_short(name: &str, operands: usize, found: usize) -> String {
    format!("{}, but has {found}; is the line cut short?", takes(name, operands))
}
