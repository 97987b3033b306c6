//! The dependence graph of one region.

use rustc_hash::FxHashSet;

use super::dependence::Dependence;
use super::facts::{Facts, Family, MayConflict, Part};
use super::memory_edges::MemoryEdges;
use super::register_edges::RegisterEdges;
use crate::ir::{InstrId, RegRange, Register};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Latency {
    /// A vector memory load.
    High,
    /// A scalar memory access, with its offset.
    Low(i64),
    Ordinary,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub instr: InstrId,
    pub latency: Latency,
    pub is_export: bool,
    pub is_copy: bool,
    /// How many debug lines follow it.
    pub debug_lines: usize,
    /// Whether it has an edge to the imaginary node that follows the region.
    pub feeds_exit: bool,
}

impl Node {
    pub fn is_high(&self) -> bool {
        self.latency == Latency::High
    }

    pub fn is_low(&self) -> bool {
        matches!(self.latency, Latency::Low(_))
    }
}

/// Nodes are numbered in program order, so every edge leads to a higher number. The lists are in LLVM's order, which
/// breaks ties.
#[derive(Debug, Default)]
pub struct Dag {
    pub nodes: Vec<Node>,
    pub successors: Vec<Vec<Dependence>>,
    pub predecessors: Vec<Vec<Dependence>>,
    /// Whether there were so many accesses that some were treated as barriers.
    pub coarsened: bool,
}

impl Dag {
    pub fn new(nodes: Vec<Node>, successors: Vec<Vec<Dependence>>) -> Self {
        let mut predecessors = vec![Vec::new(); nodes.len()];
        for (source, edges) in successors.iter().enumerate().rev() {
            for edge in edges {
                predecessors[edge.node].push(Dependence { node: source, ..*edge });
            }
        }
        Self { nodes, successors, predecessors, coarsened: false }
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The nodes alone, without the time and memory that the edges take.
    pub(super) fn unconnected(body: &[Facts]) -> Self {
        let nodes: Vec<Node> = nodes(body).map(|(_, node)| node).collect();
        let successors = vec![Vec::new(); nodes.len()];
        Self::new(nodes, successors)
    }

    /// Goes from the last node to the first, as LLVM does.
    pub(super) fn build(body: &[Facts], boundary: Option<&Facts>, handed_on: &[RegRange], test: MayConflict) -> Self {
        let (facts, mut nodes): (Vec<&Facts>, Vec<Node>) = nodes(body).unzip();
        let exit = nodes.len();
        let mut registers = RegisterEdges::default();
        for named in boundary.iter().flat_map(|boundary| boundary.registers.iter()).filter(|named| !named.writes) {
            registers.read(exit, named, &mut Vec::new());
        }
        if boundary.is_none_or(|boundary| boundary.part != Part::Departure) {
            registers.read_at_exit(exit, handed_on);
        }
        let mut memory = MemoryEdges::new(&facts, test);
        let mut successors = vec![Vec::new(); exit];
        let mut seen = FxHashSet::default();
        for (index, edges) in successors.iter_mut().enumerate().rev() {
            let facts = facts[index];
            registers.visit(index, facts, edges);
            memory.visit(index, edges);
            let writes_virtual =
                facts.registers.iter().any(|named| named.writes && matches!(named.register, Register::Virtual(_)));
            let is_unawaited = !edges.iter().any(Dependence::is_data)
                && facts.traits.cycles > 1
                && (facts.traits.loads || writes_virtual);
            nodes[index].feeds_exit = is_unawaited || edges.iter().any(|edge| edge.node == exit);
            seen.clear();
            edges.retain(|edge| edge.node != exit && seen.insert((edge.node, edge.kind, edge.register)));
        }
        Self { coarsened: memory.coarsened, ..Self::new(nodes, successors) }
    }
}

fn nodes<'a, 'p>(body: &'a [Facts<'p>]) -> impl Iterator<Item = (&'a Facts<'p>, Node)> {
    let lines = body.chunk_by(|_, next| next.part == Part::Debug).filter(|lines| lines[0].part == Part::Node);
    lines.map(|lines| (&lines[0], node(&lines[0], lines.len() - 1)))
}

fn node(facts: &Facts, debug_lines: usize) -> Node {
    let latency = match facts.traits.family {
        _ if facts.traits.high_latency => Latency::High,
        Family::Scalar => Latency::Low(facts.offset),
        _ => Latency::Ordinary,
    };
    let is_export = facts.traits.family == Family::Export;
    Node { instr: facts.id, latency, is_export, is_copy: facts.traits.is_copy, debug_lines, feeds_exit: false }
}
