//! Carries the registers' values along every path, including those that the jumps found so far open up.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::places::Places;
use super::values::{Registers, Sort, Value};
use crate::effort::Effort;
use crate::ir::{Instr, Op, OpFlags, Reg};

const EFFORT_PER_INSTRUCTION: usize = 200;

/// What is known of the computed jumps and calls, by item.
#[derive(Default)]
pub struct Found {
    /// Each address that one may go to.
    pub ways: Vec<(usize, Value)>,
    /// Each call, and the start of a subroutine that it may call.
    pub calls: Vec<(usize, usize)>,
    /// Those that may also go to somewhere unknown.
    pub lost: FixedBitSet,
}

struct Search<'a> {
    places: &'a Places<'a>,
    branches: &'a FxHashMap<usize, usize>,
    matter: Vec<Reg>,
    /// By node. An item's node is its index, and the end of the subroutine that starts there lies `count` further on.
    states: Vec<Option<Registers>>,
    count: usize,
    stale: FixedBitSet,
    walked: FixedBitSet,
    /// The nodes that a wave can reach from the start. Dead code has no say in them.
    settled: FixedBitSet,
    effort: Effort,
    found: Found,
}

/// `branches` has the target of each item that names one. Gives nothing if the work is past its limit.
pub fn run(places: &Places, branches: &FxHashMap<usize, usize>) -> Option<Found> {
    let count = places.body.items.len();
    let nodes = FixedBitSet::with_capacity(2 * count);
    let effort = Effort::for_program(count, EFFORT_PER_INSTRUCTION);
    let mut search = Search {
        places,
        branches,
        matter: registers_that_matter(places, &effort),
        states: vec![None; 2 * count],
        count,
        stale: nodes.clone(),
        walked: nodes.clone(),
        settled: nodes.clone(),
        effort,
        found: Found { lost: nodes, ..Found::default() },
    };
    for start in 0..count {
        if !search.walked[start] {
            search.arrive(start, &Registers::default());
            search.settle()?;
        }
        if start == 0 {
            search.settled = search.walked.clone();
        }
    }
    Some(search.found)
}

pub fn is_computed(instr: &Instr) -> bool {
    instr.is_computed_jump() || instr.op() == Op::S_SWAPPC_B64
}

/// Those from which scalar arithmetic leads to a jump, in any order.
fn registers_that_matter(places: &Places, effort: &Effort) -> Vec<Reg> {
    let (mut matter, mut known) = (Vec::new(), usize::MAX);
    while std::mem::replace(&mut known, matter.len()) != matter.len() && effort.spend(4 * places.body.items.len()) {
        for instr in (0..places.body.items.len()).rev().map(|item| places.instr(item)).filter(|instr| instr.is_salu()) {
            if is_computed(instr) || instr.writes().any(|reg| matter.contains(&reg)) {
                for reg in instr.reads().filter(|&reg| reg != Reg::SCC) {
                    matter.extend((!matter.contains(&reg)).then_some(reg));
                }
            }
        }
    }
    matter
}

