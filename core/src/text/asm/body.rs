//! Reads a function's statements as instructions.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::blocks::{Body, Item};
use super::constant::symbolic;
use super::expression::{Scope, symbols_in};
use super::fixed_symbols::FixedSymbols;
use super::size::likely_size;
use super::statement::{Encoding, Kind, Statement, first_word};
use super::tables::Table;
use super::trail::{self, Trail};
use super::written::Context;
use super::{Function, banks, encoded, instruction, relocation};
use crate::ir::{Dialect, Format, Instr, Modifiers, Op, OpFlags, Phase, Program};
use crate::limits;
use crate::target::{Generation, Gpu, WaveSize};
use crate::text::fault::{Fault, unknown_opcode};
use crate::text::{Diagnostic, Line, Severity, Unjudged, remarks};

struct Reader<'a, 'out> {
    body: Body<'a>,
    gpu: &'static Gpu,
    generation: Generation,
    wave: WaveSize,
    /// Whether it has RADV's labels. Then it is a disassembly, even if the comments with the encodings were cut off.
    from_radv: bool,
    guessed_dimension: bool,
    /// Where the next instruction starts.
    address: u64,
    keeps_definitions: bool,
    /// The mnemonics that were reported as foreign to the generation.
    foreign: FxHashSet<&'a str>,
    symbols: FixedSymbols<'a>,
    recalled: FxHashMap<&'a str, Instr>,
    /// The items that have a symbol in an operand, by position.
    symbolic_items: Vec<usize>,
    skipped: remarks::Skipped,
    trail: Trail,
    diagnostics: &'out mut Vec<Diagnostic>,
}

impl Function<'_> {
    /// A line that cannot be read gives a diagnostic, and stays in the program as an instruction that nothing may cross.
    /// Reading stops just past a limit of size, for which the caller refuses the program.
    pub fn read(self, gpu: &'static Gpu, wave: WaveSize, diagnostics: &mut Vec<Diagnostic>) -> Program {
        let (generation, from_radv) = (gpu.generation, self.is_from_radv());
        let body = Body {
            function: self,
            definitions: self.definitions(),
            program: Program::default(),
            items: Vec::with_capacity(self.statements.len().min(limits::INSTRUCTIONS)),
            labels: Vec::new(),
            tables: Vec::new(),
        };
        let mut reader = Reader {
            body,
            gpu,
            generation,
            wave,
            from_radv,
            guessed_dimension: false,
            address: 0,
            keeps_definitions: self.keeps_definitions(),
            foreign: FxHashSet::default(),
            symbols: FixedSymbols::default(),
            recalled: FxHashMap::default(),
            symbolic_items: Vec::new(),
            skipped: remarks::Skipped::default(),
            trail: Trail::default(),
            diagnostics,
        };
        let first_diagnostic = reader.diagnostics.len();
        let mut definitions = reader.body.definitions.1.iter().peekable();
        for statement in self.code() {
            while let Some(earlier) = definitions.next_if(|definition| definition.moment < statement.moment) {
                if earlier.kind == Kind::Definition {
                    reader.statement(earlier);
                }
            }
            let known = reader.diagnostics.len();
            reader.statement(statement);
            reader.trail.extend(statement, reader.diagnostics, known);
            if reader.body.items.len() > limits::INSTRUCTIONS || reader.diagnostics.len() > limits::DIAGNOSTICS {
                break;
            }
        }
        reader.note_linked_symbols();
        let tables = reader.tables();
        let prologue = Arc::new(reader.prologue());
        let lines: Option<Vec<Line>> = (generation >= Generation::Gfx12_5)
            .then(|| reader.body.items.iter().map(|item| item.statement.line()).collect());
        let mut program = reader.body.into_program(tables, diagnostics);
        (program.dialect, program.phase) = (Dialect::Assembly, Phase::Hardware);
        (program.spelling, program.prologue, program.fences) = (Some(generation), prologue, Arc::new(self.fences()));
        if let Some(lines) = lines {
            banks::apply(&mut program, &lines, diagnostics);
        }
        program.body_lines = Arc::clone(&self.outcome.body_lines);
        trail::fit_to_templates(&mut diagnostics[first_diagnostic..], &program);
        relocation::note_distances(&mut program, generation);
        program
    }
}

