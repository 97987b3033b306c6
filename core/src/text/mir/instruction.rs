//! Reads one instruction.

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;

use super::memory;
use super::objects::Objects;
use super::syntax::{self, RegisterText, Statement};
use crate::ir::names::starts;
use crate::ir::{
    AssemblyEffects, Class, Definition, Format, Instr, MachineInstr, Modifiers, Opcode, Operand, Place, RegClass,
    RegRange, Register, RegisterUse, Temp, Value,
};
use crate::text::fault::{Fault, fault};

/// A function's virtual registers.
#[derive(Default)]
pub struct Temps {
    indices: FxHashMap<CompactString, Temp>,
    pub names: Vec<CompactString>,
    pub classes: Vec<CompactString>,
}

impl Temps {
    pub fn declare(&mut self, name: &str, class: Option<&str>) -> Temp {
        let temp = *self.indices.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            self.classes.push(CompactString::default());
            Temp(self.names.len() as u32 - 1)
        });
        class.into_iter().for_each(|class| self.classes[temp.index()] = class.into());
        temp
    }
}

/// The classes of its temporaries are filled in later, when the whole function has been read.
pub fn read<'a>(code: &'a str, temps: &mut Temps, objects: &mut Objects) -> Result<Instr, Fault<'a>> {
    if !syntax::is_closed(code) {
        return fault(code, "a bracket or quotation is not closed");
    }
    let Some(statement) = Statement::of(code) else { return fault(code, "expected an opcode in capitals") };
    let mut instr = Instr::new(opcode(statement.opcode), Vec::new(), Vec::new(), Modifiers::default());
    let mut machine = MachineInstr::default();
    let results = statement.results().map(|piece| (piece, true));
    for (piece, is_result) in results.chain(statement.operands().map(|piece| (piece, false))) {
        let Some(text) = RegisterText::of(piece) else {
            if is_result {
                return fault(piece, "expected a register before the `=`");
            }
            instr.operands.push(Operand::new(Value::Constant(piece.into())));
            continue;
        };
        let writes = is_result || text.has("def") || text.has("implicit-def");
        let implicit = text.has("implicit") || text.has("implicit-def");
        let Some(register) = register(&text, temps)? else {
            instr.operands.extend((!writes && !implicit).then(|| Operand::new(Value::Constant(text.name.into()))));
            continue;
        };
        let part = text.part.map(|part| part.matches("sub").count().clamp(1, 32) as u16);
        machine.registers.push(RegisterUse {
            register,
            writes,
            dead: text.has("dead"),
            undef: text.has("undef"),
            implicit,
            part,
        });
        let place = match register {
            Register::Virtual(temp) => Place { temp: Some(temp), reg: None, class: RegClass::of_machine_class("") },
            Register::Physical(_) if implicit => continue,
            Register::Physical(range) => range.into(),
        };
        if writes {
            instr.definitions.push(Definition::new(place));
        } else {
            let after = text.part.map(|part| format_compact!(".{part}")).unwrap_or_default();
            instr.operands.push(Operand::reading(place).between("", &after));
        }
    }
    for piece in syntax::split(statement.memory, ",") {
        let Some(access) = memory::read(piece, objects) else { return fault(piece, "cannot read this memory operand") };
        machine.memory.push(access);
    }
    if statement.opcode.starts_with("INLINEASM") {
        machine.inline_assembly = assembly_effects(&statement);
    }
    Ok(Instr { written: Some(code.into()), machine: Some(Box::new(machine)), ..instr })
}

/// `None` for the registers that only stand for a constant, or for nothing.
fn register<'a>(text: &RegisterText<'a>, temps: &mut Temps) -> Result<Option<Register>, Fault<'a>> {
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let (sigil, name) = text.name.split_at(1);
    if ![Some(name), text.part, text.class].into_iter().flatten().all(is_word) {
        return fault(text.name, "expected a register, then a comma");
    }
    match sigil {
        "%" => Ok(Some(Register::Virtual(temps.declare(name, text.class)))),
        _ if name == "noreg" || name.starts_with("sgpr_null") || name.starts_with("src_") => Ok(None),
        _ => RegRange::of_machine_name(name)
            .map_or_else(|| fault(text.name, "unknown register"), |range| Ok(Some(Register::Physical(range)))),
    }
}

/// A file has a bit set after the assembly text; a dump has words in brackets.
fn assembly_effects(statement: &Statement) -> AssemblyEffects {
    let mut operands = statement.operands();
    let after_text = operands.next().and_then(|first| first.rsplit('"').next()).unwrap_or_default();
    let words = [
        ("[sideeffect]", AssemblyEffects::SIDE_EFFECTS),
        ("[mayload]", AssemblyEffects::LOADS),
        ("[maystore]", AssemblyEffects::STORES),
    ];
    let bits = operands.next().and_then(|bits| bits.parse().ok()).map(AssemblyEffects::from_bits_truncate);
    bits.unwrap_or_else(|| {
        words.into_iter().filter(|(word, _)| after_text.contains(word)).map(|(_, effect)| effect).collect()
    })
}

/// Keeps LLVM's name, and takes the format and class of ACO's opcode for the same operation.
fn opcode(name: &str) -> Opcode {
    let lower = name.to_ascii_lowercase();
    let like = Opcode::named(if name.starts_with("EXP_") {
        "exp"
    } else {
        lower.trim_end_matches("_e32").trim_end_matches("_e64")
    });
    match like.format() {
        Format::Unknown => Opcode::unlisted(name, Format::Pseudo, Class::Other),
        format => Opcode::unlisted(name, format, like.class()),
    }
}

/// Why the scheduler's treatment of this instruction may differ from llc's, if it may.
pub fn caveat(instr: &Instr) -> Option<&'static str> {
    const KNOWN: &str = "COPY IMPLICIT_DEF KILL INLINEASM REG_SEQUENCE INSERT_SUBREG PHI SI_ DBG_ ATOMIC_FENCE \
        WAVE_BARRIER ADJCALLSTACK SCHED_BARRIER CFI_INSTRUCTION FAKE_USE WQM STRICT_ SOFT_WQM ENTER_STRICT EXIT_STRICT";
    let name = instr.name();
    let has_mask = name == "SCHED_BARRIER" && instr.operands.first().and_then(Operand::integer) != Some(0);
    if has_mask || matches!(name, "SCHED_GROUP_BARRIER" | "IGLP_OPT") {
        return Some("this scheduling hint is not modelled; it is taken as plain arithmetic");
    }
    let is_known = !instr.is_pseudo() || name.ends_with("_LABEL") || starts(name, KNOWN);
    (!is_known).then_some("unknown opcode; it is taken as plain arithmetic")
}
