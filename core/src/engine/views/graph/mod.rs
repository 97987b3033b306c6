//! A block's dependency graph in its three modes, and a pass's own diagram, laid out.

mod block;
mod decision;
mod path;
mod pieces;
#[cfg(test)]
mod tests;
mod waits;

use self::pieces::Graph;
use crate::engine::run::{Session, Stage};
use crate::ir::{BlockId, Phase};
use crate::layout::{self, Neighbours};
use crate::sorting::Arrange;
use crate::text::print;
use crate::view::{
    BlockGraph, Diagram, Excerpt, GRAPH_SIZES, GraphFocus, GraphMode, GraphScope, Position, Prose, Role,
};

impl Session {
    /// `None` if there is no such pass or block.
    #[doc(hidden)]
    pub fn graph(&self, scope: &GraphScope) -> Option<BlockGraph> {
        let GraphScope { pass, mode, focus, ref unfolded } = *scope;
        let stage = self.stage(pass)?;
        let block = match focus {
            GraphFocus::Step(step, _) if (step as usize) < stage.step_count() => stage.narrative.block(step as usize),
            GraphFocus::Step(..) => BlockId::default(),
            GraphFocus::Instr(id) => stage.output.locate(id).or_else(|| stage.input.locate(id)).unwrap_or_default().0,
            GraphFocus::Block(block) => block,
        };
        let name = stage.input.blocks.get(block.index())?.name();
        if mode == GraphMode::Path {
            let (pass, excerpt, caption) = path::draw(self, stage, block, unfolded);
            return Some(BlockGraph { mode, pass, block, name, excerpt: excerpt.into(), caption, evidence: None });
        }

        let mut cache = stage.graph.borrow_mut();
        cache.take_if(|(drawn, ..)| *drawn != block);
        let (_, diagram, neighbours) = cache.get_or_insert_with(|| {
            let diagram = self.dependencies(stage, block);
            let neighbours = Neighbours::of(&diagram);
            (block, diagram, neighbours)
        });
        // A pair takes the id of one half, so only a scheduler's input has all the nodes as they were.
        let program = if pass.reorders() || pass.takes_ssa() { &stage.input } else { &stage.output };
        let graph = Graph { program, block, diagram, neighbours, unfolded };
        let (mut evidence, mut caption, mut is_whole) = (None, Prose::default(), false);
        let of_focus = match (mode, focus) {
            (GraphMode::Decision, GraphFocus::Step(step, stride)) => {
                self.step_by(Position { pass, step }, stride).and_then(|view| {
                    is_whole = view.evidence.sums_up.is_some();
                    let draw = |program: &_| decision::of_step(&Graph { program, ..graph }, view);
                    let (excerpt, shown) = stage.program_at(step as usize, draw)?;
                    evidence = Some(shown);
                    Some(excerpt)
                })
            }
            (GraphMode::Decision, GraphFocus::Instr(id)) => decision::of_instr(&graph, id),
            _ => None,
        };
        let excerpt = of_focus.unwrap_or_else(|| {
            if mode == GraphMode::Decision && !diagram.nodes.is_empty() {
                caption = match is_whole {
                    true => "The step sums up the whole block, so this is the block in outline.".into(),
                    false => "No one instruction is at issue here, so this is the block in outline.".into(),
                };
            }
            block::draw(&graph, mode == GraphMode::Decision)
        });
        Some(BlockGraph { mode, pass, block, name, excerpt: excerpt.into(), caption, evidence })
    }

    /// Every node is an instruction, and every edge leads to a later node.
    fn dependencies(&self, stage: &Stage, block: BlockId) -> Diagram {
        let diagram = (stage.pass.info().dependencies)(&self.subject, &stage.input, block);
        let is_finishing = stage.input.phase == Phase::Hardware && !stage.pass.reorders();
        let diagram = pieces::without_markers(&stage.input, diagram);
        if is_finishing { waits::with_waits(self, stage, block, diagram) } else { diagram }
    }

    /// The diagram in the evidence of the step at `at`, if it has one.
    #[doc(hidden)]
    #[inline(never)]
    pub fn diagram(&self, at: Position, limit: u32) -> Option<Excerpt> {
        let diagram = self.step(at)?.evidence.diagram?;
        let is_in_focus = |&node: &usize| diagram.nodes[node].role.is_some_and(|role| role != Role::Context);
        let focus: Vec<usize> = (0..diagram.nodes.len()).filter(is_in_focus).collect();
        let chosen = Neighbours::of(&diagram).around(&focus, limit.min(GRAPH_SIZES[GRAPH_SIZES.len() - 1]) as usize);
        let mut excerpt = layout::excerpt(&diagram, &chosen);
        self.stage(at.pass)?.program_at(at.step as usize, |program| {
            for ((detail, placed), index) in excerpt.details.iter_mut().zip(&excerpt.drawing.nodes).zip(0..) {
                let node = &placed.node;
                detail.text = node.instr.map_or_else(|| node.label.clone(), |id| print::compact(program, &program[id]));
                excerpt.homes.extend(node.instr.map(|id| (id, index)));
            }
        });
        excerpt.homes.arrange();
        Some(excerpt)
    }
}
