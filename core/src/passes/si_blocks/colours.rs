//! Gives every node a colour. Nodes of one colour will form a block.
//!
//! The loads get their colours first. Other nodes then share a colour if they have the same loads above them and the same
//! below. A few last steps move loose nodes to the colour of their users, or to one of their own.

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::Labels;
use super::palette::{Colours, NONE};
use super::sink::{Sink, ids};
use super::{groups, topological};
use crate::compilers::llvm::regions::Dag;
use crate::compilers::{Colouring, Grouping};
use crate::trace::si_blocks::{Colour, Event, Recolouring};

pub fn colour(dag: &Dag, colouring: Colouring, grouping: Grouping, sink: &mut Sink) -> Vec<Colour> {
    let top_down = topological::of_nodes(dag);
    let mut colours = Colours::new(dag.size());
    match colouring {
        Colouring::Grouped => groups::grouped(dag, &top_down, grouping, &mut colours, sink),
        Colouring::Alone | Colouring::Consecutive => groups::alone(dag, &mut colours, sink),
    }
    let above = Labels::spread(top_down.iter().copied(), &dag.predecessors, &colours);
    let below = Labels::spread(top_down.iter().rev().copied(), &dag.successors, &colours);
    let mut painter = Painter { dag, top_down: &top_down, colours, sink };
    painter.pair(&above, &below);
    if painter.colours.reserved() != NONE {
        painter.loose_ends(|node| above.of[node] == NONE && below.of[node] == NONE);
    }
    if colouring == Colouring::Consecutive {
        painter.split_runs();
    }
    painter.no_users();
    painter.follow_successors(Recolouring::Constant, |_, node, _| {
        dag.predecessors[node].is_empty() || dag.nodes[node].is_low()
    });
    painter.follow_successors(Recolouring::Feeder, |colours, _, successor| !colours.is_free(successor));
    painter.exports();
    painter.colours.of
}

struct Painter<'a, 'sink> {
    dag: &'a Dag,
    top_down: &'a [usize],
    colours: Colours,
    sink: &'a mut Sink<'sink>,
}

impl Painter<'_, '_> {
    fn pair(&mut self, above: &Labels, below: &Labels) {
        let mut known = FxHashMap::default();
        let mut classes: Vec<Vec<usize>> = Vec::new();
        for node in (0..self.dag.size()).filter(|&node| self.colours.of[node] == NONE) {
            let class = *known.entry((above.of[node], below.of[node])).or_insert(classes.len());
            classes.resize_with(classes.len().max(class + 1), Vec::new);
            classes[class].push(node);
        }
        for nodes in classes {
            let colour = self.colours.make();
            nodes.iter().for_each(|&node| self.colours.of[node] = colour);
            self.sink.record(|| {
                let (after, before) = (above.loads(nodes[0]), below.loads(nodes[0]));
                Event::Paired { colour, nodes: ids(self.dag, nodes), after, before }
            });
        }
    }

    fn loose_ends(&mut self, is_loose: impl Fn(usize) -> bool) {
        for &node in self.top_down.iter().rev().filter(|&&node| is_loose(node)) {
            let anchored = self.dag.successors[node].iter().map(|edge| edge.node).find(|&later| !is_loose(later));
            self.paint(Recolouring::LooseEnd, &[node], self.unanimous_successor(node).and(anchored));
        }
    }

    fn split_runs(&mut self) {
        let nodes: Vec<usize> = (0..self.dag.size()).collect();
        let before = self.colours.of.clone();
        let mut seen = FxHashSet::default();
        for run in nodes.chunk_by(|&node, &next| before[node] == before[next]) {
            if self.colours.is_free(run[0]) && !seen.insert(before[run[0]]) {
                self.paint(Recolouring::Runs, run, None);
            }
        }
    }

    fn no_users(&mut self) {
        let is_unused = |&node: &usize| self.colours.is_free(node) && self.dag.successors[node].is_empty();
        let unused: Vec<usize> = (0..self.dag.size()).filter(is_unused).collect();
        self.paint(Recolouring::NoUsers, &unused, None);
    }

    /// Bottom-up, a free node takes the colour that all its successors share, if `applies` to it and such a successor.
    fn follow_successors(&mut self, rule: Recolouring, applies: impl Fn(&Colours, usize, usize) -> bool) {
        for &node in self.top_down.iter().rev() {
            if self.colours.is_free(node)
                && let Some(successor) = self.unanimous_successor(node)
                && self.colours.of[successor] != self.colours.of[node]
                && applies(&self.colours, node, successor)
            {
                self.paint(rule, &[node], Some(successor));
            }
        }
    }

    fn exports(&mut self) {
        let is_export = |node: usize| self.dag.nodes[node].is_export;
        let exports: Vec<usize> = (0..self.dag.size()).filter(|&node| is_export(node)).collect();
        if exports.iter().flat_map(|&node| &self.dag.successors[node]).all(|edge| is_export(edge.node)) {
            self.paint(Recolouring::Exports, &exports, None);
        }
    }

    /// The first successor, if all have its colour.
    fn unanimous_successor(&self, node: usize) -> Option<usize> {
        let successors = || self.dag.successors[node].iter().map(|edge| edge.node);
        successors().min().filter(|&first| successors().all(|other| self.colours.of[other] == self.colours.of[first]))
    }

    /// Gives `nodes` the colour of `follows`, or else a new one.
    fn paint(&mut self, rule: Recolouring, nodes: &[usize], follows: Option<usize>) {
        if nodes.is_empty() {
            return;
        }
        let colour = follows.map(|node| self.colours.of[node]).unwrap_or_else(|| self.colours.make());
        nodes.iter().for_each(|&node| self.colours.of[node] = colour);
        self.sink.record(|| {
            let follows = follows.map(|node| self.dag.nodes[node].instr);
            Event::Recoloured { rule, colour, nodes: ids(self.dag, nodes.iter().copied()), follows }
        });
    }
}
