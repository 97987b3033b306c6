//! Reads one instruction.
//!
//! The mnemonic gives the opcode, and the words after it are sorted into modifiers and *pieces*, which are operands not yet
//! known to be read or written. The file for the opcode's format then gives each piece its role, and adds implied registers.

use smallvec::SmallVec;

use super::expression::{is_symbol, is_symbol_char};
use super::statement::first_word;
use super::written::{Context, Written};
use super::{alu, banks, immediate, memory, mnemonic, modifiers, piece, register};
use crate::ir::{Class, Format, Instr, Modifiers, Opcode};
use crate::text::dialect;
use crate::text::fault::{Fault, fault};
use crate::text::words::{Cut, is_sentence, pieces};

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
    if is_sentence(code) {
        return false;
    }
    let words = || rest.split([' ', ',']).filter(|word| !word.is_empty());
    let is_prose = || words().filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic())).count() > 2;
    mnemonic::is_mnemonic(word)
        || Opcode::named(&mnemonic::lower_case(word)).format() != Format::Unknown
        || (word.contains('_') || words().any(dialect::is_register)) && !is_prose()
}

/// A branch gets its target later, in `blocks`.
pub(super) fn read<'a>(code: &'a str, context: Context) -> Result<Instr, Fault<'a>> {
    let Some((first, second)) = code.cut("::") else {
        let single = half(code, context)?;
        if single.format() == Format::Vopd {
            return fault(code, "this is half of a dual-issue pair; is the line cut short?");
        }
        return Ok(single);
    };
    let (pair, second) = (half(first.trim_end(), context)?, half(second.trim_start(), context)?);
    if pair.format() != Format::Vopd || second.format() != Format::Vopd {
        return fault(code, "expected a `v_dual_` instruction on each side of `::`");
    }
    Ok(pair.paired_with(second))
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
    if stem.starts_with("p_") {
        // ACO's pseudo-instructions mean nothing to an assembler.
        written.opcode = Opcode::unlisted(stem, Format::Unknown, Class::Other);
    }
    if written.opcode.format() == Format::Unknown {
        return Ok(Instr::new(written.opcode, Vec::new(), Vec::new(), written.modifiers));
    }
    if format == Format::Sopp {
        let value = rest.strip_suffix(',').filter(|value| !value.ends_with(')')).unwrap_or(rest);
        return immediate::program_control(written.opcode, mnemonic, value.trim_ascii_end(), context);
    }
    let mut target = None;
    if format == Format::Exp {
        let (word, sources) = rest.split_once([' ', '\t', ',']).unwrap_or((rest, ""));
        (target, rest) = (Some(mnemonic::lower_case(word)), sources);
    }
    let (ends_in_comma, operands_text) = (rest.ends_with(','), rest);
    let is_alu = !matches!(written.opcode.class(), Class::Smem | Class::Vmem | Class::Ds | Class::Exp);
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
        // A symbol may be named like a flag. It is an operand where it follows a comma and cannot be the flag.
        let is_operand = || {
            let before = operands_text[..word.as_ptr().addr() - operands_text.as_ptr().addr()].trim_ascii_end();
            let is_symbols = context.scope.value(word).is_some() || is_alu && !piece::suits_alu(word);
            is_symbol(word) && (before.is_empty() || before.ends_with(',')) && is_symbols
        };
        match register::list(word) {
            None if piece::is_modifier(word, format == Format::Mimg) && !is_operand() => flags.push(word),
            None if piece::is_denial(word) && context.scope.value(word).is_none() => {}
            // Only an image's addresses need not follow one another.
            Some(addresses) if format == Format::Mimg && written.pieces.len() == 1 => {
                for address in pieces(addresses, |byte| byte == b',') {
                    written.pieces.push(piece::read(address, context.scope, false)?);
                }
            }
            _ => written.pieces.push(piece::read(word, context.scope, is_alu)?),
        }
    }
    banks::admit(&written.pieces, context.generation)?;
    modifiers::translate(&mut written, &flags, context)?;
    immediate::put_scalar(&mut written, immediate);
    let given = written.pieces.len();
    let (definitions, operands) = match target {
        Some(target) => memory::export(&mut written, &target)?,
        None if is_alu => alu::roles(&mut written, context)?,
        None => memory::roles(&mut written, context)?,
    };
    // An assembler allows a last comma, but it is believed only where no operand can be lacking.
    let is_counted = !is_alu || written.opcode.op().signature().is_some();
    if ends_in_comma && (written.pieces.len() > given || !is_counted) {
        return fault(code, "the line ends in a comma; is it cut short?");
    }
    Ok(Instr::new(written.opcode, definitions, operands, written.modifiers))
}
