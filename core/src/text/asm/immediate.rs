//! The immediates of scalar instructions: waits, delays, messages and hardware registers.

use compact_str::{CompactString, format_compact};

use super::expression::{Scope, Symbols, is_symbol};
use super::mnemonic::lower_case;
use super::piece::{Piece, Words};
use super::written::{Context, Written};
use crate::ir::{
    AluDelay, Class, Counter, Definition, Delay, Depctr, DepctrField, Format, HardwareField, Instr, Modifiers, Op,
    OpFlags, Opcode, Operand, Reg, RegRange, WaitCounts, WaitField,
};
use crate::target::Generation;
use crate::text::fault::{Fault, fault};
use crate::text::words::{Cut, pieces};

/// The values of `instskip`, in the order of their encodings.
pub const SKIPS: [&str; 6] = ["SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"];

/// Reads a SOPP instruction.
pub(super) fn program_control<'a>(
    opcode: Opcode,
    mnemonic: &'a str,
    text: &'a str,
    context: Context,
) -> Result<Instr, Fault<'a>> {
    let Context { generation, scope, .. } = context;
    let op = opcode.op();
    let needs_value = matches!(opcode.class(), Class::Waitcnt | Class::Branch | Class::Sendmsg) || op == Op::S_CLAUSE;
    if text.is_empty() && needs_value && op != Op::S_WAIT_IDLE {
        return fault(mnemonic, format!("`{mnemonic}` needs a value; is the line cut short?"));
    }
    let mut operands = Vec::new();
    let m0 = Operand::reading(RegRange::single(Reg::M0));
    let modifiers = match op {
        Op::S_WAITCNT_DEPCTR => return Ok(depctr(text, scope)?.to_instr()),
        Op::S_DELAY_ALU => return Ok(delay(text, scope)?.to_instr()),
        _ if !WaitField::layout(op, generation).is_empty() => counts(op, text, context)?.to_modifiers(generation),
        _ if opcode.class() == Class::Branch => Modifiers::default(),
        _ if opcode.class() == Class::Sendmsg => {
            let message = message(text, context)?;
            let reads_m0 = message.starts_with("gs") || matches!(message.as_str(), "hs_tessfactor" | "interrupt");
            operands.extend(reads_m0.then_some(m0));
            Modifiers::from_iter([format_compact!("sendmsg({message})")])
        }
        Op::S_WAIT_EVENT => {
            let bits = if text.contains("export_ready") { 2 } else { bits(text, scope)? };
            let waits = if generation >= Generation::Gfx12 { (bits >> 1) % 2 == 1 } else { bits % 2 == 0 };
            waits.then_some("wait_export_ready").into_iter().collect()
        }
        Op::S_SET_GPR_IDX_MODE => {
            let result = Definition::new(RegRange::single(Reg::M0));
            return Ok(Instr::new(opcode, vec![result], vec![m0], Modifiers::default()));
        }
        _ => {
            operands.extend((op == Op::S_TTRACEDATA).then_some(m0));
            let value = if text.is_empty() { 0 } else { bits(text, scope)? };
            let is_printed = value != 0 || opcode.class() == Class::Waitcnt || op == Op::S_SETPRIO;
            is_printed.then(|| format_compact!("imm:{value}")).into_iter().collect()
        }
    };
    Ok(Instr::new(opcode, Vec::new(), operands, modifiers))
}

fn bits<'a>(text: &'a str, scope: Scope) -> Result<u16, Fault<'a>> {
    let number = scope.evaluate(text)?;
    let fitted = u16::try_from(number).ok().or(i16::try_from(number).ok().map(i16::cast_unsigned));
    fitted.map_or_else(|| fault(text, "this does not fit in 16 bits"), Ok)
}

/// Reads `vmcnt(0) & lgkmcnt(1)` into names and values. Gives nothing for a plain number.
fn fields(text: &str) -> Result<Option<Vec<(&str, &str)>>, Fault<'_>> {
    let is_field = |name: &str| is_symbol(name) && !matches!(name, "max" | "or");
    if !text.cut("(").is_some_and(|(name, _)| is_field(name.trim_ascii_end())) {
        return Ok(None);
    }
    let (mut fields, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let field = rest.cut("(").and_then(|(name, more)| {
            let mut depth = 1;
            let closes = |byte| {
                depth += i32::from(byte == b'(') - i32::from(byte == b')');
                depth == 0
            };
            let end = more.bytes().position(closes)?;
            Some((name.trim_ascii_end(), more[..end].trim_ascii(), &more[end + 1..]))
        });
        let Some((name, value, more)) = field.filter(|(name, ..)| is_symbol(name)) else {
            return fault(rest, "expected a field with its value in brackets");
        };
        fields.push((name, value));
        rest = more.trim_start_matches([' ', '\t', '&', '|', ',']);
    }
    Ok(Some(fields))
}

