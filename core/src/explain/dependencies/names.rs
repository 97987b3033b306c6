//! Names an instruction in few enough letters to fit on a node.

use crate::ir::{InstrId, Phase, Program, Unit};
use crate::text::print;
use crate::view::Node;

/// In characters. Three or four nodes then fit across the pane.
const OPCODE_ROOM: usize = 18;
pub(super) const RESULT_ROOM: usize = 10;
const WAIT_ROOM: usize = 28;

/// An instruction as its opcode without types, and its first result: `v_add %10`. A wait keeps its counts.
pub fn node(program: &Program, id: InstrId) -> Node {
    let instr = &program[id];
    let mnemonic = print::mnemonic(program, instr);
    let (mut label, mut note) = (shorten(without_types(&mnemonic), OPCODE_ROOM), String::new());
    if instr.unit() == Unit::Sync && !instr.is_memory_barrier() {
        let text = print::compact(program, instr);
        if text.len() <= WAIT_ROOM {
            label = text;
        } else {
            note = shorten(text.strip_prefix(&mnemonic).unwrap_or(&text).trim(), WAIT_ROOM);
            label = shorten(&mnemonic, WAIT_ROOM);
        }
    } else if let Some(place) = instr.definitions.first().map(|definition| definition.place) {
        let temp = || place.temp.map(|temp| format!("%{}", program.temp_name(temp)));
        let reg = || place.reg.map(|reg| reg.to_string());
        let result = if program.phase <= Phase::Ssa { temp().or_else(reg) } else { reg().or_else(temp) };
        label = format!("{label} {}", shorten(&result.unwrap_or_default(), RESULT_ROOM));
    }
    Node { instr: Some(id), label, note, unit: instr.unit(), role: None, group: None }
}

/// Cuts an opcode at its first type or size, which follows the family and the operation.
fn without_types(opcode: &str) -> &str {
    let is_type = |part: &str| {
        let part = part.to_ascii_lowercase();
        let width = part.trim_start_matches(['b', 'e', 'f', 'i', 'u']);
        part.starts_with("dword") || (width.len() < part.len() && width.starts_with(|c: char| c.is_ascii_digit()))
    };
    let mut cuts = opcode.match_indices('_').skip(1).map(|(at, _)| at);
    cuts.find(|&at| is_type(&opcode[at + 1..])).map_or(opcode, |at| &opcode[..at])
}

pub(super) fn shorten(text: &str, room: usize) -> String {
    if text.chars().count() <= room { text.into() } else { text.chars().take(room - 1).chain(['…']).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opcodes_lose_their_types_only() {
        let names =
            ["v_add_f32", "buffer_load_dwordx4", "v_cvt_f32_u32", "V_FMA_F64_e64", "v_bfe_u32", "exp", "ds_read2_b64"];
        assert_eq!(names.map(without_types), ["v_add", "buffer_load", "v_cvt", "V_FMA", "v_bfe", "exp", "ds_read2"]);
    }
}
