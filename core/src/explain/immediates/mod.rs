//! The immediates of waits and delays, decoded field by field.

pub mod delay;
pub mod depctr;
pub mod waitcnt;

use crate::view::BitField;

/// A field of an immediate, without its value.
struct Field {
    name: String,
    lowest_bit: u8,
    width: u8,
    active: bool,
    meaning: String,
}

/// Cuts `bits` into `fields`, which go from the highest bits to the lowest, and the unused runs between them.
fn decode(bits: u16, fields: impl Iterator<Item = Field>) -> Vec<BitField> {
    let (mut decoded, mut bits_left) = (Vec::new(), u16::BITS as u8);
    let mut push = |Field { name, lowest_bit, width, active, meaning }| {
        decoded.push(BitField { name, width, value: (bits >> lowest_bit) % (1 << width), active, meaning });
    };
    for field in fields {
        let (lowest_bit, name, meaning) = (field.lowest_bit + field.width, String::new(), "Not used.".into());
        if lowest_bit < bits_left {
            push(Field { name, lowest_bit, width: bits_left - lowest_bit, active: false, meaning });
        }
        bits_left = field.lowest_bit;
        push(field);
    }
    decoded
}
