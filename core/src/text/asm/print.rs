//! Prints assembly: what was read as it was written, and what a pass made in the generation's spelling.

use std::fmt::Write;

use super::expression::is_name;
pub use super::immediate::SKIPS;
use super::modifiers::INLINE_WAITS;
use super::relocation::Odometer;
use super::statement::first_word;
use super::{mnemonic, piece};
use crate::ir::{
    AluDelay, Block, Counter, Depctr, Format, Instr, Op, OpFlags, Packing, Program, RegRange, Slot, Value, WaitCounts,
    WaitField,
};
use crate::target::Generation;

pub fn program(program: &Program) -> String {
    let (mut out, mut odometer) = (String::new(), Odometer::new(generation(program)));
    for line in program.prologue.iter() {
        _ = writeln!(out, "{line}");
    }
    // What a pass put between two lines of one statement of inline assembly is printed inside it.
    let mut coming = program.instrs().filter(|(_, instr)| instr.line.is_some()).map(|(_, instr)| instr.inline_asm);
    let (mut open, mut next) = (None, coming.next().flatten());
    let mut fences = program.fences.iter().peekable();
    let mut tables = program.tables.iter().peekable();
    let mut is_named = false;
    for (index, block) in program.blocks.iter().enumerate() {
        while let Some((_, table)) = tables.next_if(|&&(before, _)| before <= block.number) {
            out += table;
        }
        // A label that distances are counted from must stay right after `s_getpc_b64`, whatever a pass puts there.
        let last_read = block.instrs.iter().map(|&id| &program[id]).rfind(|instr| instr.line.is_some());
        let origin = program.blocks.get(index + 1).filter(|_| last_read.is_some_and(Instr::reads_program_counter));
        let origin = origin.map(Block::name).filter(|name| is_name(name));
        match block.name() {
            _ if std::mem::replace(&mut is_named, origin.is_some()) => {}
            name if is_name(&name) => _ = writeln!(out, "{name}:"),
            name if name.starts_with('%') => _ = writeln!(out, "; {name}:"),
            _ => {}
        }
        for instr in block.instrs.iter().map(|&id| &program[id]) {
            while let Some((_, comment)) = fences.next_if(|&&(line, _)| instr.lines().last() > Some(line)) {
                _ = writeln!(out, "\t{comment}");
            }
            if instr.line.is_some() {
                out += if open.is_none() && next.is_some() { "\t;;#ASMSTART\n" } else { "" };
                (open, next) = (next, coming.next().flatten());
            }
            let code = odometer.adjust(instr, instruction(program, instr));
            // Words may have been chosen because their text does not assemble, or not to the same bits.
            _ = match instr.encoded.as_ref().filter(|words| *words.code == code) {
                Some(words) => writeln!(out, "\t{} ; {code}", words.directive),
                None => writeln!(out, "\t{code}"),
            };
            if let Some(name) = origin.as_ref().filter(|_| last_read.is_some_and(|last| std::ptr::eq(last, instr))) {
                _ = writeln!(out, "{name}:");
            }
            out += if open.take_if(|open| Some(*open) != next).is_some() { "\t;;#ASMEND\n" } else { "" };
        }
    }
    tables.for_each(|(_, table)| out += table);
    out
}

pub fn instruction(program: &Program, instr: &Instr) -> String {
    let generation = generation(program);
    match &instr.written {
        Some(text) => with_inline_waits(text, instr, generation),
        None => spell(instr, generation),
    }
}

pub fn mnemonic(program: &Program, instr: &Instr) -> String {
    match &instr.written {
        Some(text) if !instr.is_opaque() => mnemonic::without_suffix(first_word(text).0).0.into(),
        _ => mnemonic::spell(&instr.opcode, generation(program)).into(),
    }
}

fn generation(program: &Program) -> Generation {
    program.spelling.unwrap_or(Generation::Gfx11)
}

/// Passes change the waits that an instruction carries in its own fields, and leave its text alone.
fn with_inline_waits(text: &str, instr: &Instr, generation: Generation) -> String {
    let mut text = text.to_owned();
    for wait in &INLINE_WAITS {
        let Some(name) = wait.spelling(instr.format(), generation) else { continue };
        let count = instr.modifiers.number(wait.name).unwrap_or(wait.no_wait);
        let is_field = |word: &&str| word.split_once(':').is_some_and(|(name, _)| wait.is_spelt(name));
        let field = piece::words(&text).into_iter().find(is_field).map(str::to_owned);
        match field {
            Some(field) => text = text.replacen(&field, &format!("{name}:{count}"), 1),
            None if count == 0 => {}
            // The assembler wants the fields in their order.
            None => text.insert_str(text.find(" wait_vm_vsrc").unwrap_or(text.len()), &format!(" {name}:{count}")),
        }
    }
    text
}

