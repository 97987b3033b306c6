//! What directives and metadata say about the target, the functions and the symbols.

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::expression::{Symbols, is_symbol};
use super::processor::Processor;
use super::statement::first_word;
use crate::target::Launch;
use crate::target::WaveSize;
use crate::text::words::Cut;
use crate::text::{Line, Stated};

/// What a kernel's descriptor and metadata say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kernel {
    pub workgroup_size: Option<Stated<u32>>,
    pub lds_bytes: Option<Stated<u32>>,
    pub waves: Option<Stated<u32>>,
    pub launch: Launch,
}

#[derive(Debug, Default)]
pub(super) struct Directives {
    pub symbols: Symbols,
    pub processor: Processor,
    /// The line that names the target to an assembler.
    pub header: Option<String>,
    pub wave: Option<Stated<WaveSize>>,
    pub functions: FxHashSet<CompactString>,
    pub macros: FxHashSet<CompactString>,
    pub kernels: FxHashMap<CompactString, Kernel>,
    /// The directive that ends the stretch being skipped.
    closer: Option<&'static str>,
    kernel: CompactString,
    /// The metadata gives a kernel's size, as a list, before its name.
    size: Option<Stated<u32>>,
    in_size: bool,
    most_threads: Option<u32>,
}

/// The directives that open and close each *stretch*: a run of lines that holds no code to be read.
const STRETCHES: [(&str, &str); 6] = [
    (".amdgpu_metadata", ".end_amdgpu_metadata"),
    (".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata"),
    (".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata"),
    (".amdhsa_kernel", ".end_amdhsa_kernel"),
    (".amd_kernel_code_t", ".end_amd_kernel_code_t"),
    (".macro", ".endm"),
];

impl Directives {
    /// The directive that a stretch still open is waiting for.
    pub fn closer(&self) -> Option<&'static str> {
        self.closer
    }

    pub fn end_stretch(&mut self) {
        self.closer = None;
    }

    /// Returns whether `code` is a directive, or lies in a stretch of them.
    pub fn take(&mut self, line: Line, code: &str) -> bool {
        let (name, rest) = first_word(code);
        let number = |symbols: &Symbols| {
            let value = symbols.at(line.number).evaluate(rest).ok()?.try_into().ok()?;
            Some(Stated::<u32> { value, line: line.number })
        };
        self.in_size &= name == "-";
        match name {
            _ if self.processor.take(name, rest, line.number, self.symbols.at(line.number)) => {
                self.header = self.header.take().or((name == ".amdgcn_target").then(|| code.into()));
            }
            ".amdhsa_wavefront_size32" | ".wavefront_size:" => {
                let wave = |size| if matches!(size, 1 | 32) { WaveSize::Wave32 } else { WaveSize::Wave64 };
                let stated = number(&self.symbols).map(|Stated { value, line }| Stated { value: wave(value), line });
                self.wave = self.wave.or(stated);
            }
            ".amdhsa_kernel" | ".amdgpu_hsa_kernel" => {
                self.kernel = rest.into();
                self.functions.insert(rest.into());
                self.kernels.entry(rest.into()).or_default();
            }
            ".amdhsa_group_segment_fixed_size" => {
                self.kernels.entry(self.kernel.clone()).or_default().lds_bytes = number(&self.symbols);
            }
            ".amdhsa_workgroup_processor_mode" => {
                let is_on = number(&self.symbols).is_some_and(|mode| mode.value != 0);
                self.kernels.entry(self.kernel.clone()).or_default().launch.spans_two_units = is_on;
            }
            ".max_flat_workgroup_size:" => self.most_threads = rest.parse().ok(),
            ".reqd_workgroup_size:" => {
                let sizes = rest.trim_matches(['[', ']']).split(',').filter_map(|size| size.trim().parse().ok());
                self.size = Some(Stated { value: sizes.fold(1, u32::saturating_mul), line: line.number });
                self.in_size = true;
            }
            "-" if self.in_size => {
                if let (Some(size), Some(factor)) = (&mut self.size, number(&Symbols::default())) {
                    size.value = size.value.saturating_mul(factor.value);
                }
            }
            ".symbol:" => {
                let name = rest.trim_matches(['"', '\'']).trim_end_matches(".kd");
                let kernel = self.kernels.entry(name.into()).or_default();
                (kernel.workgroup_size, kernel.launch.most_threads) = (self.size.take(), self.most_threads.take());
            }
            ".macro" => self.macros.extend(rest.split([' ', '\t', ',']).next().map(Into::into)),
            _ if self.closer.is_some() => {}
            ".type" if rest.ends_with("function") => {
                self.functions.extend(rest.split(',').next().map(|name| name.trim().into()))
            }
            ".set" | ".equ" | ".equiv" => {
                let (symbol, expression) = rest.cut(",").unwrap_or_default();
                self.symbols.set(symbol.trim(), expression, line.number);
            }
            _ => match code.cut("=").filter(|(symbol, _)| is_symbol(symbol.trim_end())) {
                Some((symbol, expression)) => self.symbols.set(symbol.trim_end(), expression, line.number),
                None if name.starts_with('.') && is_symbol(name) => {}
                None => return self.take_header(line, code),
            },
        }
        self.closer = match self.closer {
            Some(closer) => (!name.starts_with(closer)).then_some(closer),
            None => STRETCHES.iter().find(|(opener, _)| *opener == name).map(|&(_, closer)| closer),
        };
        true
    }

    /// Reads the `asic(GFX10)` and `wave_size(32)` of AMD's disassembler.
    fn take_header(&mut self, line: Line, code: &str) -> bool {
        let argument = |name: &str| code.strip_prefix(name).and_then(|rest| rest.strip_suffix(')'));
        if let Some(lanes) = argument("wave_size(") {
            let value = if lanes == "32" { WaveSize::Wave32 } else { WaveSize::Wave64 };
            self.wave = Some(Stated { value, line: line.number });
        }
        argument("asic(")
            .is_some_and(|name| self.processor.take(".gpu", name, line.number, self.symbols.at(line.number)))
    }

    /// Reads the `; Occupancy: 16` that LLVM prints after a kernel.
    pub fn take_comment(&mut self, line: Line) {
        if let Some(value) = line.text.strip_prefix("; Occupancy: ").and_then(|waves| waves.parse().ok()) {
            self.kernels.entry(self.kernel.clone()).or_default().waves = Some(Stated { value, line: line.number });
        }
    }
}

