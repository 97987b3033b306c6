//! Reads one dump, or a bare fragment, into a program.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::value::{self, Temps};
use super::{header, instruction, position, releases};
use crate::ir::{Bank, Block, Dialect, Format, Instr, InstrId, Modifiers, Op, Opcode, Phase, Program, RegClass, Value};
use crate::text::fault::unknown_opcode;
use crate::text::remarks::{self, Skipped};
use crate::text::words::{Cut, is_sentence};
use crate::text::{Diagnostic, Line, Unjudged, size};

/// A line that cannot be read gives a diagnostic, and stays in the program as an instruction that nothing may cross.
/// Reading stops just past a limit of size, for which the caller refuses the program.
pub fn read<'a>(lines: impl IntoIterator<Item = Line<'a>>, diagnostics: &mut Vec<Diagnostic>) -> Program {
    let mut reader = Reader { diagnostics, dump: Dump::default(), skipped: Skipped::default() };
    for line in lines.into_iter().filter(|line| !line.text.is_empty()) {
        reader.line(line);
        if size::admit(&reader.dump.program, reader.diagnostics).is_err() {
            break;
        }
    }
    reader.dump.finish()
}

struct Reader<'a> {
    diagnostics: &'a mut Vec<Diagnostic>,
    dump: Dump,
    skipped: Skipped,
}

#[derive(Default)]
struct Dump {
    program: Program,
    temps: Temps,
    announced: Option<Phase>,
    numbers: FxHashSet<u32>,
    /// The numbers of the blocks whose predecessors the text lists.
    described: FxHashSet<u32>,
    prologue: Vec<String>,
    constant_data: Vec<String>,
    /// The `p_parallelcopy` whose rows are being read.
    open_copy: Option<InstrId>,
    has_positions: bool,
    /// The instructions that read a value before its definition, as a phi does.
    unclassed: Vec<InstrId>,
}

impl Reader<'_> {
    #[inline(never)] // A call per line lets a browser optimise it midway through the text.
    fn line(&mut self, line: Line) {
        if let Some(instr) = self.as_printed(header::without_column(line.text)) {
            return self.accept(Instr { line: Some(line.number), ..instr });
        }
        let (dump, text) = (&mut self.dump, line.text);
        if let Some(phase) = header::heading(text) {
            dump.announced = Some(phase);
            dump.prologue.push(text.into());
        } else if text.starts_with(header::STAGE_PREFIX) {
            dump.program.stage = header::stage(text);
            dump.prologue.push(text.into());
            if dump.program.stage.is_none() {
                self.diagnostics.push(line.warning(text, "unknown shader stage; the setting “Stage” can name it"));
            }
        } else if let Some(number) = header::label(text) {
            if dump.numbers.contains(&number) {
                self.diagnostics.push(line.error(text, format!("there is a block BB{number} already")));
            } else {
                dump.start_block(number);
            }
        } else if text.starts_with("/* logical") {
            let block = dump.current_block();
            match header::block_comment(text, block).map(|()| block.number) {
                Some(number) => _ = dump.described.insert(number),
                None => self.diagnostics.push(line.error(text, "cannot read this list of predecessors")),
            }
        } else if header::is_constant_row(text) {
            dump.constant_data.push(text.into());
        } else if remarks::is_elision(text) {
            self.gap(line);
        } else if position::is_position(text) {
            dump.has_positions = true;
            let position = Instr::bare(Op::P_DEBUG_INFO, Modifiers::default());
            dump.push(Instr { line: Some(line.number), written: Some(text.into()), ..position });
        } else if !(header::is_liveness(text) || header::is_trailer(text) || is_comment(text)) {
            self.instruction(line);
        }
    }

    /// Nearly every line is a known instruction just as the compiler printed it, and needs no guesswork.
    fn as_printed(&mut self, text: &str) -> Option<Instr> {
        let may_be_code = text.starts_with(|initial: char| initial.is_ascii_lowercase() || initial == '(');
        if !may_be_code || self.dump.open_copy.is_some() || header::is_liveness(text) || may_have_remark(text) {
            return None;
        }
        let instr = instruction::half(text, &mut self.dump.temps).ok()?;
        // The words of a sentence would have been taken for modifiers.
        (instr.opcode.is_listed() && (instr.modifiers.is_empty() || !is_sentence(text))).then_some(instr)
    }

    /// A line that people or other programs may have added to, or written.
    fn instruction(&mut self, line: Line) {
        let text = instruction_in(line.text);
        if self.dump.extend_copy(text) {
            return;
        }
        let name = instruction::opcode_word(text);
        let has_family = || Opcode::named(name).format() != Format::Unknown;
        let instr = match instruction::read(text, &mut self.dump.temps) {
            _ if is_sentence(text) => return self.skipped.line(line, self.diagnostics),
            Ok(instr) if instr.is_opaque() && !looks_like_code(text) => {
                return self.skipped.line(line, self.diagnostics);
            }
            Err(_) if !looks_like_code(text) && !has_family() => return self.skipped.line(line, self.diagnostics),
            _ if remarks::trails_off(text) => return self.gap(line),
            Ok(instr) => {
                if !instr.opcode.is_listed() && !releases::is_former_pseudo(name) {
                    self.diagnostics
                        .push(line.warning(name, unknown_opcode(&instr.opcode)).leaving(Unjudged::UnknownOpcode));
                }
                Instr { line: Some(line.number), ..instr }
            }
            Err(fault) => {
                self.diagnostics.push(line.error(fault.part, fault.message));
                Instr::unreadable(text, line.number)
            }
        };
        self.accept(instr);
    }

    fn accept(&mut self, instr: Instr) {
        self.skipped.instruction(self.diagnostics);
        let is_empty_copy = instr.op() == Op::P_PARALLELCOPY && instr.operands.is_empty();
        let id = self.dump.push(instr);
        self.dump.open_copy = is_empty_copy.then_some(id);
    }

    fn gap(&mut self, line: Line) {
        self.diagnostics.push(line.warning(line.text, remarks::GAP).leaving(Unjudged::Gap));
        self.dump.push(Instr::unreadable(line.text, line.number));
    }
}

