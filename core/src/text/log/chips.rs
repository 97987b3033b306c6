//! Works out which chips a driver's log can be for, from what the driver prints around the code.

use super::{Entry, SectionKind};
use crate::ir::Phase;
use crate::target::Generation::*;
use crate::target::{Features, GPUS, Generations, Gpu, WaveSize};
use crate::text::stated::Sign;
use crate::text::words::Cut;
use crate::text::{Line, Paste, aco};

/// The chips that are still possible, and the signs that ruled the others out.
#[derive(Clone, Debug)]
pub struct Chips {
    pub left: Vec<&'static Gpu>,
    pub signs: Vec<Sign>,
}

impl Chips {
    /// Those that the driver compiles for, and whose rules are known.
    pub fn all() -> Self {
        let left = GPUS.iter().filter(|gpu| !gpu.is_for_compute() && !gpu.has(Features::UNMEASURED));
        Self { left: left.collect(), signs: Vec::new() }
    }

    /// A sign that would leave no chip is passed over.
    pub fn narrow(&mut self, fits: &dyn Fn(&Gpu) -> bool, sign: &dyn Fn() -> Vec<Sign>) {
        if self.left.iter().any(|gpu| fits(gpu)) && !self.left.iter().all(|gpu| fits(gpu)) {
            self.left.retain(|gpu| fits(gpu));
            self.signs.extend(sign());
        }
    }

    fn narrow_at(&mut self, line: Line, what: &str, fits: &dyn Fn(&Gpu) -> bool) {
        self.narrow(fits, &|| vec![Sign::at(Some(line.number), what)]);
    }

    pub fn generations(&self) -> Generations {
        self.left.iter().map(|gpu| gpu.generation).collect()
    }
}

/// How far into a disassembly a telling encoding is looked for.
const SEARCHED_LINES: usize = 200;

impl Entry {
    /// Goes by the disassembly's encodings, the statistics, and the summary of `ACO_DEBUG=perfinfo`.
    pub fn narrow_chips(&self, paste: &Paste, chips: &mut Chips) {
        for section in &self.sections {
            let lines = paste.lines(section.lines.clone());
            if section.kind == SectionKind::Disassembly || self.function.is_some() {
                let last = section.lines.clone().rev().map(|index| paste.line(index));
                for line in lines.clone().take(SEARCHED_LINES).chain(last.take(SEARCHED_LINES)) {
                    if let Some((to, what)) = encoded_for(line.text) {
                        chips.narrow_at(line, what, &|gpu| to.contains(gpu.generation));
                    } else if let Some(named) = unknown_to_disassembler(line.text) {
                        chips.narrow_at(line, "the disassembler's name for the chip", &|gpu| gpu.is_like(named));
                    }
                }
            } else if section.kind == SectionKind::Dump(Phase::Hardware) {
                let summary = section.lines.clone().rev().take(SEARCHED_LINES).map(|index| paste.line(index));
                for (line, waves) in summary.filter_map(|line| Some((line, line.number_after::<u32>("num_waves:")?))) {
                    chips.narrow_at(line, &format!("{waves} waves per SIMD"), &|gpu| waves <= gpu.wave_cap);
                }
            }
        }
        for line in paste.lines(self.statistics.clone().unwrap_or_default()) {
            // Registers are handed out in steps, but a shader can have no more than 256.
            if let Some(vgprs @ 1..256) = line.number_after::<u32>("VGPRs:") {
                let fits = |gpu: &Gpu| vgprs % gpu.vgpr_granule(WaveSize::Wave64) == 0;
                chips.narrow_at(line, &format!("an allocation of {vgprs} VGPRs"), &fits);
            } else if let Some(subgroups) = line.number_after::<u32>("Subgroups per SIMD:") {
                // From GFX10 on, the driver counts 32 lanes as a subgroup.
                let fits = |gpu: &Gpu| subgroups <= gpu.wave_cap * if gpu.generation >= Gfx10 { 2 } else { 1 };
                chips.narrow_at(line, &format!("{subgroups} subgroups per SIMD"), &fits);
            }
        }
    }

    /// Only where loads may be replayed does the compiler part two scalar loads with an `s_nop`.
    pub fn narrow_chips_by_padding(&self, paste: &Paste, chips: &mut Chips) {
        let code = |index: usize| aco::without_column(paste.line(index).text);
        let is_load = |index: usize| code(index).holds("s_load_") || code(index).holds("s_buffer_load_");
        let lines = self.lines();
        let mut inner = lines.start + 1..lines.end.saturating_sub(1);
        if let Some(at) = inner.find(|&at| code(at).starts_with("s_nop") && is_load(at - 1) && is_load(at + 1)) {
            chips.narrow_at(paste.line(at), "XNACK's padding between scalar loads", &|gpu| gpu.has(Features::XNACK));
        }
    }
}

/// The chip in LLVM's complaint that it does not know it.
pub fn unknown_to_disassembler(line: &str) -> Option<&'static Gpu> {
    let (name, rest) = line.strip_prefix('\'')?.split_once('\'')?;
    Gpu::named(name).filter(|_| rest.starts_with(" is not a recognized processor"))
}

/// The generations that encode the line's instruction as the word in its comment.
fn encoded_for(line: &str) -> Option<(Generations, &'static str)> {
    const GCN: (Generations, &str) = (Generations::until(Gfx9), "the encodings of GFX8 and GFX9");
    const RDNA: (Generations, &str) = (Generations::between(Gfx10, Gfx10_3), "the encodings of GFX10");
    const LATER: (Generations, &str) = (Generations::since(Gfx11), "the encodings that came with GFX11");
    let name = line.up_to(" ");
    let is_telling = matches!(name, "s_endpgm" | "s_mov_b32" | "s_mov_b64" | "exp" | "export" | "v_add_f32_e32");
    let (_, comment) = (is_telling || name.starts_with("s_load_dword")).then(|| line.cut(";"))??;
    let word = u32::from_str_radix(comment.trim_ascii_start().get(..8)?, 16).ok()?;
    Some(match (name, word) {
        ("s_endpgm", 0xbf81_0000) => (Generations::until(Gfx10_3), "an `s_endpgm` encoded as before GFX11"),
        ("s_endpgm", 0xbfb0_0000) => LATER,
        ("s_mov_b32", _) if word >> 8 & 0xff == 3 => RDNA,
        ("s_mov_b64", _) if word >> 8 & 0xff == 4 => RDNA,
        (name, _) if name.starts_with("s_load_dword") => {
            if word >> 26 == 0x30 {
                GCN
            } else {
                RDNA
            }
        }
        ("exp", _) if word >> 26 == 0x31 => GCN,
        ("exp", _) => (Generations::between(Gfx10, Gfx11_5), "an export encoded as from GFX10"),
        ("v_add_f32_e32", _) if word >> 25 == 1 => GCN,
        ("export", _) => (Generations::since(Gfx12), "the mnemonic `export`"),
        _ => return None,
    })
}