/// The same for a text that stands alone.
pub fn lone_fields(text: &str) -> Result<Option<Vec<(&str, &str)>>, String> {
    fields(text).map_err(|fault| fault.message.to_string())
}

/// The same for a number of 16 bits.
pub fn lone_bits(text: &str) -> Result<u16, String> {
    bits(text, Symbols::default().now()).map_err(|fault| fault.message.to_string())
}

/// The value of an expression that stands alone, and so has no symbols.
pub fn lone_value(text: &str) -> Result<i64, String> {
    Symbols::default().now().evaluate(text).map_err(|fault| fault.message.to_string())
}

fn call(word: &str) -> Option<(&str, &str)> {
    word.strip_suffix(')')?.split_once('(').map(|(name, arguments)| (name.trim_ascii_end(), arguments.trim_ascii()))
}

fn count<'a>(text: &'a str, scope: Scope) -> Result<u8, Fault<'a>> {
    Ok(u8::try_from(bits(text, scope)?).unwrap_or(u8::MAX))
}

fn counts<'a>(op: Op, text: &'a str, context: Context) -> Result<WaitCounts, Fault<'a>> {
    let Some(fields) = fields(text)? else {
        return Ok(WaitCounts::from_bits(bits(text, context.scope)?, op, context.generation));
    };
    let mut counts = WaitCounts::default();
    // Of two values for one counter, the last is assembled.
    for (name, value) in fields.into_iter().rev() {
        let has_field =
            |counter: &Counter| WaitField::layout(op, context.generation).iter().any(|field| field.counter == *counter);
        let Some(counter) = Counter::named(lower_case(name).trim_end_matches("_sat")).filter(has_field) else {
            return fault(name, format!("`{}` has no such counter", op.name()));
        };
        let saturated = || context.scope.evaluate(value).map(|number| u8::try_from(number).unwrap_or(u8::MAX));
        let count = if name.ends_with("_sat") { saturated()? } else { count(value, context.scope)? };
        if counts.get(counter).is_none() {
            counts.tighten(counter, count);
        }
    }
    Ok(counts.effective(context.generation))
}

fn depctr<'a>(text: &'a str, scope: Scope) -> Result<Depctr, Fault<'a>> {
    let Some(fields) = fields(text)? else { return bits(text, scope).map(Depctr::from_bits) };
    fields.into_iter().try_fold(Depctr::NO_WAIT, |wait, (name, value)| {
        let short = lower_case(name);
        match DepctrField::ALL.into_iter().find(|field| field.name() == short.trim_start_matches("depctr_")) {
            Some(field) => Ok(wait.with(field, count(value, scope)?)),
            None => fault(name, "there is no such dependency counter"),
        }
    })
}

fn delay<'a>(text: &'a str, scope: Scope) -> Result<AluDelay, Fault<'a>> {
    let Some(fields) = fields(text)? else { return bits(text, scope).map(AluDelay::from_bits) };
    let mut delay = AluDelay::default();
    for (name, value) in fields {
        let skip = SKIPS.iter().position(|skip| skip.eq_ignore_ascii_case(value));
        match (lower_case(name).as_ref(), Delay::named(value), skip) {
            ("instid0", Some(first), _) => delay.first = Some(first),
            ("instid1", Some(second), _) => delay.second = Some(second),
            ("instskip", _, Some(skip)) => delay.skip = skip as u8,
            _ if value.eq_ignore_ascii_case("NO_DEP") => {}
            _ => return fault(value, format!("`{name}` has no such value")),
        }
    }
    Ok(delay)
}

/// What ACO prints inside `sendmsg(…)`.
fn message<'a>(text: &'a str, context: Context) -> Result<CompactString, Fault<'a>> {
    let arguments = call(text).filter(|(name, _)| name.eq_ignore_ascii_case("sendmsg")).map(|(_, arguments)| arguments);
    let (id, rest) = arguments.map_or((text, ""), |all| all.split_once(',').unwrap_or((all, "")));
    let lower = lower_case(id);
    let since_11 = context.generation >= Generation::Gfx11;
    let name = match lower.strip_prefix("msg_") {
        Some(name) => name,
        None => match bits(id, context.scope)? % if since_11 { 256 } else { 16 } {
            1 => "interrupt",
            2 if since_11 => "hs_tessfactor",
            2 => "gs",
            3 if since_11 => "dealloc_vgprs",
            3 => "gs_done",
            7 => "ordered_ps_done",
            9 => "gs_alloc_req",
            _ => &lower,
        },
    };
    let rest = lower_case(rest).replace("gs_op_nop", "0").replace("gs_op_", "");
    Ok(if rest.is_empty() { name.into() } else { format_compact!("{name},{rest}") })
}

