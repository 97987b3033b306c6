//! The few nodes that bear on one step, or on one instruction, in the order that the program has then.

use std::collections::VecDeque;

use super::pieces::{self, Graph, Piece, is_marker};
use crate::ir::InstrId;
use crate::layout;
use crate::sorting::Arrange;
use crate::view::{Diagram, Edge, EdgeKind, Evidence, Excerpt, Link, Mark, Role, StepView};

/// So many pieces can all be read at once. Only what the step itself names goes beyond it.
const ROOM: usize = 8;
const MOST_LEADS: usize = 6;
/// How many nodes the search for a chain from one lead to another may visit.
const SEARCH: usize = 400;

/// The drawing, and the evidence that lights it. `None` if the step names no instruction, or sums up a
/// block in which it marks too many to draw one by one.
pub fn of_step(graph: &Graph, StepView { subject, evidence, .. }: StepView) -> Option<(Excerpt, Evidence)> {
    let Evidence { marks, links, groups, sums_up, .. } = evidence;
    if sums_up.is_some() && subject.is_none() && marks.len() > MOST_LEADS {
        return None;
    }
    let mut cast = Cast::new(graph);
    let first_as = |role| marks.iter().find(|mark| mark.role == role).map(|mark| mark.instr);
    let leading = [Role::Refused, Role::Culprit, Role::Current].into_iter().filter_map(first_as);
    // A scan has an obstacle at each end, and a block has only what changed in it.
    let is_summed_lead = |mark: &&Mark| sums_up.is_some() && (subject.is_none() || mark.role == Role::Culprit);
    let leading = leading.chain(marks.iter().filter(is_summed_lead).map(|mark| mark.instr));
    for id in subject.into_iter().chain(leading).chain(links.iter().flat_map(|link| [link.from, link.to])) {
        if cast.pieces.len() < MOST_LEADS {
            cast.add(&[id]);
        }
    }
    let leads = cast.pieces.concat();
    cast.add_marked(&marks);
    cast.add_chains(&leads);
    // What nothing here is joined to shows its nearest input and user: they say how far it could go.
    for &lead in &leads {
        if !cast.joined(lead).any(|other| cast.has(other)) && !links.iter().any(|it| it.from == lead || it.to == lead) {
            cast.add_joined(lead, 1);
        }
    }
    let excerpt = cast.draw(&leads, &links)?;
    Some((excerpt, Evidence { marks, links, groups, ..Evidence::default() }))
}

pub fn of_instr(graph: &Graph, id: InstrId) -> Option<Excerpt> {
    let mut cast = Cast::new(graph);
    // A hint or a marker has no edges, and goes by the instruction after it.
    let from_there = graph.program[graph.block].instrs.iter().copied().skip_while(|&other| other != id);
    let lead = { from_there }.find(|&other| cast.node(other).is_some());
    cast.add(&[id]);
    if let Some(lead) = lead {
        cast.add(&[lead]);
        cast.add_joined(lead, 3);
    }
    cast.draw(&[id], &[])
}

#[derive(Clone, Copy, Default)]
struct Part {
    node: Option<u32>,
    /// In the block, as the program has it now.
    position: Option<u32>,
    is_cast: bool,
}

/// The pieces that have been chosen so far.
struct Cast<'a> {
    graph: &'a Graph<'a>,
    /// By id.
    parts: Vec<Part>,
    pieces: Vec<Piece>,
}

impl<'a> Cast<'a> {
    fn new(graph: &'a Graph) -> Self {
        let mut parts = vec![Part::default(); graph.program.id_count()];
        graph.program[graph.block].instrs.iter().zip(0..).for_each(|(id, at)| parts[id.index()].position = Some(at));
        for node in 0..graph.diagram.nodes.len() {
            parts.get_mut(graph.instr(node).index()).into_iter().for_each(|part| part.node = Some(node as u32));
        }
        Self { graph, parts, pieces: Vec::new() }
    }

    fn part(&self, id: InstrId) -> Part {
        self.parts.get(id.index()).copied().unwrap_or_default()
    }

    fn node(&self, id: InstrId) -> Option<usize> {
        self.part(id).node.map(|node| node as usize)
    }

    fn has(&self, id: InstrId) -> bool {
        self.part(id).is_cast
    }

    /// The nearest first, and without the waits that are still to be inserted.
    fn joined(&self, id: InstrId) -> impl Iterator<Item = InstrId> {
        let nodes = self.node(id).into_iter().flat_map(|node| self.graph.neighbours.of_node(node));
        nodes.map(|node| self.graph.instr(node)).filter(|&other| self.part(other).position.is_some())
    }

    /// Adds as one piece those of `ids` that are not there yet.
    fn add(&mut self, ids: &[InstrId]) {
        let mut members = Vec::new();
        for &id in ids {
            let Some(part) = self.parts.get_mut(id.index()) else { continue };
            if !is_marker(&self.graph.program[id]) && !std::mem::replace(&mut part.is_cast, true) {
                members.push(id);
            }
        }
        members.arrange_by_key(|&id| self.part(id).position);
        pieces::push(&mut self.pieces, &members, self.graph.unfolded);
    }

