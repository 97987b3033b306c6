//! The bits that a text stands for. Unlike the readers of programs, it keeps unused bits, and refuses what does not fit.

use crate::ir::{AluDelay, Counter, Delay, Depctr, DepctrField, Instr, Op, WaitCounts, WaitField};
use crate::target::Generation;
use crate::text::asm::print::SKIPS;
use crate::text::asm::{lone_bits, lone_fields, lone_value};

#[derive(Clone, Copy)]
pub struct Given {
    pub bits: u16,
    pub is_bare_hex: bool,
}

type Fields<'a> = [(&'a str, &'a str)];

impl Given {
    /// Without an instruction, `0fff` and `0092` are hexadecimal, as a disassembler's listing of words has them.
    pub fn alone(op: Op, generation: Generation, text: &str) -> Result<Self, String> {
        let looks_hex = text.contains(char::is_alphabetic) || (text.len() == 4 && text.starts_with('0'));
        match u16::from_str_radix(text, 16) {
            Ok(bits) if looks_hex => Ok(Self { bits, is_bare_hex: true }),
            Err(_) if text.len() == 8 && looks_hex && u32::from_str_radix(text, 16).is_ok() => Err(format!(
                "that is a whole machine word; choose its instruction, and type its last four digits, `0x{}`",
                &text[4..]
            )),
            _ => Self::operand(op, generation, text),
        }
    }

    pub fn operand(op: Op, generation: Generation, text: &str) -> Result<Self, String> {
        let is_aco_word = |word: &str| Delay::named(word).is_some() || word == "next" || word.starts_with("skip_");
        let bits = match lone_fields(text)? {
            _ if text.is_empty() => return Err("type a number, or the fields by name".into()),
            Some(fields) if op == Op::S_WAITCNT_DEPCTR => depctr(&fields, generation)?,
            Some(fields) if op == Op::S_DELAY_ALU => delay(&fields)?,
            Some(fields) => counts(op, &fields, generation)?,
            None if op == Op::S_DELAY_ALU && text.split_whitespace().all(is_aco_word) => {
                AluDelay::of(&Instr::bare(op, text.split_whitespace().collect())).unwrap_or_default().bits()
            }
            None => lone_bits(text.strip_prefix("imm:").unwrap_or(text))?,
        };
        Ok(Self { bits, is_bare_hex: false })
    }
}

fn depctr_fields(generation: Generation) -> impl Iterator<Item = DepctrField> {
    DepctrField::ALL.into_iter().filter(move |&field| field != DepctrField::HoldCnt || generation > Generation::Gfx10)
}

/// The bits of `s_waitcnt_depctr` that belong to a field.
pub fn hardware_mask(generation: Generation) -> u16 {
    !Depctr::draining(depctr_fields(generation)).bits()
}

fn within(most: u8, (name, value): (&str, &str), generation: Generation) -> Result<u8, String> {
    let fitted = u8::try_from(lone_value(value)?).ok().filter(|&count| count <= most);
    fitted.ok_or_else(|| format!("`{name}` can be from 0 to {most} on {generation}"))
}

/// The unused bits are filled as by whoever spells the names so.
fn depctr(fields: &Fields, generation: Generation) -> Result<u16, String> {
    let (mut wait, mut seen, mut is_llvms) = (Depctr::NO_WAIT, Vec::new(), false);
    for &(name, value) in fields {
        let lower = name.to_ascii_lowercase().replace("holt_cnt", "hold_cnt");
        is_llvms |= lower.starts_with("depctr_");
        let field = depctr_fields(generation).find(|field| field.name() == lower.trim_start_matches("depctr_"));
        let field = field.ok_or_else(|| format!("{generation} has no counter `{name}`"))?;
        if seen.contains(&field) {
            return Err(format!("`{name}` is there twice"));
        }
        seen.push(field);
        wait = wait.with(field, within(field.no_wait(), (name, value), generation)?);
    }
    Ok(if is_llvms { wait.bits() & hardware_mask(generation) } else { wait.bits() })
}

/// The assembler puts each field's bits on top of what is there.
fn delay(fields: &Fields) -> Result<u16, String> {
    fields.iter().try_fold(0, |bits, &(name, value)| {
        let condition = value.eq_ignore_ascii_case("NO_DEP").then_some(None).or_else(|| Delay::named(value).map(Some));
        let skip = SKIPS.iter().position(|skip| skip.eq_ignore_ascii_case(value));
        let none = AluDelay::default();
        let own = match name.to_ascii_lowercase().as_str() {
            "instid0" => condition.map(|first| AluDelay { first, ..none }),
            "instid1" => condition.map(|second| AluDelay { second, ..none }),
            "instskip" => skip.map(|skip| AluDelay { skip: skip as u8, ..none }),
            _ => return Err(format!("`s_delay_alu` has no field `{name}`")),
        };
        Ok(bits | own.ok_or_else(|| format!("`{name}` has no value `{value}`"))?.bits())
    })
}

/// Of two values for one counter, the last is assembled.
fn counts(op: Op, fields: &Fields, generation: Generation) -> Result<u16, String> {
    let mut counts = WaitCounts::default();
    for &(name, value) in fields {
        let lower = name.to_ascii_lowercase();
        let is_named = |counter: &Counter| counter.name(generation) == lower.trim_end_matches("_sat");
        let counter = WaitField::layout(op, generation).iter().map(|field| field.counter).find(is_named);
        let counter = counter.ok_or_else(|| format!("`{}` has no counter `{name}`", op.name()))?;
        let most = counter.capacity(generation);
        let count = match within(most, (name, value), generation) {
            Err(_) if lower.ends_with("_sat") => lone_value(value).map(|_| most),
            count => count,
        };
        counts.set(counter, Some(count?));
    }
    Ok(counts.bits(op, generation))
}
