//! Decodes an immediate with the readers that read whole programs.

use crate::engine::run::{Document, Options};
use crate::error::Error;
use crate::explain::immediates::{delay, depctr, waitcnt};
use crate::ir::{AluDelay, Delay, Depctr, WaitCounts};
use crate::target::{Generation, Generations, Gpu};
use crate::text::Severity;
use crate::text::asm::print::{SKIPS, spell};
use crate::view::{BitField, Decoding, Immediate};

/// `text` is a number, the fields in LLVM's or ACO's spelling, or the whole instruction.
pub fn decode(opcode: &str, generation: &str, text: &str) -> Decoding {
    let generations = match opcode {
        "s_waitcnt" => Generations::between(Generation::Gfx8, Generation::Gfx11_5),
        "s_waitcnt_depctr" => Generations::since(Generation::Gfx10),
        "s_delay_alu" => Generations::since(Generation::Gfx11),
        _ => Generations::since(Generation::Gfx12),
    };
    let usual = if generations.contains(Generation::Gfx11) { Generation::Gfx11 } else { Generation::Gfx12 };
    let generation = generations.iter().find(|known| known.to_string() == generation).unwrap_or(usual);
    Decoding {
        generations: generations.iter().map(|generation| generation.to_string()).collect(),
        generation: generation.to_string(),
        immediate: read(opcode, generation, text.trim()).map_err(|error| error.to_string()),
    }
}

fn read(opcode: &str, generation: Generation, text: &str) -> Result<Immediate, Error> {
    if text.is_empty() {
        return Err(Error::new("type a number, or the fields by name"));
    }
    let line = if text.starts_with("s_") { text.into() } else { format!("{opcode} {text}") };
    let mut options = Options::default();
    options.set("gpu", Gpu::typical(generation).name)?;
    let words = || line.split_whitespace().skip(1);
    let is_aco_word = |word: &str| Delay::named(word).is_some() || word == "next" || word.starts_with("skip_");
    // The assembly reader is the stricter, and takes all that ACO prints but the words of a delay.
    let in_assembly = if opcode == "s_delay_alu" && words().all(is_aco_word) { "" } else { "\ns_nop 0" };
    let subject = Document::read(&(line.replace("holt_cnt", "hold_cnt") + in_assembly))?.subject(0, &options)?;
    if let Some(problem) = subject.shader.diagnostics.iter().find(|problem| problem.severity == Severity::Error) {
        return Err(Error::new(problem.message.clone()));
    }
    let instr = subject.listing().and_then(|program| program.instrs().next()).map(|(_, instr)| instr);
    let Some(instr) = instr.filter(|instr| instr.name() == opcode) else {
        return Err(Error::new(format!("that is no `{opcode}`; choose its instruction above")));
    };
    let (fields, mut plain) = match (Depctr::of(instr), AluDelay::of(instr), WaitCounts::of(instr)) {
        (Some(wait), ..) => (depctr::fields(wait), wait.to_instr()),
        (_, Some(hint), _) => (delay::fields(hint), hint.to_instr()),
        _ => (waitcnt::fields(instr, generation), instr.clone()),
    };
    if fields.is_empty() {
        return Err(Error::new(format!("`{opcode}` has no fields to decode")));
    }
    if let Some(word) = words().find(|word| overflows(word, &fields)) {
        return Err(Error::new(format!("`{word}` is more than that field can hold on {generation}")));
    }
    plain.written = None;
    let bits = fields.iter().fold(0, |bits, field| bits << field.width | field.value);
    let note = words().next().and_then(number).filter(|&given| given != bits).map(|given| {
        format!("`{given:#06x}` differs from this only in bits or codes that have no known meaning on {generation}.")
    });
    let fields = fields.into_iter().map(|field| (field.clone(), value_names(&field))).collect();
    Ok(Immediate { bits, assembly: spell(&plain, generation), fields, note })
}

/// The readers take a count that is too large for the largest one.
fn overflows(word: &str, fields: &[BitField]) -> bool {
    let Some((name, count)) = word.trim_start_matches("depctr_").split_once('(') else { return false };
    let width: u8 = fields.iter().filter(|field| field.name.starts_with(name)).map(|field| field.width).sum();
    let count = count.split(')').next().and_then(number);
    width > 0 && count.is_some_and(|count| u32::from(count) >> width > 0)
}

fn number(word: &str) -> Option<u16> {
    word.strip_prefix("0x").map_or_else(|| word.parse(), |digits| u16::from_str_radix(digits, 16)).ok()
}

fn value_names(field: &BitField) -> Vec<String> {
    match field.name.as_str() {
        "" => Vec::new(),
        "instskip" => SKIPS.map(Into::into).into(),
        "instid0" | "instid1" => {
            ["NO_DEP".into()].into_iter().chain(Delay::ALL.map(|delay| delay.to_string().to_uppercase())).collect()
        }
        _ => (0..1_u16 << field.width).map(|value| value.to_string()).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::IMMEDIATES;

    #[test]
    fn reads_numbers_and_both_spellings() {
        for (opcode, generation, text, bits) in [
            ("s_waitcnt_depctr", "GFX11", "4095", 0x0fff),
            ("s_waitcnt_depctr", "GFX11", "va_vdst(0) sa_sdst(0)", 0x0ffe),
            ("s_waitcnt_depctr", "GFX10", "depctr_vm_vsrc(0)", 0xffe3),
            ("s_waitcnt_depctr", "GFX12", "s_wait_alu 0xfffd", 0xfffd),
            ("s_waitcnt", "GFX9", "vmcnt(17)", 0x4f71),
            ("s_waitcnt", "GFX11", "s_waitcnt lgkmcnt(0)", 0xfc07),
            ("s_delay_alu", "GFX11", "instid0(VALU_DEP_2) | instskip(NEXT) | instid1(SALU_CYCLE_1)", 0x0492),
            ("s_delay_alu", "GFX11", "valu_dep_2 next salu_cycle_1", 0x0492),
        ] {
            assert_eq!(decode(opcode, generation, text).immediate.map(|read| read.bits), Ok(bits), "{text}");
        }
    }

    #[test]
    fn every_value_of_every_field_comes_back_from_its_number_and_its_text() {
        for (opcode, start) in IMMEDIATES {
            for generation in decode(opcode, "", start).generations {
                let read = |text: &str| decode(opcode, &generation, text).immediate.unwrap();
                let start = read(start);
                for (index, (field, names)) in start.fields.iter().enumerate() {
                    for value in 0..names.len() as u16 {
                        let changed = read(&start.with(index, value).to_string());
                        assert_eq!(changed.fields[index].0.value, value, "{opcode} {generation} {}", field.name);
                        assert_eq!(read(&changed.assembly), changed);
                    }
                }
            }
        }
    }

    #[test]
    fn says_what_it_cannot_read() {
        for text in ["", "0x10000", "va_vdst(16)", "nonsense(", "s_nop 0", "s_", "-é"] {
            assert!(decode("s_waitcnt_depctr", "GFX11", text).immediate.is_err(), "{text}");
        }
        assert!(decode("s_nop", "GFX11", "0").immediate.is_err());
        assert!(decode("s_waitcnt_depctr", "GFX11", "0x0f9f").immediate.unwrap().note.is_some());
    }
}
