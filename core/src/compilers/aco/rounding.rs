//! Which parts of the float mode an instruction depends on, and the instructions that set it.

use serde::Serialize;

use crate::ir::{Format, Instr, Modifiers, Op, OpFlags, Opcode, Operand, Value};
use crate::target::Generation;

/// What `s_setreg` calls the low byte of the register `MODE`: two fields for rounding, then two for denormals.
const MODE_BYTE: i64 = 14337;
const MODE_REGISTER: i64 = 1;
/// Denormals are kept in 16 and 64 bits, and flushed in 32.
const USUAL_DENORMALS: u8 = 0xc0;

/// How 16- and 64-bit results are rounded, in the order of the hardware's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rounding {
    #[default]
    NearestEven,
    Up,
    Down,
    TowardZero,
}

/// The fields of the mode that must be right. Only one of them is ever wanted with different values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub denormals: bool,
    pub rounding_32: bool,
    pub rounding_16: Option<Rounding>,
}

/// For a pseudo-opcode that asks for a rounding, that and the name of the real opcode without `_e64`.
pub fn suffix(instr: &Instr) -> Option<(&str, Rounding)> {
    let (name, suffix) = instr.name().strip_prefix("p_").filter(|_| !instr.is_pseudo())?.rsplit_once('_')?;
    Rounding::ALL.into_iter().find(|rounding| rounding.suffix() == suffix).map(|rounding| (name, rounding))
}

/// The name that an instruction has both before and after it loses its suffix.
pub fn stem(instr: &Instr) -> &str {
    suffix(instr).map_or_else(|| instr.name().strip_suffix("_e64").unwrap_or(instr.name()), |(name, _)| name)
}

pub fn without_suffix(instr: &Instr, generation: Generation) -> Instr {
    // The short encoding of this one came with GFX12.
    let is_long = stem(instr) == Op::V_ADD_F64.name() && generation < Generation::Gfx12;
    let opcode = if is_long { Op::V_ADD_F64_E64.into() } else { Opcode::named(stem(instr)) };
    Instr { opcode, ..instr.clone() }
}

impl Rounding {
    pub const ALL: [Self; 4] = [Self::NearestEven, Self::Up, Self::Down, Self::TowardZero];

    pub fn suffix(self) -> &'static str {
        ["rtne", "rtpi", "rtni", "rtz"][self as usize]
    }

    /// It also makes 32-bit results round to nearest. Before GFX10 it sets the denormal mode as well.
    pub fn setter(self, generation: Generation) -> Instr {
        let bits = (self as u8) << 2;
        let immediate = |number: i64| Modifiers::from_iter((number != 0).then(|| format!("imm:{number}")));
        if generation >= Generation::Gfx10 {
            return Instr::bare(Op::S_ROUND_MODE, immediate(bits.into()));
        }
        let byte = Operand::new(Value::Constant(format!("{:#x}", USUAL_DENORMALS | bits).into()));
        Instr::new(Op::S_SETREG_IMM32_B32, Vec::new(), vec![byte], immediate(MODE_BYTE))
    }
}

/// Whether it writes any field of the float mode.
pub fn sets_mode(instr: &Instr) -> bool {
    matches!(instr.op(), Op::S_ROUND_MODE | Op::S_DENORM_MODE)
        || (instr.is(OpFlags::SETREG) && instr.immediate() & 0x3f == MODE_REGISTER)
}

impl Needs {
    const DENORMALS: Self = Self { denormals: true, rounding_32: false, rounding_16: None };

    /// `of_pairs` says whether the halves of a VOPD pair count.
    pub fn of(instr: &Instr, of_pairs: bool) -> Self {
        if let Some((name, rounding)) = suffix(instr) {
            return Self { rounding_32: name.starts_with("v_fma_mix"), rounding_16: Some(rounding), ..Self::DENORMALS };
        }
        match &instr.dual {
            Some(dual) if of_pairs => Self::by_name(instr.name()).with(Self::by_name(dual.second.name())),
            Some(_) => Self::default(),
            None if instr.is_salu() || instr.is_valu() || instr.format() == Format::Vintrp => {
                Self::by_name(instr.name())
            }
            None => {
                let is_float = |word: &str| word.starts_with("bf") || (word.starts_with('f') && word != "flat");
                let computes = instr.is(OpFlags::ATOMIC) || instr.is_ds();
                Self { denormals: computes && instr.name().split('_').any(is_float), ..Self::default() }
            }
        }
    }

    /// Where both name a rounding, that of `other` holds.
    pub fn with(self, other: Self) -> Self {
        Self {
            denormals: self.denormals || other.denormals,
            rounding_32: self.rounding_32 || other.rounding_32,
            rounding_16: other.rounding_16.or(self.rounding_16),
        }
    }

    /// What a setter leaves open.
    pub fn above_setter(self, generation: Generation) -> Self {
        Self { denormals: self.denormals && generation >= Generation::Gfx10, ..Self::default() }
    }

    fn by_name(name: &str) -> Self {
        /// Their results are exact, or are rounded in a way of their own.
        const UNROUNDED: &str =
            "cmp min max med3 ceil trunc floor rndne pack cvt_pkrtz cvt_pk_rtz cvt_f32_f16 cvt_f64_f32";
        let is_float = |word: &str| matches!(word, "f16" | "bf16" | "f32" | "f64");
        let is_type = |word: &&str| {
            let size = word.trim_start_matches(['b', 'f', 'i', 'p', 'u']);
            size.len() < word.len() && size.parse::<u8>().is_ok_and(|bits| bits >= 4) && !word.starts_with('p')
        };
        let operation = ["v_dual_", "v_pk_", "v_", "s_"].iter().find_map(|unit| name.strip_prefix(unit));
        let Some(operation) = operation.filter(|_| name.split('_').any(is_float)) else { return Self::default() };
        let in_32 = Self { rounding_32: true, ..Self::DENORMALS };
        let in_16 = Self { rounding_16: Some(Rounding::NearestEven), ..Self::DENORMALS };
        match (operation, name.split('_').find(is_type)) {
            ("interp_mov_f32", _) => Self::default(),
            ("cvt_pk_u8_f32", _) => Self { denormals: false, ..in_32 },
            ("min_legacy_f32" | "max_legacy_f32", _) => in_32,
            ("fma_mixlo_f16", _) => in_32.with(in_16),
            _ if operation.starts_with("interp_p1") => in_32,
            _ if UNROUNDED.split(' ').any(|start| operation.starts_with(start)) => Self::DENORMALS,
            (_, Some("f32")) => in_32,
            (_, Some(first)) if is_float(first) => in_16,
            _ => Self::DENORMALS,
        }
    }
}
