//! Reads one instruction.

use smallvec::SmallVec;

use super::expression::{Scope, is_symbol, is_symbol_char};
use super::mnemonic::{self, Suffix};
use super::piece::{self, Piece};
use super::statement::first_word;
use super::{alu, immediate, memory, modifiers};
use crate::ir::{Class, Definition, DualIssue, Format, Instr, Modifiers, Opcode, Operand};
use crate::target::{Generation, WaveSize};
use crate::text::fault::{Fault, cut_short, fault, takes};
use crate::text::words::{Cut, pieces};
use crate::text::{dialect, remarks};

/// What the meaning of a line depends on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub generation: Generation,
    pub wave: WaveSize,
    pub scope: Scope<'a>,
    /// Whether a disassembler wrote the line, and so guessed the lengths of an image instruction's ranges.
    pub disassembled: bool,
}

/// An instruction as the text has it.
pub(super) struct Written<'a> {
    pub mnemonic: &'a str,
    pub opcode: Opcode,
    pub suffix: Suffix,
    pub pieces: SmallVec<[Piece<'a>; 5]>,
    /// Already in ACO's spelling.
    pub modifiers: Modifiers,
}

/// Results and operands in ACO's order.
pub(super) type Roles = (Vec<Definition>, Vec<Operand>);

impl<'a> Written<'a> {
    pub fn require(&self, count: usize) -> Result<(), Fault<'a>> {
        let (name, found) = (self.mnemonic, self.pieces.len());
        match self.pieces.get(count) {
            Some(extra) => fault(extra.text, format!("{}, and this is one more", takes(name, count))),
            None if found < count => fault(name, cut_short(name, count, found)),
            None => Ok(()),
        }
    }

    pub fn is_any(&self, starts: &[&str]) -> bool {
        // Most names differ in their third letter, which is quicker to try than the whole.
        let name = self.opcode.name();
        let third = name.as_bytes().get(2);
        starts.iter().any(|start| start.as_bytes().get(2) == third && name.starts_with(start))
    }
}

pub(super) fn result<'a>(piece: &Piece<'a>) -> Result<Definition, Fault<'a>> {
    piece
        .operand
        .place()
        .map_or_else(|| fault(piece.text, "expected a register to write"), |to| Ok(Definition::new(to)))
}

/// Whether the line has the shape of an instruction or of a macro's use, rather than of a sentence.
pub(super) fn looks_like_one(code: &str) -> bool {
    let (word, rest) = first_word(code);
    if !is_symbol(word) {
        // Other output may be glued to a mnemonic.
        return word.split(|c| !is_symbol_char(c)).next().is_some_and(dialect::is_opcode);
    }
    if word.eq_ignore_ascii_case("exp") || word.eq_ignore_ascii_case("export") {
        return rest.contains(',');
    }
    if remarks::is_sentence(code) {
        return false;
    }
    let words = || rest.split([' ', ',']).filter(|word| !word.is_empty());
    let is_prose = || words().filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic())).count() > 2;
    mnemonic::is_mnemonic(word)
        || Opcode::named(&mnemonic::lower_case(word)).format() != Format::Unknown
        || (word.contains('_') || words().any(dialect::is_register)) && !is_prose()
}

/// A branch gets no target here.
pub(super) fn read<'a>(code: &'a str, context: Context) -> Result<Instr, Fault<'a>> {
    let Some((first, second)) = code.cut("::") else {
        let single = half(code, context)?;
        if single.format() == Format::Vopd {
            return fault(code, "this is half of a dual-issue pair; is the line cut short?");
        }
        return Ok(single);
    };
    let (mut pair, second) = (half(first.trim_end(), context)?, half(second.trim_start(), context)?);
    if pair.format() != Format::Vopd || second.format() != Format::Vopd {
        return fault(code, "expected a `v_dual_` instruction on each side of `::`");
    }
    let (first_definitions, first_operands) = (pair.definitions.len(), pair.operands.len());
    pair.dual = Some(DualIssue { second: second.opcode, first_definitions, first_operands });
    pair.definitions.extend(second.definitions);
    pair.operands.extend(second.operands);
    Ok(pair)
}

fn half<'a>(code: &'a str, context: Context) -> Result<Instr, Fault<'a>> {
    let (mnemonic, mut rest) = first_word(code);
    let lower = mnemonic::lower_case(mnemonic);
    let (stem, suffix) = mnemonic::without_suffix(&lower);
    let opcode = mnemonic::opcode(stem, suffix, context.generation);
    if !opcode.is_listed() && !is_symbol(mnemonic) {
        return fault(mnemonic, "this is no mnemonic; is other output mixed into the line?");
    }
    let mut written = Written { mnemonic, opcode, suffix, pieces: SmallVec::new(), modifiers: Modifiers::default() };
    let format = written.opcode.format();
    if format == Format::Unknown || stem.starts_with("p_") {
        return Ok(Instr::new(
            Opcode::unlisted(stem, Format::Unknown, Class::Other),
            vec![],
            vec![],
            written.modifiers,
        ));
    }
    if format == Format::Sopp {
        return immediate::program_control(written.opcode, mnemonic, rest, context);
    }
    let mut target = None;
    if format == Format::Exp {
        let (word, sources) = rest.split_once([' ', '\t', ',']).unwrap_or((rest, ""));
        (target, rest) = (Some(mnemonic::lower_case(word)), sources);
    }
    if rest.ends_with(',') {
        return fault(code, "the line ends in a comma; is it cut short?");
    }
    // A scalar instruction's immediate is found by its place among all the words.
    while !stem.starts_with("s_")
        && let Some((piece, more)) = piece::leading_register(rest)
    {
        written.pieces.push(piece);
        rest = more;
    }
    let mut words = piece::words(rest);
    let immediate = immediate::take_scalar(&written.opcode, &mut words, context)?;
    let mut flags = piece::Words::new();
    for word in words {
        match word.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
            None if piece::is_modifier(word, format == Format::Mimg) => flags.push(word),
            Some(list) => {
                for member in pieces(list, |byte| byte == b',') {
                    written.pieces.push(piece::read(member, context.scope)?);
                }
            }
            None => written.pieces.push(piece::read(word, context.scope)?),
        }
    }
    modifiers::translate(&mut written, &flags, context)?;
    immediate::put_scalar(&mut written, immediate);
    let is_alu = !matches!(written.opcode.class(), Class::Smem | Class::Vmem | Class::Ds);
    let (definitions, operands) = match target {
        Some(target) => memory::export(&mut written, &target)?,
        None if is_alu => alu::roles(&mut written, context)?,
        None => memory::roles(&mut written, context)?,
    };
    Ok(Instr::new(written.opcode, definitions, operands, written.modifiers))
}
