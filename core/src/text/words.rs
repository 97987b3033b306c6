//! The words of a line: splitting at a mark or outside brackets, and telling English from code.

/// `split_once` and `contains` for an ASCII mark. On a short line, the library's searchers take longer to set up than
/// these take to finish. With the library's, opening a large log takes a tenth more instructions.
pub trait Cut {
    fn cut(&self, mark: &str) -> Option<(&str, &str)>;

    fn holds(&self, mark: &str) -> bool {
        self.cut(mark).is_some()
    }

    /// All of it, if it lacks the mark.
    fn up_to(&self, mark: &str) -> &str;
}

/// In fewer bytes than this, or for a space, which is never far, a plain loop beats a vector search.
const SHORT: usize = 16;

impl Cut for str {
    #[inline]
    fn cut(&self, mark: &str) -> Option<(&str, &str)> {
        let (bytes, (first, more)) = (self.as_bytes(), mark.as_bytes().split_first()?);
        let is_at = |&at: &usize| more.is_empty() || bytes[at + 1..].starts_with(more);
        let at = if *first == b' ' || bytes.len() < SHORT {
            (0..bytes.len()).find(|at| bytes[*at] == *first && is_at(at))
        } else {
            memchr::memchr_iter(*first, bytes).find(is_at)
        }?;
        Some((&self[..at], &self[at + mark.len()..]))
    }

    #[inline]
    fn up_to(&self, mark: &str) -> &str {
        self.cut(mark).map_or(self, |(before, _)| before)
    }
}

/// Bytes to look for all at once, as a quick way to tell that a line needs no closer look.
#[derive(Clone)]
pub struct ByteSet([bool; 256]);

impl ByteSet {
    pub const fn of(members: &str) -> Self {
        let (mut set, mut rest) = ([false; 256], members.as_bytes());
        while let [member, more @ ..] = rest {
            (set[*member as usize], rest) = (true, more);
        }
        Self(set)
    }

    pub const fn or_not_ascii(mut self) -> Self {
        let mut byte = 128;
        while byte < 256 {
            self.0[byte] = true;
            byte += 1;
        }
        self
    }

    #[inline]
    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    #[inline]
    pub fn is_in(&self, text: &str) -> bool {
        text.bytes().fold(false, |found, byte| found | self.has(byte))
    }
}

/// The first word of `text`, up to a separator outside brackets, and the rest from that separator on.
pub fn split_word(text: &str, is_separator: impl Fn(u8) -> bool) -> (&str, &str) {
    let mut depth = 0_u32;
    let end = text.bytes().position(|byte| {
        match byte {
            b'0'..=b'9' | b'a'..=b'z' => {}
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => return depth == 0 && byte.is_ascii() && is_separator(byte),
        }
        false
    });
    text.split_at(end.unwrap_or(text.len()))
}

/// The trimmed, non-empty pieces between such separators.
pub fn pieces(mut text: &str, is_separator: impl Fn(u8) -> bool) -> impl Iterator<Item = &str> {
    let all = std::iter::from_fn(move || {
        (!text.is_empty()).then(|| {
            let (piece, rest) = split_word(text, &is_separator);
            text = rest.get(1..).unwrap_or_default();
            piece.trim_ascii()
        })
    });
    all.filter(|piece| !piece.is_empty())
}

/// Whether the line is English, even if it starts with an opcode: "s_nop is needed here".
pub fn is_sentence(text: &str) -> bool {
    let Some((second, more)) = text.cut(" ").and_then(|(_, rest)| rest.trim_ascii_start().cut(" ")) else {
        return false;
    };
    let is_verb = matches!(second, "is" | "are" | "was" | "has" | "does" | "needs" | "seems" | "looks");
    let is_modal = matches!(second, "can" | "should" | "must");
    let is_particle = matches!(second, "the" | "and" | "or" | "to" | "in" | "of" | "for" | "with" | "here");
    (is_verb || is_modal || is_particle) && !more.trim_ascii().is_empty()
}
