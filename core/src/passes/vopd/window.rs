//! The last 16 instructions that have no place yet, and the choice among them.

use std::collections::VecDeque;

use crate::compilers::aco::mobility::{self, Kind};
use crate::compilers::aco::pairing::{Form, Half, Rules, Unfit};
use crate::ir::{InstrId, Program};
use crate::target::{Generation, Target};
use crate::trace::ilp::WINDOW;
use crate::trace::vopd::{Prospect, Reason, Standing};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub instr: InstrId,
    pub half: Result<Half, Unfit>,
    is_pinned: bool,
    /// Those that it must stay above. Bit 0 stands for the one directly below it.
    blockers: u32,
}

pub(super) enum Choice {
    /// With the earlier and the later half.
    Pair(Form, [Half; 2]),
    Single(Reason),
}

pub(super) struct Window {
    generation: Generation,
    rules: Rules,
    /// In input order.
    nodes: VecDeque<Node>,
}

impl Window {
    pub fn new(target: &Target, rules: Rules) -> Self {
        Self { generation: target.generation(), rules, nodes: VecDeque::new() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn has_room(&self) -> bool {
        self.len() < WINDOW
    }

    /// At the top.
    pub fn enter(&mut self, program: &Program, id: InstrId) {
        let (instr, mut blockers) = (&program[id], 0);
        let is_pinned = mobility::kind(instr) != Kind::Free;
        for (distance, below) in self.nodes.iter().take_while(|below| !is_pinned && !below.is_pinned).enumerate() {
            blockers |= u32::from(mobility::tie(instr, &program[below.instr], self.generation).is_some()) << distance;
        }
        self.nodes.push_front(Node { instr: id, half: Half::of(instr), is_pinned, blockers });
    }

    pub fn take(&mut self, index: usize) -> Node {
        for (above, node) in self.nodes.range_mut(..index).enumerate() {
            let nearer = (1 << (index - above - 1)) - 1;
            node.blockers = (node.blockers & nearer) | (node.blockers >> 1 & !nearer);
        }
        self.nodes.remove(index).expect("it was chosen from the window")
    }

    /// Those below the lowest pinned instruction, from the bottom up, each with its index.
    fn candidates(&self) -> impl Iterator<Item = (usize, &Node)> + Clone {
        self.nodes.iter().enumerate().rev().take_while(|(_, node)| !node.is_pinned)
    }

    /// The index of what is placed next. `waiting` is the half that was placed last, if it has no partner.
    pub fn choose(&self, waiting: Option<Half>) -> Option<(usize, Choice)> {
        let ready = self.candidates().filter(|(_, node)| node.blockers == 0);
        let Some((lowest, _)) = ready.clone().next() else {
            return Some((self.len().checked_sub(1)?, Choice::Single(Reason::Pinned)));
        };
        let pair = ready.clone().find_map(|(index, node)| {
            let halves = [node.half.ok()?, waiting?];
            Some((index, Choice::Pair(self.rules.fit(halves[0], halves[1]).ok()?, halves)))
        });
        let unfit = || ready.clone().find_map(|(index, node)| Some((index, Reason::Unfit { why: node.half.err()? })));
        let of_common_parity = || {
            let has_parity = |node: &Node, is_odd| node.half.is_ok_and(|half| half.is_odd() == is_odd);
            let [even, odd] =
                [false, true].map(|is_odd| self.candidates().filter(|it| has_parity(it.1, is_odd)).count() as u8);
            let (index, _) = ready.clone().find(|(_, node)| even != odd && has_parity(node, odd > even))?;
            Some((index, Reason::CommonParity { alike: even.max(odd), others: even.min(odd) }))
        };
        pair.or_else(|| {
            let (index, reason) = unfit().or_else(of_common_parity).unwrap_or((lowest, Reason::Lowest));
            Some((index, Choice::Single(reason)))
        })
    }

    pub fn standings(&self, program: &Program, waiting: Option<Half>) -> Vec<(InstrId, Standing)> {
        let pinned = self.nodes.iter().rposition(|node| node.is_pinned);
        let standing = |index: usize, node: &Node| {
            let blocker = self.nodes.get(index + 1 + node.blockers.trailing_zeros() as usize).map(|it| it.instr);
            let tie =
                blocker.and_then(|by| Some((by, mobility::tie(&program[node.instr], &program[by], self.generation)?)));
            match (pinned, tie) {
                (Some(pinned), _) if index < pinned => Standing::Above { pinned: self.nodes[pinned].instr },
                _ if node.is_pinned && index + 1 < self.len() => Standing::Pinned,
                (_, Some((by, (tie, reg)))) => Standing::Blocked { by, tie, reg },
                _ => Standing::Ready { prospect: self.prospect(node, waiting) },
            }
        };
        self.nodes.iter().enumerate().map(|(index, node)| (node.instr, standing(index, node))).collect()
    }

    fn prospect(&self, node: &Node, waiting: Option<Half>) -> Prospect {
        match (node.half, waiting) {
            (Err(why), _) => Prospect::Unfit(why),
            (Ok(_), None) => Prospect::Capable,
            (Ok(half), Some(waiting)) => {
                self.rules.fit(half, waiting).map_or_else(|clashes| Prospect::Clashes(clashes[0]), |_| Prospect::Fits)
            }
        }
    }
}
