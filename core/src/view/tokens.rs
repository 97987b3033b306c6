//! Highlights one line of ACO text, assembly or MIR by the shape of its words. It is no reader: it rejects nothing.

use super::Unit;
use crate::ir::{RegRange, names};

/// A range of bytes in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub start: usize,
    pub end: usize,
    pub kind: TokenKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Opcode(Unit),
    Temp,
    Register,
    Number,
    /// Also a flag or a register class.
    Modifier,
    Label,
    /// Also what a compiler prints around the code, such as `(  2 clk)` or a directive.
    Comment,
}

impl TokenKind {
    /// Its CSS class.
    pub fn class(self) -> &'static str {
        match self {
            Self::Opcode(Unit::Vector) => "t-vector",
            Self::Opcode(Unit::Scalar) => "t-scalar",
            Self::Opcode(Unit::ScalarMemory) => "t-smem",
            Self::Opcode(Unit::VectorMemory) => "t-vmem",
            Self::Opcode(Unit::Lds) => "t-lds",
            Self::Opcode(Unit::Export) => "t-export",
            Self::Opcode(Unit::Sync) => "t-sync",
            Self::Opcode(Unit::Other) => "t-other",
            Self::Temp => "t-temp",
            Self::Register => "t-reg",
            Self::Number => "t-num",
            Self::Modifier => "t-mod",
            Self::Label => "t-label",
            Self::Comment => "t-comment",
        }
    }
}

/// In order and without overlap. Punctuation, and words outside instructions, get none.
pub fn tokens(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut start = 0;
    // Set from an opcode to the end of its instruction.
    let mut in_operands = false;
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let (length, kind) = match (comment_length(rest, tokens.is_empty()), word_length(rest)) {
            (Some(length), _) => (length, Some(TokenKind::Comment)),
            (None, 0) => (first.len_utf8(), None),
            (None, length) => {
                let (word, after) = rest.split_at(length);
                (length, word_kind(word, line[..start].bytes().next_back(), after, in_operands))
            }
        };
        in_operands = (in_operands && !rest.starts_with("::")) || matches!(kind, Some(TokenKind::Opcode(_)));
        tokens.extend(kind.map(|kind| Token { start, end: start + length, kind }));
        start += length;
    }
    tokens
}

fn comment_length(rest: &str, is_first: bool) -> Option<usize> {
    let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
    let is_figure = |inside: &str| inside.trim_start().starts_with(|first: char| first.is_ascii_digit());
    match rest.as_bytes() {
        [b';' | b'#', ..] | [b'/', b'/', ..] | [b':', b':', b' ', b'(', ..] => Some(rest.len()),
        [b'/', b'*', ..] => Some(through("*/")),
        [b'.', b'a'..=b'z', ..] if is_first => Some(rest.len()),
        [b'(', ..] if is_first && is_figure(&rest[1..]) => Some(through(")")),
        _ => None,
    }
}

/// A word takes in the brackets of `s[4:7]` and the sign of `-1`.
fn word_length(rest: &str) -> usize {
    let run = |from: usize, accept: fn(&u8) -> bool| from + rest.bytes().skip(from).take_while(accept).count();
    let sigil = usize::from(matches!(rest.as_bytes(), [b'%' | b'$', ..] | [b'-', b'0'..=b'9', ..]));
    let end = run(sigil, |byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte));
    if end == 0 || !rest[end..].starts_with('[') || !(is_register(&rest[..end]) || is_register_file(&rest[..end])) {
        return end;
    }
    let close = run(end + 1, |byte| byte.is_ascii_digit() || b":-".contains(byte));
    if rest[close..].starts_with(']') { close + 1 } else { end }
}

fn word_kind(word: &str, before: Option<u8>, after: &str, in_operands: bool) -> Option<TokenKind> {
    let is_class = after.starts_with(": ") && is_class(word);
    let is_flag = before == Some(b'(') && after.starts_with(')');
    Some(match word.as_bytes() {
        _ if is_label(word) => TokenKind::Label,
        [b'%', ..] => TokenKind::Temp,
        [b'-' | b'0'..=b'9', ..] => TokenKind::Number,
        _ if is_class => TokenKind::Modifier,
        _ if is_register(word) => TokenKind::Register,
        _ if in_operands || is_flag => TokenKind::Modifier,
        _ if after.starts_with(':') => {
            let is_alone = after[1..].trim_start().bytes().next().is_none_or(|next| next == b';');
            return is_alone.then_some(TokenKind::Label);
        }
        _ => unit(word).map(TokenKind::Opcode).or((before == Some(b':')).then_some(TokenKind::Modifier))?,
    })
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

fn is_label(word: &str) -> bool {
    word.starts_with(".L")
        || ["BB", "bb.", "%bb."].iter().any(|prefix| word.strip_prefix(prefix).is_some_and(starts_with_digit))
}

/// The `s4` or `lv1` in front of an ACO definition.
fn is_class(word: &str) -> bool {
    ["s", "v", "lv"].iter().any(|bank| word.strip_prefix(bank).is_some_and(starts_with_digit))
}

fn is_register_file(word: &str) -> bool {
    matches!(word, "s" | "v" | "a" | "ttmp")
}

fn is_register(word: &str) -> bool {
    let (file, number) = word.split_at(word.bytes().take_while(u8::is_ascii_lowercase).count());
    word.starts_with('$')
        || RegRange::named(word).is_some()
        || (is_register_file(file) && !number.is_empty() && is_index(number))
}

/// What follows a register's file: `3`, `[4:7]`, `3.l`.
fn is_index(text: &str) -> bool {
    text.starts_with('[')
        || text.trim_start_matches(|c: char| c.is_ascii_digit()).bytes().next().is_none_or(|next| b".[".contains(&next))
}

/// The unit of what looks like an opcode. MIR writes them in capitals.
fn unit(word: &str) -> Option<Unit> {
    const SYNC: &str = "s_wait s_nop v_nop s_barrier s_delay_alu s_clause s_singleuse p_barrier p_pops atomic_fence";
    const SCALAR_MEMORY: &str = "s_load s_store s_buffer s_scratch s_atomic s_dcache s_atc s_prefetch s_gl1 s_mem";
    const FLOW: &str = "p_ si_ s_branch s_cbranch s_setpc s_swappc s_set_pc s_swap_pc s_add_pc s_call s_trap";
    const MIR_PSEUDOS: &str = "COPY PHI REG_SEQUENCE IMPLICIT_DEF INSERT_SUBREG KILL BUNDLE INLINEASM WAVE_BARRIER";
    let name = word.to_ascii_lowercase();
    let starts = |prefixes| names::starts(&name, prefixes);
    Some(match name.as_str() {
        _ if starts(SYNC) => Unit::Sync,
        _ if starts(SCALAR_MEMORY) => Unit::ScalarMemory,
        _ if starts(FLOW) || MIR_PSEUDOS.split(' ').any(|pseudo| pseudo == word) => Unit::Other,
        _ if starts("buffer_ tbuffer_ image_ flat_ global_ scratch_") => Unit::VectorMemory,
        _ if starts("ds_ lds_") => Unit::Lds,
        _ if starts("s_") => Unit::Scalar,
        _ if starts("v_") => Unit::Vector,
        "exp" | "export" | "exp_done" => Unit::Export,
        _ => return None,
    })
}

#[cfg(test)]
mod tests;
