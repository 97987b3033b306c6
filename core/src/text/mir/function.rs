//! Reads one machine function into a program.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::instruction::{self, Temps};
use super::module::{Module, indented};
use super::objects::Objects;
use super::sources::{DUMP_END, DUMP_START, is_body_key};
use super::syntax::{self, Statement};
use crate::ir::names::starts;
use crate::ir::{
    Block, BlockId, Dialect, Instr, InstrId, MachineBlock, MachineFunction, Phase, Program, RegClass, RegRange, Temp,
    Value,
};
use crate::text::{Diagnostic, Line, Paste, Severity, size};

/// A line that cannot be read gives a diagnostic, and stays in the program as an instruction that nothing may cross.
/// Reading stops just past a limit of size, for which the caller refuses the program.
pub fn read(
    paste: &Paste,
    name: &str,
    module: Option<&Module>,
    lines: Range<usize>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Program {
    let lines: Vec<Line> = paste.lines(lines).collect();
    let is_dump = lines.first().is_some_and(|line| line.text.starts_with(DUMP_START));
    let body_start = if is_dump {
        lines.iter().position(|line| syntax::label(syntax::code(line.text)).is_some()).unwrap_or(lines.len())
    } else {
        lines.iter().position(|line| is_body_key(line.text)).map_or(0, |key| key + 1)
    };
    let (head, body) = lines.split_at(body_start);
    let definition = paste.lines(module.map_or(0..0, |module| module.lines_from(name)));
    let objects = Objects::of_function(definition.map(|line| line.text));
    let mut reader = Reader { objects, ..Reader::default() };
    head.iter().for_each(|line| reader.property(line.text));
    for line in body {
        reader.line(line, diagnostics);
        if size::admit(&reader.program, diagnostics).is_err() {
            return reader.program;
        }
    }
    reader.function.module = module.map(|module| module.text.clone()).unwrap_or_default();
    diagnostics.extend(reader.unclassed(body));
    let mut program = reader.finish();
    program.prologue = Arc::new(indented(head.iter().copied().skip_while(|line| line.text == "...")).collect());
    let closing = if is_dump { format!("{DUMP_END} for function {name}.") } else { "...".to_owned() };
    program.epilogue = Arc::new(Vec::from_iter((!head.is_empty()).then_some(closing)));
    program
}

#[derive(Default)]
struct Reader<'a> {
    program: Program,
    function: MachineFunction,
    temps: Temps,
    objects: Objects<'a>,
    /// For each block, if the text lists them.
    successors: Vec<Option<Vec<u32>>>,
    positions: FxHashMap<u32, usize>,
    in_bundle: bool,
}

