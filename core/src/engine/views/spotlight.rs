//! The block and the instructions that a picture is about.

use crate::engine::run::Stage;
use crate::ir::{BlockId, InstrId, Program};
use crate::view::Around;

pub(crate) struct Spotlight {
    /// `None` if neither the user nor the step points at one.
    pub block: Option<BlockId>,
    /// The most wanted first. They need not be in the block.
    pub instrs: Vec<InstrId>,
}

impl Stage {
    /// A picture follows the listing: to the selection, to a chosen block, and otherwise to the step.
    pub fn spotlight(&self, program: &Program, step: usize, selected: Option<InstrId>, around: Around) -> Spotlight {
        let gist = (step < self.step_count()).then(|| self.narrative.gist(step));
        let of_step = gist.filter(|gist| gist.subject.is_some()).map(|_| self.narrative.block(step));
        let block = match around {
            Around::Block(block) if block.index() < program.blocks.len() => Some(block),
            Around::Selection => selected.and_then(|id| program.locate(id)).map(|(block, _)| block).or(of_step),
            _ => of_step,
        };
        let involved = gist.into_iter().flat_map(|gist| [gist.subject, gist.anchor, gist.culprit]);
        Spotlight { block, instrs: [selected].into_iter().chain(involved).flatten().collect() }
    }
}
