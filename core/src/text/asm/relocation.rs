//! Corrects addresses that are counted from an `s_getpc_b64`.
//!
//! In `s_add_u32 s0, s0, callee@rel32@lo+4`, the 4 makes up for the bytes between `s_getpc_b64` and the literal. When a
//! pass adds or drops an instruction there, the number must change by as much. A bare label counts from its literal too.

use super::constant::symbolic;
use super::piece;
use super::size::likely_size;
use super::statement::first_word;
use crate::ir::{Instr, Program, SpeltDistance};
use crate::target::Generation;

/// Counts the bytes since the latest `s_getpc_b64`.
pub(super) struct Odometer {
    generation: Generation,
    bytes: Option<u32>,
}

impl Odometer {
    pub fn new(generation: Generation) -> Self {
        Self { generation, bytes: None }
    }

    /// Returns the distance at which `instr` starts.
    fn pass(&mut self, instr: &Instr) -> Option<u32> {
        let size = || likely_size(instr, instr.written.as_deref().unwrap_or_default(), self.generation) as u32;
        let after = if instr.reads_program_counter() { Some(0) } else { self.bytes.map(|bytes| bytes + size()) };
        std::mem::replace(&mut self.bytes, after)
    }

    /// `text`, which spells `instr`, as it must read at this place. Call it for each instruction in turn.
    pub fn adjust(&mut self, instr: &Instr, text: String) -> String {
        let moved = match (self.pass(instr), instr.spelt_distance) {
            (Some(now), Some(SpeltDistance::SinceProgramCounter(then))) if now != then => {
                i64::from(now) - i64::from(then)
            }
            _ => return text,
        };
        let marks = ["32@lo", "32@hi", "@rel64", "@gotpcrel"];
        let Some(end) = marks.iter().find_map(|mark| Some(text.rfind(mark)? + mark.len())) else {
            let Some(label) = instr.operands.iter().position(|operand| symbolic(operand).is_some()) else {
                return text;
            };
            return with_operand(instr, &text, label, &|label| format!("{label}{moved:+}"));
        };
        let digits = text[end..].strip_prefix('+').map(|rest| rest.split([',', ' ']).next().unwrap_or(rest));
        match digits.and_then(|digits| Some((digits.parse::<i32>().ok()?, digits.len() + 1))) {
            Some((addend, length)) => {
                format!("{}{:+}{}", &text[..end], i64::from(addend) + moved, &text[end + length..])
            }
            None => format!("{}{moved:+}{}", &text[..end], &text[end..]),
        }
    }
}

/// `text`, which spells the scalar instruction `instr`, with one of its constants changed.
pub(super) fn with_operand(instr: &Instr, text: &str, operand: usize, change: &dyn Fn(&str) -> String) -> String {
    let (mnemonic, rest) = first_word(text);
    let mut words: Vec<String> = piece::words(rest).into_iter().map(String::from).collect();
    if let Some(word) = words.get_mut(operand + usize::from(!instr.definitions.is_empty())) {
        *word = change(word.strip_prefix("lit(").and_then(|inner| inner.strip_suffix(')')).unwrap_or(word));
    }
    format!("{mnemonic} {}", words.join(", "))
}

pub(super) fn note_distances(program: &mut Program, generation: Generation) {
    let mut odometer = Odometer::new(generation);
    let distances = program.instrs().filter_map(|(id, instr)| Some((id, odometer.pass(instr)?)));
    let is_relative = |instr: &Instr| {
        let is_marked = |text: &str| ["rel32@", "@rel64", "@gotpcrel"].iter().any(|mark| text.contains(mark));
        instr.counts_from_program_counter() || instr.written.as_deref().is_some_and(is_marked)
    };
    let relative: Vec<_> = distances.filter(|&(id, _)| program[id].is_salu() && is_relative(&program[id])).collect();
    for (id, bytes) in relative {
        program.instr_mut(id).spelt_distance = Some(SpeltDistance::SinceProgramCounter(bytes));
    }
}
