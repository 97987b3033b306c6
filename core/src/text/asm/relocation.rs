//! Corrects addresses that are counted from an `s_getpc_b64`.
//!
//! In `s_add_u32 s0, s0, callee@rel32@lo+4`, the 4 makes up for the bytes between `s_getpc_b64` and the literal. When a
//! pass adds or drops an instruction there, the number must change by as much.

use super::size::likely_size;
use crate::ir::{Instr, Program, SpeltDistance};

/// Counts the bytes since the latest `s_getpc_b64`.
#[derive(Default)]
pub(super) struct Odometer(Option<u32>);

impl Odometer {
    /// Returns the distance at which `instr` starts.
    fn pass(&mut self, instr: &Instr) -> Option<u32> {
        let size = || likely_size(instr, instr.written.as_deref().unwrap_or_default()) as u32;
        let after = if instr.reads_program_counter() { Some(0) } else { self.0.map(|bytes| bytes + size()) };
        std::mem::replace(&mut self.0, after)
    }

    /// `text`, which spells `instr`, as it must read at this place. Call it for each instruction in turn.
    pub fn adjust(&mut self, instr: &Instr, text: String) -> String {
        let moved = match (self.pass(instr), instr.spelt_distance) {
            (Some(now), Some(SpeltDistance::SinceProgramCounter(then))) if now != then => {
                i64::from(now) - i64::from(then)
            }
            _ => return text,
        };
        let Some(end) = ["32@lo", "32@hi"].iter().find_map(|half| Some(text.rfind(half)? + half.len())) else {
            return text;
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

pub(super) fn note_distances(program: &mut Program) {
    let mut odometer = Odometer::default();
    let distances = program.instrs().filter_map(|(id, instr)| Some((id, odometer.pass(instr)?)));
    let is_relative = |instr: &Instr| instr.written.as_ref().is_some_and(|text| text.contains("rel32@"));
    let relative: Vec<_> = distances.filter(|&(id, _)| program[id].is_salu() && is_relative(&program[id])).collect();
    for (id, bytes) in relative {
        program.instr_mut(id).spelt_distance = Some(SpeltDistance::SinceProgramCounter(bytes));
    }
}
