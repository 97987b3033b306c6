//! The block graph: a block for each colour, and a link wherever an edge joins two of them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sink::ids;
use super::topological;
use crate::compilers::llvm::regions::{Dag, Dependence};
use crate::trace::si_blocks::{BlockShape, Colour, Event};

#[derive(Default)]
pub struct Block {
    pub colour: Colour,
    /// In increasing order.
    pub nodes: Vec<usize>,
    pub first_load: Option<usize>,
    /// Each with whether it reads a result of this block.
    pub successors: Vec<(usize, bool)>,
    pub predecessors: Vec<usize>,
    /// The nodes on the longest chain of blocks after it.
    pub height: usize,
}

/// Blocks are indexed in the order of their lowest nodes.
pub struct Blocks {
    pub all: Vec<Block>,
    pub of_node: Vec<usize>,
    pub top_down: Vec<usize>,
}

impl Blocks {
    /// `None` if they form a cycle.
    pub fn new(dag: &Dag, colours: &[Colour]) -> Option<Self> {
        let (mut all, of_node) = partition(dag, colours);
        link(dag, &mut all, &of_node);
        let mut successors_left: Vec<usize> = all.iter().map(|block| block.successors.len()).collect();
        let ends = (0..all.len()).filter(|&block| successors_left[block] == 0).collect();
        let top_down = topological::sort(ends, &mut successors_left, |block| all[block].predecessors.iter().copied());
        for &block in top_down.iter().rev() {
            let chains = all[block].successors.iter().map(|&(next, _)| all[next].height + all[next].nodes.len());
            all[block].height = chains.max().unwrap_or(0);
        }
        (top_down.len() == all.len()).then_some(Self { all, of_node, top_down })
    }

    pub fn event(&self, dag: &Dag) -> Event {
        let shape = |block: &Block| BlockShape {
            colour: block.colour,
            nodes: ids(dag, block.nodes.iter().copied()),
            loads: block.nodes.iter().filter(|&&node| dag.nodes[node].is_high()).count(),
            height: block.height,
            links: block.successors.iter().map(|&(next, data)| (self.all[next].colour, data)).collect(),
        };
        Event::Blocks { blocks: self.all.iter().map(shape).collect() }
    }

    /// For each node of `block`, how many edges come in from the same block.
    pub fn inner_edges(&self, dag: &Dag, block: usize) -> FxHashMap<usize, usize> {
        let count = |node: usize| dag.predecessors[node].iter().filter(|edge| self.of_node[edge.node] == block).count();
        self.all[block].nodes.iter().map(|&node| (node, count(node))).collect()
    }
}

fn partition(dag: &Dag, colours: &[Colour]) -> (Vec<Block>, Vec<usize>) {
    let mut all: Vec<Block> = Vec::new();
    let mut indices = FxHashMap::default();
    let mut of_node = Vec::with_capacity(colours.len());
    for (node, &colour) in colours.iter().enumerate() {
        let index = *indices.entry(colour).or_insert_with(|| {
            all.push(Block { colour, ..Block::default() });
            all.len() - 1
        });
        let block = &mut all[index];
        block.nodes.push(node);
        block.first_load = block.first_load.or(dag.nodes[node].is_high().then_some(node));
        of_node.push(index);
    }
    (all, of_node)
}

fn link(dag: &Dag, all: &mut [Block], of_node: &[usize]) {
    let depths = depths(dag);
    for (index, block) in all.iter_mut().enumerate() {
        let mut places = FxHashMap::default();
        for edge in block.nodes.iter().flat_map(|&node| &dag.successors[node]) {
            let next = of_node[edge.node];
            if next != index {
                let place = *places.entry(next).or_insert_with(|| {
                    block.successors.push((next, false));
                    block.successors.len() - 1
                });
                block.successors[place].1 |= edge.is_data();
            }
        }
        let mut seen = FxHashSet::default();
        let earlier = block.nodes.iter().flat_map(|&node| critical_first(&dag.predecessors[node], &depths));
        block.predecessors =
            earlier.map(|node| of_node[node]).filter(|&from| from != index && seen.insert(from)).collect();
    }
}

/// The cycles on each node's longest incoming path.
fn depths(dag: &Dag) -> Vec<u64> {
    let mut depths: Vec<u64> = Vec::with_capacity(dag.size());
    for edges in &dag.predecessors {
        depths.push(edges.iter().map(|edge| depths[edge.node] + u64::from(edge.cycles)).max().unwrap_or(0));
    }
    depths
}

/// The sources of `edges`, after LLVM has swapped the deepest data source to the front.
fn critical_first(edges: &[Dependence], depths: &[u64]) -> Vec<usize> {
    let mut sources: Vec<usize> = edges.iter().map(|edge| edge.node).collect();
    let data = || (0..edges.len()).filter(|&place| edges[place].is_data());
    if data().count() > 1
        && let Some(deepest) = data().rev().max_by_key(|&place| depths[sources[place]])
        && depths[sources[deepest]] > depths[sources[0]]
    {
        sources.swap(0, deepest);
    }
    sources
}
