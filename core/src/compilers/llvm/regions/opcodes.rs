//! What an opcode's name says about it. ACO's names, in capitals, follow the same patterns as LLVM's.

use rustc_hash::FxHashMap;

use super::cycles;
use super::facts::{Family, Part, Traits};
use crate::ir::names::{contains, starts};
use crate::ir::{Format, Instr};
use crate::target::Generation;

/// Remembers the answers, since a program uses few opcodes many times.
pub struct Table<'a> {
    pub generation: Generation,
    known: FxHashMap<&'a str, Traits>,
}

impl<'a> Table<'a> {
    pub fn new(generation: Generation) -> Self {
        Self { generation, known: FxHashMap::default() }
    }

    pub fn traits(&mut self, instr: &'a Instr) -> Traits {
        let work_out = || traits(&instr.name().to_ascii_uppercase(), instr.format(), self.generation);
        *self.known.entry(instr.name()).or_insert_with(work_out)
    }
}

fn traits(name: &str, format: Format, generation: Generation) -> Traits {
    const SIDE_EFFECTS: &str = "ATOMIC_FENCE S_BARRIER WAVE_BARRIER S_WAIT S_SENDMSG S_SLEEP S_NOP S_TRAP S_SETHALT \
        S_TTRACEDATA S_GETREG_B32 S_MEMTIME S_MEMREALTIME S_DCACHE BUFFER_WB BUFFER_INV BUFFER_GL BUFFER_ATOMIC \
        IMAGE_ATOMIC GLOBAL_WB GLOBAL_INV ADJCALLSTACK SI_INIT_ SI_MASKED_UNREACHABLE \
        V_INDIRECT_REG_ S_INDIRECT_REG_";
    let family = family(name, format);
    let (loads, stores) = match family {
        Family::Other => (false, false),
        Family::Export => (name.contains("DONE"), true),
        Family::Lds if contains(name, "PERMUTE SWIZZLE") => (false, false),
        Family::Lds => (!name.starts_with("DS_WRITE"), !name.starts_with("DS_READ") && !name.ends_with("_LOAD")),
        _ => (contains(name, "LOAD ATOMIC SAMPLE GATHER BVH"), contains(name, "STORE ATOMIC _LDS")),
    };
    // LLVM does not count the image instructions of GFX12 as slow.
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

fn family(name: &str, format: Format) -> Family {
    match format {
        Format::Mubuf | Format::Mtbuf => Family::Buffer,
        Format::Mimg => Family::Image,
        Format::Flat => Family::Flat,
        Format::Global => Family::Global,
        Format::Scratch => Family::Scratch,
        Format::Ds | Format::Ldsdir => Family::Lds,
        Format::Exp => Family::Export,
        Format::Smem if !starts(name, "S_ATC S_PREFETCH S_GL1 S_GET_WAVEID") => Family::Scalar,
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
