//! Data, anti and output edges, made while walking a region backwards.

use rustc_hash::FxHashMap;

use super::dag::{Dependence, DependenceKind};
use super::facts::Facts;
use crate::ir::{Reg, RegRange, Register, RegisterUse, Temp};

/// A later node, and the register as that node names it.
type Later = (usize, Register);

/// What comes after the current node, for one virtual register or physical unit. Highest node first.
#[derive(Default)]
struct Pending {
    readers: Vec<Later>,
    writer: Option<Later>,
    /// Dead writes of a physical unit that come before `writer`. They need no order among themselves.
    clobbers: Vec<Later>,
}

#[derive(Default)]
pub struct RegisterEdges {
    temps: FxHashMap<Temp, Pending>,
    units: FxHashMap<Reg, Pending>,
}

impl RegisterEdges {
    pub fn visit(&mut self, node: usize, facts: &Facts, edges: &mut Vec<Dependence>) {
        for (place, named) in facts.registers.iter().filter(|named| named.writes).enumerate() {
            let is_carry = matches!(named.register, Register::Physical(range) if range.first.is_vcc()) && place == 1;
            let cycles = match place {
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
                let pending = self.temps.entry(temp).or_default();
                let readers = pending.readers.drain(..).filter(|_| !named.dead);
                edges.extend(readers.map(edge(DependenceKind::Data, cycles)));
                edges.extend(pending.writer.replace(this).map(edge(DependenceKind::Output, 1)));
            }
            Register::Physical(range) => {
                for unit in range.iter() {
                    let pending = self.units.entry(unit).or_default();
                    edges.extend(pending.writer.map(edge(DependenceKind::Output, 1)));
                    if named.dead {
                        pending.clobbers.push(this);
                    } else {
                        edges.extend(pending.clobbers.drain(..).map(edge(DependenceKind::Output, 1)));
                        pending.writer = Some(this);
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
        let mut note = |pending: &mut Pending| {
            edges.extend(pending.writer.iter().chain(&pending.clobbers).copied().map(edge(DependenceKind::Anti, 0)));
            pending.readers.push((node, named.register));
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
