//! Takes colour codes, odd spaces and invisible characters out of a line.

use crate::text::{Diagnostic, Line};

/// Where characters were taken out from the middle of lines.
#[derive(Debug, Default)]
pub struct Cuts(Vec<Removal>);

#[derive(Debug)]
struct Removal {
    line: u32,
    /// How many characters stand before it, with the line's offset but without earlier cuts.
    at: u32,
    width: u32,
}

impl Cuts {
    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    fn of(&self, line: u32) -> impl DoubleEndedIterator<Item = &Removal> + Clone {
        let bound = |line: u32| self.0.partition_point(|cut| cut.line < line);
        self.0[bound(line)..bound(line + 1)].iter()
    }

    /// Makes a diagnostic on a clean line refer to the line as pasted.
    pub fn restore(&self, diagnostic: &mut Diagnostic) {
        let cuts = self.of(diagnostic.line);
        let pasted =
            |column: u32| column + cuts.clone().filter(|cut| cut.at < column).map(|cut| cut.width).sum::<u32>();
        let (first, last) = (pasted(diagnostic.column), pasted(diagnostic.column + diagnostic.length.max(1) - 1));
        (diagnostic.column, diagnostic.length) = (first, last - first + diagnostic.length.min(1));
    }

    /// A clean line with spaces for all that was taken out, so that its columns are as pasted.
    pub fn padded(&self, line: Line) -> String {
        let mut cuts = self.of(line.number).peekable();
        let mut padded = String::new();
        for (c, at) in std::iter::repeat_n(' ', line.offset as usize).chain(line.text.chars()).zip(0..) {
            while let Some(cut) = cuts.next_if(|cut| cut.at <= at) {
                padded.extend(std::iter::repeat_n(' ', cut.width as usize));
            }
            padded.push(c);
        }
        padded
    }
}

/// A line that needs only trimming, and how many characters stood before it.
#[inline(never)] // A call per line lets a browser optimise it midway through the text.
pub(super) fn trimmed_if_plain(line: &str) -> Option<(&str, u32)> {
    let unindented = line.trim_ascii_start();
    let trimmed = unindented.trim_ascii_end();
    is_plain(trimmed).then_some((trimmed, (line.len() - unindented.len()) as u32))
}

/// Appends the clean line to `out`, and returns how many characters stood before it.
#[inline(never)] // A call per line lets a browser optimise it midway through the text.
pub(super) fn append(line: &str, number: u32, out: &mut String, cuts: &mut Cuts) -> u32 {
    let unindented = line.trim_ascii_start();
    let mut offset = (line.len() - unindented.len()) as u32;
    let mut rest = unindented.trim_ascii_end();
    let (start, mut kept) = (out.len(), 0);
    while let Some(c) = rest.chars().next() {
        let hidden = hidden_prefix(rest, c);
        let width = hidden.chars().count() as u32;
        let is_blank = c.is_whitespace() || c.is_control();
        match (kept, width) {
            (0, 0) if is_blank => offset += 1,
            (_, 0) => {
                out.push(if is_blank { ' ' } else { plain(c) });
                kept += 1;
            }
            (0, _) => offset += width,
            _ => cuts.0.push(Removal { line: number, at: offset + kept, width }),
        }
        rest = &rest[hidden.len().max(c.len_utf8())..];
    }
    out.truncate(start + out[start..].trim_end().len());
    offset
}

/// Whether it is all printable ASCII that starts no colour code, as nearly every line is. Eight bytes are tried at a time.
fn is_plain(line: &str) -> bool {
    const fn each(byte: u8) -> u64 {
        u64::from_ne_bytes([byte; 8])
    }
    const TOP_BITS: u64 = each(1 << 7);
    // Among ASCII bytes, subtracting sets a top bit only if some byte is smaller, and adding 1 only for DEL.
    let is_odd = |word: u64| {
        let has_control = word.wrapping_sub(each(b' ')) | word.wrapping_add(each(1));
        let has_caret = (word ^ each(b'^')).wrapping_sub(each(1));
        (word | has_control | has_caret) & TOP_BITS != 0
    };
    let Some(&last) = line.as_bytes().last_chunk() else {
        return !line.bytes().any(|byte| is_odd(each(byte)));
    };
    let words = line.as_bytes().as_chunks().0;
    !is_odd(u64::from_ne_bytes(last)) && !words.iter().any(|&word| is_odd(u64::from_ne_bytes(word)))
}

/// The colour code or invisible character that `text` starts with. `first` is its first character.
fn hidden_prefix(text: &str, first: char) -> &str {
    // Pagers and web pages show the escape character in their own ways.
    let code = ["\x1b[", "^[[", "␛[", "\u{fffd}["].iter().find_map(|start| text.strip_prefix(start));
    let end = code.map(|code| code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';' || c == '?'));
    match (end.and_then(|end| end.strip_prefix(|c: char| c.is_ascii_alphabetic())), first) {
        (Some(after), _) => &text[..text.len() - after.len()],
        (
            _,
            '\u{feff}'
            | '\u{ad}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}',
        ) => &text[..first.len_utf8()],
        _ => "",
    }
}

/// Undoes what word processors and chat programs do to punctuation.
fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_odd_character_is_noticed_wherever_it_stands() {
        for c in (0..=0x17f).filter_map(char::from_u32) {
            for (before, after) in [(0, 0), (2, 3), (0, 20), (7, 9), (8, 1), (19, 0)] {
                let line = format!("{}{c}{}", " ".repeat(before), "~".repeat(after));
                assert_eq!(super::is_plain(&line), (' '..='~').contains(&c) && c != '^', "{line:?}");
            }
        }
    }
}