impl Reader<'_> {
    fn property(&mut self, text: &str) {
        let field = |key: &str| Some(text.split_once(key)?.1.split([',', '}']).next()?.trim().trim_matches('\''));
        if let (Some(id), Some(class)) = (field("{ id:"), field(" class:")) {
            self.temps.declare(id, Some(class));
        }
        let reserved = ["scratchRSrcReg:", "stackPtrOffsetReg:", "frameOffsetReg:"].into_iter().find_map(field);
        self.function.reserved.extend(reserved.and_then(physical));
    }

    fn line(&mut self, line: &Line, diagnostics: &mut Vec<Diagnostic>) {
        let code = syntax::code(line.text);
        if code.is_empty() || code.starts_with('#') || code.starts_with("```") {
            return;
        }
        if let Some(number) = syntax::label(code) {
            if self.positions.contains_key(&number) {
                diagnostics.push(line.error(code, format!("there is a block bb.{number} already")));
                return self.push(Instr::unreadable(code, line.number));
            }
            self.start_block(number, vec![code.to_owned()]);
        } else if let Some(list) = code.strip_prefix("successors:") {
            let block = self.current_block();
            self.successors[block]
                .get_or_insert_default()
                .extend(syntax::split(list, ",").filter_map(syntax::block_reference));
            self.function.blocks[block].head.push(format!("  {code}"));
        } else if let Some(list) = code.strip_prefix("liveins:") {
            let block = self.current_block();
            let registers = syntax::split(list, ",").filter_map(|entry| physical(entry.split(':').next()?));
            self.function.blocks[block].live_ins.extend(registers);
            self.function.blocks[block].head.push(format!("  {code}"));
        } else if self.in_bundle || code.ends_with('{') {
            if !self.in_bundle {
                diagnostics.push(line.warning(code, "bundles are not modelled; nothing is moved across this one"));
            }
            self.in_bundle = code != "}";
            self.push(Instr::unreadable(code, line.number));
        } else {
            self.instruction(line, code, diagnostics);
        }
    }

    fn instruction(&mut self, line: &Line, code: &str, diagnostics: &mut Vec<Diagnostic>) {
        match instruction::read(code, &mut self.temps, &mut self.objects) {
            Ok(instr) => {
                let opcode = Statement::of(code).map_or(code, |statement| statement.opcode);
                diagnostics.extend(instruction::caveat(&instr).map(|caveat| line.warning(opcode, caveat)));
                self.push(Instr { line: Some(line.number), ..instr });
            }
            Err(_) if !code.contains(['%', '$', '=', '_']) && code != "..." => {
                diagnostics.push(line.warning(code, "this does not look like an instruction, and is skipped"));
            }
            Err(fault) => {
                diagnostics.push(line.error(fault.part, fault.message));
                self.push(Instr::unreadable(code, line.number));
            }
        }
    }

    fn start_block(&mut self, number: u32, head: Vec<String>) {
        self.positions.insert(number, self.program.blocks.len());
        self.program.blocks.push(Block { number, label: Some(format!("bb.{number}").into()), ..Block::default() });
        self.function.blocks.push(MachineBlock { head, live_ins: Vec::new() });
        self.successors.push(None);
        self.in_bundle = false;
    }

    fn current_block(&mut self) -> usize {
        if self.program.blocks.is_empty() {
            self.start_block(0, Vec::new());
        }
        self.program.blocks.len() - 1
    }

    fn push(&mut self, instr: Instr) {
        let (block, id) = (self.current_block(), self.program.add(instr));
        self.program.blocks[block].instrs.push(id);
    }

    /// One note for all the virtual registers whose size the text does not give.
    fn unclassed(&self, body: &[Line]) -> Option<Diagnostic> {
        let lacks_class = |temp: &Temp| self.temps.classes[temp.index()].is_empty();
        let (instr, temp) = (self.program.instrs())
            .find_map(|(_, instr)| Some((instr, instr.temps_read().chain(instr.temps_defined()).find(lacks_class)?)))?;
        let line = body.iter().find(|line| Some(line.number) == instr.line)?;
        let name = &self.temps.names[temp.index()];
        Some(line.report(Severity::Note, line.text, format!("%{name} has no class; such registers are not counted")))
    }

    fn finish(mut self) -> Program {
        self.link_blocks();
        let class = |temp: Temp| RegClass::of_machine_class(&self.temps.classes[temp.index()]);
        for id in (0..self.program.id_count() as u32).map(InstrId) {
            let instr = self.program.instr_mut(id);
            let read = instr.operands.iter_mut().filter_map(|operand| match &mut operand.value {
                Value::Place(place) => Some(place),
                _ => None,
            });
            for place in read.chain(instr.definitions.iter_mut().map(|result| &mut result.place)) {
                place.class = place.temp.map_or(place.class, class);
            }
        }
        let mut program = self.program;
        (program.dialect, program.phase) = (Dialect::Mir, Phase::Ssa);
        program.temp_names = Arc::new(self.temps.names);
        program.machine = Some(Arc::new(MachineFunction { classes: self.temps.classes, ..self.function }));
        program
    }

    fn link_blocks(&mut self) {
        for (from, listed) in std::mem::take(&mut self.successors).into_iter().enumerate() {
            for target in listed.unwrap_or_else(|| self.implied_successors(from)) {
                if let Some(&to) = self.positions.get(&target) {
                    self.program.add_edge(BlockId(from as u32), BlockId(to as u32));
                }
            }
        }
    }

    fn implied_successors(&self, block: usize) -> Vec<u32> {
        const NO_FALL_THROUGH: &str = "S_BRANCH S_ENDPGM S_SETPC_ SI_RETURN SI_TCRETURN SI_CS_CHAIN_";
        let instrs = || self.program.blocks[block].instrs.iter().map(|&id| &self.program[id]);
        let operands = instrs().filter(|instr| instr.name() != "PHI").flat_map(|instr| &instr.operands);
        let named = operands.filter_map(|operand| match &operand.value {
            Value::Constant(text) => syntax::block_reference(text),
            _ => None,
        });
        let leaves = instrs().next_back().is_some_and(|last| starts(last.name(), NO_FALL_THROUGH));
        named.chain(self.program.blocks.get(block + 1).filter(|_| !leaves).map(|next| next.number)).collect()
    }
}

fn physical(name: &str) -> Option<RegRange> {
    RegRange::of_machine_name(name.strip_prefix('$')?)
}
