//! Takes a line apart into label, code and comment.

use std::sync::Arc;

use super::arithmetic;
use super::expression::{Moment, Scope, Symbols, split_name};
use super::mnemonic::lower_case;
use crate::ir::{Encoded, Expansion, SourceLine};
use crate::limits;
use crate::text::words::Cut;
use crate::text::{Line, remarks};

#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub number: u32,
    pub offset: u32,
    /// A label's name, or the code without its comment.
    pub text: Box<str>,
    pub kind: Kind,
    pub moment: Moment,
    /// These four are as in `Instr`.
    pub inline_asm: Option<u32>,
    pub expansion: Option<Arc<Expansion>>,
    pub source: Option<Arc<SourceLine>>,
    pub encoded: Option<Arc<Encoded>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Label,
    /// A label that the text marks as a function's.
    Entry,
    /// LLVM's `; %bb.2:`, which names a block that nothing jumps to.
    BlockComment,
    Instruction(Encoding),
    /// Words that a disassembler could not decode.
    Undecoded(Encoding),
    /// Numbers, such as those of a `.long`, that may be executed.
    Data(Encoding),
    /// What may be the use of a macro that is not known.
    MacroUse,
    /// The same where no wave gets to it. The macro may still make a function of its own.
    StrayUse,
    /// Code that is left out.
    Gap,
    /// A `/*` comment that never ends.
    OpenComment,
    /// Where code runs off the end of its section. The text is the directive that enters the next.
    SectionEnd,
    /// A directive that makes the code differ from its text, in a way that the text does not show.
    Unexpanded,
    /// A line that the assembler would refuse. The number is that of the complaint.
    Refused(usize),
    /// `s_nop`s up to the next multiple of `bytes`, unless that takes more than `most`.
    Alignment {
        bytes: u32,
        most: u32,
    },
    /// A line of a macro's definition, or one that sets a symbol.
    Definition,
    /// So many more copies of the previous instruction.
    Repeat(usize),
    Prose,
}

/// What a disassembler says about an instruction's place in the binary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Encoding {
    pub address: Option<u64>,
    pub bytes: Option<u64>,
}

impl Statement {
    /// How many instructions it adds by repeating the one before it.
    pub fn copies(&self) -> usize {
        if let Kind::Repeat(count @ ..=limits::REPEATS) = self.kind { count } else { 0 }
    }

    /// The line of the text itself that led to it, outside all macros, loops and included files.
    pub fn outermost_line(&self) -> u32 {
        self.expansion.as_ref().and_then(|inner| inner.outwards().last()).map_or(self.number, |outer| outer.line)
    }

