//! What the pseudo-instructions that only copy do with their bytes.

use crate::ir::{Bank, Instr, Op, Place};

/// Bytes that go from an operand to a result.
#[derive(Clone, Copy)]
pub struct Piece {
    pub result: usize,
    pub result_offset: u16,
    pub operand: usize,
    pub operand_offset: u16,
    /// The whole operand's size, which a constant does not show.
    pub operand_bytes: u16,
    pub bytes: u16,
}

impl Piece {
    /// Whether its bytes keep their places within a register.
    pub fn is_aligned(&self) -> bool {
        self.result_offset.is_multiple_of(4) && self.operand_offset.is_multiple_of(4)
    }
}

/// `None` if `instr` is no copy or cannot be done with plain moves.
pub fn pieces(instr: &Instr) -> Option<Vec<Piece>> {
    let sizes = || instr.definitions.iter().map(|definition| definition.place.class.bytes);
    let size_of = |operand: usize| instr.operands[operand].class().map(|class| class.bytes);
    let whole = |index, operand_bytes, bytes| Piece {
        result: index,
        result_offset: 0,
        operand: index,
        operand_offset: 0,
        operand_bytes,
        bytes,
    };
    let pieces: Vec<Piece> = match (instr.op(), instr.definitions.len(), instr.operands.len()) {
        (Op::P_PARALLELCOPY | Op::P_AS_UNIFORM, results, operands) if results == operands => {
            let pair = |(index, bytes): (usize, u16)| {
                let operand_bytes = size_of(index).unwrap_or(bytes);
                whole(index, operand_bytes, bytes.min(operand_bytes))
            };
            sizes().enumerate().map(pair).collect()
        }
        (Op::P_EXTRACT_VECTOR, 1, 2) => {
            let bytes = sizes().next()?;
            let operand_offset = u16::try_from(instr.operands[1].integer()?).ok()?.checked_mul(bytes)?;
            vec![Piece { operand_offset, ..whole(0, size_of(0)?, bytes) }]
        }
        (Op::P_SPLIT_VECTOR, _, 1) => {
            let operand_bytes = size_of(0).or_else(|| sizes().try_fold(0, u16::checked_add))?;
            let part =
                |(result, (operand_offset, bytes))| Piece { result, operand_offset, ..whole(0, operand_bytes, bytes) };
            end_to_end(sizes()).enumerate().map(part).collect()
        }
        (Op::P_CREATE_VECTOR, 1, operands) => {
            // Constants are taken to share evenly what the other operands leave.
            let known = (0..operands).filter_map(size_of).try_fold(0, u16::checked_add)?;
            let left = sizes().next()?.checked_sub(known)?;
            let constants =
                u16::try_from(instr.operands.iter().filter(|operand| operand.is_constant()).count()).ok()?;
            let share = left.checked_div(constants).unwrap_or(0);
            if share * constants != left || (constants > 0 && !share.is_power_of_two()) {
                return None;
            }
            let part = |(operand, (result_offset, bytes))| Piece { operand, result_offset, ..whole(0, bytes, bytes) };
            end_to_end((0..operands).map(|operand| size_of(operand).unwrap_or(share))).enumerate().map(part).collect()
        }
        _ => return None,
    };
    pieces.iter().all(|piece| is_movable(instr, piece)).then_some(pieces)
}

/// The offset and the size of each part.
fn end_to_end(sizes: impl Iterator<Item = u16>) -> impl Iterator<Item = (u16, u16)> {
    sizes.scan(0u16, |end, bytes| Some((std::mem::replace(end, end.saturating_add(bytes)), bytes)))
}

fn is_movable(instr: &Instr, piece: &Piece) -> bool {
    let operand = &instr.operands[piece.operand];
    let fits_the_bank = match instr.definitions[piece.result].place.class.bank {
        Bank::Vector => true,
        // A scalar shift would overwrite `scc`.
        Bank::Scalar => piece.is_aligned(),
        // A move would leave out the inactive lanes.
        Bank::LinearVector => false,
    };
    let is_readable = || piece.operand_bytes <= 8 && operand.constant_bits(piece.operand_bytes).is_some();
    // Faulty text can fix a value to fewer registers than it has.
    let is_whole = |place: Place| place.reg.is_none_or(|reg| reg.count >= place.class.dwords());
    fits_the_bank
        && is_whole(instr.definitions[piece.result].place)
        && operand.place().is_none_or(is_whole)
        && piece.operand_offset.saturating_add(piece.bytes) <= piece.operand_bytes
        && (!operand.is_constant() || is_readable())
}
