//! The dependence graph that the SI scheduler works on, as a diagram of one basic block.

use rustc_hash::FxHashSet;

use crate::compilers::llvm::regions::{Dag, Dependence, DependenceKind, regions};
use crate::explain::dependencies::node;
use crate::ir::{BlockId, Dialect, InstrId, Program, Register};
use crate::sorting::Arrange;
use crate::target::Generation;
use crate::view::{Diagram, Edge, EdgeKind};

/// How many of a node's nearest successors are searched for a detour that makes an edge redundant.
const DETOURS: usize = 8;

/// The regions stand one below the other, joined through the boundaries between them.
pub fn diagram(program: &Program, block: BlockId, generation: Generation) -> Diagram {
    let instrs = &program[block].instrs;
    let mut drawing = Drawing { program, diagram: Diagram::default(), ends: Vec::new() };
    let mut drawn_until = None;
    for region in regions(program, generation).iter().flatten().filter(|region| region.block == block) {
        instrs[drawn_until.unwrap_or(region.start)..region.start].iter().for_each(|&id| drawing.fixed(id));
        drawing.region(&region.dag);
        drawn_until = Some(region.start + region.dag.nodes.iter().map(|node| 1 + node.debug_lines).sum::<usize>());
    }
    if drawn_until.is_none() {
        instrs.iter().for_each(|&id| drawing.fixed(id));
    }
    drawing.diagram
}

struct Drawing<'a> {
    program: &'a Program,
    diagram: Diagram,
    /// The nodes drawn last that have no successor yet.
    ends: Vec<u32>,
}

impl Drawing<'_> {
    fn fixed(&mut self, id: InstrId) {
        let this = self.diagram.nodes.len() as u32;
        self.diagram.nodes.push(node(self.program, id));
        self.follow_ends(this);
        self.ends = vec![this];
    }

    fn follow_ends(&mut self, to: u32) {
        let edge = |&from: &u32| Edge { from, to, kind: EdgeKind::Barrier, label: "boundary".into() };
        self.diagram.edges.extend(self.ends.iter().map(edge));
    }

    fn region(&mut self, dag: &Dag) {
        let first = self.diagram.nodes.len() as u32;
        for (index, from) in (0..dag.size()).zip(first..) {
            self.diagram.nodes.push(node(self.program, dag.nodes[index].instr));
            if dag.predecessors[index].is_empty() {
                self.follow_ends(from);
            }
            for edge in essential(dag, index) {
                let (kind, label) = self.describe(&edge);
                self.diagram.edges.push(Edge { from, to: first + edge.node as u32, kind, label });
            }
        }
        self.ends = (first..).zip(&dag.successors).filter(|(_, edges)| edges.is_empty()).map(|(end, _)| end).collect();
    }

    fn describe(&self, edge: &Dependence) -> (EdgeKind, String) {
        let register = edge.register.map_or_else(String::new, |register| match register {
            Register::Virtual(temp) => format!("%{}", self.program.temp_name(temp)),
            Register::Physical(range) if self.program.dialect == Dialect::Mir => format!("${}", range.machine_name()),
            Register::Physical(range) => range.to_string(),
        });
        match edge.kind {
            DependenceKind::Data => (EdgeKind::Data, register),
            DependenceKind::Anti | DependenceKind::Output => (EdgeKind::Reuse, format!("reuse {register}")),
            DependenceKind::Memory => (EdgeKind::Order, "may alias".into()),
            DependenceKind::Barrier => (EdgeKind::Order, "ordered".into()),
        }
    }
}

/// One edge to each successor, a data edge if there is one. Other edges are left out where two steps imply them.
fn essential(dag: &Dag, from: usize) -> Vec<Dependence> {
    let mut edges = dag.successors[from].clone();
    edges.arrange_by_key(|edge| (edge.node, !edge.is_data()));
    edges.dedup_by_key(|edge| edge.node);
    let detours = edges.iter().take(DETOURS).flat_map(|edge| &dag.successors[edge.node]);
    let implied: FxHashSet<usize> = detours.map(|edge| edge.node).collect();
    edges.retain(|edge| edge.is_data() || !implied.contains(&edge.node));
    edges
}
