//! What a memory instruction or an export writes and reads.

use compact_str::format_compact;

use super::constant::integer_constant;
use super::image;
use super::piece::{Piece, undefined};
use super::written::{Context, Data, Roles, Written, result};
use crate::ir::{Bank, Definition, Format, OpFlags, Operand, Reg, RegRange, Value};
use crate::target::Generation;
use crate::text::fault::{Fault, fault};
use crate::text::words::Cut;

pub(super) fn roles<'a>(written: &mut Written<'a>, context: Context) -> Result<Roles, Fault<'a>> {
    let accesses = ["load", "store", "atomic"].iter().any(|word| written.opcode.name().holds(word));
    match written.opcode.format() {
        Format::Ds => data_share(written, context),
        Format::Ldsdir => written.require(1).and_then(|()| Ok((vec![result(&written.pieces[0])?], vec![m0()]))),
        Format::Mimg => image::roles(written, context),
        Format::Smem if written.is_any(&["s_mem", "s_get_waveid"]) => {
            written.require(1).and_then(|()| Ok((vec![result(&written.pieces[0])?], Vec::new())))
        }
        Format::Global if written.opcode.is(OpFlags::ASYNC) => asynchronous(written),
        _ if !accesses || written.opcode.is(OpFlags::TENSOR) => {
            Ok((Vec::new(), written.pieces.iter().map(|piece| piece.operand.clone()).collect()))
        }
        Format::Smem => scalar(written),
        Format::Mubuf | Format::Mtbuf => buffer(written),
        _ => flat(written, context.generation),
    }
}

fn m0() -> Operand {
    Operand::reading(RegRange::single(Reg::M0))
}

/// `null` as an offset is 0.
fn offset(operand: &Operand) -> Operand {
    if operand.reg().is_some_and(|reg| reg.first == Reg::NULL) { Operand::constant(0) } else { operand.clone() }
}

fn scalar<'a>(written: &mut Written<'a>) -> Result<Roles, Fault<'a>> {
    let constant = written.modifiers.number("offset");
    written.modifiers.remove("offset");
    if constant.is_none() && written.pieces.len() == 2 {
        written.pieces.push(Piece { text: written.mnemonic, operand: Operand::constant(0) });
    }
    written.require(written.pieces.len().clamp(2, 3))?;
    let (data, pieces) = (Data::of(written), &written.pieces);
    let mut operands = vec![pieces[1].operand.clone()];
    let last = pieces.get(2).map(|piece| offset(&piece.operand));
    let constant = constant.filter(|&constant| constant != 0 || last.is_none());
    operands.extend(constant.map(|constant| Operand::new(Value::Constant(integer_constant(constant)))));
    operands.extend(last.filter(|last| constant.is_none() || last.integer() != Some(0)));
    operands.extend(data.is_read.then(|| pieces[0].operand.clone()));
    Ok((data.results(&pieces[0])?, operands))
}

fn data_share<'a>(written: &Written<'a>, context: Context) -> Result<Roles, Fault<'a>> {
    let has = |words: &[&str]| words.iter().any(|word| written.opcode.name().contains(word));
    let returns = has(&["read", "load", "rtn", "swizzle", "permute", "append", "consume", "ordered_count"]);
    if written.pieces.len() < 2 && !has(&["append", "consume", "gws", "addtid", "nop", "src2", "async"]) {
        written.require(2)?;
    }
    let (results, sources) = written.pieces.split_at(usize::from(returns).min(written.pieces.len()));
    let mut definitions = results.iter().map(result).collect::<Result<Vec<_>, _>>()?;
    let mut operands: Vec<Operand> = sources.iter().map(|piece| piece.operand.clone()).collect();
    if let Some(address) = sources.first().filter(|_| has(&["bvh_stack"])) {
        // It moves the stack's top, which is its address.
        definitions.insert(0, result(address)?);
    }
    if has(&["gs_reg_rtn"]) {
        operands.insert(0, undefined(Bank::Vector, 1));
        // ACO uses only the counters that have 32 bits, and gives the second register of the result to other values.
        let first = definitions.pop_if(|_| context.from_radv).and_then(|result| result.reg());
        definitions.extend(first.map(|range| Definition::new(RegRange::single(range.first))));
    } else if written.modifiers.has("gds")
        || has(&["addtid", "gws"])
        || (context.generation == Generation::Gfx8 && !has(&["swizzle", "permute"]))
    {
        operands.push(m0());
    }
    Ok((definitions, operands))
}

