//! Brings what releases of ACO before Mesa 25.0 print into the form of that release.

use compact_str::{CompactString, format_compact};

use crate::ir::{AluDelay, Class, Depctr, Format, Instr, Modifiers, Op, Opcode, Operand, Place, Reg, RegRange, Value};
use crate::target::{HardwareStage, SoftwareStages, Stage};
use crate::text::words::Cut;

/// Whether it is a pseudo-instruction that the table lacks only because Mesa 25.0 does.
pub(super) fn is_former_pseudo(name: &str) -> bool {
    matches!(name, "p_wqm" | "p_load_helper" | "p_bpermute" | "p_wave64_bpermute") || name.starts_with("p_bpermute_gfx")
}

/// Up to Mesa 23.2, a stage is one word, such as `vertex_geometry_ngg`.
pub(super) fn stage(word: &str) -> Option<Stage> {
    use {HardwareStage as Hw, SoftwareStages as Sw};
    const SOFTWARE: [(&str, Sw); 10] = [
        ("vertex", Sw::VS),
        ("gs_copy", Sw::VS),
        ("geometry", Sw::GS),
        ("tess_control", Sw::TCS),
        ("tess_eval", Sw::TES),
        ("fragment", Sw::FS),
        ("compute", Sw::CS),
        ("task", Sw::TS),
        ("mesh", Sw::MS),
        ("raytracing", Sw::RT),
    ];
    let hardware = match word.rsplit_once('_')?.1 {
        _ if word.holds("ngg") => Hw::NextGenGeometry,
        "ls" => Hw::Local,
        "hs" => Hw::Hull,
        "es" => Hw::Export,
        "gs" => Hw::LegacyGeometry,
        "vs" => Hw::Vertex,
        "fs" => Hw::Pixel,
        "cs" => Hw::Compute,
        _ => return None,
    };
    let software: Sw = SOFTWARE.iter().filter(|(name, _)| word.contains(name)).map(|&(_, stage)| stage).collect();
    (!software.is_empty()).then_some(Stage { software, hardware })
}

pub(super) fn modernise(opcode: &mut Opcode, operands: &mut Vec<Operand>, modifiers: &mut Modifiers) {
    if modifiers.iter().any(|word| respelt(word).as_deref() != Some(word)) {
        *modifiers = modifiers.iter().filter_map(respelt).collect();
    }
    for (index, operand) in operands.iter_mut().enumerate() {
        let may_select = !operand.after().is_empty() || operand.reg().is_some_and(|reg| reg.bits.is_some());
        if may_select && let Some(select) = take_select(operand) {
            modifiers.push(format_compact!("src{index}_sel:{select}"));
        }
    }
    // Older releases do not print the register of `s_waitcnt_vscnt`.
    if operands.is_empty() && opcode.format() == Format::Sopk && opcode.class() == Class::Waitcnt {
        operands.push(Operand::reading(RegRange::single(Reg::NULL)));
    }
    if let Some(modern) = if opcode.is_listed() { decoded(opcode, modifiers) } else { memory_barrier(opcode.name()) } {
        (*opcode, *modifiers) = (modern.opcode, modern.modifiers);
    }
}

fn respelt(word: &str) -> Option<CompactString> {
    match word {
        "storage:" | "semantics:" | "scope:invocation" => None,
        "reorder" => Some("semantics:reorder".into()),
        "export_ready" => Some("wait_export_ready".into()),
        _ if word.starts_with("storage:") && word.holds("atomic_counter") => {
            Some(word.replace("atomic_counter", "gds").into())
        }
        _ => Some(word.into()),
    }
}

/// Up to Mesa 21.2, SDWA's selects stand on the operand, with the last bit included: `sext(%2)[0:7]`.
fn take_select(operand: &mut Operand) -> Option<CompactString> {
    let ends_byte = |last: u16| last % 8 == 7;
    let (first, last) = match operand.reg().and_then(|reg| reg.bits).filter(|&(_, last)| ends_byte(last)) {
        Some(bits) => {
            let whole = RegRange { bits: None, ..operand.reg()? };
            operand.value = Value::Place(Place { temp: operand.temp(), ..whole.into() });
            bits
        }
        None => {
            let (rest, bits) = operand.after().strip_suffix(']')?.rsplit_once('[')?;
            let (first, last) = bits.cut(":")?;
            let bits = (first.parse().ok()?, last.parse().ok().filter(|&last| ends_byte(last))?);
            let kept = rest.len();
            operand.redecorate(|_, after| after.truncate(kept));
            bits
        }
    };
    let sign = if operand.before().holds("sext(") { 's' } else { 'u' };
    if sign == 's' {
        operand
            .redecorate(|before, after| (*before, *after) = (before.replace("sext(", ""), after.replacen(')', "", 1)));
    }
    Some(match last.saturating_sub(first) {
        7 => format_compact!("{sign}byte{}", first / 8),
        15 => format_compact!("{sign}word{}", first / 16),
        _ => "dword".into(),
    })
}

/// Up to Mesa 20.1, each kind of memory has a barrier opcode of its own.
fn memory_barrier(name: &str) -> Option<Instr> {
    let (storage, scope) = match name.strip_prefix("p_memory_barrier_")? {
        "shared" => ("shared", "workgroup"),
        kind @ ("buffer" | "image") => (kind, "device"),
        "atomic" => ("gds", "device"),
        "gs_data" | "gs_sendmsg" => ("vmem_output", "device"),
        _ => ("buffer,image,shared", "device"),
    };
    let words = format!("storage:{storage} semantics:acquire,release scope:{scope} exec_scope:invocation");
    Some(Instr::bare(Op::P_BARRIER, words.split(' ').collect()))
}

/// Older releases print these two immediates as numbers.
fn decoded(opcode: &Opcode, modifiers: &Modifiers) -> Option<Instr> {
    match opcode.op() {
        Op::S_WAITCNT_DEPCTR => Some(Depctr::from_bits(modifiers.number("imm")? as u16).to_instr()),
        Op::S_DELAY_ALU => Some(AluDelay::from_bits(modifiers.number("imm")? as u16).to_instr()),
        _ => None,
    }
}
