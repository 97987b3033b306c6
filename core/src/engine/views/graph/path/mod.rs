//! A block's critical path on a time axis, with the block's stalls and the rest of its work beside it.

mod line;

use self::line::Line;
use super::pieces::{self, Piece};
use super::waits;
use crate::compilers::aco::cycles::bound::{self, Bound, Tie};
use crate::engine::run::{Session, Stage};
use crate::explain::dependencies::path::{self as words, Basis};
use crate::ir::{Block, BlockId, InstrId, Program};
use crate::layout;
use crate::pass::Pass;
use crate::sorting::Arrange;
use crate::view::{Diagram, Edge, EdgeKind, Excerpt, GraphFold, Moment, Prose, Selection, TimedDiagram};

/// Side work is joined to the path only if that needs it within so many nodes.
const MAX_REACH: usize = 6;

/// Times are those of the last hardware code, whichever pass is `shown`. Gives the pass of that code, and a caption.
#[inline(never)]
pub fn draw(session: &Session, shown: &Stage, block: BlockId, unfolded: &[GraphFold]) -> (Pass, Excerpt, Prose) {
    let Some(stage) = session.last_on_hardware() else {
        return (shown.pass, Excerpt::default(), words::no_hardware_code());
    };
    let (program, name) = (&stage.output, shown.input[block].name());
    let is_same_lineage = stage.lineage == shown.lineage;
    let number = |block: &Block| if is_same_lineage { Some(block.number) } else { block.compilers_number() };
    let wanted = number(&shown.input[block]);
    let Some(block) = program.block_ids().find(|&other| wanted.is_some() && number(&program[other]) == wanted) else {
        return (shown.pass, Excerpt::default(), words::no_such_block(&name));
    };
    let setting = session.subject.setting(program, stage.has_compilers_registers());
    let bound = bound::of(program, block, &setting);
    let (pieces, moments) =
        Line::of(program, &bound, &setting.target, &waits::reasons(session, stage, block)).moments(unfolded);
    let total = pieces.iter().map(Vec::len).sum();
    let (nodes, described) = pieces::describe(program, &pieces, total);
    let edges = edges(program, &bound, &pieces, &moments, &described);
    let end = u32::try_from(bound.alone.cycles).unwrap_or(u32::MAX);
    let Excerpt { drawing, ticks, bands, .. } =
        layout::timed(TimedDiagram { diagram: Diagram { nodes, edges }, moments, end });
    let mut excerpt = Excerpt { drawing, ticks, bands, ..described };
    if !is_same_lineage {
        // Following an instruction back to SSA is slow, so the members of folds are not followed.
        let follow = |instr: InstrId| session.follow(Selection { pass: stage.pass, instr }, shown.pass);
        let singles = pieces.iter().zip(0..).filter(|(piece, _)| piece.len() == 1);
        excerpt.homes = singles.filter_map(|(piece, node)| Some((follow(piece[0])?, node))).collect();
        excerpt.homes.arrange();
    }
    let basis = match (shown.pass.takes_ssa(), stage.has_compilers_registers()) {
        (true, true) => Basis::Compilers,
        (true, false) => Basis::Illustrated,
        (false, _) if shown.pass == stage.pass => Basis::Shown,
        (false, _) => Basis::Finished,
    };
    (stage.pass, excerpt, words::caption(&name, &bound, basis, setting.target.gpu))
}

fn edges(program: &Program, bound: &Bound, pieces: &[Piece], moments: &[Moment], excerpt: &Excerpt) -> Vec<Edge> {
    let of_nodes = moments.iter().filter(|moment| !matches!(moment, Moment::Stall(_)));
    let is_main: Vec<bool> = of_nodes.map(|moment| matches!(moment, Moment::Main(_))).collect();
    // By instruction of the path: what holds the next one behind it.
    let mut onward = vec![None; program.id_count()];
    bound.path.windows(2).for_each(|pair| onward[pair[0].instr.index()] = pair[1].link.map(|link| link.tie));
    let main: Vec<usize> = (0..pieces.len()).filter(|&node| is_main[node]).collect();
    let link = |pair: &[usize]| {
        let tie = pieces[pair[0]].last().and_then(|id| onward[id.index()]);
        // Below a fold, the latency of its last member would read as that of them all.
        let tie = tie.filter(|tie| pieces[pair[0]].len() == 1 || matches!(tie, Tie::Memory { .. }));
        Edge {
            from: pair[0] as u32,
            to: pair[1] as u32,
            kind: EdgeKind::Path,
            label: tie.map(words::link).unwrap_or_default(),
        }
    };
    let mut edges: Vec<Edge> = main.windows(2).map(link).collect();

    let chains = &bound.chains;
    let homes: Vec<_> = chains.nodes.iter().map(|node| excerpt.home(node.instr)).collect();
    let mut is_joined = is_main.clone();
    for (index, to) in homes.iter().enumerate().filter_map(|(index, to)| Some((index, to.filter(|&to| is_main[to])?))) {
        // A barrier and the program's end wait for much that they do not read.
        let reads = !program[chains.nodes[index].instr].operands.is_empty();
        let inputs = chains.links_into(index).iter().filter(|link| reads && link.tie != Tie::Order);
        for from in inputs.filter_map(|link| homes[link.from]) {
            if from < to && !std::mem::replace(&mut is_joined[from], true) && to - from <= MAX_REACH {
                edges.push(Edge { from: from as u32, to: to as u32, kind: EdgeKind::Data, label: String::new() });
            }
        }
    }
    edges
}
