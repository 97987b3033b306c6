//! The immediate of a wait or a delay, read from a number or from text.

use serde::{Deserialize, Serialize};

use super::BitField;

/// The opcodes that can be decoded, each with an immediate to start from.
pub const IMMEDIATES: [(&str, &str); 5] = [
    ("s_waitcnt_depctr", "0x0fff"),
    ("s_waitcnt", "vmcnt(2) lgkmcnt(0)"),
    ("s_delay_alu", "0x0092"),
    ("s_wait_loadcnt_dscnt", "0x0100"),
    ("s_wait_storecnt_dscnt", "0x0100"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decoding {
    /// The one that the text names, or else the one that was asked for.
    pub opcode: String,
    /// The generations that have the opcode, such as "GFX11".
    pub generations: Vec<String>,
    /// The generation that was asked for if it is among them, or else the usual one.
    pub generation: String,
    pub immediate: Result<Immediate, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Immediate {
    pub bits: u16,
    /// The instruction, so spelt that an assembler makes just these bits of it.
    pub assembly: String,
    /// From the highest bits to the lowest, each with the names of its values from 0 up.
    pub fields: Vec<(BitField, Vec<String>)>,
    /// What else there is to know of the number, in sentences.
    pub notes: Vec<String>,
}

impl Immediate {
    /// The number with one of its fields replaced.
    pub fn with(&self, index: usize, value: u16) -> u16 {
        let fields = self.fields.iter().enumerate();
        fields.fold(0, |bits, (at, (field, _))| bits << field.width | if at == index { value } else { field.value })
    }
}
