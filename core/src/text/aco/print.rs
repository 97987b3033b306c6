//! Prints ACO's text. The liveness and cycle columns are left out, since a pass makes them stale.

use std::fmt::{self, Write};

use super::header::{self, KINDS};
use crate::ir::{Block, Definition, Dialect, Instr, Opcode, Operand, Phase, Place, Program, Value};

pub fn program(program: &Program) -> String {
    let mut out = String::new();
    for line in program.prologue.iter() {
        // Allocation has made hardware code of what was pasted as SSA.
        let is_outdated =
            program.phase == Phase::Hardware && header::heading(line).is_some_and(|was| was < Phase::Hardware);
        _ = writeln!(out, "{}", if is_outdated { header::FINAL_HEADING } else { line });
    }
    for block in &program.blocks {
        _ = writeln!(out, "BB{}\n{}", block.number, block_comment(block));
        for &id in &block.instrs {
            _ = writeln!(out, "\t{}", Printed { program, instr: &program[id], compact: false });
        }
    }
    for line in program.epilogue.iter() {
        _ = writeln!(out, "{line}");
    }
    out
}

pub fn instruction(program: &Program, instr: &Instr) -> String {
    Printed { program, instr, compact: false }.to_string()
}

pub fn compact(program: &Program, instr: &Instr) -> String {
    Printed { program, instr, compact: true }.to_string()
}

fn block_comment(block: &Block) -> String {
    let labels = |numbers: &[u32]| numbers.iter().map(|number| format!("BB{number}, ")).collect::<Vec<_>>().concat();
    let kinds = KINDS.iter().filter(|(kind, _)| block.kind.contains(*kind)).flat_map(|(_, name)| [name, ", "]);
    let (logical, linear) = (labels(&block.logical_preds), labels(&block.linear_preds));
    format!("/* logical preds: {logical}/ linear preds: {linear}/ kind: {}*/", kinds.collect::<String>())
}

struct Printed<'a> {
    program: &'a Program,
    instr: &'a Instr,
    compact: bool,
}

impl fmt::Display for Printed<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Instr { opcode, definitions, operands, modifiers, dual, written, .. } = self.instr;
        if let Some(text) = written {
            return out.write_str(text);
        }
        if let Some(dual) = dual {
            self.half(out, opcode, &definitions[..dual.first_definitions], &operands[..dual.first_operands])?;
            out.write_str(if self.compact || self.shows_classes() { " :: " } else { " ::" })?;
            self.half(out, &dual.second, &definitions[dual.first_definitions..], &operands[dual.first_operands..])?;
        } else {
            self.half(out, opcode, definitions, operands)?;
        }
        modifiers.iter().try_for_each(|word| write!(out, " {word}"))
    }
}

impl Printed<'_> {
    fn shows_classes(&self) -> bool {
        self.program.dialect == Dialect::AcoValues && !self.compact
    }

    fn half(&self, out: &mut impl Write, opcode: &Opcode, results: &[Definition], operands: &[Operand]) -> fmt::Result {
        for (index, result) in results.iter().enumerate() {
            if self.shows_classes() {
                write!(out, "{}: ", result.place.class)?;
            }
            if !self.compact {
                out.write_str(&result.flags)?;
            }
            self.place(out, result.place)?;
            out.write_str(if index + 1 < results.len() { ", " } else { " = " })?;
        }
        out.write_str(opcode.name())?;
        for (index, operand) in operands.iter().enumerate() {
            out.write_str(if index == 0 { " " } else { ", " })?;
            let is_joined = index > 0 && operands[index - 1].joins_next;
            out.write_str(if operand.joins_next && !is_joined { "(" } else { "" })?;
            out.write_str(if self.compact { without_flags(operand.before()) } else { operand.before() })?;
            match &operand.value {
                Value::Place(place) => self.place(out, *place)?,
                Value::Constant(text) => out.write_str(text)?,
                Value::Undefined(_) if self.compact => out.write_str("undef")?,
                Value::Undefined(class) => write!(out, "{class}: undef")?,
            }
            out.write_str(operand.after())?;
            out.write_str(if is_joined && !operand.joins_next { ")" } else { "" })?;
        }
        Ok(())
    }

    fn place(&self, out: &mut impl Write, place: Place) -> fmt::Result {
        let name = place.temp.map(|temp| self.program.temp_name(temp));
        match (name, place.reg) {
            (_, Some(reg)) if self.shows_classes() => write!(out, "%{}:{reg:#}", name.unwrap_or("0")),
            (Some(name), Some(reg)) if self.program.dialect == Dialect::AcoValues => write!(out, "%{name}:{reg}"),
            (_, Some(reg)) => write!(out, "{reg}"),
            (_, None) => write!(out, "%{}", name.unwrap_or("0")),
        }
    }
}

/// Flags such as `(kill)` stand last among what precedes a value.
fn without_flags(mut before: &str) -> &str {
    while let Some((rest, _)) = before.strip_suffix(')').and_then(|open| open.rsplit_once('(')) {
        before = rest;
    }
    before
}
