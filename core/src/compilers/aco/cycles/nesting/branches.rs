//! Finds the loops of assembly, and the code that its branches jump over, from the edges between its blocks.
//!
//! A loop's blocks need not stand together: compilers put a latch before its header, and rare paths at the end.

use super::regions::{Region, RegionKind, Regions};
use crate::ir::{BlockId, Flow, OpFlags, Program};

/// Branches deeper than this are not shown, which keeps the search linear.
const DEEPEST_BRANCH: usize = 24;

pub(super) fn regions(program: &Program) -> Regions {
    let flow = Flow::of(program);
    let succs: Vec<Vec<usize>> = program.block_ids().map(|block| successors(program, &flow, block)).collect();
    let mut preds = vec![Vec::new(); succs.len()];
    for (from, succs) in succs.iter().enumerate() {
        succs.iter().for_each(|&to| preds[to].push(from));
    }
    let mut tree = Tree { program, all: Vec::new(), innermost: vec![None; succs.len()] };
    tree.add_loops(&Search::of(&succs), &preds);
    tree.add_skips(&succs, &preds);
    let numbered =
        program.blocks.iter().zip(tree.innermost).filter_map(|(block, region)| Some((block.number, region?)));
    Regions { innermost: numbered.collect(), all: tree.all }
}

/// A call goes on after itself. Two calls of one subroutine would otherwise look like a loop.
fn successors(program: &Program, flow: &Flow, block: BlockId) -> Vec<usize> {
    if program.instrs_of(block).next_back().is_some_and(|(_, last)| last.calls_inside()) {
        return (block.index() + 1..program.blocks.len()).take(1).collect();
    }
    flow.linear_succs(block).iter().map(|succ| succ.index()).collect()
}

/// A depth-first search. An edge to a block that is still open closes a loop.
struct Search {
    /// The blocks in the order in which they were met.
    order: Vec<usize>,
    /// By block: the part of `order` that holds it and all that was met from it.
    spans: Vec<std::ops::Range<usize>>,
}

impl Search {
    fn of(succs: &[Vec<usize>]) -> Self {
        let mut search = Self { order: Vec::new(), spans: vec![0..0; succs.len()] };
        let mut open = Vec::new();
        for root in 0..succs.len() {
            open.extend(search.meet(root).then(|| (root, succs[root].iter())));
            while let Some((block, further)) = open.last_mut() {
                match further.next() {
                    Some(&next) => open.extend(search.meet(next).then(|| (next, succs[next].iter()))),
                    None => {
                        search.spans[*block].end = search.order.len();
                        open.pop();
                    }
                }
            }
        }
        search
    }

    fn meet(&mut self, block: usize) -> bool {
        let is_new = self.spans[block].is_empty();
        if is_new {
            self.spans[block] = self.order.len()..self.order.len() + 1;
            self.order.push(block);
        }
        is_new
    }

    fn leads_to(&self, from: usize, block: usize) -> bool {
        self.spans[from].contains(&self.spans[block].start)
    }
}

struct Tree<'a> {
    program: &'a Program,
    all: Vec<Region>,
    innermost: Vec<Option<usize>>,
}

impl Tree<'_> {
    fn add(&mut self, kind: RegionKind, outer: Option<usize>, entry: usize) -> usize {
        self.all.push(Region { kind, outer, entry: self.program.blocks[entry].number });
        self.all.len() - 1
    }

    /// Inner loops come first. Once found, a loop is treated as its header alone.
    fn add_loops(&mut self, search: &Search, preds: &[Vec<usize>]) {
        let mut headers: Vec<usize> = (0..preds.len()).collect();
        for &header in search.order.iter().rev() {
            let within = |block: &&usize| search.leads_to(header, **block);
            let mut to_visit: Vec<usize> = preds[header].iter().filter(within).copied().collect();
            if to_visit.is_empty() {
                continue;
            }
            let region = self.add(RegionKind::Loop, None, header);
            self.innermost[header] = Some(region);
            while let Some(mut block) = to_visit.pop() {
                while headers[block] != block {
                    headers[block] = headers[headers[block]];
                    block = headers[block];
                }
                if block != header {
                    headers[block] = header;
                    match self.innermost[block] {
                        Some(inner) => self.all[inner].outer = Some(region),
                        None => self.innermost[block] = Some(region),
                    }
                    to_visit.extend(preds[block].iter().filter(within));
                }
            }
        }
    }

    /// The blocks between a conditional branch and its target, if nothing else leads into them.
    fn add_skips(&mut self, succs: &[Vec<usize>], preds: &[Vec<usize>]) {
        let mut ends: Vec<usize> = Vec::new();
        for (from, succs) in succs.iter().enumerate() {
            ends.retain(|&end| end > from);
            let last = self.program.instrs_of(BlockId(from as u32)).next_back();
            let is_conditional = last.is_some_and(|(_, last)| last.is(OpFlags::CONDITIONAL_BRANCH));
            let Some(&to) = succs.iter().max().filter(|&&to| is_conditional && to > from + 1) else { continue };
            let is_closed = |block: usize| preds[block].iter().all(|pred| (from..to).contains(pred));
            let fits = ends.len() < DEEPEST_BRANCH && ends.last().is_none_or(|&end| to <= end);
            let around = self.innermost[from];
            let members = (from + 1..to).map(|block| self.member_of(around, block).filter(|_| is_closed(block)));
            let Some(members) = fits.then(|| members.collect::<Option<Vec<_>>>()).flatten() else { continue };
            let region = self.add(RegionKind::Skippable, around, from + 1);
            for (block, member) in (from + 1..to).zip(members) {
                match member {
                    Some(inner) => self.all[inner].outer = Some(region),
                    None => self.innermost[block] = Some(region),
                }
            }
            ends.push(to);
        }
    }

    /// The region directly in `around` that holds `block`, or `Some(None)` if the block is directly in it itself.
    fn member_of(&self, around: Option<usize>, block: usize) -> Option<Option<usize>> {
        if self.innermost[block] == around {
            return Some(None);
        }
        let outwards = std::iter::successors(self.innermost[block], |&region| self.all[region].outer);
        outwards.take(DEEPEST_BRANCH).find(|&region| self.all[region].outer == around).map(Some)
    }
}
