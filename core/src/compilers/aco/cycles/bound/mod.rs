//! A block's critical path, and the fewest cycles that any order of it could take when it is played alone.
//!
//! An order is allowed if it keeps the dependences through registers and `exec`, keeps the memory instructions in their
//! order, and moves nothing across a barrier, a branch or another fence. Its waits, mitigations and hints are derived
//! anew, so those in the block count for nothing here. The bound need not be reachable, and says nothing of the stalls
//! that a block inherits: the gap between it and the block's cycles is not a gain to be had.

mod chains;
mod cost;
#[cfg(test)]
mod tests;

pub use self::chains::{Chains, Link, Tie};
use self::cost::Load;
use super::machine::play_alone;
use super::played::PlayedBlock;
use super::setting::Setting;
use crate::compilers::aco::timing::Resource;
use crate::ir::{BlockId, InstrId, Program};

pub struct Bound {
    /// The block as it stands, played with nothing inherited. Its `cycles` are never below `lower_bound`.
    pub alone: PlayedBlock,
    /// The longest chain of instructions that must follow one another, from its start.
    pub path: Vec<PathStep>,
    pub path_cycles: i64,
    /// What it takes just to issue the instructions, or to get them through the busiest unit if that is longer.
    pub issue_cycles: i64,
    /// The unit that decides `issue_cycles`, if one does.
    pub busiest: Option<Resource>,
    /// At least the larger of `path_cycles` and `issue_cycles`.
    pub lower_bound: i64,
    pub chains: Chains,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathStep {
    pub instr: InstrId,
    /// What holds it behind the step before. The first has none.
    pub link: Option<Link>,
}

/// `block` is hardware code. The time taken is linear in its operands.
#[inline(never)]
pub fn of(program: &Program, block: BlockId, setting: &Setting) -> Bound {
    let chains = Chains::of(program, block, setting);
    let (path, path_cycles) = longest_path(&chains);
    let mut load = Load::default();
    chains.nodes.iter().for_each(|node| load.add(&node.cost));
    let (issue_cycles, busiest) = load.cycles();
    let lower_bound = earliest_end(&chains).max(issue_cycles);
    Bound { alone: play_alone(program, block, setting), path, path_cycles, issue_cycles, busiest, lower_bound, chains }
}

fn longest_path(chains: &Chains) -> (Vec<PathStep>, i64) {
    let mut starts: Vec<(i64, Option<Link>)> = Vec::with_capacity(chains.nodes.len());
    for node in 0..chains.nodes.len() {
        let arrivals = chains.links_into(node).iter().map(|&link| (starts[link.from].0 + link.cycles, Some(link)));
        // Of two equally long chains, the one that carries a value says more.
        let latest = arrivals.max_by_key(|&(time, link)| (time, link.is_some_and(|link| link.tie != Tie::Order)));
        starts.push(latest.unwrap_or_default());
    }
    let end = |node: usize| starts[node].0 + chains.nodes[node].cost.issue;
    let last = (0..starts.len()).max_by_key(|&node| end(node));
    let backwards = std::iter::successors(last, |&node| Some(starts[node].1?.from));
    let mut path: Vec<_> =
        backwards.map(|node| PathStep { instr: chains.nodes[node].instr, link: starts[node].1 }).collect();
    path.reverse();
    (path, last.map_or(0, end))
}

/// As the longest path, but no memory instruction or fence starts before all its ancestors have issued.
///
/// Those instructions form one chain, so each has all the ancestors of the one before, and no node is counted twice.
fn earliest_end(chains: &Chains) -> i64 {
    let mut starts: Vec<i64> = Vec::with_capacity(chains.nodes.len());
    let mut is_counted = vec![false; chains.nodes.len()];
    // The ancestors since the last fence, and when that had issued.
    let (mut load, mut since, mut end) = (Load::default(), 0, 0);
    let mut unvisited = Vec::new();
    for (index, node) in chains.nodes.iter().enumerate() {
        let mut start = chains.links_into(index).iter().map(|link| starts[link.from] + link.cycles).max().unwrap_or(0);
        if node.is_in_order {
            unvisited.push(index);
            while let Some(next) = unvisited.pop() {
                for link in chains.links_into(next) {
                    if !std::mem::replace(&mut is_counted[link.from], true) {
                        load.add(&chains.nodes[link.from].cost);
                        unvisited.push(link.from);
                    }
                }
            }
            start = start.max(since + load.cycles().0);
        }
        if node.is_fence {
            (load, since, is_counted[index]) = (Load::default(), start + node.cost.issue, true);
        }
        starts.push(start);
        end = end.max(start + node.cost.issue);
    }
    let rest = chains.nodes.iter().zip(is_counted).filter(|(_, is_counted)| !is_counted);
    rest.for_each(|(node, _)| load.add(&node.cost));
    end.max(since + load.cycles().0)
}