pub fn spell(instr: &Instr, generation: Generation) -> String {
    if let Some(halves) = instr.halves() {
        return halves.map(|half| spell(&half, generation)).join(" :: ");
    }
    let mnemonic = mnemonic::spell(&instr.opcode, generation);
    let arguments = if let Some(wait) = Depctr::of(instr) {
        depctr(wait, generation)
    } else if let Some(delay) = AluDelay::of(instr) {
        alu_delay(delay)
    } else if let Some(counts) = WaitCounts::of(instr).filter(|_| !WaitField::layout(instr.op(), generation).is_empty())
    {
        packed_wait(instr.op(), counts, generation)
    } else if let Some(message) = instr.message() {
        format!("sendmsg(MSG_{})", message.to_uppercase())
    } else {
        plain_arguments(instr)
    };
    if arguments.is_empty() { mnemonic.into() } else { format!("{mnemonic} {arguments}") }
}

fn plain_arguments(instr: &Instr) -> String {
    let (results, sources) = instr.op().signature().map_or((&[][..], &[][..]), |it| (it.results, it.operands));
    let is_spelt = |slots: &[Slot], at: usize| slots.get(at).is_none_or(|slot| slot.implied().is_none());
    let has_implied_last = instr.is(OpFlags::READS_RESULT) || instr.op() == Op::V_DUAL_CNDMASK_B32;
    let is_dot_half = instr.is_float_dot() && instr.format() == Format::Vopd;
    let operands = instr.operands[..instr.operands.len().saturating_sub(has_implied_last.into())].iter();
    let operands =
        operands.enumerate().filter(|&(at, _)| is_spelt(sources, at)).map(|(_, operand)| match &operand.value {
            Value::Constant(text) if text == "1/(2*PI)" => "0.15915494".into(),
            // The assembler would take the short form, which a half reads as two numbers.
            Value::Constant(text) if is_dot_half && operand.is_literal() && text.len() <= "0xffff".len() => {
                format!("lit({text})")
            }
            Value::Constant(text) => text.to_string(),
            _ => operand.reg().map_or_else(|| "off".into(), register),
        });
    let immediate = match instr.op() {
        _ if !matches!(instr.format(), Format::Sopp | Format::Sopk) || instr.ends_program() => None,
        Op::S_NOP | Op::S_SETPRIO => Some(instr.immediate().to_string()),
        _ => Some(format!("{:#x}", instr.immediate() as u16)),
    };
    let results = instr.definition_regs().enumerate().filter(|&(at, _)| is_spelt(results, at));
    let mut arguments: Vec<_> = results.map(|(_, range)| register(range)).chain(operands).chain(immediate).collect();
    // These have their constant before their last operand.
    if let [.., last_but_one, last] = &mut arguments[..]
        && matches!(instr.op(), Op::V_FMAMK_F32 | Op::V_DUAL_FMAMK_F32 | Op::S_SETREG_IMM32_B32)
    {
        std::mem::swap(last_but_one, last);
    }
    arguments.join(", ") + &if instr.is_float_dot() && !is_dot_half { packing(instr) } else { String::new() }
}

fn packing(dot: &Instr) -> String {
    let modifier = |(index, name): (usize, &str)| {
        let [a, b, c] = [0, 1, 2].map(|at| u8::from(dot.packing(at).flags()[index]));
        ([a, b, c] != [u8::from(Packing::PLAIN.flags()[index]); 3]).then(|| format!(" {name}:[{a},{b},{c}]"))
    };
    Packing::MODIFIERS.into_iter().enumerate().filter_map(modifier).collect()
}

/// As assembly names it: `v3`, `s[4:7]`, `vcc`.
pub fn register(range: RegRange) -> String {
    RegRange { bits: None, ..range }.to_string().replace('-', ":")
}

fn depctr(wait: Depctr, generation: Generation) -> String {
    let fields: Vec<_> = wait.waits().map(|(field, bound)| format!("depctr_{}({bound})", field.name())).collect();
    // The assembler has no name for one of the fields on GFX10.
    let lacks_name = generation == Generation::Gfx10 && fields.iter().any(|field| field.contains("hold_cnt"));
    if fields.is_empty() || lacks_name { format!("{:#x}", wait.bits()) } else { fields.join(" ") }
}

fn alu_delay(delay: AluDelay) -> String {
    let skip = SKIPS.get(usize::from(delay.skip)).filter(|_| delay.skip > 0);
    let fields = [
        delay.first.map(|first| format!("instid0({})", first.to_string().to_uppercase())),
        skip.map(|skip| format!("instskip({skip})")),
        delay.second.map(|second| format!("instid1({})", second.to_string().to_uppercase())),
    ];
    let fields: Vec<String> = fields.into_iter().flatten().collect();
    if fields.is_empty() { "0".into() } else { fields.join(" | ") }
}

fn packed_wait(op: Op, counts: WaitCounts, generation: Generation) -> String {
    let counts = counts.effective(generation);
    if op != Op::S_WAITCNT || counts.is_empty() {
        return format!("{:#x}", counts.bits(op, generation));
    }
    let field = |counter: Counter| Some(format!("{}({})", counter.name(Generation::Gfx11), counts.get(counter)?));
    [Counter::Vm, Counter::Exp, Counter::Lgkm].into_iter().filter_map(field).collect::<Vec<_>>().join(" ")
}
