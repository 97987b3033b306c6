//! A shader reduced to what is needed to find it in another text, and to line the two up.

use std::collections::BTreeMap;

use crate::view::{Metric, ShaderSummary};

/// It is far smaller than the parsed shader, so those of two whole logs can be held at once.
#[derive(Clone, Debug)]
pub struct Outline {
    pub summary: ShaderSummary,
    /// Why the shader could not be read at all. It then has no items.
    pub failure: Option<String>,
    /// The first line that could not be read.
    pub unread: Option<u32>,
    pub(crate) items: Vec<OutlineItem>,
    /// What the code is made of, whatever its order and its registers. They are sorted, and no two are equal.
    pub(crate) traits: Vec<u64>,
    pub(crate) figures: BTreeMap<Metric, u64>,
    pub(crate) circumstances: Circumstances,
}

/// What two shaders must share for their figures to be comparable.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Circumstances {
    pub gpu: &'static str,
    pub gpu_is_guess: bool,
    pub compiler: &'static str,
    pub is_final: bool,
}

/// An instruction, or the start of a block. The hashes go from the most telling to the least.
#[derive(Clone, Debug)]
pub(crate) struct OutlineItem {
    /// Of its shape and of all that its operands were computed from, and then of two steps and one step of that.
    pub ancestry: [u64; 3],
    /// Of all that is written, registers included.
    pub exact: u64,
    /// Of its opcode, constants and modifiers.
    pub shape: u64,
    pub opcode: u64,
    pub kind: ItemKind,
    pub is_branch: bool,
    pub line: Option<u32>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Label,
    Work,
    /// A wait, mitigation or hint. These follow from the order, so they never count as moved.
    Filler,
}
