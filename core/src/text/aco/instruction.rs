//! Reads one instruction: `definitions = opcode operands modifiers`.

use super::value::{self, Temps};
use crate::ir::{DualIssue, Instr, Modifiers, Opcode, Operand, Value};
use crate::text::fault::{Fault, fault};
use crate::text::words::{pieces, split_word};

pub(super) fn read<'a>(text: &'a str, temps: &mut Temps) -> Result<Instr, Fault<'a>> {
    let Some((first, second)) = text.split_once("::") else { return half(text, temps) };
    let (mut pair, second) = (half(first.trim_end(), temps)?, half(second.trim_start(), temps)?);
    let (first_definitions, first_operands) = (pair.definitions.len(), pair.operands.len());
    pair.dual = Some(DualIssue { second: second.opcode, first_definitions, first_operands });
    pair.definitions.extend(second.definitions);
    pair.operands.extend(second.operands);
    second.modifiers.iter().for_each(|word| pair.modifiers.push(word));
    Ok(pair)
}

/// The word of `text` that stands where the opcode does.
pub(super) fn opcode_word(text: &str) -> &str {
    text.split_once('=').map_or(text, |(_, operation)| operation).split_whitespace().next().unwrap_or_default()
}

fn half<'a>(text: &'a str, temps: &mut Temps) -> Result<Instr, Fault<'a>> {
    let (results, operation) = text.split_once('=').unwrap_or(("", text));
    let definitions = pieces(results, |byte| byte == b',').map(|piece| value::definition(piece, temps));
    let definitions = definitions.collect::<Result<_, _>>()?;
    let (name, rest) = operation.trim_start().split_once(' ').unwrap_or((operation.trim_start(), ""));
    if !name.starts_with(char::is_alphabetic) || !name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_') {
        return fault(if name.is_empty() { text } else { name }, "expected an opcode");
    }
    let (operands, rest) = operands(rest.trim_start(), temps)?;
    Ok(Instr::new(Opcode::named(name), definitions, operands, modifiers(rest, temps)?))
}

fn operands<'a>(mut text: &'a str, temps: &mut Temps) -> Result<(Vec<Operand>, &'a str), Fault<'a>> {
    let mut operands = Vec::new();
    loop {
        let undefined = value::class_prefix(text).and_then(|(class, rest)| Some((class, rest.strip_prefix("undef")?)));
        let (word, rest) = split_word(text, |byte| byte == b' ' || byte == b',');
        let (operand, rest) = match (undefined, value::operand(word, temps)) {
            (Some((class, rest)), _) => (Operand::new(Value::Undefined(class)), rest),
            (None, read) => match read? {
                Some(operand) => (operand, rest),
                None if operands.is_empty() => return Ok((operands, text)),
                None => return fault(if word.is_empty() { text } else { word }, "expected an operand after the comma"),
            },
        };
        operands.push(operand);
        match rest.trim_start().strip_prefix(',') {
            Some(more) => text = more.trim_start(),
            None => return Ok((operands, rest)),
        }
    }
}

fn modifiers<'a>(text: &'a str, temps: &mut Temps) -> Result<Modifiers, Fault<'a>> {
    let check = |word: &'a str| {
        // `null` is also an export's target.
        if word != "null" && value::operand(word.trim_end_matches(','), temps)?.is_some() {
            return fault(word, "this operand follows a word that is not one, or lacks its comma");
        }
        if !word.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '*') {
            return fault(word, "expected an operand or a modifier");
        }
        Ok(word)
    };
    pieces(text, |byte| byte == b' ').map(check).collect()
}
