//! Works out the wave size and the GPU generation from what the code uses.
//!
//! Each sign in the code rules some generations out. If several are left, hints that are only usually right choose one.

use super::Shader;
use super::shader::Assembly;
pub use super::stated::Sign;
use super::words::Cut;
use crate::ir::{Dialect, ExportTarget, Format, Instr, Op, OpFlags, Phase, Program, Reg, RegRange};
use crate::target::Generation::*;
use crate::target::{CdnaSet, Generation, Generations, HardwareStage, SoftwareStages, Stage, WaveSize};

/// Assembly is left out: its implied lane masks only repeat what was assumed in reading it.
fn instrs(shader: &Shader) -> impl Iterator<Item = &Instr> {
    shader
        .programs
        .iter()
        .filter(|program| program.dialect != Dialect::Assembly)
        .flat_map(|program| program.instrs().map(|(_, instr)| instr))
}

fn registers(instr: &Instr) -> impl Iterator<Item = RegRange> {
    instr.definition_regs().chain(instr.operand_regs())
}

/// A stray `vcc` proves nothing, as it also serves as an ordinary register.
pub fn wave(shader: &Shader) -> Option<(WaveSize, Sign)> {
    type Test = fn(&Instr) -> Option<(WaveSize, &'static str)>;
    const TESTS: [Test; 4] = [
        |instr| instr.dual.is_some().then_some((WaveSize::Wave32, "a dual-issue pair")),
        |instr| match lane_mask_dwords(instr)? {
            2 => Some((WaveSize::Wave64, "a lane mask of two registers")),
            _ => Some((WaveSize::Wave32, "a lane mask of one register")),
        },
        |instr| {
            let upper =
                matches!(instr.op(), Op::V_MBCNT_HI_U32_B32 | Op::V_MBCNT_HI_U32_B32_E64 | Op::V_PERMLANE64_B32);
            let upper = upper || registers(instr).any(|range| range.contains(Reg::EXEC_HI));
            upper.then_some((WaveSize::Wave64, "a use of the upper 32 lanes"))
        },
        |instr| {
            registers(instr).any(|range| range.first == Reg::EXEC_LO).then_some((WaveSize::Wave32, "`exec_lo` alone"))
        },
    ];
    let in_aco = TESTS.iter().find_map(|test| {
        instrs(shader).find_map(|instr| test(instr).map(|(wave, what)| (wave, Sign::at(instr.line, what))))
    });
    in_aco.or_else(|| shader.assembly.as_ref()?.clues.wave.clone())
}

fn lane_mask_dwords(instr: &Instr) -> Option<u16> {
    let carries = instr.is_valu() && instr.definitions.len() == 2 && instr.name().holds("_co_");
    let compares = instr.is(OpFlags::COMPARE) && !instr.is(OpFlags::SETS_EXEC);
    let mask = instr.definitions.last().filter(|_| carries || compares)?;
    Some(mask.place.class.dwords())
}

/// The generations that the text allows, and the signs that narrowed them. A sign that would leave none is passed over.
pub fn generations(shader: &Shader, wave: Option<WaveSize>) -> (Generations, Vec<Sign>) {
    generations_among(Generations::ALL, shader, wave)
}

pub fn generations_among(
    mut allowed: Generations,
    shader: &Shader,
    wave: Option<WaveSize>,
) -> (Generations, Vec<Sign>) {
    let mut signs = Vec::new();
    let mut narrow = |to: Generations, sign: &dyn Fn() -> Sign| {
        if let Some(left) = allowed.narrowed(to) {
            allowed = left;
            signs.push(sign());
        }
    };
    for (to, sign) in shader.assembly.iter().flat_map(|assembly| &assembly.clues.generations) {
        narrow(*to, &|| sign.clone());
    }
    for program in &shader.programs {
        for (_, instr) in program.instrs() {
            if program.dialect != Dialect::Assembly {
                narrow(instr.op().generations(), &|| Sign::at(instr.line, format!("`{}`", instr.name())));
            }
            if program.dialect == Dialect::Mir {
                machine_sign(instr).into_iter().for_each(|(to, what)| narrow(to, &|| Sign::at(instr.line, what)));
                continue;
            }
            instruction_signs(instr, program, &mut |to, what| narrow(to, &|| Sign::at(instr.line, what)));
        }
    }
    if let Some(stage) = shader.stated.stage {
        narrow(stage_generations(stage.value), &|| Sign::at(Some(stage.line), "this shader stage"));
    }
    if wave == Some(WaveSize::Wave32) {
        narrow(Generations::since(Gfx10), &|| Sign::at(None, "32 lanes per wave"));
    }
    // GFX12.5 has nearly all of GFX12's opcodes, so only a sign of its own makes it a candidate.
    (allowed.narrowed(Generations::until(Gfx12)).unwrap_or(allowed), signs)
}

/// The CDNA chips that could run assembly which has no opcode of theirs alone. Mesa compiles for none of them.
pub fn unproven_cdna(shader: &Shader) -> CdnaSet {
    let is_open = |assembly: &&Assembly| {
        !shader.listing_is_acos && assembly.clues.cdna.is_none() && !assembly.source.function().is_from_radv()
    };
    let (Some(assembly), Some(program)) = (shader.assembly.as_ref().filter(is_open), shader.programs.last()) else {
        return CdnaSet::NONE;
    };
    program.instrs().fold(assembly.clues.spelt_for_cdna, |chips, (_, instr)| chips.and(cdna_with_form(instr, program)))
}

/// The table of opcodes gives CDNA all of GFX9's. These are the ones, and the forms, that it has dropped.
fn cdna_with_form(instr: &Instr, program: &Program) -> CdnaSet {
    let is_graphics = matches!(instr.format(), Format::Mimg | Format::Vintrp) || instr.is_export();
    let is_unaligned = |range: RegRange| range.first.is_vector() && range.count > 1 && range.first.index() % 2 == 1;
    let has_old_flag = instr.is_vector_memory() && instr.modifiers.iter().any(|word| matches!(word, "glc" | "slc"));
    let is_unfused = matches!(instr.op(), Op::V_MAD_F32 | Op::V_MAC_F32 | Op::V_MADAK_F32 | Op::V_MADMK_F32);
    let mut suits_gfx9 = true;
    instruction_signs(instr, program, &mut |generations, _| suits_gfx9 &= generations.contains(Gfx9));
    if is_graphics || !suits_gfx9 {
        CdnaSet::NONE
    } else if registers(instr).any(is_unaligned) {
        CdnaSet::of(&[1])
    } else if has_old_flag || is_unfused {
        CdnaSet::of(&[1, 2])
    } else {
        CdnaSet::ALL
    }
}

fn stage_generations(stage: Stage) -> Generations {
    let by_hardware = match stage.hardware {
        HardwareStage::Local | HardwareStage::Export => Generations::only(Gfx8),
        HardwareStage::Vertex | HardwareStage::LegacyGeometry => Generations::until(Gfx10_3),
        HardwareStage::NextGenGeometry => Generations::since(Gfx10),
        _ if stage.software == SoftwareStages::TS => Generations::since(Gfx10),
        _ => Generations::ALL,
    };
    if stage.software.iter().count() > 1 { by_hardware.and(Generations::since(Gfx9)) } else { by_hardware }
}

fn instruction_signs(instr: &Instr, program: &Program, found: &mut dyn FnMut(Generations, &'static str)) {
    let (op, name, since, until) = (instr.op(), instr.name(), Generations::since, Generations::until);
    let mut sign = |is_present: bool, to: Generations, what: &'static str| {
        if is_present {
            found(to, what);
        }
    };
    let is_acos = program.dialect != Dialect::Assembly;
    let lds_access = instr.is_ds() && (name.starts_with("ds_read") || name.starts_with("ds_write"));
    if lds_access && !instr.is_gds() && !name.holds("addtid") && is_acos {
        let names_m0 = instr.operand_regs().any(|range| range.contains(Reg::M0));
        sign(names_m0, Generations::only(Gfx8), "an LDS access that needs `m0`");
        sign(!names_m0, since(Gfx9), "an LDS access without `m0`");
    }
    if instr.is(OpFlags::SETS_EXEC) && is_acos {
        sign(instr.definitions.len() == 2, until(Gfx9), "a `v_cmpx` with two results");
        sign(instr.definitions.len() == 1, since(Gfx10), "a `v_cmpx` with one result");
    }
    let literal = instr.format() == Format::Vop3 && instr.operands.iter().any(|operand| operand.is_literal());
    let finished = program.phase == Phase::Hardware;
    let is_of_gfx11 = name.ends_with("_gfx11") || op == Op::P_BPERMUTE_PERMLANE;
    sign(instr.export_target() == Some(ExportTarget::Parameter), until(Gfx10_3), "a parameter export");
    sign(op == Op::P_INIT_SCRATCH, until(Gfx10_3), "`p_init_scratch`");
    sign(instr.is(OpFlags::POPS), until(Gfx10_3), "an interlock done in software");
    sign(op == Op::P_BPERMUTE_SHARED_VGPR, Generations::between(Gfx10, Gfx10_3), "a permute through shared VGPRs");
    sign(op == Op::S_WAITCNT, until(Gfx11_5), "`s_waitcnt`");
    sign(registers(instr).any(|range| range.first == Reg::NULL), since(Gfx10), "the register `null`");
    sign(literal, since(Gfx10), "a literal in a VOP3 instruction");
    sign(finished && instr.image_addresses().len() > 1, since(Gfx10), "separate image addresses");
    sign(instr.message() == Some("dealloc_vgprs"), since(Gfx11), "the message `dealloc_vgprs`");
    sign(is_of_gfx11, since(Gfx11), "a pseudo-instruction that came with GFX11");
    instr.modifiers.iter().filter_map(modifier_sign).for_each(|(to, what)| found(to, what));
}

/// LLVM names a form of an opcode after the generation that brought it. An image opcode has one for each generation.
fn machine_sign(instr: &Instr) -> Option<(Generations, &'static str)> {
    let is_image = instr.format() == Format::Mimg;
    let (first, last, what) = match instr.name().split('_').find(|part| part.starts_with("gfx")) {
        Some("gfx9") => (Gfx9, Gfx12, "an opcode in its GFX9 form"),
        Some("gfx10") => (Gfx10, Gfx10_3, "an opcode in its GFX10 form"),
        Some("gfx11") => (Gfx11, Gfx11_5, "an opcode in its GFX11 form"),
        Some("gfx12") => (Gfx12, Gfx12, "an opcode in its GFX12 form"),
        None if is_image => (Gfx8, Gfx9, "an image opcode in its oldest form"),
        _ if instr.written.as_ref()?.holds("$sgpr_null") => (Gfx10, Gfx12, "the register `$sgpr_null`"),
        _ => return None,
    };
    Some((if is_image { Generations::between(first, last) } else { Generations::since(first) }, what))
}

fn modifier_sign(word: &str) -> Option<(Generations, &'static str)> {
    let (since, until) = (Generations::since, Generations::until);
    Some(match word.up_to(":") {
        "row_bcast" | "wave_shl" | "wave_shr" | "wave_rol" | "wave_ror" => (until(Gfx9), "a DPP move across rows"),
        "dst_sel" | "src0_sel" | "src1_sel" => (until(Gfx10_3), "an SDWA instruction"),
        "compr" => (until(Gfx10_3), "a compressed export"),
        "glc" | "slc" => (until(Gfx11_5), "the cache flags `glc` and `slc`"),
        "dlc" => (Generations::between(Gfx10, Gfx11_5), "the cache flag `dlc`"),
        "a16" => (since(Gfx9), "16-bit image addresses"),
        "dpp8" | "row_share" | "row_xmask" | "fi" => (since(Gfx10), "a DPP mode of RDNA"),
        "wait_vsrc" => (since(Gfx12), "the field `wait_vsrc`"),
        "se" | "device" | "memory" | "atomic_return" => (since(Gfx12), "a cache policy of GFX12"),
        name if name.holds("temporal") => (since(Gfx12), "a cache policy of GFX12"),
        _ => return None,
    })
}

/// The likeliest of the generations that are `allowed`.
pub fn guess_generation(shader: &Shader, mut allowed: Generations) -> Generation {
    let mut suggest = |applies: bool, to: Generations| {
        allowed = allowed.narrowed(to).filter(|_| applies).unwrap_or(allowed);
        allowed
    };
    let whole = |program: &&Program| program.instrs().any(|(_, instr)| instr.ends_program());
    if let Some(listing) = shader.program(Phase::Hardware).filter(whole) {
        let has = |test: fn(&Instr) -> bool| listing.instrs().any(|(_, instr)| test(instr));
        let modern = has(|instr| instr.op() == Op::S_DELAY_ALU || instr.message() == Some("dealloc_vgprs"));
        suggest(!modern, Generations::until(Gfx10_3));
        let left =
            suggest(has(|instr| instr.op() == Op::S_SETPRIO && instr.immediate() == 2), Generations::only(Gfx11_5));
        let before_gfx11 = left.and(Generations::since(Gfx11)).is_empty();
        suggest(before_gfx11 && has(|instr| instr.op() == Op::S_WAITCNT_DEPCTR), Generations::only(Gfx10));
        let waves = shader.stated.num_waves.filter(|_| shader.assembly.is_none()).map_or(0, |waves| waves.value);
        suggest(waves > 16, Generations::only(Gfx10));
        suggest(waves == 10, Generations::only(Gfx9));
        suggest(waves == 8, Generations::only(Gfx8));
    }
    let legacy_vertex = shader.stated.stage.is_some_and(|stage| stage.value.hardware == HardwareStage::Vertex);
    suggest(legacy_vertex, Generations::until(Gfx9)).likeliest()
}
