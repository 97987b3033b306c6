//! An instruction between its text and its results and operands.

use smallvec::SmallVec;

use super::expression::Scope;
use super::mnemonic::Suffix;
use super::piece::Piece;
use crate::ir::{Definition, Modifiers, OpFlags, Opcode, Operand};
use crate::target::{Generation, WaveSize};
use crate::text::fault::{Fault, cut_short, fault, takes};
use crate::text::words::Cut;

/// What the meaning of a line depends on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub generation: Generation,
    pub wave: WaveSize,
    pub scope: Scope<'a>,
    /// Whether a disassembler wrote the line, and so guessed the lengths of an image instruction's ranges.
    pub disassembled: bool,
    pub from_radv: bool,
}

/// An instruction as the text has it.
pub(super) struct Written<'a> {
    pub mnemonic: &'a str,
    pub opcode: Opcode,
    pub suffix: Suffix,
    pub pieces: SmallVec<[Piece<'a>; 5]>,
    /// Already in ACO's spelling.
    pub modifiers: Modifiers,
}

/// Results and operands in ACO's order.
pub(super) type Roles = (Vec<Definition>, Vec<Operand>);

impl<'a> Written<'a> {
    /// Fails unless it has exactly `count` pieces.
    pub fn require(&self, count: usize) -> Result<(), Fault<'a>> {
        let (name, found) = (self.mnemonic, self.pieces.len());
        match self.pieces.get(count) {
            Some(extra) => fault(extra.text, format!("{}, and this is one more", takes(name, count))),
            None if found < count => fault(name, cut_short(name, count, found)),
            None => Ok(()),
        }
    }

    /// Whether ACO's name for it starts with one of `starts`. Where the operands stand in the text goes by the name.
    pub fn is_any(&self, starts: &[&str]) -> bool {
        // Most names differ in their third letter, which is quicker to try than the whole.
        let name = self.opcode.name();
        let third = name.as_bytes().get(2);
        starts.iter().any(|start| start.as_bytes().get(2) == third && name.starts_with(start))
    }
}

pub(super) fn result<'a>(piece: &Piece<'a>) -> Result<Definition, Fault<'a>> {
    piece
        .operand
        .place()
        .map_or_else(|| fault(piece.text, "expected a register to write"), |to| Ok(Definition::new(to)))
}

/// What an access does with its data piece.
#[derive(Clone, Copy)]
pub(super) struct Data {
    pub is_written: bool,
    pub is_read: bool,
}

impl Data {
    pub fn of(written: &Written) -> Self {
        let is_atomic = written.opcode.is(OpFlags::ATOMIC);
        let returns = ["glc", "sc0", "atomic_return"].iter().any(|word| written.modifiers.has(word));
        let is_read = is_atomic || written.opcode.name().holds("store");
        Self { is_written: !is_read || is_atomic && returns, is_read }
    }

    pub fn results<'a>(self, piece: &Piece<'a>) -> Result<Vec<Definition>, Fault<'a>> {
        Ok(if self.is_written { vec![result(piece)?] } else { Vec::new() })
    }
}
