//! Puts arguments into a line of a body.

use std::rc::Rc;

use super::arguments::Parameter;
use crate::limits;
use crate::text::asm::expression::is_symbol_char;

pub(super) struct Bindings {
    pub parameters: Rc<[Parameter]>,
    /// One for each parameter.
    pub values: Vec<String>,
    /// `\@`: how many macros were used before. A `.rept` has none.
    pub serial: Option<u32>,
    /// `\+`: how often this macro was used before, or how many rounds this loop has had.
    pub count: u32,
    /// Under `.altmacro`, a parameter needs no backslash, and an `&` after it joins it to what follows.
    pub is_alternate: bool,
}

impl Bindings {
    /// The work of `apply`, in bytes, beyond the length of its result.
    pub fn cost(&self, text: &str) -> usize {
        text.len() * (1 + self.parameters.len() / 32)
    }

    /// Stops once the line is past the limit.
    pub fn apply(&self, text: &str) -> String {
        let (mut out, mut rest) = (String::with_capacity(text.len()), text);
        while out.len() <= limits::LINE_BYTES
            && let Some(at) = rest.find(|c| c == '\\' || self.is_alternate && is_symbol_char(c))
        {
            out += &rest[..at];
            let escaped = rest[at..].strip_prefix('\\');
            let start = escaped.unwrap_or(&rest[at..]);
            let (name, after) = start.split_at(start.find(|c| !is_symbol_char(c)).unwrap_or(start.len()));
            let counter = match start.bytes().next() {
                Some(b'@') => self.serial,
                Some(b'+') => Some(self.count),
                _ => None,
            };
            let value = self.parameters.iter().position(|parameter| parameter.name == name);
            rest = if let Some(counter) = counter {
                out += &counter.to_string();
                &start[1..]
            } else if let Some(after) = start.strip_prefix("()") {
                after
            } else {
                out += value.map_or(&rest[at..rest.len() - after.len()], |index| &self.values[index]);
                let joins = self.is_alternate && (value.is_some() || escaped.is_some());
                after.strip_prefix('&').filter(|_| joins).unwrap_or(after)
            };
        }
        out + rest
    }
}
