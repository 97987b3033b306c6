//! What directives and metadata say about the target, the functions and the symbols.

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::expression::{Scope, Symbols, is_name, is_symbol, split_name};
use super::metadata::{Kernel, Metadata};
use super::mnemonic::lower_case;
use super::processor::Processor;
use super::statement::{Encoding, Kind, first_word};
use crate::target::WaveSize;
use crate::text::words::Cut;
use crate::text::{Line, Stated};

#[derive(Debug, Default)]
pub(super) struct Directives {
    pub symbols: Symbols,
    pub processor: Processor,
    /// The line that names the target to an assembler.
    pub header: Option<String>,
    pub wave: Option<Stated<WaveSize>>,
    pub functions: FxHashSet<CompactString>,
    pub kernels: FxHashMap<CompactString, Kernel>,
    /// As in `Program`.
    pub fences: Vec<(u32, Box<str>)>,
    /// The directive that ends the stretch being skipped.
    closer: Option<&'static str>,
    kernel: CompactString,
    metadata: Metadata,
    /// Whether the text is for CLRX, whose assembler has many directives of its own.
    pub is_for_clrx: bool,
}

/// The directives that open and close each *stretch*: a run of lines that holds no code to be read.
const STRETCHES: [(&str, &str); 5] = [
    (".amdgpu_metadata", ".end_amdgpu_metadata"),
    (".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata"),
    (".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata"),
    (".amdhsa_kernel", ".end_amdhsa_kernel"),
    (".amd_kernel_code_t", ".end_amd_kernel_code_t"),
];

impl Directives {
    pub fn is_in_stretch(&self) -> bool {
        self.closer.is_some()
    }

    pub fn end_stretch(&mut self) {
        self.closer = None;
    }

    /// Returns whether `code` is a directive, or lies in a stretch of them.
    pub fn take(&mut self, line: Line, code: &str) -> bool {
        let (name, rest) =
            first_word(code.strip_prefix("- ").filter(|_| self.is_in_stretch()).unwrap_or(code).trim_start());
        let name = &*lower_case(name);
        let number = |symbols: &Symbols| {
            let value = symbols.now().evaluate(rest).ok()?.try_into().ok()?;
            Some(Stated::<u32> { value, line: line.number })
        };
        let is_size = self.metadata.take(line, code, &mut self.kernels);
        self.is_for_clrx |= matches!(name, ".gpu" | ".rocm" | ".amd" | ".amdcl2" | ".gallium" | ".rawcode" | ".config");
        match name {
            _ if self.processor.take(name, rest, line.number, self.symbols.now()) => {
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
            _ if is_size || self.closer.is_some() => {}
            ".type" if rest.ends_with("function") => {
                self.functions.extend(rest.split(',').next().map(|name| name.trim().into()))
            }
            _ if name.starts_with('.') && is_symbol(name) => {}
            _ => return self.take_header(line, code),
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
        argument("asic(").is_some_and(|name| self.processor.take(".gpu", name, line.number, self.symbols.now()))
    }

    /// Reads the `; Occupancy: 16` that LLVM prints after a kernel, and its comments that forbid moves.
    pub fn take_comment(&mut self, line: Line) {
        let is_fence = line.text == "; wave barrier" || line.text.starts_with("; sched_barrier");
        if is_fence && self.fences.last().is_none_or(|&(last, _)| last < line.number) {
            self.fences.push((line.number, line.text.into()));
        }
        if let Some(value) = line.text.strip_prefix("; Occupancy: ").and_then(|waves| waves.parse().ok()) {
            self.kernels.entry(self.kernel.clone()).or_default().waves = Some(Stated { value, line: line.number });
        }
    }
}

#[rustfmt::skip]
const DATA: [&str; 29] = [
    ".long", ".int", ".dword", ".inst", ".byte", ".short", ".hword", ".word", ".value", ".quad", ".octa", ".2byte", ".4byte",
    ".8byte", ".fill", ".zero", ".space", ".skip", ".org", ".ascii", ".asciz", ".string", ".float", ".single", ".double",
    ".incbin", ".uleb128", ".sleb128", ".base64",
];

/// The directives that put nothing among the instructions. A name that ends in `_` stands for all that start so.
const CODELESS: &str = "amd_ amdgcn_ amdgpu_ amdhsa_ end_amd_ end_amdgpu_ end_amdhsa_ hsa_ hsatext hsadata_ hsarodata_ cfi_ \
    cv_ lto_ loc_label size type globl global local weak weakref hidden protected internal extern text section subsection \
    pushsection popsection previous ident addrsig addrsig_sym comm lcomm common warning print gpu target arch arch_ rocm \
    no_dead_strip symver reloc cg_profile pseudoprobe line stabs version bundle_ macros_ memtag weak_ gnu_attribute prefalign";

pub(super) fn emits_data(word: &str) -> bool {
    let is_sized = |rest: &str| matches!(rest.up_to("."), "dc" | "dcb" | "ds");
    word.strip_prefix('.').is_some_and(|rest| is_sized(rest) || DATA.iter().any(|name| name.eq_ignore_ascii_case(word)))
}

/// The symbol and the expression of `.set x, e` or `x = e`.
pub(super) fn assignment(code: &str) -> Option<(&str, &str)> {
    let (word, rest) = split_name(code);
    let rest = rest.trim_start();
    if let Some(expression) = rest.strip_prefix('=') {
        return (is_name(word) && !expression.starts_with('=')).then_some((word, expression));
    }
    let is_set = [".set", ".equ", ".equiv"].iter().any(|name| name.eq_ignore_ascii_case(word));
    let (name, rest) = split_name(is_set.then_some(rest)?);
    Some((name, rest.trim_start().strip_prefix(',')?))
}

pub(super) fn aligns(name: &str) -> bool {
    matches!(name.trim_end_matches(['w', 'l']), ".p2align" | ".balign" | ".align" | ".align32")
}

/// What an aligning directive puts among instructions: `s_nop`s, unless it names another filler.
pub(super) fn alignment(name: &str, operands: &str, scope: Scope) -> Kind {
    const NOP: i64 = 0xbf80_0000;
    let mut numbers = operands.split(',').map(|number| scope.evaluate(number.trim()).ok());
    let [size, filler, most] = [(); 3].map(|()| numbers.next().flatten());
    let size = size.and_then(|size| u32::try_from(size).ok());
    let bytes = if name.starts_with(".p2") { size.and_then(|power| 1_u32.checked_shl(power)) } else { size };
    match filler {
        None | Some(0 | NOP) => {
            let most = most.and_then(|most| most.try_into().ok()).unwrap_or(u32::MAX);
            Kind::Alignment { bytes: bytes.unwrap_or(1).max(1), most }
        }
        Some(_) => Kind::Data(Encoding::default()),
    }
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

/// Whether `word` has the shape of a directive that the assembler lacks. A macro's name may start with a dot.
pub(super) fn is_unknown(word: &str) -> bool {
    let is = |name: &str, known: &str| name == known || known.ends_with('_') && name.starts_with(known);
    word.strip_prefix('.').is_some_and(|name| !CODELESS.split(' ').any(|known| is(name, known)))
        && enters_data(word, "").is_none()
}

/// For a directive that names a section, whether the new one surely holds no code.
pub(super) fn enters_data(word: &str, rest: &str) -> Option<bool> {
    match word {
        ".text" | ".hsatext" => Some(false),
        ".data" | ".rodata" | ".bss" | ".tdata" | ".tbss" => Some(true),
        ".section" | ".pushsection" => Some(!rest.trim_start_matches('"').starts_with(".text") && !rest.holds("\"ax")),
        _ => None,
    }
}
