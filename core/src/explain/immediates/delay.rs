//! The immediate of `s_delay_alu`, field by field.

use super::{Field, decode};
use crate::explain::count;
use crate::ir::{AluDelay, Delay};
use crate::view::BitField;

/// From the highest bits to the lowest, unused ones included.
pub fn fields(delay: AluDelay) -> Vec<BitField> {
    let place = match delay.skip {
        _ if delay.second.is_none() => "There is no second condition to place.".into(),
        0 => "The second condition applies to the same instruction as the first.".into(),
        skip => format!("The second condition applies {} after the first.", count(skip, "instruction")),
    };
    let described = [
        ("instid0", delay.first.is_some(), meaning(delay.first, "The next instruction")),
        ("instskip", delay.second.is_some() && delay.skip > 0, place),
        ("instid1", delay.second.is_some(), meaning(delay.second, "The instruction that instskip names")),
    ];
    let fields = described.into_iter().zip(AluDelay::FIELDS).rev();
    decode(
        delay.bits(),
        fields.map(|((name, active, meaning), (lowest_bit, width))| Field {
            name: name.into(),
            lowest_bit,
            width,
            active,
            meaning,
        }),
    )
}

fn meaning(condition: Option<Delay>, consumer: &str) -> String {
    match condition {
        None => "No condition.".into(),
        Some(Delay::Valu(back)) => {
            format!("{consumer} needs the result from {} back.", count(back, "VALU instruction"))
        }
        Some(Delay::Trans(back)) => format!("{consumer} needs the result from {} back.", count(back, "transcendental")),
        Some(Delay::SaluCycles(cycles)) => {
            format!("{consumer} needs a SALU result that takes {} more.", count(cycles, "cycle"))
        }
        Some(Delay::FmaAccumulate) => format!(
            "{consumer} needs one more cycle for the sum that a multiply-add (FMA) \
            adds to."
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fields_add_up_to_the_immediate() {
        let decoded = fields(AluDelay { first: Some(Delay::Valu(2)), skip: 1, second: Some(Delay::SaluCycles(1)) });
        assert_eq!(decoded.iter().fold(0, |bits, field| bits << field.width | field.value), 0x492);
        assert_eq!(decoded[2].meaning, "The second condition applies 1 instruction after the first.");
        assert_eq!(decoded[3].meaning, "The next instruction needs the result from 2 VALU instructions back.");
    }
}
