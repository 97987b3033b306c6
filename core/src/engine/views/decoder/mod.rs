//! Decodes the immediate of a wait or a delay. What LLVM's assembler takes gives the bits that it gives.

mod bits;
#[cfg(test)]
mod tests;

use self::bits::{Given, hardware_mask};
use crate::explain::immediates::{delay, depctr, waitcnt};
use crate::ir::{AluDelay, Delay, Depctr, DepctrField, Instr, Op, WaitCounts};
use crate::target::{Generation, Generations};
use crate::text::asm::print::{SKIPS, spell};
use crate::view::{BitField, Decoding, IMMEDIATES, Immediate};

/// `text` is a number, the fields in LLVM's or ACO's spelling, or a whole instruction, which overrules `opcode`.
pub fn decode(opcode: &str, generation: &str, text: &str) -> Decoding {
    let code = [";", "//"].into_iter().fold(text, |text, mark| text.split(mark).next().unwrap_or(text)).trim();
    let (first_word, rest) = code.split_once(char::is_whitespace).unwrap_or((code, ""));
    let named = Some(first_word.to_ascii_lowercase()).filter(|word| word.starts_with("s_"));
    let op = op_named(named.as_deref().unwrap_or(opcode));
    let shown = op.or_else(|| op_named(opcode)).unwrap_or(Op::S_WAITCNT_DEPCTR);
    let generations = match shown {
        Op::S_WAITCNT => Generations::between(Generation::Gfx8, Generation::Gfx11_5),
        Op::S_WAITCNT_DEPCTR if named.as_deref() != Some(LATER_DEPCTR) => Generations::since(Generation::Gfx10),
        Op::S_DELAY_ALU => Generations::since(Generation::Gfx11),
        _ => Generations::since(Generation::Gfx12),
    };
    let usual = if generations.contains(Generation::Gfx11) { Generation::Gfx11 } else { Generation::Gfx12 };
    let generation = generations.iter().find(|known| known.to_string() == generation).unwrap_or(usual);
    let given = match op {
        None => Err(format!("`{}` has no fields to decode", named.as_deref().unwrap_or(opcode))),
        Some(op) if named.is_some() => Given::operand(op, generation, rest.trim()),
        Some(op) => Given::alone(op, generation, code),
    };
    Decoding {
        opcode: shown.name().into(),
        generations: generations.iter().map(|generation| generation.to_string()).collect(),
        generation: generation.to_string(),
        immediate: given.map(|given| describe(shown, generation, given)),
    }
}

/// What GFX12 calls `s_waitcnt_depctr`.
const LATER_DEPCTR: &str = "s_wait_alu";

fn op_named(name: &str) -> Option<Op> {
    let name = if name == LATER_DEPCTR { Op::S_WAITCNT_DEPCTR.name() } else { name };
    Op::named(name).filter(|_| IMMEDIATES.iter().any(|&(known, _)| known == name))
}

fn describe(op: Op, generation: Generation, Given { bits, is_bare_hex }: Given) -> Immediate {
    let (mut fields, plain) = match op {
        Op::S_WAITCNT_DEPCTR => {
            let wait = Depctr::from_bits(bits | !hardware_mask(generation));
            (depctr::fields(wait), wait.to_instr())
        }
        Op::S_DELAY_ALU => (delay::fields(AluDelay::from_bits(bits)), AluDelay::from_bits(bits).to_instr()),
        _ => {
            let wait = Instr::bare(op, WaitCounts::from_bits(bits, op, generation).to_modifiers(generation));
            (waitcnt::fields(&wait, generation), wait)
        }
    };
    let mut bits_left = u16::BITS;
    for field in &mut fields {
        bits_left -= u32::from(field.width);
        field.value = (bits >> bits_left) % (1 << field.width);
        if field.name == DepctrField::HoldCnt.name() && generation == Generation::Gfx10 {
            (field.name, field.meaning) = (String::new(), "Not used.".into());
        } else if !field.name.is_empty() && value_name(field, field.value).is_none() {
            field.meaning = "The assembler has no name for this code.".into();
        }
    }

    let by_name = spell(&plain, generation);
    let (mnemonic, names) = by_name.split_once(' ').unwrap_or((&by_name, ""));
    let assembled = Given::operand(op, generation, names).map_or(bits, |given| given.bits);
    let mut notes = Vec::from_iter(is_bare_hex.then(|| "The number was read as hexadecimal.".to_owned()));
    if let Some(wait) = Depctr::of(&plain) {
        let (acos, llvms) = (wait.bits(), wait.bits() & hardware_mask(generation));
        let subject = if assembled == bits || names.starts_with('0') {
            "It has"
        } else {
            &format!("By name it is `{names}`. That leaves")
        };
        notes.push(format!(
            "{subject} bits that no field uses. ACO sets them and writes `{acos:#06x}`; LLVM's assembler clears them and writes `{llvms:#06x}`."
        ));
    } else if names.starts_with('0') && assembled != bits {
        notes.push(format!("`{assembled:#06x}` means the same on {generation}."));
    } else if assembled != bits {
        notes.push(format!(
            "`{names}` would assemble to `{assembled:#06x}`, which differs only in bits or codes that have no known meaning on {generation}."
        ));
    }
    let assembly = if assembled == bits { by_name.clone() } else { format!("{mnemonic} {bits:#06x}") };
    let with_names = |field: BitField| {
        let values = 0..if field.name.is_empty() { 0 } else { 1 << field.width };
        let names = values.map(|value| value_name(&field, value).unwrap_or_else(|| format!("code {value}"))).collect();
        (field, names)
    };
    Immediate { bits, assembly, fields: fields.into_iter().map(with_names).collect(), notes }
}

fn value_name(field: &BitField, value: u16) -> Option<String> {
    match (field.name.as_str(), usize::from(value)) {
        ("instskip", skip) => SKIPS.get(skip).map(|&name| name.into()),
        ("instid0" | "instid1", 0) => Some("NO_DEP".into()),
        ("instid0" | "instid1", code) => Delay::ALL.get(code - 1).map(|delay| delay.to_string().to_uppercase()),
        _ => Some(value.to_string()),
    }
}
