//! What an opcode's name says about it. ACO's names, in capitals, follow the same patterns as LLVM's.

use rustc_hash::FxHashMap;

use super::cycles;
use super::facts::Part;
use crate::target::Generation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Buffer,
    Image,
    Flat,
    Global,
    Scratch,
    Scalar,
    Lds,
    Export,
    Other,
}

impl Family {
    pub fn is_vector_memory(self) -> bool {
        matches!(self, Self::Buffer | Self::Image) || self.is_flat_like()
    }

    pub fn is_flat_like(self) -> bool {
        matches!(self, Self::Flat | Self::Global | Self::Scratch)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub family: Family,
    pub part: Part,
    pub loads: bool,
    pub stores: bool,
    pub side_effects: bool,
    pub high_latency: bool,
    pub is_copy: bool,
    pub cycles: u32,
    /// What a result after the first one takes.
    pub further_result_cycles: u32,
}

/// Remembers the answers, since a program uses few opcodes many times.
pub struct Table<'a> {
    pub generation: Generation,
    known: FxHashMap<&'a str, Traits>,
}

impl<'a> Table<'a> {
    pub fn new(generation: Generation) -> Self {
        Self { generation, known: FxHashMap::default() }
    }

    pub fn traits(&mut self, name: &'a str) -> Traits {
        *self.known.entry(name).or_insert_with(|| traits(&name.to_ascii_uppercase(), self.generation))
    }
}

/// Whether `name` starts with one of the space-separated `words`.
pub fn starts(name: &str, words: &str) -> bool {
    words.split(' ').any(|word| name.starts_with(word))
}

pub fn contains(name: &str, words: &str) -> bool {
    words.split(' ').any(|word| name.contains(word))
}

fn traits(name: &str, generation: Generation) -> Traits {
    const SIDE_EFFECTS: &str = "ATOMIC_FENCE S_BARRIER WAVE_BARRIER S_WAIT S_SENDMSG S_SLEEP S_NOP S_TRAP S_SETHALT \
        S_TTRACEDATA S_GETREG_B32 S_MEMTIME S_MEMREALTIME S_DCACHE BUFFER_WB BUFFER_INV BUFFER_GL BUFFER_ATOMIC \
        IMAGE_ATOMIC GLOBAL_WB GLOBAL_INV ADJCALLSTACK SI_INIT_ SI_MASKED_UNREACHABLE";
    let family = family(name);
    let (loads, stores) = match family {
        Family::Other => (false, false),
        Family::Export => (name.contains("DONE"), true),
        Family::Lds if contains(name, "PERMUTE SWIZZLE") => (false, false),
        Family::Lds => (!name.starts_with("DS_WRITE"), !name.starts_with("DS_READ") && !name.ends_with("_LOAD")),
        _ => (contains(name, "LOAD ATOMIC SAMPLE GATHER BVH"), contains(name, "STORE ATOMIC _LDS")),
    };
    let is_overlooked = family == Family::Image && generation >= Generation::Gfx12;
    Traits {
        family,
        part: part(name),
        loads,
        stores,
        side_effects: starts(name, SIDE_EFFECTS),
        high_latency: loads && family.is_vector_memory() && !is_overlooked,
        is_copy: matches!(name, "COPY" | "P_PARALLELCOPY" | "P_CREATE_VECTOR" | "P_SPLIT_VECTOR"),
        cycles: cycles::of_opcode(name, family, generation),
        further_result_cycles: cycles::of_scalar(generation),
    }
}

fn family(name: &str) -> Family {
    match name.split('_').next().unwrap_or_default() {
        "BUFFER" | "TBUFFER" => Family::Buffer,
        "IMAGE" => Family::Image,
        "FLAT" => Family::Flat,
        "GLOBAL" => Family::Global,
        "SCRATCH" => Family::Scratch,
        "DS" | "LDS" => Family::Lds,
        "EXP" => Family::Export,
        _ if starts(name, "S_LOAD S_BUFFER S_STORE S_ATOMIC S_SCRATCH S_DCACHE S_MEMTIME S_MEMREALTIME") => {
            Family::Scalar
        }
        _ => Family::Other,
    }
}

fn part(name: &str) -> Part {
    const DEPARTURES: &str = "S_BRANCH S_ENDPGM S_SETPC_ SI_RETURN SI_TCRETURN SI_CS_CHAIN_ SI_CALL";
    const BOUNDARIES: &str = "S_CBRANCH_ S_SETPRIO S_SET_GPR_IDX_ON S_SET_GPR_IDX_OFF S_SET_GPR_IDX_MODE";
    match name {
        "SI_IF" | "SI_ELSE" | "SI_LOOP" | "SI_BR_UNDEF" | "SI_WATERFALL_LOOP" | "INLINEASM_BR" | "CFI_INSTRUCTION"
        | "FAKE_USE" | "S_SETREG_B32" | "S_SETREG_IMM32_B32" | "PHI" => Part::Boundary,
        _ if starts(name, "DBG_ P_DEBUG_INFO") => Part::Debug,
        _ if starts(name, DEPARTURES) => Part::Departure,
        _ if starts(name, BOUNDARIES) => Part::Boundary,
        _ if ["_TERM", "_TERMINATOR", "_LABEL"].iter().any(|ending| name.ends_with(ending)) => Part::Boundary,
        _ => Part::Node,
    }
}
