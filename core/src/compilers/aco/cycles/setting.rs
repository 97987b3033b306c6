//! What the cycle model needs to know besides the code.

use super::nesting::Nesting;
use crate::compilers::Model;
use crate::ir::{BlockId, BlockKind, Flow, Program};
use crate::target::Target;

#[derive(Clone)]
pub struct Setting<'a> {
    pub target: Target,
    pub model: &'a Model,
    pub nesting: Nesting,
    /// How many waves fit on a SIMD.
    pub waves: u32,
    /// How many waves of one workgroup share a SIMD.
    pub group_waves: u32,
}

impl Setting<'_> {
    /// How often ACO supposes that `block` runs.
    pub(super) fn weight(&self, program: &Program, flow: &Flow, block: BlockId) -> f64 {
        let skips_arm = if only_skips_an_arm(program, flow, block) { 0.25 } else { 1.0 };
        self.nesting.weight(program[block].number) * skips_arm
    }
}

/// Whether only waves that jump over a divergent arm come through here.
fn only_skips_an_arm(program: &Program, flow: &Flow, block: BlockId) -> bool {
    let diverges = |pred: BlockId| program[pred].kind.intersects(BlockKind::BRANCH | BlockKind::INVERT);
    program[block].logical_preds.is_empty()
        && flow.linear_succs(block).len() == 1
        && matches!(flow.linear_preds(block), &[pred] if diverges(pred))
}
