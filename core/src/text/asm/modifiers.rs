//! From LLVM's modifiers to ACO's.

use compact_str::{CompactString, format_compact};

use super::image::DIMENSIONS;
use super::mnemonic::{Suffix, lower_case};
use super::written::{Context, Written};
use crate::ir::{Format, Op, OpFlags};
use crate::target::Generation;
use crate::text::fault::Fault;
use crate::text::words::Cut;

/// A wait that an instruction carries in a field of its own. Left out, it is a full wait in assembly, and none in
/// ACO's text.
pub(super) struct InlineWait {
    pub name: &'static str,
    format: Format,
    pub no_wait: i64,
    /// LLVM's name before GFX12, and from then on.
    spellings: [Option<&'static str>; 2],
}

pub(super) const INLINE_WAITS: [InlineWait; 3] = [
    InlineWait { name: "wait_exp", format: Format::VinterpInreg, no_wait: 7, spellings: [Some("wait_exp"); 2] },
    InlineWait {
        name: "wait_vdst",
        format: Format::Ldsdir,
        no_wait: 15,
        spellings: [Some("wait_vdst"), Some("wait_va_vdst")],
    },
    InlineWait { name: "wait_vsrc", format: Format::Ldsdir, no_wait: 1, spellings: [None, Some("wait_vm_vsrc")] },
];

impl InlineWait {
    /// Its name in assembly, if instructions of `format` have the field.
    pub fn spelling(&self, format: Format, generation: Generation) -> Option<&'static str> {
        self.spellings[usize::from(generation >= Generation::Gfx12)].filter(|_| format == self.format)
    }

    pub fn is_spelt(&self, name: &str) -> bool {
        self.spellings.iter().flatten().any(|spelling| spelling.eq_ignore_ascii_case(name))
    }
}

pub(super) fn translate<'a>(written: &mut Written<'a>, words: &[&'a str], context: Context) -> Result<(), Fault<'a>> {
    let mut inline = [0; INLINE_WAITS.len()];
    for &word in words {
        let (name, text) = word.cut(":").map_or((word, ""), |(name, text)| (name.trim_ascii_end(), text.trim()));
        let (name, value) = (lower_case(name), lower_case(text));
        let number = || context.scope.evaluate(text);
        if let Some(index) = INLINE_WAITS.iter().position(|wait| wait.is_spelt(&name)) {
            inline[index] = number()?;
            continue;
        }
        let translated = match name.as_ref() {
            "offset" if value.starts_with("swizzle") => Some(word.into()),
            "offset" | "inst_offset" | "offset0" | "offset1" => {
                let is_single = written.opcode.format() == Format::Ds && name == "offset";
                let name = if is_single { "offset0" } else { name.trim_start_matches("inst_") };
                Some(number()?).filter(|&offset| offset != 0).map(|offset| format_compact!("{name}:{offset}"))
            }
            "row_mask" | "bank_mask" => {
                Some(number()?).filter(|&mask| mask != 15).map(|mask| format_compact!("{name}:{mask:#x}"))
            }
            "dmask" => {
                let mask = number()?;
                let letters =
                    "xyzw".chars().enumerate().filter(|(bit, _)| (mask >> bit) % 2 == 1).map(|(_, letter)| letter);
                Some(format_compact!("dmask:{}", letters.collect::<String>()))
            }
            "op_sel" => select_halves(written, &value),
            _ => respell(&name, &value),
        };
        translated.into_iter().for_each(|word| written.modifiers.push(word));
    }
    for (wait, count) in INLINE_WAITS.iter().zip(inline) {
        if wait.spelling(written.opcode.format(), context.generation).is_some() && count < wait.no_wait {
            written.modifiers.push(format_compact!("{}:{count}", wait.name));
        }
    }
    if written.suffix == Suffix::Sdwa && written.modifiers.value("src0_sel").is_none() {
        written.modifiers.push("src0_sel:dword");
    }
    Ok(())
}

/// Gives nothing for a modifier that ACO leaves out. One that ACO does not know is kept.
fn respell(name: &str, value: &str) -> Option<CompactString> {
    let word = match (name, value) {
        ("unorm", _) => "unrm",
        ("mul", "2") => "*2",
        ("mul", "4") => "*4",
        ("div", "2") => "*0.5",
        // Older assemblers write `bound_ctrl:0` for the same bit.
        ("bound_ctrl", _) => "bound_ctrl:1",
        ("fi", "" | "1") => "fi",
        ("dst_unused", "unused_preserve") => "dst_preserve",
        ("mul" | "div" | "fi" | "dst_unused", _) | ("scope", "scope_cu") => return None,
        ("scope", "scope_se") => "se",
        ("scope", "scope_dev") => "device",
        ("scope", _) => "memory",
        ("th", hint) if hint.contains("return") => "atomic_return",
        ("dim", dimension) => {
            let dimension = dimension.trim_start_matches("sq_rsrc_img_");
            DIMENSIONS.iter().find(|(_, known, ..)| *known == dimension).map_or(dimension, |(name, ..)| name)
        }
        ("dst_sel" | "src0_sel" | "src1_sel", part) if part != "dword" => {
            return Some(format_compact!("{name}:u{}", part.replace('_', "")));
        }
        (_, "") => name,
        _ => return Some(format_compact!("{name}:{}", value.replace(' ', ""))),
    };
    Some(word.into())
}

/// Turns `op_sel:[0,1,0,1]` into `hi(…)` around operands and `opsel_hi` for the result.
fn select_halves(written: &mut Written, list: &str) -> Option<CompactString> {
    let bits: Vec<bool> = list.trim_matches(['[', ']']).split(',').map(|bit| bit.trim() == "1").collect();
    let writes_high = bits.last() == Some(&true) && bits.len() >= written.pieces.len();
    if written.opcode.op() == Op::V_INTERP_P2_F16 && writes_high {
        written.opcode = Op::V_INTERP_P2_HI_F16.into();
    }
    let selects_no_half = written.opcode.is(OpFlags::PERMLANE | OpFlags::BYTE_SELECT | OpFlags::NIBBLE_SELECT);
    if matches!(written.opcode.format(), Format::Vop3p | Format::Vintrp) || selects_no_half {
        return Some(format_compact!("op_sel:{list}"));
    }
    for (piece, _) in written.pieces.iter_mut().skip(1).zip(&bits).filter(|&(_, &is_high)| is_high) {
        piece.operand.redecorate(|before, after| {
            before.push_str("hi(");
            after.insert(0, ')');
        });
    }
    writes_high.then(|| "opsel_hi".into())
}
