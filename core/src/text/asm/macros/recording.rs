//! Collects the body of a macro or a loop.

use std::rc::Rc;

use compact_str::CompactString;

use super::arguments::Parameter;
use super::bindings::Bindings;
use super::body::{Kept, Rounds};
use crate::text::Line;
use crate::text::asm::expression::split_name;
use crate::text::asm::mnemonic::lower_case;

/// A body whose end has not come yet.
pub(super) struct Recording {
    pub opener: Kept,
    pub purpose: Purpose,
    pub lines: Vec<Kept>,
    /// How many others of its kind are open inside it.
    depth: usize,
    /// How many frames were open at its start. It must end in the same one.
    pub frames: usize,
}

pub(super) enum Purpose {
    /// A definition that was refused has no name.
    Macro(Option<CompactString>, Rc<[Parameter]>),
    Loop(CompactString, Bindings, Rounds),
}

impl Recording {
    pub fn new(opener: Line, purpose: Purpose, frames: usize) -> Self {
        Self { opener: Kept::new(opener), purpose, lines: Vec::new(), depth: 0, frames }
    }

    /// Returns whether `line` ends the body.
    pub fn take(&mut self, line: Line) -> bool {
        let is_macro = matches!(self.purpose, Purpose::Macro(..));
        match (is_macro, &*lower_case(split_name(line.text).0)) {
            (true, ".macro") | (false, ".rept" | ".rep" | ".irp" | ".irpc") => self.depth += 1,
            (true, ".endm" | ".endmacro") | (false, ".endr") if self.depth > 0 => self.depth -= 1,
            (true, ".endm" | ".endmacro") | (false, ".endr") => return true,
            _ => {}
        }
        self.lines.push(Kept::new(line));
        false
    }
}
