//! Finds the machine functions in a paste, without reading any instruction.

use std::ops::Range;
use std::sync::Arc;

use super::module::Module;
use super::syntax::{self, Statement};
use crate::limits;
use crate::text::Paste;

pub(super) const DUMP_START: &str = "# Machine code for function ";
pub(super) const DUMP_END: &str = "# End machine code";
/// How many lines are searched for an instruction when nothing else marks the text as MIR.
const SAMPLED_LINES: usize = 200;

/// Where one function is. Ranges are indices of lines.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub name: Option<String>,
    pub module: Option<Arc<Module>>,
    pub lines: Range<usize>,
    /// It is a dump of the machine scheduler's result.
    pub is_scheduled: bool,
}

/// Empty if the paste is not MIR. The search stops past the limit of shaders, each of which may be dumped twice.
pub fn sources(paste: &Paste) -> Vec<Source> {
    let text = |index: usize| paste.line(index).text;
    let end = paste.line_count();
    let next = |from: usize, stops: fn(&str) -> bool| (from..end).find(|&index| stops(text(index))).unwrap_or(end);
    let (mut found, mut module) = (Vec::new(), None);
    let (mut index, mut start, mut name) = (0, 0, None);
    if !paste.starting_with("b#").any(|line| is_body_key(line.text) || line.text.starts_with(DUMP_START)) {
        index = end;
    }
    while index < end && found.len() <= 2 * limits::SHADERS {
        let line = text(index);
        index += 1;
        if line == "--- |" {
            let last = next(index, is_document_mark);
            module = Some(Arc::new(Module::read(paste, index - 1..last)));
            (index, start) = (last, last);
        } else if is_document_mark(line) {
            (start, name) = (index - 1, None);
        } else if let Some(value) = line.strip_prefix("name:") {
            name.get_or_insert(value.trim().trim_matches(['\'', '"']).to_owned());
        } else if is_body_key(line) {
            index = next(index, |line| is_document_mark(line) || line.starts_with("name:"));
            found.push(Source { name: name.take(), module: module.clone(), lines: start..index, is_scheduled: false });
            start = index;
        } else if let Some(title) = line.strip_prefix(DUMP_START) {
            let banner = index.checked_sub(2).map_or("", text);
            let is_scheduled = banner.contains("Dump After") && banner.contains("(machine-scheduler)");
            let last = next(index, |line| line.starts_with(DUMP_END) || line.starts_with(DUMP_START));
            let name = Some(title.rsplit_once(':').map_or(title, |(name, _)| name).to_owned());
            found.push(Source { name, module: None, lines: index - 1..last, is_scheduled });
            (index, start) = (last, last);
        }
    }
    let mut sample = paste.lines(0..end).filter(|line| !line.text.is_empty()).take(SAMPLED_LINES);
    if found.is_empty() && sample.any(|line| is_body_line(line.text)) {
        found.push(Source { lines: 0..end, ..Source::default() });
    }
    found
}

fn is_document_mark(line: &str) -> bool {
    line == "---" || line == "..." || line == "--- |"
}

pub(super) fn is_body_key(line: &str) -> bool {
    line.strip_prefix("body:").is_some_and(|rest| rest.trim_start().starts_with('|'))
}

fn is_body_line(text: &str) -> bool {
    is_instruction(text) || text.contains("bb.") && syntax::label(syntax::code(text)).is_some()
}

/// Assembly can be in capitals too, but has neither `%` nor `$`.
pub fn is_instruction(text: &str) -> bool {
    let names_register = |statement: Statement| {
        let is_code = !statement.results.is_empty() || statement.opcode.contains('_');
        is_code
            && statement.results().chain(statement.operands()).any(|piece| syntax::RegisterText::of(piece).is_some())
    };
    text.contains(['%', '$']) && Statement::of(syntax::code(text)).is_some_and(names_register)
}