impl Search<'_> {
    fn settle(&mut self) -> Option<()> {
        let mut from = 0;
        // Sweeping down the listing walks most code only once or twice.
        while let Some(node) = self.next_stale(from).or_else(|| self.next_stale(0)) {
            self.stale.remove(node);
            let state = self.states[node].clone()?;
            match node.checked_sub(self.count) {
                Some(subroutine) => {
                    self.effort.spend(self.found.calls.len());
                    let calls = self.found.calls.clone().into_iter().filter(|call| call.1 == subroutine);
                    calls.for_each(|(call, _)| self.go_on(call + 1, &state));
                }
                None => self.walk(node, state),
            }
            from = node;
            self.effort.spend(1).then_some(())?;
        }
        Some(())
    }

    fn next_stale(&self, from: usize) -> Option<usize> {
        const BITS: usize = usize::BITS as usize;
        let words = &self.stale.as_slice()[from / BITS..];
        let at = words.iter().position(|&word| word != 0);
        self.effort.spend(at.unwrap_or(words.len()) / 16);
        at.map(|at| (from / BITS + at) * BITS + words[at].trailing_zeros() as usize)
    }

    fn go_on(&mut self, item: usize, state: &Registers) {
        if item < self.count {
            self.arrive(item, state);
        }
    }

    fn arrive(&mut self, node: usize, state: &Registers) {
        let is_news = match &mut self.states[node] {
            _ if self.settled[node] || !self.effort.spend(1 + state.size() * (1 + state.size() / 16)) => false,
            Some(known) => known.join(state),
            empty => empty.replace(state.clone()).is_none(),
        };
        if is_news {
            self.stale.insert(node);
        }
    }

    fn walk(&mut self, start: usize, mut state: Registers) {
        for item in start..self.count {
            if item > start && (self.states[item].is_some() || self.settled[item]) {
                return self.arrive(item, &state);
            }
            self.walked.insert(item);
            let (instr, named) = (self.places.instr(item), self.branches.get(&item).copied());
            if !self.effort.spend(1 + state.size() / 4) || instr.ends_program() {
                return;
            }
            match named {
                Some(target) if instr.is(OpFlags::CALL) => return self.call(item, target, state),
                Some(target) => self.go_on(target, &state),
                None if is_computed(instr) && self.jump(item, &state) => return,
                None => {}
            }
            if instr.is_computed_jump() || instr.op() == Op::S_BRANCH {
                return;
            }
            let values = state.pass(self.places, item, &self.matter);
            self.effort.spend(values * (values + self.places.body.items[item].statement.text.len() / 4));
        }
    }

    fn call(&mut self, item: usize, subroutine: usize, mut state: Registers) {
        state.set_address(self.places.instr(item), Sort::Return(subroutine));
        self.go_on(subroutine, &state);
        self.effort.spend(self.found.calls.len() / 16);
        if !self.found.calls.contains(&(item, subroutine)) {
            self.found.calls.push((item, subroutine));
            if let Some(returned) = self.states[self.count + subroutine].clone() {
                self.go_on(item + 1, &returned);
            }
        }
    }

    /// Returns whether all that it may go to is known.
    fn jump(&mut self, item: usize, state: &Registers) -> bool {
        let (places, instr) = (self.places, self.places.instr(item));
        let (mut lows, is_call) = (state.read(places, item, 0, 0), instr.is(OpFlags::CALL));
        if instr.adds_to_program_counter() {
            let sums = lows.iter().map(|&distance| Value::of(Sort::Low(item)).plus(distance, false));
            lows = sums.collect::<Option<_>>().unwrap_or_default();
        } else if state.read(places, item, 0, 1) != [Value::of(Sort::High)] {
            lows.clear();
        }
        let mut is_known = !lows.is_empty();
        for low in lows {
            match (low.sort, landing(places, low)) {
                (Sort::Return(subroutine), _) if !is_call => self.arrive(self.count + subroutine, state),
                // A function that calls itself is compiled code, which keeps to the calling convention.
                (_, Some(target)) if is_call && target > 0 => self.call(item, target, state.clone()),
                (_, Some(target)) if !is_call => self.go_on(target, state),
                _ => is_known = false,
            }
            self.effort.spend(1 + self.found.ways.len() / 16);
            if !self.found.ways.contains(&(item, low)) {
                self.found.ways.push((item, low));
            }
        }
        if !is_known {
            self.found.lost.insert(item);
        }
        is_known
    }
}

/// The item at an address.
pub fn landing(places: &Places, address: Value) -> Option<usize> {
    let Sort::Low(origin) = address.sort else { return None };
    // An object that is not linked yet has 0 where the linker will put a distance.
    let is_unlinked =
        address.number == 0 && address.terms[0].is_some() && !places.instr(origin).adds_to_program_counter();
    places.after(origin, address.number).filter(|_| !is_unlinked)
}