fn buffer<'a>(written: &Written<'a>) -> Result<Roles, Fault<'a>> {
    let uses_lds = written.modifiers.has("lds") || written.opcode.name().holds("_lds_");
    let count = if uses_lds { written.pieces.len().clamp(2, 4) } else { 4 };
    written.require(count)?;
    let (data, pieces) = (Data::of(written), &written.pieces);
    let address = count.checked_sub(3).map_or(undefined(Bank::Vector, 1), |at| pieces[at].operand.clone());
    let mut operands = vec![pieces[count - 2].operand.clone(), address, offset(&pieces[count - 1].operand)];
    if uses_lds {
        operands.push(m0());
        return Ok((Vec::new(), operands));
    }
    operands.extend((data.is_read || written.modifiers.has("tfe")).then(|| pieces[0].operand.clone()));
    Ok((data.results(&pieces[0])?, operands))
}

/// A copy between memory and LDS. The address in LDS stands where other accesses have their data.
fn asynchronous<'a>(written: &Written<'a>) -> Result<Roles, Fault<'a>> {
    written.require(3)?;
    let order = if written.opcode.name().holds("load") { [1, 2, 0] } else { [0, 2, 1] };
    Ok((Vec::new(), order.map(|at| written.pieces[at].operand.clone()).into()))
}

fn flat<'a>(written: &mut Written<'a>, generation: Generation) -> Result<Roles, Fault<'a>> {
    if written.opcode.name().holds("_lds_") && !written.modifiers.has("lds") {
        written.modifiers.push("lds");
    }
    let (data, uses_lds) = (Data::of(written), written.modifiers.has("lds"));
    let has_result = data.is_written && !uses_lds;
    let has_address = !written.opcode.name().holds("addtid");
    // From GFX12.5, `flat_…` too can have a scalar base.
    let ends_in_base = written.pieces.last().and_then(|last| last.operand.reg()).is_some_and(|it| it.first.is_scalar());
    let has_base = written.opcode.format() != Format::Flat || (ends_in_base && generation >= Generation::Gfx12_5);
    written.require([has_result, has_address, data.is_read, has_base].into_iter().map(usize::from).sum())?;
    let mut pieces = written.pieces.iter();
    let mut take = |is_there: bool| if is_there { pieces.next() } else { None };
    let definitions = take(has_result).map(result).into_iter().collect::<Result<_, _>>()?;
    let [address, value, base] =
        [has_address, data.is_read, has_base].map(|is| take(is).map(|piece| piece.operand.clone()));
    let base = base.filter(|base| base.reg().is_some_and(|reg| reg.first != Reg::NULL));
    let mut operands = vec![address.unwrap_or(undefined(Bank::Vector, 1)), base.unwrap_or(undefined(Bank::Scalar, 1))];
    // For a block of registers, `m0` says which of them take part.
    operands.extend(value.into_iter().chain((uses_lds || written.opcode.name().ends_with("_block")).then(m0)));
    Ok((definitions, operands))
}

pub(super) fn export<'a>(written: &mut Written<'a>, target: &str) -> Result<Roles, Fault<'a>> {
    if target.starts_with("invalid_target") {
        return fault(written.mnemonic, "this is no real export; the disassembler has lost its place");
    }
    written.require(4)?;
    let mut operands: Vec<Operand> = written.pieces.iter().map(|piece| piece.operand.clone()).collect();
    let channel = |(operand, letter): (&Operand, char)| if operand.is_undefined() { '*' } else { letter };
    let enabled: String = operands.iter().zip("rgba".chars()).map(channel).collect();
    if enabled != "rgba" {
        written.modifiers.insert_before(format_compact!("en:{enabled}"), |_| true);
    }
    if written.modifiers.has("compr") {
        operands.swap(1, 2);
        operands[2..].fill(undefined(Bank::Vector, 1));
    }
    operands.extend(written.modifiers.has("row_en").then(m0));
    if target != "prim" && !target.starts_with("dual_src") {
        written.modifiers.push(target);
    }
    Ok((Vec::new(), operands))
}
