//! Which line of the compiler's source each instruction comes from: `.file` and `.loc`, or `llvm-objdump -l`'s comments.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::files::quoted;
use super::statement::first_word;
use crate::ir::SourceLine;
use crate::text::words::Cut;

#[derive(Default)]
pub(super) struct DebugLines {
    /// That of the instructions to come.
    pub current: Option<Arc<SourceLine>>,
    by_number: FxHashMap<u32, Arc<str>>,
    /// A comment gives a file's name without its directory.
    by_name: FxHashMap<Box<str>, Arc<str>>,
}

impl DebugLines {
    pub fn file_count(&self) -> usize {
        self.by_number.len().max(self.by_name.len())
    }

    /// Reads what follows `.file`: `2 "dir" "name"`, or `2 "name"`.
    pub fn take_file(&mut self, operands: &str) {
        let (number, strings) = first_word(operands);
        let (Ok(number), Some((first, rest))) = (number.parse(), quoted(strings)) else { return };
        let (directory, name) = quoted(rest).map_or(("", first), |(name, _)| (first, name));
        let is_whole = matches!(directory, "" | ".") || name.starts_with('/') || name.holds(":");
        let path: Arc<str> = if is_whole { name.into() } else { format!("{directory}/{name}").into() };
        self.by_number.insert(number, Arc::clone(&path));
        self.by_name.insert(name.into(), path);
    }

    /// Reads what follows `.loc`, and a comment such as `; standard.py:216:16 @[ tiles.py:52:34 ]`.
    pub fn take_location(&mut self, operands: &str, comment: &str) {
        let mut numbers = operands.split_ascii_whitespace().map(|number| number.parse::<u32>().ok());
        let (file, line) = (numbers.next().flatten(), numbers.next().flatten());
        let comment = comment.trim_start_matches([';', ' ']);
        let commented = |place: &str| {
            let (name, line) = file_and_line(place.trim_matches([' ', ']']).rsplit_once(':')?.0)?;
            let file = self.by_name.get(name).cloned().unwrap_or_else(|| name.into());
            Some(SourceLine { file, line, inlined_at: None })
        };
        // The innermost brackets hold the outermost call.
        let inlined_at = comment.rsplit_once("@[").and_then(|(_, place)| commented(place));
        let file = file.and_then(|number| self.by_number.get(&number).cloned());
        let file = file.or_else(|| Some(commented(comment.up_to("@["))?.file));
        let source = match file.zip(line.filter(|&line| line > 0)) {
            Some((file, line)) => Some(SourceLine { file, line, inlined_at: inlined_at.map(Box::new) }),
            None => inlined_at,
        };
        self.current = source.map(Arc::new);
    }

    /// Reads the `; dir/name.py:5` of a disassembly.
    pub fn take_comment(&mut self, comment: &str) {
        let place = comment.strip_prefix("; ").and_then(|place| place.rsplit_once(':'));
        if let Some((file, Ok(line))) = place.map(|(file, line)| (file, line.parse::<u32>()))
            && file.contains(['.', '/'])
        {
            self.current = (line > 0).then(|| Arc::new(SourceLine { file: file.into(), line, inlined_at: None }));
        }
    }
}

fn file_and_line(place: &str) -> Option<(&str, u32)> {
    let (name, line) = place.rsplit_once(':')?;
    Some((name, line.parse().ok().filter(|&line| line > 0)?))
}
