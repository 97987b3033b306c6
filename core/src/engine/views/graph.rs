//! A block's dependency graph, and a pass's own diagram, laid out.

use crate::engine::run::Session;
use crate::ir::{InstrId, Program};
use crate::layout::{self, Neighbours};
use crate::sorting::Arrange;
use crate::text::print;
use crate::view::{BlockGraph, Diagram, Excerpt, GRAPH_SIZES, GraphScope, Position, Role};

const STEPS_AHEAD: usize = 24;

impl Session {
    /// `None` if there is no such pass or block.
    #[doc(hidden)]
    pub fn graph(&self, scope: &GraphScope) -> Option<BlockGraph> {
        let stage = self.stage(scope.pass)?;
        let home = |&id: &InstrId| stage.input.locate(id).or_else(|| stage.output.locate(id));
        let block = scope.block.or_else(|| Some(scope.focus.iter().find_map(home)?.0)).unwrap_or_default();
        let name = stage.input.blocks.get(block.index())?.name();

        let mut cache = stage.graph.borrow_mut();
        cache.take_if(|(drawn, ..)| *drawn != block);
        let (_, diagram, neighbours) = cache.get_or_insert_with(|| {
            let diagram = (scope.pass.info().dependencies)(&self.subject, &stage.input, block);
            let neighbours = Neighbours::of(&diagram);
            (block, diagram, neighbours)
        });
        let mut nodes = vec![None; stage.input.id_count()];
        let instrs = || diagram.nodes.iter().enumerate().filter_map(|(node, held)| Some((node, held.instr?)));
        instrs().for_each(|(node, id)| nodes[id.index()] = Some(node));
        let node_of = |id: &InstrId| nodes.get(id.index()).copied().flatten();
        // What has no node, such as a wait, goes by the next instruction that has.
        let nearest = |id: &InstrId| {
            let mut from_there = stage.output.blocks.get(block.index())?.instrs.iter().skip_while(|&other| other != id);
            from_there.find_map(node_of)
        };
        let focus: Vec<usize> = scope.focus.iter().filter_map(|id| node_of(id).or_else(|| nearest(id))).collect();

        // Including what the next steps are about lets one drawing serve for many of them.
        let first = scope.step.filter(|_| diagram.nodes.len() > size(scope.limit)).map(|step| step as usize);
        let steps = first.into_iter().flat_map(|first| (first..stage.step_count()).take(STEPS_AHEAD));
        let gists =
            steps.take_while(|&step| stage.narrative.block(step) == block).map(|step| stage.narrative.gist(step));
        let coming = gists.flat_map(|gist| [gist.subject, gist.culprit, gist.anchor]).filter_map(|id| node_of(&id?));

        let chosen = neighbours.around(&focus, coming, size(scope.limit));
        let mut left_out: Vec<_> =
            instrs().filter(|(node, _)| chosen.binary_search(node).is_err()).map(|(_, id)| id).collect();
        left_out.arrange();
        Some(BlockGraph { block, name, excerpt: excerpt(diagram, &chosen, &stage.input).into(), left_out })
    }

    /// The diagram in the evidence of the step at `at`, if it has one.
    #[doc(hidden)]
    pub fn diagram(&self, at: Position, limit: u32) -> Option<Excerpt> {
        let diagram = self.step(at)?.evidence.diagram?;
        let is_in_focus = |&node: &usize| diagram.nodes[node].role.is_some_and(|role| role != Role::Context);
        let focus: Vec<usize> = (0..diagram.nodes.len()).filter(is_in_focus).collect();
        let chosen = Neighbours::of(&diagram).around(&focus, [], size(limit));
        Some(self.stage(at.pass)?.program_at(at.step as usize, |program| excerpt(&diagram, &chosen, program)))
    }
}

fn size(limit: u32) -> usize {
    limit.min(GRAPH_SIZES[GRAPH_SIZES.len() - 1]) as usize
}

fn excerpt(diagram: &Diagram, chosen: &[usize], program: &Program) -> Excerpt {
    let mut excerpt = layout::excerpt(diagram, chosen);
    for (detail, placed) in excerpt.details.iter_mut().zip(&excerpt.drawing.nodes) {
        let node = &placed.node;
        detail.text = node.instr.map_or_else(|| node.label.clone(), |id| print::compact(program, &program[id]));
    }
    excerpt
}

#[cfg(test)]
mod tests {
    use crate::engine::{Document, Options, Session};
    use crate::pass::Pass;
    use crate::view::{BlockGraph, BlockId, EdgeKind, GraphScope, InstrId};

    fn session(text: &str, pass: Pass) -> Session {
        Document::read(text).unwrap().run(0, &[pass], &Options::default()).unwrap()
    }

    fn graph(session: &Session, focus: &[u32], limit: u32) -> BlockGraph {
        let focus = focus.iter().copied().map(InstrId).collect();
        session.graph(&GraphScope { pass: session.passes()[0], block: None, focus, step: None, limit }).unwrap()
    }

    fn labels(graph: &BlockGraph) -> Vec<&str> {
        graph.excerpt.drawing.nodes.iter().map(|placed| placed.node.label.as_str()).collect()
    }

    #[test]
    fn a_small_block_is_drawn_whole_and_labelled() {
        let text =
            "v1: %1 = v_mov_b32 0\nds_write_b32 %1, %1 storage:shared\np_barrier storage:shared semantics:release";
        let session = session(text, Pass::PreRa);
        let graph = graph(&session, &[], 48);
        assert_eq!(labels(&graph), ["v_mov %1", "ds_write", "p_barrier"]);
        let edges = graph.excerpt.drawing.edges.iter().map(|routed| (routed.edge.kind, routed.edge.label.as_str()));
        assert!(edges.eq([(EdgeKind::Data, "%1"), (EdgeKind::Barrier, "release: shared")]));
        assert_eq!(graph.left_out, []);
        let elsewhere =
            GraphScope { pass: Pass::PreRa, block: Some(BlockId(9)), focus: Vec::new(), step: None, limit: 48 };
        assert_eq!(session.graph(&elsewhere), None);
    }

    #[test]
    fn a_large_block_shows_the_neighbourhood_and_counts_the_edges_that_leave_it() {
        let chain: String = (1..100).map(|temp| format!("v1: %{} = v_mov_b32 %{temp}\n", temp + 1)).collect();
        let graph = graph(&session(&format!("v1: %1 = v_mov_b32 0\n{chain}"), Pass::PreRa), &[49], 3);
        assert_eq!(labels(&graph), ["v_mov %49", "v_mov %50", "v_mov %51"]);
        let hidden = graph.excerpt.details.iter().map(|detail| (detail.hidden_before, detail.hidden_after));
        assert!(hidden.eq([(1, 0), (0, 0), (0, 1)]));
        assert_eq!((graph.excerpt.total, graph.left_out.len()), (100, 97));
    }

    #[test]
    fn an_inserted_wait_goes_by_the_instruction_that_it_guards() {
        let session = session("v0 = ds_read_b32 v1\nv2 = v_mov_b32 0\nv3 = v_mov_b32 v0", Pass::Waits);
        assert_eq!(labels(&graph(&session, &[3], 1)), ["v_mov v3"]);
    }
}
