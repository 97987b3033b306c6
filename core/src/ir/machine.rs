//! What LLVM's machine IR says beyond the common instruction model.

use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::{Bank, Reg, RegClass, RegRange, Temp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    Virtual(Temp),
    Physical(RegRange),
}

/// A register operand with its flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterUse {
    pub register: Register,
    pub writes: bool,
    /// Nothing reads the value written.
    pub dead: bool,
    /// The register's earlier contents do not matter.
    pub undef: bool,
    pub implicit: bool,
    /// The size in dwords of the sub-register, if one is named.
    pub part: Option<u16>,
}

impl RegisterUse {
    pub fn read(register: Register) -> Self {
        Self { register, writes: false, dead: false, undef: false, implicit: false, part: None }
    }
}

/// One bracket after the `::`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryOperand {
    /// Volatile or atomic.
    pub ordered: bool,
    /// Nothing ever writes there.
    pub constant: bool,
    /// The pointer, as written: `%ir.src`.
    pub value: Option<CompactString>,
    pub offset: i64,
    pub bytes: Option<u32>,
    /// The distinct allocations that the pointer may lie in. Empty if they are not known.
    pub objects: SmallVec<[u32; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MachineInstr {
    /// In the order written, implicit ones included.
    pub registers: Vec<RegisterUse>,
    pub memory: Vec<MemoryOperand>,
    pub inline_assembly: AssemblyEffects,
}

bitflags::bitflags! {
    /// The second operand of `INLINEASM`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct AssemblyEffects: u8 {
        const SIDE_EFFECTS = 1;
        const LOADS = 1 << 3;
        const STORES = 1 << 4;
    }
}

#[derive(Clone, Debug, Default)]
pub struct MachineBlock {
    /// The label and the lists under it, as written.
    pub head: Vec<String>,
    pub live_ins: Vec<RegRange>,
}

#[derive(Clone, Debug, Default)]
pub struct MachineFunction {
    /// The LLVM IR document that the functions of a file share.
    pub module: Arc<str>,
    /// One for each block of the program.
    pub blocks: Vec<MachineBlock>,
    /// Set aside for the stack.
    pub reserved: Vec<RegRange>,
    /// Each temporary's class, such as `vreg_64`. Empty where the text does not give it.
    pub classes: Vec<CompactString>,
}

/// A register class's family and width in bits: `sgpr` and 64 for `ccr_sgpr_64`.
pub fn class_parts(name: &str) -> Option<(&str, u32)> {
    name.split('_').zip(name.split('_').skip(1)).find_map(|(family, bits)| Some((family, bits.parse().ok()?)))
}

impl RegClass {
    /// A class that the name does not describe counts as one VGPR.
    pub fn of_machine_class(name: &str) -> Self {
        let (family, bits) = class_parts(name).unwrap_or(("vgpr", 32));
        let bank = if family.starts_with('s') { Bank::Scalar } else { Bank::Vector };
        Self::new(bank, (bits / 32).clamp(1, crate::limits::VALUE_DWORDS.into()) as u16)
    }
}

/// Registers that only MIR names. They take the numbers that stand for inline constants in an encoding.
const EXTRA_UNITS: &str = "mode flat_scr_lo flat_scr_hi xnack_mask_lo xnack_mask_hi tba_lo tba_hi tma_lo tma_hi \
    lds_direct pc_reg sp_reg fp_reg private_rsrc_reg";
const FIRST_EXTRA_UNIT: u16 = 128;
/// Each numbered file: its name, its first register and its size.
const FILES: [(&str, Reg, u16); 4] =
    [("sgpr", Reg(0), 106), ("ttmp", Reg(108), 16), ("vgpr", Reg::FIRST_VGPR, 1024), ("agpr", Reg::FIRST_AGPR, 256)];

impl RegRange {
    /// Reads `sgpr4_sgpr5`, `vcc`, `mode` and the like. Half a register counts as all of it.
    pub fn of_machine_name(name: &str) -> Option<Self> {
        let name = name.trim_end_matches("_lo16").trim_end_matches("_hi16");
        let extra = |name: &str| EXTRA_UNITS.split(' ').zip(FIRST_EXTRA_UNIT..).find(|unit| unit.0 == name);
        let numbered = |part: &str| {
            let (number, first, size) =
                FILES.iter().find_map(|&(file, first, size)| Some((part.strip_prefix(file)?, first, size)))?;
            number.parse().ok().filter(|&number: &u16| number < size).map(|number| first.0 + number)
        };
        let tuple = || {
            let units: SmallVec<[u16; 8]> = name.split('_').map(numbered).collect::<Option<_>>()?;
            let consecutive = units.windows(2).all(|pair| pair[0] + 1 == pair[1]);
            consecutive.then(|| Self::new(Reg(units[0]), units.len() as u16))
        };
        (tuple().or_else(|| Self::named(name)))
            .or_else(|| extra(name).map(|(_, unit)| Self::single(Reg(unit))))
            .or_else(|| extra(&format!("{name}_lo")).map(|(_, unit)| Self::new(Reg(unit), 2)))
    }

    /// As MIR spells it, without the `$`.
    pub fn machine_name(self) -> String {
        let unit = |reg: Reg| match FILES.iter().find(|&&(_, first, size)| Self::new(first, size).contains(reg)) {
            Some((file, first, _)) => format!("{file}{}", reg.0 - first.0),
            None => EXTRA_UNITS.split(' ').nth(reg.0.wrapping_sub(FIRST_EXTRA_UNIT).into()).unwrap_or("?").to_owned(),
        };
        self.name().map_or_else(|| self.iter().map(unit).collect::<Vec<_>>().join("_"), str::to_owned)
    }
}
