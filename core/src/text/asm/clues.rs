//! What a function's text shows about its target before any instruction is read.

use rustc_hash::FxHashSet;

use super::cdna_clues::CdnaClues;
use super::statement::{Kind, first_word};
use super::{Function, mnemonic, piece, processor};
use crate::ir::{ExportTarget, Format, Instr, Program};
use crate::target::Generation::*;
use crate::target::{CdnaSet, Generations, Generic, Gpu, Stage, WaveSize};
use crate::text::stated::{Sign, Stated};
use crate::text::words::ByteSet;

/// An instruction's mnemonic, in lower case and without its suffix, and the words after it.
struct Spelling<'a> {
    line: u32,
    stem: &'a str,
    words: piece::Words<'a>,
}

impl Spelling<'_> {
    fn has(&self, wanted: &str) -> bool {
        debug_assert!(may_hold_names(wanted), "lines with this word are skipped");
        self.words.iter().any(|word| word.eq_ignore_ascii_case(wanted))
    }

    fn has_field(&self, start: &str) -> bool {
        debug_assert!(may_hold_names(start), "lines with this word are skipped");
        self.words.iter().any(|word| word.starts_with(start))
    }

    fn operand_count(&self) -> usize {
        self.words.iter().filter(|word| !piece::is_modifier(word, false)).count()
    }

    /// The wave size that it suggests, after a rank that says how sure that is. Rank 0 is the surest.
    fn wave(&self) -> Option<(u8, WaveSize, &'static str)> {
        let compares = self.stem.starts_with("v_cmp_") && self.operand_count() == 3;
        Some(match self.words.first() {
            _ if self.stem.starts_with("v_dual_") => (0, WaveSize::Wave32, "a dual-issue pair"),
            _ if self.has("exec") || self.stem.ends_with("exec_b64") => (1, WaveSize::Wave64, "a use of all of `exec`"),
            _ if self.stem.starts_with("s_") && (self.has("exec_lo") || self.stem.ends_with("exec_b32")) => {
                (2, WaveSize::Wave32, "`exec_lo` alone")
            }
            Some(mask) if compares && (mask.contains(':') || mask.eq_ignore_ascii_case("vcc")) => {
                (3, WaveSize::Wave64, "a lane mask of two registers")
            }
            Some(&mask) if compares && mask != "null" => (3, WaveSize::Wave32, "a lane mask of one register"),
            _ => return None,
        })
    }

    /// What the number and kind of its operands show.
    fn form(&self) -> Option<(Generations, &'static str)> {
        let is_sum = is_plain_sum(self.stem);
        let is_compare = self.stem.starts_with("v_cmpx");
        Some(match if is_sum || is_compare { self.operand_count() } else { 0 } {
            4 if is_sum => (Generations::only(Gfx8), "a plain sum that writes a carry"),
            3 if is_sum => (Generations::only(Gfx9), "a plain sum that writes no carry"),
            3 if is_compare && !self.words[0].starts_with("exec") => {
                (Generations::until(Gfx9), "a `v_cmpx` with a result")
            }
            2 if is_compare => (Generations::since(Gfx10), "a `v_cmpx` that names no result"),
            _ if self.has_field("dim:") => (Generations::since(Gfx10), "`dim:`"),
            _ if self.has_field("th:") => (Generations::since(Gfx12), "`th:`"),
            _ => return None,
        })
    }

    /// The CDNA chips that write it so, and the generations whose other chips do.
    fn writers(&self) -> Option<(CdnaSet, Generations)> {
        if self.has("sc0") || self.has("sc1") {
            return Some((CdnaSet::of(&[3, 4]).and(mnemonic::cdna(self.stem)?), Generations::default()));
        }
        mnemonic::cdna(self.stem).zip(mnemonic::generations(self.stem))
    }
}

/// A quick filter. Each operand that is a clue (`exec`, `sc0`, `dim:`, `th:`) has one of these letters; most lines have none.
fn may_hold_names(operands: &str) -> bool {
    const { &ByteSet::of("cCmh") }.is_in(operands)
}

fn is_plain_sum(stem: &str) -> bool {
    matches!(stem, "v_add_u32" | "v_sub_u32" | "v_subrev_u32")
}

#[derive(Clone, Debug, Default)]
pub struct Clues {
    pub wave: Option<(WaveSize, Sign)>,
    /// In the order of the text. Each rules out a generation that those before it allow, and leaves at least one.
    pub generations: Vec<(Generations, Sign)>,
    /// The CDNA chips that fit, if no other chip does. It is not empty.
    pub cdna: Option<CdnaSet>,
    /// The CDNA chips that have every mnemonic as it is spelt, whether or not other chips do too.
    pub spelt_for_cdna: CdnaSet,
}

impl Clues {
    /// The generations that none of the clues rules out.
    pub fn allowed(&self) -> Generations {
        self.generations.last().map_or(Generations::ALL, |&(allowed, _)| allowed)
    }
}

