//! What LLVM leaves in a listing besides code: the signs that it wrote it, and the places that code must not cross.

use super::Function;
use super::statement::{Encoding, Kind, Statement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LlvmSign {
    pub what: &'static str,
    pub line: u32,
    /// A disassembled code object may also be someone's own assembly.
    pub is_sure: bool,
}

impl Function<'_> {
    pub(super) fn fences(self) -> Vec<(u32, Box<str>)> {
        let all = &self.directives.fences;
        let [first, last] =
            [self.first_line(), self.last_line()].map(|own| all.partition_point(|&(line, _)| line < own));
        all.get(first..last).unwrap_or_default().to_vec()
    }

    pub fn llvm_sign(self) -> Option<LlvmSign> {
        let sign = |it: &Statement, what, is_sure| LlvmSign { what, line: it.number, is_sure };
        let compiled = self.statements.iter().find_map(|it| match it.kind {
            Kind::BlockComment => Some(sign(it, "LLVM's comments on blocks", true)),
            Kind::Label if it.text.starts_with(".LBB") || it.text.starts_with(".Lfunc_") => {
                Some(sign(it, "LLVM's labels", true))
            }
            _ => None,
        });
        let is_placed = |it: &Statement| matches!(it.kind, Kind::Instruction(Encoding { address: Some(_), .. }));
        let entry =
            self.statements.iter().find(|it| it.kind == Kind::Entry).filter(|_| self.statements.iter().any(is_placed));
        compiled
            .or(entry.map(|it| sign(it, "the form of a disassembled code object", false)))
            .filter(|_| !self.is_from_radv())
    }
}
