//! Reserved colours for the high-latency nodes: one each, or one per group.
//!
//! One group is open at a time. Each load in turn is tested against its members, and joins it or else opens the next.
//! The instructions that must run between two members join too.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

use super::palette::{Colours, NONE};
use super::sink::{Sink, ids};
use crate::compilers::Grouping;
use crate::compilers::llvm::regions::Dag;
use crate::sorting::Arrange;
use crate::trace::si_blocks::{Colour, Event, MOST_BETWEEN, PairTest, PairVerdict, is_compatible};

/// How many of the nodes between two loads an event lists.
const LISTED_BETWEEN: usize = 48;

pub fn alone(dag: &Dag, colours: &mut Colours, sink: &mut Sink) {
    for (index, node) in dag.nodes.iter().enumerate().filter(|(_, node)| node.is_high()) {
        let colour = colours.reserve();
        colours.of[index] = colour;
        sink.record(|| Event::LoadAlone { load: node.instr, colour });
    }
}

#[derive(Default)]
struct Group {
    colour: Colour,
    members: BTreeSet<usize>,
    counter: usize,
}

pub fn grouped(dag: &Dag, top_down: &[usize], grouping: Grouping, colours: &mut Colours, sink: &mut Sink) {
    let mut loads: Vec<usize> = top_down.iter().copied().filter(|&node| dag.nodes[node].is_high()).collect();
    if grouping == Grouping::Order {
        loads.arrange();
    }
    let size = match loads.len() {
        ..=6 => 2,
        7..=12 => 3,
        _ => 4,
    };
    let mut group = Group::default();
    for candidate in loads {
        let load = dag.nodes[candidate].instr;
        match admit(dag, &group, candidate, grouping, colours, sink) {
            Ok(absorbed) if !group.members.is_empty() => {
                absorbed.iter().chain([&candidate]).for_each(|&node| colours.of[node] = group.colour);
                group.members.insert(candidate);
                group.counter += 1;
                sink.record(|| {
                    let (members, absorbed) = (ids(dag, group.members.iter().copied()), ids(dag, absorbed));
                    Event::Joined { load, colour: group.colour, members, absorbed, counter: group.counter, size }
                });
                if group.counter == size {
                    group = Group::default();
                }
            }
            verdict => {
                let refused_by = verdict.err().map(|member| dag.nodes[member].instr);
                // LLVM does not count a load that opens a group by being refused.
                let counter = usize::from(refused_by.is_none());
                group = Group { colour: colours.reserve(), members: [candidate].into(), counter };
                colours.of[candidate] = group.colour;
                sink.record(|| Event::Opened { load, colour: group.colour, size, refused_by });
            }
        }
    }
}

/// The uncoloured nodes that the group would absorb with `candidate`, or else the member that rules it out.
fn admit(
    dag: &Dag,
    group: &Group,
    candidate: usize,
    grouping: Grouping,
    colours: &Colours,
    sink: &mut Sink,
) -> Result<BTreeSet<usize>, usize> {
    let ancestors = ancestors(dag, candidate, group.members.first().copied().unwrap_or(candidate));
    let mut absorbed = BTreeSet::new();
    for &member in &group.members {
        let between = between(dag, member, &ancestors);
        let (current, old) = if ancestors.contains(member) {
            (judge(dag, member, candidate, &between, colours), (PairVerdict::AnyPath, None))
        } else {
            ((PairVerdict::Independent, None), (PairVerdict::Independent, None))
        };
        let ((verdict, obstacle), (other_verdict, _)) =
            if grouping == Grouping::Data { (current, old) } else { (old, current) };
        sink.record(|| {
            Event::Tested(Box::new(PairTest {
                candidate: dag.nodes[candidate].instr,
                member: dag.nodes[member].instr,
                colour: group.colour,
                between: ids(dag, between.iter().copied().take(LISTED_BETWEEN)),
                between_count: between.len(),
                verdict,
                obstacle: obstacle.map(|node| dag.nodes[node].instr),
                other_verdict,
            }))
        });
        if !is_compatible(verdict) {
            return Err(member);
        }
        absorbed.extend(between.into_iter().filter(|&node| colours.of[node] == NONE));
    }
    Ok(absorbed)
}

/// The current rule's verdict on two loads with a path between them, and the node between that it rests on.
fn judge(
    dag: &Dag,
    member: usize,
    candidate: usize,
    between: &[usize],
    colours: &Colours,
) -> (PairVerdict, Option<usize>) {
    let reads_member = |node: usize| dag.predecessors[node].iter().any(|edge| edge.node == member && edge.is_data());
    let is_taken = |node: usize| ![NONE, colours.of[member]].contains(&colours.of[node]);
    let objections: [(PairVerdict, &dyn Fn(usize) -> bool); 3] = [
        (PairVerdict::LoadBetween, &|node| dag.nodes[node].is_high()),
        (PairVerdict::ColourBetween, &is_taken),
        (PairVerdict::DataBetween, &reads_member),
    ];
    if between.len() > MOST_BETWEEN {
        return (PairVerdict::TooManyBetween, None);
    }
    for (rule, objects) in objections {
        if let Some(&node) = between.iter().find(|&&node| objects(node)) {
            return (rule, Some(node));
        }
    }
    (if reads_member(candidate) { PairVerdict::DataDirect } else { PairVerdict::OrderOnly }, None)
}

/// The nodes from `lowest` on that have a path to `node`.
fn ancestors(dag: &Dag, node: usize, lowest: usize) -> FixedBitSet {
    let mut found = FixedBitSet::with_capacity(dag.size());
    let mut work = vec![node];
    while let Some(node) = work.pop() {
        let earlier = dag.predecessors[node].iter().map(|edge| edge.node);
        work.extend(earlier.filter(|&earlier| earlier >= lowest && !found.put(earlier)));
    }
    found
}

/// Those of `ancestors` that `member` has a path to, in program order.
fn between(dag: &Dag, member: usize, ancestors: &FixedBitSet) -> Vec<usize> {
    let mut found = FixedBitSet::with_capacity(dag.size());
    let mut work = vec![member];
    while let Some(node) = work.pop() {
        let later = dag.successors[node].iter().map(|edge| edge.node);
        work.extend(later.filter(|&later| ancestors.contains(later) && !found.put(later)));
    }
    found.ones().collect()
}