    /// One by one if there is room. Otherwise those with one label are a fold, or else all those with one role.
    fn add_marked(&mut self, marks: &[Mark]) {
        let mut rest: Vec<&Mark> = marks.iter().filter(|mark| !self.has(mark.instr)).collect();
        rest.arrange_by_key(|mark| (mark.role as u8, mark.label.as_str()));
        let likenesses: [fn(&&Mark, &&Mark) -> bool; 3] =
            [|_, _| false, |a, b| (a.role, &a.label) == (b.role, &b.label), |a, b| a.role == b.role];
        let fits = |is_like: &&fn(&&Mark, &&Mark) -> bool| self.pieces.len() + rest.chunk_by(is_like).count() < ROOM;
        for like in rest.chunk_by(likenesses.iter().find(fits).unwrap_or(&likenesses[2])) {
            self.add(&like.iter().map(|mark| mark.instr).collect::<Vec<_>>());
        }
    }

    /// Adds what lies on the shortest chain from each lead to a later one, and the waits between two of them.
    fn add_chains(&mut self, leads: &[InstrId]) {
        let last = leads.iter().filter_map(|&lead| self.node(lead)).max();
        for &lead in leads {
            // Each instruction found, with the index of the one that led to it.
            let (mut found, mut queue) = (vec![(lead, 0)], VecDeque::from([0]));
            let mut is_found = vec![false; self.parts.len()];
            let mut chains = Vec::new();
            while let Some(at) = queue.pop_front().filter(|_| found.len() < SEARCH) {
                let here = found[at].0;
                let is_onward = |&next: &InstrId| self.node(next) > self.node(here) && self.node(next) <= last;
                for next in self.joined(here).filter(is_onward) {
                    let is_new = !std::mem::replace(&mut is_found[next.index()], true);
                    let is_past_wait = at > 0 && found[at].1 == 0 && self.is_wait(here);
                    if leads.contains(&next) && (is_new || is_past_wait) {
                        let back = std::iter::successors(Some(at), |&at| Some(found[at].1)).take_while(|&at| at > 0);
                        chains.push(back.map(|at| found[at].0).collect::<Vec<_>>());
                    } else if is_new && !self.has(next) {
                        queue.push_back(found.len());
                        found.push((next, at));
                    }
                }
            }
            for chain in chains {
                if self.pieces.len() <= ROOM {
                    self.add(&chain);
                }
            }
        }
    }

    fn is_wait(&self, id: InstrId) -> bool {
        let instr = &self.graph.program[id];
        instr.is_bare_wait() || instr.name().ends_with("_nop")
    }

    /// Adds the nearest `each` on either side of `id`, as far as there is room. With more than one, the rest are a fold.
    fn add_joined(&mut self, id: InstrId, each: usize) {
        for is_after in [false, true] {
            let is_wanted = |&other: &InstrId| (self.node(other) > self.node(id)) == is_after && !self.has(other);
            let side: Vec<_> = self.joined(id).filter(is_wanted).collect();
            let (near, rest) = side.split_at(side.len().min(each).min(ROOM.saturating_sub(self.pieces.len())));
            near.iter().for_each(|&other| self.add(&[other]));
            if each > 1 {
                self.add(rest);
            }
        }
    }

    fn draw(mut self, leads: &[InstrId], links: &[Link]) -> Option<Excerpt> {
        let (graph, mut pieces) = (self.graph, std::mem::take(&mut self.pieces));
        pieces.first()?;
        // The half of a pair that has lost its place stays beside the node before it. Other blocks come first.
        let place = |id: InstrId| {
            let before = (0..=self.node(id)?).rev().find_map(|node| self.part(graph.instr(node)).position);
            Some(before.unwrap_or(0))
        };
        pieces.arrange_by_key(|piece| self.part(piece[0]).position.or_else(|| place(piece[0])));
        let (mut nodes, mut excerpt) = pieces::describe(graph.program, &pieces, graph.diagram.nodes.len());
        let mut edges = pieces::edges(graph, &mut excerpt);
        // The pieces that are no part of the block's graph, but stand in it: hints, and waits that will go again.
        let mut loose = Vec::new();
        for ((node, piece), index) in nodes.iter_mut().zip(&pieces).zip(0..) {
            match (&piece[..], self.part(piece[0])) {
                ([_], Part { node: None, position: Some(_), .. }) => loose.push(index),
                (&[id], Part { node: None, .. }) => {
                    let home = graph.program.locate(id).map(|(block, _)| format!("in {}", graph.program[block].name()));
                    node.note = home.unwrap_or_else(|| "taken out".into());
                }
                _ => {}
            }
        }
        for link in links {
            let Some((a, b)) = excerpt.home(link.from).zip(excerpt.home(link.to)).filter(|(a, b)| a != b) else {
                continue;
            };
            let (from, to) = (a.min(b) as u32, a.max(b) as u32);
            let is_between =
                |index: u32| loose.contains(&index) || matches!(pieces[index as usize][..], [id] if self.is_wait(id));
            let edge = |from, to, kind| Edge { from, to, kind, label: String::new() };
            edges.push(edge(
                from,
                to,
                if is_between(from) || is_between(to) { EdgeKind::Wait } else { EdgeKind::Reason },
            ));
            // An inserted one stands right before what needs it.
            if let Some(wait) = (from + 1..to).next_back().filter(|&index| is_between(index)) {
                edges.extend([edge(from, wait, EdgeKind::Wait), edge(wait, to, EdgeKind::Wait)]);
            }
        }
        pieces::merge(&mut edges);
        let is_lead = |node: usize| leads.contains(&pieces[node][0]);
        excerpt.drawing = layout::in_order(Diagram { nodes, edges }, &mut excerpt.details, is_lead);
        Some(excerpt)
    }
}