impl Function<'_> {
    pub fn clues(self) -> Clues {
        let (mut clues, mut allowed, mut wave_rank) = (Clues::default(), Generations::ALL, u8::MAX);
        let (mut seen, mut cdna) = (FxHashSet::default(), CdnaClues::default());
        clues.spelt_for_cdna = CdnaSet::ALL;
        for statement in self.code().iter().filter(|statement| matches!(statement.kind, Kind::Instruction(_))) {
            let (spelt, rest) = first_word(&statement.text);
            let name = mnemonic::lower_case(spelt);
            let stem = mnemonic::without_suffix(&name).0;
            // Unless the number or the names of its operands matter, a mnemonic that was seen before shows nothing new.
            let is_counted = stem.starts_with("v_cmp") || is_plain_sum(stem);
            // Nor does a line that was seen before, as most waits were.
            if !seen.insert(if is_counted || may_hold_names(rest) { &*statement.text } else { spelt }) {
                continue;
            }
            let words = piece::words(rest);
            let found = Spelling { line: statement.number, stem, words };
            let sign = |what: &str| Sign { line: Some(found.line), what: what.into() };
            if let Some((rank, wave, what)) = found.wave().filter(|&(rank, ..)| rank < wave_rank) {
                (wave_rank, clues.wave) = (rank, Some((wave, sign(what))));
            }
            if let Some((chips, others)) = found.writers() {
                cdna.add(chips, others, || sign(&format!("`{name}`")));
                // CDNA spells these as the later generations do, where the first chips of GFX9 have `v_mad_mix`.
                if !others.is_empty() && !stem.starts_with("v_fma_mix") {
                    clues.spelt_for_cdna = clues.spelt_for_cdna.and(chips);
                }
            }
            let form = found.form();
            if form.is_some_and(|(generations, _)| !generations.contains(Gfx9)) {
                clues.spelt_for_cdna = CdnaSet::NONE;
            }
            let spelling = mnemonic::generations(found.stem).map(|generations| (generations, None));
            for (generations, what) in spelling.into_iter().chain(form.map(|(to, what)| (to, Some(what)))) {
                if let Some(left) = allowed.narrowed(generations) {
                    allowed = left;
                    clues.generations.push((left, sign(what.unwrap_or(&format!("`{name}`")))));
                }
            }
        }
        // CDNA has opcodes that are otherwise found on later generations only, so it overrides all other clues.
        if let Some((chips, signs)) = cdna.verdict() {
            clues.cdna = Some(chips);
            clues.generations = signs.into_iter().map(|sign| (Generations::only(Gfx9), sign)).collect();
        }
        // What macros made for a GPU that was only guessed says nothing about the GPU.
        if self.guessed_gpu().is_some() && clues.cdna.is_none() {
            clues.generations.clear();
        }
        clues
    }

    /// The GPU that the directives name. If it is of no generation that is modelled, that name is the error.
    pub fn gpu(self) -> Option<Result<Stated<&'static Gpu>, Stated<String>>> {
        let Stated { value: name, line } = self.directives.processor.name()?;
        let known = processor::gpu(&name).map(|value| Stated { value, line });
        Some(known.ok_or_else(|| Stated { value: name.into(), line }))
    }

    pub fn generic(self) -> Option<&'static Generic> {
        Generic::named(&self.directives.processor.name()?.value)
    }

    pub fn xnack(self) -> Option<bool> {
        self.directives.processor.xnack
    }

    pub fn wave(self) -> Option<Stated<WaveSize>> {
        self.directives.wave
    }

    /// Whether it has RADV's labels, and the encodings that only a disassembler knows.
    pub fn is_radv_disassembly(self) -> bool {
        let is_encoded = |kind| matches!(kind, Kind::Instruction(encoding) if encoding.bytes.is_some());
        self.is_from_radv() && self.statements.iter().any(|statement| is_encoded(statement.kind))
    }

    pub fn is_from_radv(self) -> bool {
        let is_radv_label = |name: &str| name.strip_prefix("BB").is_some_and(|number| number.parse::<u32>().is_ok());
        self.statements.iter().any(|label| label.kind == Kind::Label && is_radv_label(&label.text))
    }
}

/// The stage that a program's inputs and outputs suggest, unless that is a compute shader.
pub fn stage(program: &Program) -> Option<Stated<Stage>> {
    let find = |name: &str, test: fn(&Instr) -> bool| {
        let line = program.instrs().find(|(_, instr)| test(instr))?.1.line?;
        Some(Stated { value: Stage::named(name)?, line })
    };
    let is_pixel = |instr: &Instr| {
        matches!(instr.format(), Format::Vintrp | Format::VinterpInreg | Format::Ldsdir)
            || instr.export_target() == Some(ExportTarget::Colour)
    };
    let is_ngg = |instr: &Instr| instr.export_target() == Some(ExportTarget::Primitive);
    find("pixel", is_pixel).or_else(|| find("ngg", is_ngg)).or_else(|| find("vertex", Instr::is_export))
}