impl<'a> Reader<'a, '_> {
    fn statement(&mut self, statement: &'a Statement) {
        const UNDECODED: &str = "the disassembler could not decode this instruction; nothing is moved across it, and \
            the next line or two may be decoded from its remains";
        const OPEN_COMMENT: &str = "this comment never ends, so all that follows it is left out";
        const SECTION_END: &str =
            "the section ends after this line, and the text does not show what the wave runs into";
        const MACRO: &str = "this is no instruction; if it uses a macro, the text does not show what that stands for, so \
            nothing is moved across it";
        let (line, text, kind) = (statement.line(), &*statement.text, statement.kind);
        let (problem, encoding) = match kind {
            Kind::Label if self.body.function.tables.holds(statement) => return,
            Kind::Label | Kind::Entry | Kind::BlockComment => {
                return self.body.labels.push((statement, self.body.items.len()));
            }
            Kind::Instruction(encoding) => {
                self.skipped.instruction(self.diagnostics);
                let instr = self.instruction(statement, encoding);
                return self.push(instr, statement, encoding);
            }
            Kind::Repeat(count) if count <= limits::REPEATS && !self.body.items.is_empty() => {
                return self.repeat(count);
            }
            Kind::Repeat(count) if count <= limits::REPEATS => {
                (line.error(text, "the instruction that is repeated here was not pasted"), Encoding::default())
            }
            Kind::Repeat(_) => {
                let (repeats, lines) = (limits::REPEATS, limits::INSTRUCTIONS);
                let message = format!("this is past the limit of {repeats} repeats or {lines} lines of code");
                (line.error(text, message), Encoding::default())
            }
            Kind::Undecoded(encoding) | Kind::Data(encoding @ Encoding { address: Some(_), .. }) => {
                (line.warning(text, UNDECODED).leaving(Unjudged::Undecoded), encoding)
            }
            Kind::Data(encoding) => {
                (line.warning(text, encoded::advice(self.gpu, self.wave)).leaving(Unjudged::Undecoded), encoding)
            }
            Kind::MacroUse | Kind::StrayUse => {
                (line.warning(text, MACRO).leaving(Unjudged::MacroUse), Encoding::default())
            }
            Kind::Gap => (line.warning(text, remarks::GAP).leaving(Unjudged::Gap), Encoding::default()),
            Kind::OpenComment => (line.warning(text, OPEN_COMMENT).leaving(Unjudged::Gap), Encoding::default()),
            Kind::SectionEnd => (line.warning(&text[..1], SECTION_END).leaving(Unjudged::Gap), Encoding::default()),
            Kind::Unexpanded => (
                line.warning(text, trail::why_unexpanded(text, self.body.function.scope(statement))).leaving(
                    if first_word(text).0.eq_ignore_ascii_case(".include") {
                        Unjudged::AbsentFile
                    } else {
                        Unjudged::Unexpanded
                    },
                ),
                Encoding::default(),
            ),
            Kind::Refused(complaint) => {
                (line.error(text, &*self.body.function.outcome.complaints[complaint]), Encoding::default())
            }
            Kind::Alignment { bytes, most } => return self.align(statement, bytes, most),
            Kind::Definition => {
                let no_size = Encoding { address: None, bytes: Some(0) };
                return self.push(Instr::unreadable(text, line.number), statement, no_size);
            }
            Kind::Prose => return self.skipped.line(line, self.diagnostics),
        };
        self.diagnostics.push(problem);
        self.push(Instr::unreadable(text, line.number), statement, encoding);
    }

    fn instruction(&mut self, statement: &'a Statement, encoding: Encoding) -> Instr {
        let (line, text, scope) = (statement.line(), &*statement.text, self.body.function.scope(statement));
        let disassembled = self.from_radv || encoding != Encoding::default();
        let context =
            Context { generation: self.generation, wave: self.wave, scope, disassembled, from_radv: self.from_radv };
        let mut instr = match self.read_or_recall(text, context) {
            Ok(instr) => instr,
            Err(fault) => {
                self.diagnostics.push(line.error(fault.part, fault.message));
                return Instr::unreadable(text, line.number);
            }
        };
        let word = || first_word(text).0;
        if disassembled
            && instr.format() == Format::Mimg
            && self.generation < Generation::Gfx10
            && !self.guessed_dimension
        {
            let message = "before GFX10, a disassembly does not show an image's dimension; its addresses are taken as \
                those of a 2D image or array, here and below";
            self.diagnostics.push(line.report(Severity::Note, word(), message));
            self.guessed_dimension = true;
        }
        if !instr.opcode.is_listed() {
            self.diagnostics.push(line.warning(word(), unknown_opcode(&instr.opcode)).leaving(Unjudged::UnknownOpcode));
        } else if instr.opcode.is_foreign_to(self.gpu) && self.foreign.insert(word()) {
            let message = foreign_opcode(word(), instr.op(), self.gpu);
            self.diagnostics.push(line.warning(word(), message).leaving(Unjudged::ForeignOpcode));
        } else if instr.is(OpFlags::MOVREL) || instr.op() == Op::S_SET_GPR_IDX_ON {
            let message = "`m0` selects the registers that are really used; only those named are tracked";
            self.diagnostics.push(line.report(Severity::Note, word(), message));
        }
        (instr.line, instr.written) = (Some(line.number), Some(self.with_fixed_symbols(text, scope).into()));
        instr
    }

    /// An assembler leaves any unknown name to the linker, so a slip of the pen would pass without a word.
    fn note_linked_symbols(&mut self) {
        let Body { function, program, items, labels, .. } = &self.body;
        let mut known: Option<FxHashSet<&str>> = None;
        for Item { id, statement, .. } in self.symbolic_items.iter().map(|&at| &items[at]) {
            let expressions = program[*id].operands.iter().filter_map(symbolic).filter(|text| !text.contains('@'));
            for name in expressions.flat_map(symbols_in).filter(|name| !name.starts_with('.')) {
                let known = known.get_or_insert_with(|| labels.iter().map(|(label, _)| &*label.text).collect());
                let has_value = function.scope(statement).value(name).is_some() || function.tables.has_name(name);
                if !has_value
                    && known.insert(name)
                    && let Some(at) = statement.text.rfind(name)
                {
                    let message =
                        format!("`{name}` has no value here, and is taken for a constant that the linker supplies");
                    let note = statement.line().report(Severity::Note, &statement.text[at..][..name.len()], message);
                    self.diagnostics.push(trail::with_trail(note, statement));
                }
            }
        }
    }

    /// Waits and delays are a fifth of a listing and costly to read, but there are only a few different ones.
    fn read_or_recall(&mut self, text: &'a str, context: Context) -> Result<Instr, Fault<'a>> {
        let repeats = ["s_wait", "s_delay", "s_clause"].iter().any(|start| text.starts_with(start));
        if !repeats || !self.body.function.directives.symbols.is_empty() {
            return instruction::read(text, context);
        }
        match self.recalled.entry(text) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(new) => Ok(new.insert(instruction::read(text, context)?).clone()),
        }
    }

    fn with_fixed_symbols(&mut self, text: &'a str, scope: Scope) -> String {
        if self.body.function.directives.symbols.is_empty() || self.keeps_definitions {
            return text.into();
        }
        self.symbols.spell(text, scope)
    }

    fn push(&mut self, mut instr: Instr, statement: &'a Statement, encoding: Encoding) {
        let address = encoding.address.unwrap_or(self.address);
        let end = address
            .saturating_add(encoding.bytes.unwrap_or_else(|| likely_size(&instr, &statement.text, self.generation)));
        (instr.inline_asm, instr.expansion) = (statement.inline_asm, statement.expansion.clone());
        (instr.source, instr.encoded) = (statement.source.clone(), statement.encoded.clone());
        instr.second_source = instr.dual.as_ref().and(statement.source.clone());
        if instr.operands.iter().any(|operand| symbolic(operand).is_some()) {
            self.symbolic_items.push(self.body.items.len());
        }
        self.body.items.push(Item { id: self.body.program.add(instr), statement, address, end });
        self.address = end;
    }

    /// The function is taken to start at an aligned address. Any change to the code changes the padding, so no pass may
    /// count on it, and it is left out unless it is asked for.
    fn align(&mut self, statement: &'a Statement, bytes: u32, most: u32) {
        /// No hazard outlasts this many.
        const ENOUGH: u64 = 64;
        let aligned = self.address.checked_next_multiple_of(bytes.into()).unwrap_or(self.address);
        if aligned - self.address > most.into() {
            return;
        }
        for _ in 0..((aligned - self.address) / 4).min(if self.body.function.is_padded { ENOUGH } else { 0 }) {
            let nop =
                Instr { recovered: true, line: Some(statement.number), ..Instr::bare(Op::S_NOP, Modifiers::default()) };
            self.push(nop, statement, Encoding { address: None, bytes: Some(4) });
        }
        self.address = aligned;
    }

    fn repeat(&mut self, count: usize) {
        // One past the limit is enough to have the program refused.
        for _ in 0..count.min((limits::INSTRUCTIONS + 1).saturating_sub(self.body.items.len())) {
            let Some(last) = self.body.items.last() else { return };
            let encoding = Encoding { address: None, bytes: Some(last.end - last.address) };
            self.push(self.body.program[last.id].clone(), last.statement, encoding);
        }
    }

    /// The data that the code names, and the item that each piece stands before. Other sections come last.
    fn tables(&mut self) -> Vec<(usize, String)> {
        let Body { function, items, .. } = &self.body;
        let (function, (earlier, later)) = (*function, self.body.definitions);
        let naming = self.symbolic_items.iter().map(|&at| items[at].statement).chain(earlier).chain(later);
        self.body.tables = function.tables.named_by(naming.map(|statement| &*statement.text).collect());
        let mut printed = Vec::new();
        for Table { section, lines } in self.body.tables.clone() {
            let section = section.as_ref().map(|directive| directive.replacen(".pushsection", ".section", 1));
            let mut text = section.as_ref().map(|directive| format!("\t{directive}\n")).unwrap_or_default();
            for line in lines {
                text += &match line.kind {
                    Kind::Label => format!("{}:\n", line.text),
                    _ => format!("\t{}\n", self.with_fixed_symbols(&line.text, function.scope(line))),
                };
            }
            let items = &self.body.items;
            let next = items.partition_point(|item| item.statement.moment < lines[0].moment);
            // Code starts at a whole word, and the first instruction of a kernel at a multiple of 256 bytes.
            text += match (&section, next) {
                (Some(_), _) => "\t.text\n",
                (None, 0) => "\t.balign 4, 0\n\t.p2align 8\n",
                _ if next < items.len() => "\t.balign 4, 0\n",
                _ => "",
            };
            printed.push((if section.is_some() { usize::MAX } else { next }, text));
        }
        printed
    }

    fn prologue(&self) -> Vec<String> {
        let directives = &self.body.function.directives;
        let mut lines = self.symbols.assignments();
        lines.splice(..0, directives.header.iter().map(|line| format!("\t{line}")));
        if let Some(name) = self.body.function.name().filter(|name| directives.functions.contains(*name)) {
            lines.extend(["\t.text".into(), format!("\t.globl {name}"), "\t.p2align 8".into()]);
            lines.push(format!("\t.type {name},@function"));
        }
        lines
    }
}

fn foreign_opcode(word: &str, op: Op, gpu: &Gpu) -> String {
    let mut theirs: Vec<String> = op.generations().iter().take(1).map(|_| op.generations().to_string()).collect();
    if !op.generations().contains(Generation::Gfx9) {
        theirs.extend(op.cdna().chips().map(|gpu| gpu.name.to_string()));
    }
    let is_by_chip = gpu.generation == Generation::Gfx9 && !op.cdna().is_empty();
    let ours = if is_by_chip { gpu.name.to_string() } else { gpu.generation.to_string() };
    format!(
        "`{word}` exists on {} but not on {ours}, so results near it may be wrong; check the GPU",
        theirs.join(", ")
    )
}
