//! Where an instruction comes from, beyond its own line.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// What led the assembler to the line, from the innermost outwards.
    pub uses: Vec<Use>,
    /// From `.loc`, or the comments of `llvm-objdump -l`.
    pub source: Option<SourcePlace>,
    /// If `source` is in an inlined function, the line of the outermost function that calls it.
    pub inlined_at: Option<SourcePlace>,
    /// Whether it lies between `;;#ASMSTART` and `;;#ASMEND`.
    pub inline_asm: bool,
}

/// The use of a macro, a round of a loop, or an `.include`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Use {
    /// The macro, or the directive.
    pub name: String,
    pub line: u32,
    /// From 1.
    pub round: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourcePlace {
    pub file: String,
    pub line: u32,
}
