//! What a scalar or vector ALU instruction writes and reads, including what its encoding only implies.

use compact_str::format_compact;

use super::mnemonic::Suffix;
use super::piece::Piece;
use super::written::{Context, Roles, Written, result};
use crate::ir::names::starts;
use crate::ir::{Class, Definition, Format, Op, OpFlags, Operand, Reg, RegRange, Signature, Slot, Value};
use crate::target::Generation;
use crate::text::fault::Fault;
use crate::text::words::Cut;

/// Where an opcode's results and operands come from.
#[derive(Default)]
struct Shape {
    /// How many pieces are results, and how many more are operands if that is known.
    results: usize,
    sources: Option<usize>,
    implied_results: Vec<RegRange>,
    implied_operands: Vec<RegRange>,
}

pub(super) fn roles<'a>(written: &mut Written<'a>, context: Context) -> Result<Roles, Fault<'a>> {
    let (name, format) = (written.opcode.name(), written.opcode.format());
    let tied = written.opcode.is(OpFlags::READS_RESULT);
    let constant_in_middle = name.holds("mk_f");
    let shape = if name.starts_with("s_") { scalar_shape(written, tied) } else { vector_shape(written, tied, context) };
    written.require(shape.results + shape.sources.unwrap_or(written.pieces.len().saturating_sub(shape.results)))?;
    find_high_halves(written, context.generation);

    let (results, sources) = written.pieces.split_at(shape.results);
    let mut definitions = Vec::with_capacity(results.len() + shape.implied_results.len());
    for piece in results {
        definitions.push(result(piece)?);
    }
    let mut operands = Vec::with_capacity(sources.len() + usize::from(tied) + shape.implied_operands.len());
    operands.extend(sources.iter().map(|piece| piece.operand.clone()));
    if constant_in_middle && operands.len() == 3 {
        operands.swap(1, 2);
    }
    // This operand is a literal whatever its value, and so ACO prints it as one.
    if let Some(constant) = operands.get_mut(2).filter(|_| written.is_any(&["v_dual_fmaak", "v_dual_fmamk"]))
        && let Some(bits) = constant.constant_bits(4)
    {
        constant.value = Value::Constant(format_compact!("{:#x}", bits as u32));
    }
    if swaps(written) {
        operands.extend(results.iter().rev().map(|piece| piece.operand.clone()));
    }
    if format == Format::Vintrp {
        operands.insert(operands.len().min(1), Operand::reading(RegRange::single(Reg::M0)));
    }
    operands.extend(definitions.first().filter(|_| tied).map(|result| Operand::reading(result.place)));
    operands.extend(shape.implied_operands.into_iter().map(Operand::reading));
    definitions.extend(shape.implied_results.into_iter().map(Definition::new));
    Ok((definitions, operands))
}

/// Whether it reads and writes both of its two pieces.
fn swaps(written: &Written) -> bool {
    written.is_any(&["v_swap"]) || written.opcode.is(OpFlags::LANE_SWAP)
}

fn scalar_shape(written: &Written, tied: bool) -> Shape {
    let Some(Signature { results, operands }) = written.opcode.op().signature() else {
        return unlisted_scalar_shape(written);
    };
    let spelt_out = |slots: &[Slot]| slots.iter().filter(|slot| slot.implied().is_none()).count();
    let implied = |slots: &[Slot]| slots.iter().filter_map(|slot| slot.implied()).collect();
    let sources = spelt_out(operands).saturating_sub(usize::from(tied));
    Shape {
        results: spelt_out(results),
        // The table has no signature for the rare forks and joins.
        sources: (!written.is_any(&["s_cbranch", "s_rfe", "s_subvector", "s_set_gpr_idx"])).then_some(sources),
        implied_results: implied(results),
        implied_operands: implied(operands),
    }
}

/// A guess from the name, for opcodes that the table has no signature for.
fn unlisted_scalar_shape(written: &Written) -> Shape {
    const SETS_SCC: &str = "add sub min max abs and or xor nand nor xnor not lsh ash bfe bcnt wqm quadmask";
    let name = written.opcode.name().trim_start_matches("s_");
    let compares = written.opcode.format() == Format::Sopc;
    let is_wide_sum = name.ends_with("64") && starts(name, "add sub");
    let sets_scc = written.opcode.class() == Class::Salu && starts(name, SETS_SCC);
    let reads_scc = starts(name, "addc subb cselect cmov");
    let exec = if name.ends_with("64") { RegRange::EXEC } else { RegRange::single(Reg::EXEC_LO) };
    let exec = (name.holds("saveexec") || name.holds("wrexec")).then_some(exec);
    let scc = |is_used: bool| is_used.then_some(RegRange::single(Reg::SCC)).into_iter();
    Shape {
        results: usize::from(!compares && !written.pieces.is_empty()),
        sources: None,
        implied_results: scc(compares || sets_scc && !is_wide_sum).chain(exec).collect(),
        implied_operands: scc(reads_scc).chain(exec).collect(),
    }
}

