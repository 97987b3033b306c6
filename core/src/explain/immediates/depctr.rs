//! The immediate of `s_waitcnt_depctr`, field by field.

use super::{Field, decode};
use crate::ir::{Depctr, DepctrField};
use crate::view::BitField;

/// From the highest bits to the lowest, unused ones included.
pub fn fields(wait: Depctr) -> Vec<BitField> {
    let field = |field: DepctrField| Field {
        name: field.name().into(),
        lowest_bit: field.lowest_bit(),
        width: field.width(),
        active: wait.bound(field) != field.no_wait(),
        meaning: meaning(field, wait.bound(field)),
    };
    decode(wait.bits(), DepctrField::ALL.into_iter().map(field))
}

/// What the bound does, as a sentence.
pub fn meaning(field: DepctrField, bound: u8) -> String {
    let (noun, of_what) = match field {
        DepctrField::VaVdst => ("VALU write", "to a VGPR"),
        DepctrField::VaSdst => ("VALU write", "to an SGPR other than vcc"),
        DepctrField::VaSsrc => ("VALU read", "of an SGPR"),
        DepctrField::HoldCnt => ("event", "of this undocumented counter"),
        DepctrField::VmVsrc => ("register read", "by a vector memory or LDS instruction"),
        DepctrField::VaVcc => ("VALU write", "to vcc"),
        DepctrField::SaSdst => ("SALU write", "to an SGPR, vcc or scc"),
    };
    match bound {
        0 => format!("Waits until no {noun} {of_what} is outstanding."),
        _ if bound == field.no_wait() => format!("Does not wait for any {noun} {of_what}."),
        1 => format!("Waits until at most one {noun} {of_what} is outstanding."),
        _ => format!("Waits until at most {bound} {noun}s {of_what} are outstanding."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fields_add_up_to_the_immediate() {
        let decoded = fields(Depctr::from_bits(0x2ffe));
        assert_eq!(decoded.iter().fold(0, |bits, field| bits << field.width | field.value), 0x2ffe);
        let active: Vec<_> = decoded.iter().filter(|field| field.active).map(|field| field.meaning.as_str()).collect();
        assert_eq!(
            active,
            [
                "Waits until at most 2 VALU writes to a VGPR are outstanding.",
                "Waits until no SALU write to an SGPR, vcc or scc is outstanding."
            ]
        );
    }
}
