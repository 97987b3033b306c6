//! What remains to be known of a listing's expansion once it is done.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ir::BodyLine;
use crate::target::Processor;

#[derive(Debug, Default)]
pub(in crate::text::asm) struct Outcome {
    /// By line.
    pub body_lines: Arc<FxHashMap<u32, BodyLine>>,
    /// The names in the `.include` lines whose files the text does not hold.
    pub absent_files: Vec<String>,
    /// Why lines were refused.
    pub complaints: Vec<String>,
    /// If the text asks which GPU it is assembled for, the one that it was told.
    pub gpu: Option<Processor>,
    /// Whether nothing named that GPU.
    pub gpu_is_guess: bool,
}
