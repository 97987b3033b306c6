//! What an image instruction writes and reads.
//!
//! A disassembler cannot tell how many registers the address and the data take, and prints a guess. For its output, both
//! are worked out again from the opcode's name and the modifiers.

use smallvec::SmallVec;

use super::piece::undefined;
use super::written::{Context, Data, Roles, Written, result};
use crate::ir::{Bank, Op, OpFlags, Operand, Reg, RegRange, Value};
use crate::target::Generation;
use crate::text::fault::{Fault, fault};

/// ACO's name for each dimension, LLVM's, the coordinates that it has, and how many of them have a gradient.
pub(super) const DIMENSIONS: [(&str, &str, u16, u16); 8] = [
    ("1d", "1d", 1, 1),
    ("2d", "2d", 2, 2),
    ("3d", "3d", 3, 3),
    ("cube", "cube", 3, 2),
    ("1darray", "1d_array", 2, 1),
    ("2darray", "2d_array", 3, 2),
    ("2dmsaa", "2d_msaa", 3, 2),
    ("2darraymsaa", "2d_msaa_array", 4, 2),
];

pub(super) fn roles<'a>(written: &mut Written<'a>, context: Context) -> Result<Roles, Fault<'a>> {
    let is_scalar = |operand: &Operand| operand.class().is_some_and(|class| class.is_scalar());
    let Some(resource) = written.pieces.iter().position(|piece| is_scalar(&piece.operand)).filter(|&at| at >= 2) else {
        return fault(written.mnemonic, "expected data, an address and a descriptor; is the line cut short?");
    };
    let samples = written.opcode.is(OpFlags::USES_SAMPLER);
    written.require(resource + 1 + usize::from(samples))?;
    let mut addresses: Vec<Operand> = written.pieces[1..resource].iter().map(|piece| piece.operand.clone()).collect();
    if context.disassembled {
        // GFX12 has a field for each address, and only the last field starts a range. So what is left out is unknown.
        let fields = if samples || written.opcode.op() == Op::IMAGE_MSAA_LOAD { 4 } else { 5 };
        let printed =
            addresses.iter().map(|address| address.reg().map_or(1, |reg| reg.count)).fold(0, u16::saturating_add);
        let may_grow = context.generation < Generation::Gfx12 || addresses.len() >= fields;
        fit(&mut addresses, if may_grow { address_count(written) } else { address_count(written).min(printed) });
        if written.pieces[0].operand.reg().is_some_and(|reg| reg.count == 1) {
            let count = data_count(written, context.generation);
            resize(&mut written.pieces[0].operand, count);
        }
    }
    let (data, pieces) = (Data::of(written), &written.pieces);
    let reads_data = data.is_read || written.modifiers.has("tfe") || written.modifiers.has("lwe");
    let mut operands = vec![
        pieces[resource].operand.clone(),
        pieces.get(resource + 1).map_or(undefined(Bank::Scalar, 4), |sampler| sampler.operand.clone()),
        if reads_data { pieces[0].operand.clone() } else { undefined(Bank::Vector, 1) },
    ];
    operands.extend(addresses);
    // These two may move the ray into an instance's space, so its origin and direction are results too.
    let moves_ray = matches!(written.opcode.op(), Op::IMAGE_BVH8_INTERSECT_RAY | Op::IMAGE_BVH_DUAL_INTERSECT_RAY);
    let ray = pieces[..resource].get(3..5).filter(|_| moves_ray).unwrap_or_default();
    let mut results = ray.iter().map(result).collect::<Result<Vec<_>, _>>()?;
    results.extend(data.results(&pieces[0])?);
    Ok((results, operands))
}

/// Makes the addresses `total` registers, by changing the last.
fn fit(addresses: &mut Vec<Operand>, total: u16) {
    let (mut left, last) = (total, addresses.len() - 1);
    let mut index = 0;
    addresses.retain_mut(|address| {
        let count = if index == last { left } else { address.reg().map_or(1, |reg| reg.count).min(left) };
        (left, index) = (left - count, index + 1);
        resize(address, count);
        count > 0
    });
}

fn resize(operand: &mut Operand, count: u16) {
    let end = Reg::vgpr(256);
    if let Some(reg) = operand.reg().filter(|reg| reg.first < end && count > 0) {
        operand.value = Value::Place(RegRange::new(reg.first, count.min(end.0 - reg.first.0)).into());
    }
}

fn address_count(written: &Written) -> u16 {
    let (name, modifiers) = (written.opcode.name(), &written.modifiers);
    let parts: SmallVec<[&str; 8]> = name.split('_').collect();
    let has = |wanted: &[&str]| u16::from(parts.iter().any(|part| wanted.contains(part)));
    let packed = |count: u16, is_packed: bool| if is_packed { count.div_ceil(2) } else { count };
    let a16 = modifiers.has("a16");
    if written.opcode.is(OpFlags::BVH) {
        return 11 + has(&["bvh64", "dual"]) - if a16 { 3 } else { 0 };
    }
    let dimension = DIMENSIONS.iter().find(|(name, ..)| modifiers.has(name));
    let guess = (2 + u16::from(modifiers.has("da")), 2);
    let (coordinates, gradient) = dimension.map_or(guess, |&(_, _, coordinates, gradient)| (coordinates, gradient));
    let coordinates = match written.opcode.op() {
        Op::IMAGE_GET_RESINFO => 1,
        Op::IMAGE_GET_LOD => gradient,
        _ => coordinates + has(&["l", "cl", "mip"]),
    };
    let gradients = has(&["d", "cd"]) * 2 * packed(gradient, has(&["g16"]) == 1);
    has(&["o"]) + has(&["b"]) + has(&["c"]) + gradients + packed(coordinates, a16)
}

fn data_count(written: &Written, generation: Generation) -> u16 {
    let modifiers = &written.modifiers;
    let channels = match modifiers.value("dmask") {
        _ if written.is_any(&["image_gather4", "image_msaa_load"]) => 4,
        mask => mask.map_or(1, |letters| letters.len().max(1) as u16),
    };
    let is_packed = modifiers.has("d16") && generation >= Generation::Gfx9;
    (if is_packed { channels.div_ceil(2) } else { channels }) + u16::from(modifiers.has("tfe"))
}