    /// By how many bytes the words for its origin, which each finding on it repeats, are longer than real ones get.
    pub fn excess_of_origin(&self) -> usize {
        const USUAL: usize = 512;
        const WORDS_PER_USE: usize = 32;
        let length = |it: &Expansion| WORDS_PER_USE + it.name.len() + it.file.as_ref().map_or(0, |file| file.len());
        let uses: usize = self.expansion.iter().flat_map(|inner| inner.outwards()).map(length).sum();
        let sources = std::iter::successors(self.source.as_deref(), |source| source.inlined_at.as_deref());
        (uses + sources.map(|source| source.file.len()).sum::<usize>()).saturating_sub(USUAL)
    }

    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, offset: self.offset, text: &self.text }
    }

    /// The first word of an instruction.
    pub fn mnemonic(&self) -> Option<&str> {
        matches!(self.kind, Kind::Instruction(_)).then(|| first_word(&self.text).0)
    }

    fn scalar_mnemonic(&self) -> Option<&str> {
        self.text.starts_with(['s', 'S']).then(|| self.mnemonic())?
    }

    /// What a branch names as its target.
    pub fn destination(&self) -> Option<&str> {
        self.scalar_mnemonic()?;
        let starts = |start: &str| self.text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
        if starts("s_call_") {
            return Some(self.text.cut(",")?.1.trim_start());
        }
        (starts("s_branch") || starts("s_cbranch_")).then(|| first_word(&self.text).1)
    }

    pub fn ends_function(&self) -> bool {
        let Some(name) = self.scalar_mnemonic().map(lower_case) else { return false };
        name.starts_with("s_endpgm") || matches!(&*name, "s_setpc_b64" | "s_set_pc_i64" | "s_add_pc_i64" | "s_code_end")
    }

    /// Whether what stands after it runs after it.
    pub fn falls_through(&self) -> bool {
        !self.ends_function() && self.scalar_mnemonic().is_none_or(|name| !name.eq_ignore_ascii_case("s_branch"))
    }

    /// Whether it could be what fills the space after a function.
    pub fn is_padding(&self) -> bool {
        matches!(self.scalar_mnemonic(), Some("s_code_end" | "s_nop")) || matches!(self.kind, Kind::Repeat(_))
    }

    pub fn may_hide_code(&self) -> bool {
        matches!(self.kind, Kind::Unexpanded | Kind::Refused(_) | Kind::StrayUse | Kind::OpenComment)
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Instruction(_) | Kind::Undecoded(_) | Kind::Data(_) | Kind::MacroUse)
    }
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(memchr::memchr2(b' ', b'\t', text.as_bytes()).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// The code of a line, what stood in a comment before it, and the comment after it.
pub(super) fn without_comments(text: &str) -> (&str, &str, &str) {
    let leading = text.strip_prefix("/*").and_then(|rest| rest.cut("*/"));
    let (before, text) = leading.map_or(("", text), |(comment, rest)| (comment, rest.trim_start()));
    let bytes = text.as_bytes();
    let starts_comment = |&at: &usize| match bytes[at] {
        b';' => true,
        b'/' => matches!(bytes.get(at + 1), Some(b'/' | b'*')),
        b'#' => at == 0 || bytes[at - 1].is_ascii_whitespace(),
        _ => false,
    };
    let first = |from: usize| {
        memchr::memchr3_iter(b';', b'/', b'#', &bytes[from..])
            .map(|at| from + at)
            .find(starts_comment)
            .unwrap_or(bytes.len())
    };
    let (mut from, mut start) = (0, first(0));
    // What looked like the start of a comment may lie in a string or a character.
    while start < bytes.len()
        && let Some(quote) = memchr::memchr2(b'"', b'\'', &bytes[from..start]).map(|at| from + at)
    {
        let string = || Some(memchr::memchr(b'"', &bytes[quote + 1..])? + 2);
        let character = arithmetic::character(&bytes[quote..]).map(|(_, length)| length);
        from = quote + character.or_else(|| (bytes[quote] == b'"').then(string)?).unwrap_or(1);
        start = if from > start { first(from) } else { start };
    }
    let (code, after) = text.split_at(start);
    (code.trim_ascii_end(), before, after)
}

/// Whether `comment`, the last part of a line, goes on in the next.
pub(super) fn leaves_comment_open(mut comment: &str) -> bool {
    while let Some(inside) = comment.strip_prefix("/*") {
        let Some((_, after)) = inside.cut("*/") else { return true };
        comment = after.trim_start();
    }
    false
}

/// Cuts off a remark such as `<-- why?`, but not the `<= 4` of an expression.
pub(super) fn without_remark<'a>(code: &'a str, scope: Scope) -> &'a str {
    let kept = remarks::without_remark(code);
    let is_operator = || {
        let rest = code[kept.len()..].trim_start();
        let goes_on = |(_, rest): (i64, &str)| rest.is_empty() || rest.starts_with([',', ':']);
        let is_arrow = ["<- ", "<--", "<<<"].iter().any(|arrow| rest.starts_with(arrow));
        rest.is_ascii()
            && !is_arrow
            && (kept.starts_with('.')
                || kept.holds("=")
                || kept.matches(['(', '[']).count() > kept.matches([')', ']']).count()
                || scope.leading(&format!("0 {rest}")).is_ok_and(goes_on))
    };
    if kept.len() < code.len() && is_operator() { code } else { kept }
}

/// `text` with spaces for the closed comments that start at `comment`, its last part, if more code follows them.
pub(super) fn with_comments_blanked(text: &str, comment: &str) -> Option<String> {
    comment.starts_with("/*").then_some(())?;
    let mut blanked = text[..text.len() - comment.len()].to_owned();
    let (mut rest, mut hid_code) = (comment, false);
    while let Some((inside, after)) = rest.strip_prefix("/*").and_then(|open| open.cut("*/")) {
        blanked.extend(std::iter::repeat_n(' ', inside.chars().count() + "/**/".len()));
        let (code, more) = after.split_at(after.find([';', '/', '#']).unwrap_or(after.len()));
        blanked += code;
        (rest, hid_code) = (more, hid_code || !code.trim().is_empty());
    }
    hid_code.then(|| blanked + rest)
}