/// Looks for what may start a comment, a remark, `...` or `::`. Pieces of one size and no branches make it vector code.
fn may_have_remark(text: &str) -> bool {
    const PIECE: usize = 16;
    let is_marked = |piece: &[u8; PIECE + 1]| {
        (0..PIECE).fold(false, |marked, at| {
            let is = |mark: u8| piece[at] == mark;
            let doubles = is(piece[at + 1]) & (is(b'.') | is(b':'));
            marked | !piece[at].is_ascii() | is(b';') | is(b'/') | is(b'#') | is(b'<') | is(b'!') | doubles
        })
    };
    let bytes = text.as_bytes();
    let Some(last) = bytes.last_chunk() else {
        let mut padded = [0; PIECE + 1];
        padded[..bytes.len()].copy_from_slice(bytes);
        return is_marked(&padded);
    };
    // A piece's last byte is looked at only as the second of a pair.
    let ends_marked = !last[PIECE].is_ascii() || b";/#<!".contains(&last[PIECE]);
    let pieces = bytes.array_windows().step_by(PIECE);
    pieces.fold(ends_marked | is_marked(last), |marked, piece| marked | is_marked(piece))
}

/// A line without its column of figures, and without any message before it or comment after it.
pub fn instruction_in(line: &str) -> &str {
    let text = header::without_column(remarks::after_message(line).unwrap_or(line));
    remarks::without_remark([";", "//", " #"].into_iter().fold(text, Cut::up_to).trim_end())
}

/// Whether a line without a known opcode still has the shape of an instruction, rather than of a sentence.
fn looks_like_code(text: &str) -> bool {
    let first = text.up_to(" ");
    let names_value = |word: &str| {
        let operand = value::operand(word.trim_end_matches(','), &mut Temps::default());
        operand.is_ok_and(|operand| operand.is_some_and(|operand| operand.place().is_some()))
    };
    let starts_result = value::class_prefix(text).is_some();
    starts_result || (text.contains('=') || first.contains('_')) && (first == text || text.split(' ').any(names_value))
}

