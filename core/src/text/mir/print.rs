//! Prints MIR. Instructions come out as they were written, so `killed` and `undef` flags are not brought up to date.

use std::fmt::Write;

use super::syntax::{RegisterText, Statement};
use crate::ir::{Instr, Program};

pub fn program(program: &Program) -> String {
    let Some(function) = &program.machine else { return String::new() };
    let mut out = function.module.to_string();
    for line in program.prologue.iter() {
        _ = writeln!(out, "{line}");
    }
    for (index, (block, text)) in program.blocks.iter().zip(&function.blocks).enumerate() {
        out.push_str(if index > 0 { "\n" } else { "" });
        for line in &text.head {
            _ = writeln!(out, "  {line}");
        }
        for &id in &block.instrs {
            _ = writeln!(out, "    {}", instruction(&program[id]));
        }
    }
    for line in program.epilogue.iter() {
        _ = writeln!(out, "{line}");
    }
    out
}

fn instruction(instr: &Instr) -> &str {
    instr.written.as_deref().unwrap_or(instr.name())
}

/// Without classes, flags and the implicit operands that nearly every instruction has. Of the memory operands, only
/// what makes the access a barrier is left.
pub fn compact(instr: &Instr) -> String {
    let text = instruction(instr);
    let Some(statement) = Statement::of(text).filter(|_| !instr.is_opaque()) else { return text.to_owned() };
    let results: Vec<String> = statement.results().filter_map(short_operand).collect();
    let operands: Vec<String> = statement.operands().filter_map(short_operand).collect();
    let is_ordered = instr.machine.iter().flat_map(|machine| &machine.memory).any(|access| access.ordered);
    let ordering = if statement.memory.contains("volatile") { " :: volatile" } else { " :: atomic" };
    let (equals, gap) = (if results.is_empty() { "" } else { " = " }, if operands.is_empty() { "" } else { " " });
    let ordering = if is_ordered { ordering } else { "" };
    format!("{}{equals}{}{gap}{}{ordering}", results.join(", "), statement.opcode, operands.join(", "))
}

fn short_operand(operand: &str) -> Option<String> {
    let Some(register) = RegisterText::of(operand) else { return Some(operand.to_owned()) };
    let name = register.part.map_or_else(|| register.name.to_owned(), |part| format!("{}.{part}", register.name));
    match ["implicit", "implicit-def", "def"].into_iter().find(|flag| register.has(flag)) {
        Some("implicit") if matches!(register.name, "$exec" | "$mode") => None,
        Some("implicit-def") if register.has("dead") => None,
        Some(flag) => Some(format!("{flag} {name}")),
        None => Some(name),
    }
}
