//! Reads one instruction: `definitions = opcode operands modifiers`.

use super::releases;
use super::value::{self, Temps};
use crate::ir::{Definition, Instr, Modifiers, Op, Opcode, Operand, Value};
use crate::text::dialect;
use crate::text::fault::{Fault, fault};
use crate::text::words::{Cut, pieces, split_word};

pub(super) fn read<'a>(text: &'a str, temps: &mut Temps) -> Result<Instr, Fault<'a>> {
    let Some((first, second)) = text.cut("::") else { return half(text, temps) };
    let (mut pair, second) = (half(first.trim_end(), temps)?, half(second.trim_ascii_start(), temps)?);
    second.modifiers.iter().for_each(|word| pair.modifiers.push(word));
    Ok(pair.paired_with(second))
}

/// The word of `text` that stands where the opcode does.
pub(super) fn opcode_word(text: &str) -> &str {
    text.cut("=").map_or(text, |(_, operation)| operation).split_whitespace().next().unwrap_or_default()
}

/// An instruction that is no dual-issue pair, or one half of one.
pub(super) fn half<'a>(text: &'a str, temps: &mut Temps) -> Result<Instr, Fault<'a>> {
    let (definitions, operation) = definitions(text, temps)?;
    let operation = operation.trim_ascii_start();
    let (name, rest) = value::identifier(operation);
    if !name.starts_with(char::is_alphabetic) || !(rest.is_empty() || rest.starts_with(' ')) {
        return fault(if operation.is_empty() { text } else { operation.up_to(" ") }, "expected an opcode");
    }
    let (mut operands, rest) = operands(rest.trim_ascii_start(), temps)?;
    let (mut opcode, mut modifiers) = (Opcode::named(name), modifiers(rest, temps)?);
    releases::modernise(&mut opcode, &mut operands, &mut modifiers);
    Ok(Instr::new(opcode, definitions, operands, modifiers))
}

/// Also returns what follows the `=`.
fn definitions<'a>(text: &'a str, temps: &mut Temps) -> Result<(Vec<Definition>, &'a str), Fault<'a>> {
    let Some((results, operation)) = text.cut("=") else { return Ok((Vec::new(), text)) };
    if let Ok(Some((only, " "))) = value::leading_definition(results, temps) {
        return Ok((vec![only], operation));
    }
    let mut definitions = Vec::with_capacity(most_entries(results));
    for piece in pieces(results, |byte| byte == b',') {
        definitions.push(value::definition(piece, temps)?);
    }
    Ok((definitions, operation))
}

/// The capacity to reserve for a list. A vector that grew by itself would double the memory that a program takes.
fn most_entries(list: &str) -> usize {
    if list.is_empty() { 0 } else { list.bytes().map(|byte| usize::from(byte == b',')).sum::<usize>() + 1 }
}

/// A long `p_parallelcopy` may have a row for each copy: `v1: %21:v[4] = %10:v[0]`.
pub(super) fn copy_row(text: &str, temps: &mut Temps) -> Option<(Definition, Operand)> {
    let (result, source) = text.cut("=")?;
    let (mut sources, "") = operands(source.trim(), temps).ok()? else { return None };
    releases::modernise(&mut Op::P_PARALLELCOPY.into(), &mut sources, &mut Modifiers::default());
    let source = sources.pop().filter(|_| sources.is_empty())?;
    Some((value::definition(result.trim(), temps).ok()?, source))
}

fn operands<'a>(mut text: &'a str, temps: &mut Temps) -> Result<(Vec<Operand>, &'a str), Fault<'a>> {
    let ends_operand = |byte| byte == b' ' || byte == b',';
    let (mut operands, mut after_vector) = (Vec::with_capacity(most_entries(text)), None);
    while let Some((operand, rest)) = value::plain_operand(text, temps) {
        operands.push(operand);
        match rest.trim_ascii_start().strip_prefix(',') {
            Some(more) => text = more.trim_ascii_start(),
            None => return Ok((operands, rest)),
        }
    }
    loop {
        // Operands that form a vector stand in brackets: `(%5, %6)`.
        let (mut word, mut rest) = split_word(text, ends_operand);
        if after_vector.is_none()
            && let Some(members) = word.strip_prefix('(').and_then(|word| word.strip_suffix(')'))
            && members.holds(", ")
        {
            (text, after_vector) = (members.trim_ascii_start(), Some(rest));
            (word, rest) = split_word(text, ends_operand);
        }
        let undefined = value::class_prefix(text).and_then(|(class, rest)| Some((class, rest.strip_prefix("undef")?)));
        let (mut operand, rest) = match undefined {
            Some((class, rest)) => (Operand::new(Value::Undefined(class)), rest),
            None => match value::operand(word, temps)? {
                Some(operand) => (operand, rest),
                None if operands.is_empty() => return Ok((operands, text)),
                None => return fault(if word.is_empty() { text } else { word }, "expected an operand after the comma"),
            },
        };
        operand.joins_next = after_vector.is_some() && !rest.is_empty();
        operands.push(operand);
        let rest = after_vector.take_if(|_| rest.is_empty()).unwrap_or(rest);
        match rest.trim_ascii_start().strip_prefix(',') {
            Some(more) => text = more.trim_ascii_start(),
            None => return Ok((operands, rest)),
        }
    }
}

fn modifiers<'a>(text: &'a str, temps: &mut Temps) -> Result<Modifiers, Fault<'a>> {
    if text.is_empty() {
        return Ok(Modifiers::default());
    }
    let check = |word: &'a str| {
        // `null` is also an export's target.
        if word != "null" && value::operand(word.trim_end_matches(','), temps)?.is_some() {
            return fault(word, "this operand follows a word that is not one, or lacks its comma");
        }
        if !word.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '*') {
            return fault(word, "expected an operand or a modifier");
        }
        if dialect::is_opcode(word) || word.up_to(":").holds("[") {
            return fault(word, "this is no modifier; is other output mixed into the line?");
        }
        Ok(word)
    };
    pieces(text, |byte| byte == b' ').map(check).collect()
}