/// Also supplies the `vcc` that hand-written code may leave out.
fn vector_shape(written: &mut Written, tied: bool, context: Context) -> Shape {
    let vcc = RegRange::lane_mask(Reg::VCC_LO, context.wave);
    let mut shape = Shape { results: 1, ..Shape::default() };
    let omitted = Piece { text: written.mnemonic, operand: Operand::reading(vcc) };
    let selects = written.is_any(&["v_dual_cndmask"]);
    let names_mask = selects && context.generation >= Generation::Gfx12_5 && written.pieces.len() == 4;
    if written.opcode.is(OpFlags::DIV_FMAS) || (selects && !names_mask) {
        shape.implied_operands.push(vcc);
    } else if written.opcode.is(OpFlags::MOVREL) || written.opcode.op() == Op::V_SWAPREL_B32 {
        shape.implied_operands.push(RegRange::single(Reg::M0));
    }
    if written.opcode.is(OpFlags::COMPARE) {
        let sets_exec = written.opcode.is(OpFlags::SETS_EXEC);
        shape.results = usize::from(!sets_exec || context.generation <= Generation::Gfx9);
        shape.sources = Some(2);
        shape.implied_results.extend(sets_exec.then(|| RegRange::lane_mask(Reg::EXEC_LO, context.wave)));
        let starts_with =
            |wanted: fn(Reg) -> bool| written.pieces[0].operand.reg().is_some_and(|reg| wanted(reg.first));
        match (written.pieces.len(), shape.results) {
            (2, 1) if !starts_with(Reg::is_vcc) => written.pieces.insert(0, omitted),
            (3, 0) if starts_with(Reg::is_exec) => _ = written.pieces.remove(0),
            _ => {}
        }
        return shape;
    }
    if written.opcode.format() == Format::Vopd {
        let has_third = names_mask || written.is_any(&["v_dual_fmaak", "v_dual_fmamk", "v_dual_fma_"]);
        shape.sources = Some(if written.is_any(&["v_dual_mov"]) { 1 } else { 2 + usize::from(has_third) });
    }
    let is_recorded = written.opcode.class() != Class::Wmma && written.opcode.format() != Format::Vintrp;
    let Some(Signature { results, operands }) = written.opcode.op().signature().filter(|_| is_recorded) else {
        return shape;
    };
    let implied = usize::from(tied) + shape.implied_operands.len();
    let sources = if swaps(written) { 0 } else { operands.len().saturating_sub(implied) };
    (shape.results, shape.sources) = (results.len(), Some(sources));
    let carries_out = results.last() == Some(&Slot::LaneMask);
    let reads_mask = operands.last() == Some(&Slot::LaneMask) && shape.implied_operands.is_empty();
    let masks = usize::from(carries_out) + usize::from(reads_mask);
    let names_carry = written.pieces.get(1).and_then(|piece| piece.operand.reg()).is_some_and(|reg| reg.first.is_vcc());
    if written.pieces.len() + masks == shape.results + sources && written.suffix != Suffix::Long && !names_carry {
        written.pieces.extend(reads_mask.then(|| omitted.clone()));
        if carries_out {
            written.pieces.insert(1, omitted);
        }
    }
    shape
}

/// From GFX11, the short encodings of 16-bit operations use `v128` and up for the high halves of `v0` and up.
fn find_high_halves(written: &mut Written, generation: Generation) {
    const HIGH: Reg = Reg::vgpr(128);
    let name = written.opcode.name();
    let is_short = written.suffix == Suffix::Short || written.is_any(&["v_fmaak", "v_fmamk", "v_swap"]);
    let may_be_high = |piece: &Piece| piece.operand.reg().is_some_and(|reg| reg.first >= HIGH);
    if generation < Generation::Gfx11
        || !is_short
        || !written.pieces.iter().any(may_be_high)
        || name.holds("pk")
        || name.holds("dot")
    {
        return;
    }
    let is_type = |part: &&str| part.starts_with(['b', 'f', 'i', 'u']) && part[1..].parse::<u8>().is_ok();
    let mut types = name.split('_').filter(is_type).map(|part| part.ends_with("16"));
    let result_is_half = types.next().unwrap_or(false);
    let sources_are_halves = types.next_back().unwrap_or(result_is_half);
    let has_result = written.opcode.format() != Format::Vopc;
    for (index, piece) in written.pieces.iter_mut().enumerate() {
        let is_half = if index == 0 && has_result { result_is_half } else { sources_are_halves };
        if let Some(reg) = piece.operand.reg().filter(|reg| is_half && reg.first >= HIGH && reg.bits.is_none()) {
            let high = RegRange { first: Reg(reg.first.0 - 128), count: 1, bits: Some((16, 32)) };
            piece.operand.value = Value::Place(high.into());
        }
    }
}