fn is_comment(text: &str) -> bool {
    text.starts_with([';', '#']) || text.starts_with("//") || (text.starts_with("/*") && text.ends_with("*/"))
}

impl Dump {
    fn start_block(&mut self, number: u32) {
        self.numbers.insert(number);
        self.program.blocks.push(Block { number, ..Block::default() });
    }

    fn current_block(&mut self) -> &mut Block {
        if self.program.blocks.is_empty() {
            self.start_block(0);
        }
        let last = self.program.blocks.len() - 1;
        &mut self.program.blocks[last]
    }

    fn push(&mut self, mut instr: Instr) -> InstrId {
        let is_classed = instr.temps_read().all(|temp| self.temps.classes[temp.index()].is_some());
        if is_classed {
            resolve_classes(&mut instr, &mut self.temps);
        }
        let id = self.program.add(instr);
        self.unclassed.extend((!is_classed).then_some(id));
        self.current_block().instrs.push(id);
        id
    }

    /// Returns whether `text` is one more row of a `p_parallelcopy`.
    fn extend_copy(&mut self, text: &str) -> bool {
        let Some(id) = self.open_copy else { return false };
        let Some((result, source)) = instruction::copy_row(text, &mut self.temps) else { return false };
        self.unclassed.extend((self.unclassed.last() != Some(&id)).then_some(id));
        let copy = self.program.instr_mut(id);
        copy.definitions.push(result);
        copy.operands.push(source);
        true
    }

    fn finish(mut self) -> Program {
        self.unclassed.iter().for_each(|&id| resolve_classes(self.program.instr_mut(id), &mut self.temps));
        let mut program = self.program;
        let lacking: Vec<bool> = program.blocks.iter().map(|block| !self.described.contains(&block.number)).collect();
        if lacking.contains(&true) {
            program.infer_edges(|block| lacking[block.index()]);
        }
        program.phase = phase(&program, self.announced);
        if self.has_positions && program.phase <= Phase::Ssa {
            position::apply(&mut program);
        }
        program.dialect = if self.temps.seen { Dialect::AcoValues } else { Dialect::AcoRegisters };
        program.temp_names = Arc::new(self.temps.names);
        program.prologue = Arc::new(self.prologue);
        if !self.constant_data.is_empty() {
            self.constant_data.splice(..0, [String::new(), "/* constant data */".into()]);
            program.epilogue = Arc::new(self.constant_data);
        }
        program
    }
}

/// An operand's class is that of its definition.
fn resolve_classes(instr: &mut Instr, temps: &mut Temps) {
    let scalar = instr.is_salu() || instr.is_smem();
    for operand in &mut instr.operands {
        let Value::Place(place) = &mut operand.value else { continue };
        let Some(class) = place.temp.map(|temp| &mut temps.classes[temp.index()]) else { continue };
        // A fragment may read a value that it never defines. Its class is then guessed at its first use.
        let guess = RegClass::new(Bank::Scalar, 1);
        let known = *class.get_or_insert(if scalar && place.reg.is_none() { guess } else { place.class });
        value::set_class(place, known);
    }
}

/// The instructions count for more than the heading: a fragment has none, and old releases head final code "After RA".
fn phase(program: &Program, announced: Option<Phase>) -> Phase {
    let instrs = || program.instrs().map(|(_, instr)| instr);
    let unallocated = instrs().flat_map(Instr::places).any(|place| place.reg.is_none());
    let is_lowered_away =
        |instr: &Instr| instr.is_pseudo() && !instr.is_memory_barrier() && instr.op() != Op::P_DEBUG_INFO;
    match announced {
        Some(phase @ (Phase::Selected | Phase::Ssa)) => phase,
        _ if unallocated => Phase::Ssa,
        Some(Phase::Hardware) => Phase::Hardware,
        _ if instrs().any(is_lowered_away) => Phase::Allocated,
        _ => Phase::Hardware,
    }
}
