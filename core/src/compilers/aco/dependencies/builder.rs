//! Builds a graph node by node, in linear time and without the edges that others imply.
//!
//! A rule such as "an access stays above a release" holds between whole *classes* of instructions, and so for
//! quadratically many pairs. Each node therefore keeps a vector clock: for each class, how many of its first members
//! are known to precede the node. Only the members after those can need an edge. They are tried from the nearest
//! back, beside a bounded search through the node's ancestors that finds those which are implied.

use std::collections::BinaryHeap;

use super::graph::{Cause, Dependencies, Dependency};
use crate::ir::InstrId;
use crate::sorting::Arrange;

/// Real blocks have a dozen. Past this many, an instruction of a new class is taken to be opaque.
const MAX_CLASSES: usize = 64;
/// The edges that the search may follow for each node, and for each possible edge into it.
const SEARCH_PER_NODE: usize = 192;
const SEARCH_PER_CANDIDATE: usize = 8;
/// How many class members a node may try, on average. Only a contrived block runs out, and loses its longest edges.
const TRIES_PER_NODE: usize = 64;

struct Class<Traits> {
    /// `None` for opaque instructions.
    traits: Option<Traits>,
    members: Vec<u32>,
    /// The classes whose earlier members stay above a member of this one.
    follows: Vec<(usize, Cause)>,
}

pub struct Builder<Traits> {
    /// Why an instruction of the first class stays above one of the second, if it does.
    rule: fn(Traits, Traits) -> Option<Cause>,
    classes: Vec<Class<Traits>>,
    graph: Dependencies,
    /// By node: its edges in `graph.edges`, and its clock.
    incoming: Vec<std::ops::Range<usize>>,
    clocks: Vec<Vec<u32>>,
    /// By node: the latest node that is known to descend from it.
    seen_by: Vec<u32>,
    /// Ancestors of the newest node whose own edges the search has not followed.
    frontier: BinaryHeap<u32>,
    /// What is left of `TRIES_PER_NODE`, over all nodes so far.
    tries: usize,
}

impl<Traits: Copy + PartialEq> Builder<Traits> {
    pub fn new(rule: fn(Traits, Traits) -> Option<Cause>) -> Self {
        Self {
            rule,
            classes: Vec::new(),
            graph: Dependencies::default(),
            incoming: Vec::new(),
            clocks: Vec::new(),
            seen_by: Vec::new(),
            frontier: BinaryHeap::new(),
            tries: 0,
        }
    }

    /// Adds a node and gives its index. `inputs` always become edges, and `reuses` unless they are implied.
    pub fn add(
        &mut self,
        instr: InstrId,
        traits: Option<Traits>,
        inputs: impl IntoIterator<Item = (u32, Cause)>,
        mut reuses: Vec<(u32, Cause)>,
    ) -> u32 {
        let (node, class, first_edge) = (self.graph.instrs.len() as u32, self.class(traits), self.graph.edges.len());
        let mut clock = vec![0; self.classes.len()];
        self.frontier.clear();
        self.tries += TRIES_PER_NODE;
        for (from, cause) in inputs {
            self.require(Dependency { from, to: node, cause }, &mut clock);
        }

        reuses.arrange_by_key(|&(from, _)| from);
        let mut untried: Vec<usize> = self.classes.iter().map(|class| class.members.len()).collect();
        let mut search = SEARCH_PER_NODE;
        loop {
            let member = self.nearest_member(class, &untried, &clock).filter(|_| self.tries > 0);
            let (from, cause) = match (reuses.pop_if(|reuse| member.is_none_or(|(from, ..)| reuse.0 > from)), member) {
                (Some(reuse), _) => reuse,
                (None, Some((from, its_class, cause))) => {
                    untried[its_class] -= 1;
                    self.tries -= 1;
                    (from, cause)
                }
                (None, None) => break,
            };
            search += SEARCH_PER_CANDIDATE;
            self.search_back_to(from, node, &mut search);
            self.require(Dependency { from, to: node, cause }, &mut clock);
        }

        for &(earlier, _) in &self.classes[class].follows {
            clock[earlier] = self.classes[earlier].members.len() as u32;
        }
        if clock[class] as usize == self.classes[class].members.len() {
            clock[class] += 1;
        }
        self.classes[class].members.push(node);
        self.graph.instrs.push(instr);
        self.incoming.push(first_edge..self.graph.edges.len());
        self.clocks.push(clock);
        self.seen_by.push(node);
        node
    }

    pub fn finish(self) -> Dependencies {
        self.graph
    }

    fn class(&mut self, traits: Option<Traits>) -> usize {
        if let Some(known) = self.classes.iter().position(|class| class.traits == traits) {
            return known;
        }
        if traits.is_some() && self.classes.len() >= MAX_CLASSES {
            return self.class(None);
        }
        let rule = |earlier, later| match (earlier, later) {
            (Some(earlier), Some(later)) => (self.rule)(earlier, later),
            _ => Some(Cause::Opaque),
        };
        let new = self.classes.len();
        let mut follows = Vec::from_iter(rule(traits, traits).map(|cause| (new, cause)));
        for (index, class) in self.classes.iter_mut().enumerate() {
            follows.extend(rule(class.traits, traits).map(|cause| (index, cause)));
            class.follows.extend(rule(traits, class.traits).map(|cause| (new, cause)));
        }
        self.classes.push(Class { traits, members: Vec::new(), follows });
        new
    }

    /// The last untried node that a new member of `class` must follow, and is not known to. With its class and cause.
    fn nearest_member(&self, class: usize, untried: &[usize], clock: &[u32]) -> Option<(u32, usize, Cause)> {
        let open = self.classes[class].follows.iter().filter(|&&(other, _)| untried[other] > clock[other] as usize);
        let last = open.map(|&(other, cause)| (self.classes[other].members[untried[other] - 1], other, cause));
        last.max_by_key(|&(node, ..)| node)
    }

    /// Follows the edges into those ancestors of `node` that come after `limit`, while `budget` lasts.
    fn search_back_to(&mut self, limit: u32, node: u32, budget: &mut usize) {
        while let Some(&ancestor) = self.frontier.peek().filter(|&&ancestor| ancestor > limit && *budget > 0) {
            self.frontier.pop();
            for edge in self.incoming[ancestor as usize].clone().take(*budget) {
                *budget -= 1;
                self.see(self.graph.edges[edge].from, node);
            }
        }
    }

    /// Adds the edge, unless its start is known to be an ancestor.
    fn require(&mut self, edge: Dependency, clock: &mut [u32]) {
        if self.see(edge.from, edge.to) {
            self.graph.edges.push(edge);
            let theirs = &self.clocks[edge.from as usize];
            clock.iter_mut().zip(theirs).for_each(|(ours, &theirs)| *ours = theirs.max(*ours));
        }
    }

    /// Notes an ancestor, and tells whether that is news.
    fn see(&mut self, ancestor: u32, node: u32) -> bool {
        let is_news = std::mem::replace(&mut self.seen_by[ancestor as usize], node) != node;
        if is_news {
            self.frontier.push(ancestor);
        }
        is_news
    }
}
