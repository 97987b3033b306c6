//! Cuts a line of MIR or LLVM IR into its parts, minding brackets, quotes and comments.

/// Where a scan stands.
#[derive(Default)]
struct Nesting {
    depth: u32,
    /// The byte that ends the current quotation or comment.
    closer: Option<u8>,
}

impl Nesting {
    /// Takes the first byte of `rest`, and says whether it stands outside everything.
    fn is_outside(&mut self, rest: &[u8]) -> bool {
        match (self.closer, rest) {
            (Some(closer), [byte, ..]) if closer == *byte => self.closer = None,
            (Some(_), _) => {}
            (None, [quote @ (b'"' | b'`'), ..]) => self.closer = Some(*quote),
            (None, [b'/', b'*', ..]) => self.closer = Some(b'/'),
            (None, [b'(' | b'[' | b'{', ..]) => self.depth += 1,
            (None, [b')' | b']' | b'}', ..]) => self.depth = self.depth.saturating_sub(1),
            (None, _) => return self.depth == 0,
        }
        false
    }
}

/// Splits at the first `separator` that stands outside brackets, quotes and comments.
pub fn cut<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let mut nesting = Nesting::default();
    let rest = |at: usize| &text.as_bytes()[at..];
    let at = (0..text.len()).find(|&at| nesting.is_outside(rest(at)) && rest(at).starts_with(separator.as_bytes()))?;
    Some((text[..at].trim(), text[at + separator.len()..].trim()))
}

/// The trimmed, non-empty pieces between such separators.
pub fn split<'a>(text: &'a str, separator: &'static str) -> impl Iterator<Item = &'a str> + Clone {
    let next =
        move |text: &'a str| cut(text, separator).map_or((text.trim(), None), |(piece, rest)| (piece, Some(rest)));
    let all = std::iter::successors(Some(next(text)), move |(_, rest)| rest.map(next));
    all.map(|(piece, _)| piece).filter(|piece| !piece.is_empty())
}

pub fn is_closed(text: &str) -> bool {
    let mut nesting = Nesting::default();
    (0..text.len()).for_each(|at| _ = nesting.is_outside(&text.as_bytes()[at..]));
    nesting.depth == 0 && nesting.closer.is_none()
}

/// A line of a body without a dump's slot index, and without its comment.
pub fn code(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = after_digits.strip_prefix("B ").filter(|_| after_digits.len() < text.len()).unwrap_or(text);
    cut(text, ";").map_or(text.trim(), |(code, _)| code)
}

/// The 3 of `bb.3.exit:`.
pub fn label(code: &str) -> Option<u32> {
    leading_number(code.strip_prefix("bb.").filter(|_| code.ends_with(':'))?)
}

/// The 3 of `%bb.3(0x40000000)`.
pub fn block_reference(operand: &str) -> Option<u32> {
    leading_number(operand.strip_prefix("%bb.")?)
}

fn leading_number(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// `results = flags OPCODE operands :: memory`
pub struct Statement<'a> {
    pub results: &'a str,
    pub opcode: &'a str,
    pub operands: &'a str,
    pub memory: &'a str,
}

impl<'a> Statement<'a> {
    /// `None` if no word stands where the opcode should.
    pub fn of(code: &'a str) -> Option<Self> {
        let (code, memory) = cut(code, "::").unwrap_or((code, ""));
        let (results, mut rest) = cut(code, "=").unwrap_or(("", code));
        loop {
            let (word, operands) = rest.split_once(' ').unwrap_or((rest, ""));
            if is_opcode(word) {
                return Some(Self { results, opcode: word, operands, memory });
            }
            if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-') {
                return None;
            }
            rest = operands.trim_start();
        }
    }

    pub fn results(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        split(self.results, ",")
    }

    /// Without comments and debug locations.
    pub fn operands(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_location = |piece: &str| piece.starts_with("debug-location") || piece.starts_with("debug-instr-number");
        let pieces = split(self.operands, ",").filter(move |piece| !is_location(piece));
        pieces.map(|piece| cut(piece, " /*").map_or(piece, |(operand, _)| operand))
    }
}

fn is_opcode(word: &str) -> bool {
    let family = word.split('_').next().unwrap_or_default();
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && word.len() > 2
        && !family.contains(|c: char| c.is_ascii_lowercase())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// `implicit killed %5.sub0:vreg_64(s64)`
pub struct RegisterText<'a> {
    flags: &'a str,
    /// With its `%` or `$`.
    pub name: &'a str,
    pub part: Option<&'a str>,
    pub class: Option<&'a str>,
}

impl<'a> RegisterText<'a> {
    pub fn of(operand: &'a str) -> Option<Self> {
        const FLAGS: &str = "implicit implicit-def def dead killed undef internal early-clobber debug-use renamable";
        const OTHERS: [&str; 8] = ["bb", "stack", "fixed-stack", "ir", "ir-block", "const", "jump-table", "subreg"];
        let (flags, text) = operand.split_at(operand.find(['%', '$'])?);
        let text = text.split('(').next()?.trim_end();
        let (text, class) = text.split_once(':').map_or((text, None), |(text, class)| (text, Some(class)));
        let (name, part) = text.split_once('.').map_or((text, None), |(name, part)| (name, Some(part)));
        let is_other =
            (part.is_some() && OTHERS.contains(&&name[1..])) || class.is_some_and(|class| class.starts_with('['));
        let has_only_flags = flags.split_whitespace().all(|flag| FLAGS.split(' ').any(|known| known == flag));
        (has_only_flags && !is_other).then_some(Self { flags, name, part, class })
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.split_whitespace().any(|present| present == flag)
    }
}