/// Reads `/*000000000010*/`, `; 06060501`, `// 000000000010: BFA20005` and `; encoding: [0x01,0x05,0x06,0x06]`.
pub(super) fn encoding(before: &str, after: &str) -> Encoding {
    let hex = |word: &str| u64::from_str_radix(word, 16).ok();
    let after = &after[after.bytes().take_while(|byte| b";/ ".contains(byte)).count()..];
    if let Some(list) = after.strip_prefix("encoding: [") {
        return Encoding { address: None, bytes: Some(list.split(',').count() as u64) };
    }
    let addressed = after.cut(":").filter(|(address, _)| address.len() >= 6);
    let (address, words) = match addressed.and_then(|(address, words)| Some((hex(address)?, words))) {
        Some((address, words)) => (Some(address), words),
        None => (if before.len() == 12 { hex(before) } else { None }, after),
    };
    let (mut rest, mut words) = (words.as_bytes(), 0);
    while let Some((word, more)) = rest.trim_ascii_start().split_first_chunk::<8>()
        && word.iter().fold(matches!(more, [] | [b' ', ..]), |is_hex, digit| is_hex & digit.is_ascii_hexdigit())
    {
        (rest, words) = (more, words + 1);
    }
    Encoding { address, bytes: (words > 0).then_some(words * 4) }
}

/// Reads `name:` or objdump's `0000000000000028 <name>:`, and returns what follows too.
pub(super) fn label(code: &str) -> Option<(&str, Kind, &str)> {
    if let Some((address, name)) = code.strip_suffix(">:").and_then(|rest| rest.cut("<")) {
        let is_address = address.trim_end().bytes().all(|byte| byte.is_ascii_hexdigit());
        return is_address.then_some((name, if is_local(name) { Kind::Label } else { Kind::Entry }, ""));
    }
    let (name, rest) = split_name(code);
    let rest = rest.trim_ascii_start().strip_prefix(':').filter(|rest| !name.is_empty() && !rest.starts_with(':'))?;
    Some((name, Kind::Label, rest.trim_start()))
}

/// Whether a label is spelt as the tools spell those inside a function.
pub(super) fn is_local(name: &str) -> bool {
    let numbered = |prefix| {
        let number = name.strip_prefix(prefix);
        number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_'))
    };
    name.starts_with(".L") || name.starts_with("label_") || ["BB", "L", ""].into_iter().any(numbered)
}

/// The 2 of `(then repeated 2 times)`.
pub(super) fn repeats(code: &str) -> Option<usize> {
    let count = code.strip_prefix("(then repeated ")?.strip_suffix(" times)")?;
    count.bytes().all(|byte| byte.is_ascii_digit()).then(|| count.parse().unwrap_or(usize::MAX))
}

/// Whether it is what RADV prints for an instruction that LLVM cannot decode.
pub(super) fn is_undecoded(code: &str) -> bool {
    matches!(code, "(invalid instruction)" | "integer addition + clamp" | "v_cndmask_b32 + sdwa" | "<unknown>")
}

/// Whether it is one of the lines that tools put around the code.
pub(super) fn is_banner(code: &str) -> bool {
    const STARTS: [&str; 5] = ["^ SE", "type(", "sgpr_count(", "vgpr_count(", "wave_size("];
    code == "end"
        || code.ends_with("(ignoring processor)")
        || code.holds("file format elf")
        || STARTS.iter().any(|start| code.starts_with(start))
}

/// The instruction of a line, and whether a label or the end of a comment stands before it.
pub fn instruction_in(text: &str) -> (&str, bool) {
    let code = without_remark(without_comments(text).0, Symbols::default().now());
    if let Some((_, rest)) = code.cut("*/") {
        return (rest.trim_start(), true);
    }
    label(code).map_or((code, false), |(.., rest)| (rest, true))
}