#[rustfmt::skip]
const DATA: [&str; 26] = [
    ".long", ".int", ".dword", ".inst", ".byte", ".short", ".hword", ".word", ".value", ".quad", ".octa", ".2byte", ".4byte",
    ".8byte", ".fill", ".zero", ".space", ".skip", ".org", ".ascii", ".asciz", ".string", ".float", ".single", ".double",
    ".incbin",
];

/// How the directives start that put nothing among the instructions but, at most, `s_nop`.
#[rustfmt::skip]
const CODELESS: [&str; 48] = [
    ".amd", ".end_", ".hsa", ".cfi_", ".loc", ".file", ".p2align", ".align", ".balign", ".size", ".type", ".glob", ".weak",
    ".hidden", ".protected", ".internal", ".extern", ".text", ".section", ".pushsection", ".popsection", ".previous", ".set",
    ".equ", ".ident", ".addrsig", ".macro", ".purgem", ".altmacro", ".noaltmacro", ".comm", ".lcomm", ".err", ".warning",
    ".print", ".gpu", ".target", ".no_dead_strip", ".arch", ".rocm", ".cv_", ".stab", ".symver", ".reloc", ".cg_profile",
    ".pseudoprobe", ".lto_", ".subsection",
];

pub(super) fn emits_data(word: &str) -> bool {
    word.starts_with('.') && DATA.iter().any(|name| name.eq_ignore_ascii_case(word))
}

fn is_assignment(code: &str) -> bool {
    code.cut("=").is_some_and(|(symbol, _)| is_symbol(symbol.trim_end()))
}

/// Whether `code` bears on what a symbol or a macro stands for.
pub(super) fn defines(code: &str) -> bool {
    const DEFINING: [&str; 7] = [".set", ".equ", ".equiv", ".macro", ".purgem", ".altmacro", ".noaltmacro"];
    DEFINING.contains(&first_word(code).0) || is_assignment(code)
}

pub(super) enum ForPreprocessor {
    Surely,
    /// After a space, `if` and its like may well start a sentence.
    Perhaps,
    No,
}

/// Whether what the assembler takes for a comment is a line for the C preprocessor, which `.S` files pass first.
pub(super) fn for_preprocessor(comment: &str) -> ForPreprocessor {
    let Some(rest) = comment.strip_prefix('#') else { return ForPreprocessor::No };
    let words = rest.trim_start();
    let (word, argument) = words.split_at(words.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(words.len()));
    match word {
        "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "endif" | "undef" => ForPreprocessor::Surely,
        "include" if argument.trim_start().starts_with(['"', '<']) => ForPreprocessor::Surely,
        "if" | "else" | "define" | "include" if words == rest => ForPreprocessor::Surely,
        "if" | "else" | "define" | "include" => ForPreprocessor::Perhaps,
        _ => ForPreprocessor::No,
    }
}

/// Whether `code` has the shape of a directive that the assembler lacks. A macro's name may start with a dot.
pub(super) fn is_unknown(code: &str) -> bool {
    let word = first_word(code).0;
    word.starts_with('.')
        && is_symbol(word)
        && !is_assignment(code)
        && !CODELESS.iter().any(|start| word.starts_with(start))
}

/// For a directive that switches sections, whether the new one surely holds no code.
pub(super) fn enters_data(word: &str, rest: &str) -> Option<bool> {
    match word {
        ".text" | ".hsatext" | ".popsection" | ".previous" => Some(false),
        ".data" | ".rodata" | ".bss" => Some(true),
        ".section" | ".pushsection" => Some(!rest.trim_start_matches('"').starts_with(".text") && !rest.holds("\"ax")),
        _ => None,
    }
}
