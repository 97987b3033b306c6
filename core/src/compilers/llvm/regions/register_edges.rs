//! Data, anti and output edges, made while walking a region backwards.

use rustc_hash::FxHashMap;

use super::dependence::{Dependence, DependenceKind};
use super::facts::Facts;
use crate::ir::{Reg, RegRange, Register, RegisterUse, Temp};

/// A later node, and the register as that node names it.
type Later = (usize, Register);

/// What comes after the current node, for one virtual register or physical unit. Highest node first.
#[derive(Default)]
struct LaterUses {
    readers: Vec<Later>,
    writer: Option<Later>,
    /// Dead writes of a physical unit that come before `writer`. They need no order among themselves.
    clobbers: Vec<Later>,
}

#[derive(Default)]
pub struct RegisterEdges {
    temps: FxHashMap<Temp, LaterUses>,
    units: FxHashMap<Reg, LaterUses>,
}

impl RegisterEdges {
    pub fn visit(&mut self, node: usize, facts: &Facts, edges: &mut Vec<Dependence>) {
        for (result_index, named) in facts.registers.iter().filter(|named| named.writes).enumerate() {
            let is_carry =
                matches!(named.register, Register::Physical(range) if range.first.is_vcc()) && result_index == 1;
            let cycles = match result_index {
                0 => facts.traits.cycles,
                _ if is_carry || !named.implicit => facts.traits.further_result_cycles,
                _ => 1,
            };
            self.write(node, named, cycles, edges);
        }
        for named in facts.registers.iter().filter(|named| !named.writes) {
            self.read(node, named, edges);
        }
        edges.retain(|edge| edge.node != node);
    }

    fn write(&mut self, node: usize, named: &RegisterUse, cycles: u32, edges: &mut Vec<Dependence>) {
        let this = (node, named.register);
        match named.register {
            Register::Virtual(temp) => {
                let uses = self.temps.entry(temp).or_default();
                let readers = uses.readers.drain(..).filter(|_| !named.dead);
                edges.extend(readers.map(edge(DependenceKind::Data, cycles)));
                edges.extend(uses.writer.replace(this).map(edge(DependenceKind::Output, 1)));
            }
            Register::Physical(range) => {
                for unit in range.iter() {
                    let uses = self.units.entry(unit).or_default();
                    edges.extend(uses.writer.map(edge(DependenceKind::Output, 1)));
                    if named.dead {
                        uses.clobbers.push(this);
                    } else {
                        edges.extend(uses.clobbers.drain(..).map(edge(DependenceKind::Output, 1)));
                        uses.writer = Some(this);
                    }
                }
                for unit in range.iter() {
                    let readers = self.units.entry(unit).or_default().readers.drain(..);
                    edges.extend(readers.map(edge(DependenceKind::Data, cycles)));
                }
            }
        }
    }

    pub fn read(&mut self, node: usize, named: &RegisterUse, edges: &mut Vec<Dependence>) {
        let mut note = |uses: &mut LaterUses| {
            edges.extend(uses.writer.iter().chain(&uses.clobbers).copied().map(edge(DependenceKind::Anti, 0)));
            uses.readers.push((node, named.register));
        };
        match named.register {
            Register::Virtual(_) if named.undef => {}
            Register::Virtual(temp) => note(self.temps.entry(temp).or_default()),
            Register::Physical(range) => range.iter().for_each(|unit| note(self.units.entry(unit).or_default())),
        }
    }

    pub fn read_at_exit(&mut self, exit: usize, ranges: &[RegRange]) {
        for &range in ranges {
            self.read(exit, &RegisterUse::read(Register::Physical(range)), &mut Vec::new());
        }
    }
}

fn edge(kind: DependenceKind, cycles: u32) -> impl Fn(Later) -> Dependence {
    move |(node, register)| Dependence { node, kind, register: Some(register), cycles }
}
