//! The immediates of waits and delays, decoded field by field.

pub mod delay;
pub mod depctr;
pub mod waitcnt;

use crate::view::BitField;

/// A run of clear bits that belong to no field.
fn unused(width: u8) -> Option<BitField> {
    (width > 0).then(|| BitField { name: String::new(), width, value: 0, active: false, meaning: "Not used.".into() })
}