/// Takes out of `words` the one that is a SOPK's immediate or a returning message, and gives it as a modifier.
pub(super) fn take_scalar<'a>(
    opcode: &Opcode,
    words: &mut Words<'a>,
    context: Context,
) -> Result<Option<CompactString>, Fault<'a>> {
    let op = opcode.op();
    if opcode.is(OpFlags::AWAITS_REPLY) && words.len() == 2 {
        return Ok(Some(format_compact!("sendmsg({})", message(words.remove(1), context)?)));
    }
    if opcode.format() != Format::Sopk || words.is_empty() {
        return Ok(None);
    }
    if words.len() == 1 && op != Op::S_VERSION {
        return fault(words[0], "expected a register and a number; is the line cut short?");
    }
    let word = words.remove(if opcode.is(OpFlags::SETREG) { 0 } else { words.len() - 1 });
    let value = match call(word).filter(|(name, _)| name.eq_ignore_ascii_case("hwreg")) {
        Some((_, arguments)) => hardware_register(arguments, context.scope)?,
        None if word.starts_with('{') => hardware_register(word.trim_matches(['{', '}']), context.scope)?,
        // These take a label or a symbol of the assembler's own.
        None if opcode.class() == Class::Branch || op == Op::S_VERSION => return Ok(None),
        None => bits(word, context.scope)?,
    };
    Ok(Some(format_compact!("imm:{}", value.cast_signed())))
}

/// Puts back what `take_scalar` gave. A returning message is also an operand.
pub(super) fn put_scalar(written: &mut Written, modifier: Option<CompactString>) {
    let Some(modifier) = modifier else { return };
    if modifier.starts_with("sendmsg") {
        written.pieces.push(Piece { text: written.mnemonic, operand: Operand::constant(0) });
    }
    written.modifiers.push(modifier);
}

/// Packs the arguments of `hwreg(id, offset, size)`, or the fields of `{id: 1, size: 4}`.
fn hardware_register<'a>(arguments: &'a str, scope: Scope) -> Result<u16, Fault<'a>> {
    /// By number, from 1, as far as GFX8 and GFX9 have rules that ask which register is meant.
    const NAMES: &str = "mode status trapsts hw_id gpr_alloc lds_alloc ib_sts . . . . . . . sh_mem_bases tba_lo tba_hi \
        tma_lo tma_hi flat_scr_lo flat_scr_hi xnack_mask hw_id1 hw_id2 pops_packer . . ib_sts2 shader_cycles";
    const UNNAMED: u16 = 63;
    let mut values = ["", "0", "32"];
    for (place, argument) in pieces(arguments, |byte| byte == b',').enumerate() {
        let (name, value) =
            argument.cut(":").map_or((None, argument), |(name, value)| (Some(name.trim()), value.trim()));
        let place = name.map_or(Some(place), |name| ["id", "offset", "size"].iter().position(|known| *known == name));
        match place.and_then(|place| values.get_mut(place)) {
            Some(slot) => *slot = value,
            None => return fault(argument, "a hardware register has only an `id`, an `offset` and a `size`"),
        }
    }
    let [id, offset, size] = values;
    if id.is_empty() {
        return fault(arguments, "expected a hardware register");
    }
    let id = match lower_case(id).strip_prefix("hw_reg_") {
        Some("wave_sched_mode" | "sched_mode") => HardwareField::SCHEDULING_MODE,
        Some("wave_mode") => HardwareField::MODE,
        Some("wave_status") => 2,
        Some("wave_state_priv" | "state_priv") => 4,
        Some("wave_excp_flag_priv" | "excp_flag_priv") => 17,
        Some("wave_excp_flag_user" | "excp_flag_user") => 18,
        Some("wave_scratch_base_lo" | "scratch_base_lo") => 20,
        Some("wave_scratch_base_hi" | "scratch_base_hi") => 21,
        Some(name) => NAMES.split(' ').position(|known| known == name).map_or(UNNAMED, |index| index as u16 + 1),
        None => bits(id, scope)?,
    };
    let (offset, size) = (bits(offset, scope)?, bits(size, scope)?);
    Ok(id % 64 + ((offset % 32) << 6) + ((size.wrapping_sub(1) % 32) << 11))
}
