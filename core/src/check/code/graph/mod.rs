//! Every way through a program. Unlike a block, a stretch is left only at its end.

mod stretch;
mod subroutines;

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

pub(super) use self::stretch::{Exit, Stretch};
use self::subroutines::Ending;
use crate::ir::{BlockId, BlockKind, Dialect, Flow, Instr, InstrId, Op, OpFlags, Program, Reg};
use crate::sorting::Arrange;

pub(super) struct Graph {
    /// The whole listing.
    pub order: Vec<InstrId>,
    /// Those of the listing in their order, and then for each call a copy of the subroutine, which returns only there.
    pub stretches: Vec<Stretch>,
    /// How many of them are no copies.
    pub listed: usize,
    /// Whether the text has logical edges, which a single lane follows, besides the linear ones of the whole wave.
    pub shows_lanes: bool,
    /// By block, the stretches at which its lanes may go on, but which the wave cannot run next.
    detours: Vec<Vec<usize>>,
}

/// Where some lanes are while the wave runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Lanes {
    Active,
    /// Switched off until the wave gets to this stretch.
    Parked(u32),
}

impl Graph {
    pub fn of(program: &Program) -> Self {
        let shows_lanes = program.blocks.iter().any(|block| block.logical_preds != block.linear_preds);
        let mut graph = Self { order: Vec::new(), stretches: Vec::new(), listed: 0, shows_lanes, detours: Vec::new() };
        let parts: Vec<Range<usize>> = program.block_ids().map(|block| graph.split(program, block)).collect();
        let flow = Flow::of(program);
        let mut jumps = FxHashMap::<(BlockId, u32), Vec<usize>>::default();
        for (block, part) in program.block_ids().zip(&parts) {
            for stretch in part.clone() {
                let targets = graph.last(program, stretch).into_iter().flat_map(Instr::branch_targets);
                targets.for_each(|target| jumps.entry((block, target)).or_default().push(stretch));
            }
        }
        for block in program.block_ids() {
            let kinds = [(flow.linear_preds(block), true), (flow.logical_preds(block), false)];
            for (preds, for_wave) in kinds {
                for &pred in preds {
                    // A jump from the middle of a block skips the rest of it.
                    let jumps = jumps.get(&(pred, program[block].number));
                    let goes_on = graph.last(program, parts[pred.index()].end - 1).is_none_or(|last| !leaves(last));
                    let by_its_end = jumps.is_none() || (goes_on && pred.index() + 1 == block.index());
                    let end = by_its_end.then(|| parts[pred.index()].end - 1);
                    for from in jumps.into_iter().flatten().copied().chain(end) {
                        graph.connect(from, Exit { to: parts[block.index()].start, for_wave, for_lane: !for_wave });
                    }
                }
            }
        }
        for from in 0..graph.stretches.len() {
            for at in 0..graph.stretches[from].exits.len() {
                let Exit { to, for_wave, .. } = graph.stretches[from].exits[at];
                if for_wave {
                    graph.stretches[to].first_way_in.get_or_insert(from);
                    graph.stretches[to].last_way_in = from;
                }
            }
        }
        let detours = |part: &Range<usize>| {
            let exits = graph.stretches[part.clone()].iter().flat_map(|stretch| &stretch.exits);
            exits.filter(|exit| !exit.for_wave).map(|exit| exit.to).collect()
        };
        graph.detours = parts.iter().map(detours).collect();
        graph.listed = graph.stretches.len();
        let ending = |at| match graph.last(program, at) {
            Some(last) if last.calls_inside() => Ending::Call,
            Some(last) if last.is_computed_jump() => Ending::Jump,
            _ => Ending::Other,
        };
        let endings: Vec<Ending> = (0..graph.listed).map(ending).collect();
        subroutines::copy_for_each_call(&mut graph.stretches, &endings);
        graph
    }

    /// The most facts that one at the end of the stretch can turn into.
    pub fn ways_out(&self, from: usize) -> usize {
        let Stretch { ref exits, block, .. } = self.stretches[from];
        exits.iter().filter(|exit| exit.for_wave).count() * (1 + self.detours[block].len())
    }

    /// Where `lanes` may be once the wave has taken `exit` out of the stretch `from`.
    pub fn lanes_after(&self, lanes: Lanes, from: usize, exit: Exit) -> SmallVec<[Lanes; 2]> {
        let arrive = |at: usize| match at == exit.to {
            true => Some(Lanes::Active),
            // Once the wave is past the place, it has skipped it for want of lanes.
            false => (exit.to <= self.stretches[at].last_way_in.max(at)).then_some(Lanes::Parked(at as u32)),
        };
        let block = self.stretches[from].block;
        match lanes {
            Lanes::Parked(at) => arrive(at as usize).into_iter().collect(),
            Lanes::Active if exit.to == from + 1 && self.stretches[exit.to].block == block => smallvec![lanes],
            Lanes::Active => {
                let onward = exit.for_lane.then_some(exit.to).into_iter();
                onward.chain(self.detours[block].iter().copied()).filter_map(arrive).collect()
            }
        }
    }

    /// Adds the stretches of `block`, of which there is at least one.
    fn split(&mut self, program: &Program, block: BlockId) -> Range<usize> {
        let (first, mut start) = (self.stretches.len(), self.order.len());
        let end = start + program[block].instrs.len();
        for (id, instr) in program.instrs_of(block) {
            self.order.push(id);
            if self.order.len() < end && (leaves(instr) || instr.branch_targets().next().is_some()) {
                let onward = Exit { to: self.stretches.len() + 1, for_wave: true, for_lane: true };
                let exits = if leaves(instr) { Vec::new() } else { vec![onward] };
                self.stretches.push(Stretch { positions: start..self.order.len(), exits, ..Stretch::default() });
                start = self.order.len();
            }
        }
        let ends_latch = program[block].kind.contains(BlockKind::LOOP_LATCH);
        self.stretches.push(Stretch { positions: start..end, ends_latch, ..Stretch::default() });
        self.stretches[first].starts_loop = program[block].kind.contains(BlockKind::LOOP_HEADER);
        self.stretches[first..].iter_mut().for_each(|stretch| stretch.block = block.index());
        first..self.stretches.len()
    }

    fn connect(&mut self, from: usize, exit: Exit) {
        let exits = &mut self.stretches[from].exits;
        match exits.last_mut().filter(|last| last.to == exit.to) {
            Some(last) => {
                (last.for_wave, last.for_lane) = (last.for_wave | exit.for_wave, last.for_lane | exit.for_lane)
            }
            None => exits.push(exit),
        }
    }

    fn last<'a>(&self, program: &'a Program, stretch: usize) -> Option<&'a Instr> {
        self.instrs(stretch).last().map(|&id| &program[id])
    }

    /// A position from which on no path leads to an instruction that `is_sought`.
    pub fn horizon(&self, is_sought: impl Fn(InstrId) -> bool) -> usize {
        let Some(last) = self.order.iter().rposition(|&id| is_sought(id)) else { return 0 };
        let start_of = |exit: &Exit| self.stretches[exit.to].positions.start;
        let earliest = |stretch: &Stretch| Some((stretch.positions.end, stretch.exits.iter().map(start_of).min()?));
        let mut jumps: Vec<(usize, usize)> = self.stretches.iter().filter_map(earliest).collect();
        jumps.arrange();
        jumps.into_iter().fold(last + 1, |end, (from, to)| if to < end { end.max(from) } else { end })
    }

    pub fn instrs(&self, stretch: usize) -> &[InstrId] {
        &self.order[self.stretches[stretch].positions.clone()]
    }

    /// The stretch that holds this position of `order`.
    pub fn stretch_at(&self, position: usize) -> &Stretch {
        &self.stretches[self.index_at(position)]
    }

    pub fn index_at(&self, position: usize) -> usize {
        self.stretches[..self.listed].partition_point(|stretch| stretch.positions.end <= position)
    }

    /// For each stretch, those from which the wave can come.
    pub fn ways_in(&self) -> Vec<Vec<usize>> {
        let mut ways_in = vec![Vec::new(); self.stretches.len()];
        for (from, stretch) in self.stretches.iter().enumerate() {
            stretch.exits.iter().filter(|exit| exit.for_wave).for_each(|exit| ways_in[exit.to].push(from));
        }
        ways_in
    }

    /// The branch that decides whether the wave goes from `from` to `to`, and whether it is taken then.
    pub fn decision<'a>(&self, program: &'a Program, from: usize, to: usize) -> Option<(&'a Instr, bool)> {
        let branch = self.last(program, from)?;
        let is_target = |at: usize| {
            let starts_block = self.stretches[at].block != self.stretches[from].block
                || self.stretches[at].positions.start <= self.stretches[from].positions.start;
            starts_block
                && branch.branch_targets().any(|number| number == program.blocks[self.stretches[at].block].number)
        };
        let mut others = self.stretches[from].exits.iter().filter(|exit| exit.for_wave && exit.to != to);
        let other = others.next().filter(|_| others.next().is_none())?;
        (is_target(to) != is_target(other.to)).then(|| (branch, is_target(to)))
    }

    /// Whether the wave can run `later` after `earlier`.
    pub fn leads(&self, earlier: InstrId, later: InstrId) -> bool {
        let find = |id| {
            let position = self.order.iter().position(|&held| held == id)?;
            Some((position, self.stretches.iter().position(|stretch| stretch.positions.contains(&position))?))
        };
        let (Some((from, start)), Some((to, goal))) = (find(earlier), find(later)) else { return false };
        let (mut reached, mut open) = (vec![false; self.stretches.len()], vec![start]);
        while let Some(stretch) = open.pop() {
            let exits = self.stretches[stretch].exits.iter().filter(|exit| exit.for_wave);
            open.extend(exits.map(|exit| exit.to).filter(|&to| !std::mem::replace(&mut reached[to], true)));
        }
        reached[goal] || (start == goal && from < to)
    }
}

/// Whether the next instruction in the listing never follows it.
fn leaves(instr: &Instr) -> bool {
    instr.ends_program() || instr.is_computed_jump() || instr.calls_inside() || instr.op() == Op::S_BRANCH
}

/// A jump to code that the text does not show.
pub(super) fn is_jump(instr: &Instr) -> bool {
    instr.jumps_outside()
}

/// A call of code that the text does not show.
pub(super) fn is_call(instr: &Instr) -> bool {
    instr.calls_outside()
}

/// In assembly, the jumps whose targets are not known. Three kinds leave for good, and are judged as exits: a function's
/// return, its tail call, and the way on to an epilog, which is how ACO uses `s_setpc_b64`.
pub fn lost_jumps(program: &Program) -> Vec<InstrId> {
    const RETURN_ADDRESS: Reg = Reg(30);
    let instrs = || program.instrs().map(|(_, instr)| instr);
    if program.dialect != Dialect::Assembly {
        return Vec::new();
    }
    let is_kernel = instrs().any(Instr::ends_program);
    let has_acos_labels = program.blocks.iter().any(|block| block.name() == "BB0");
    let may_stay_inside = !has_acos_labels || instrs().any(Instr::reads_program_counter);
    // The registers that were last given the address of a symbol.
    let mut linked: Vec<Reg> = Vec::new();
    let mut is_lost = |instr: &Instr| {
        let leaves_function = instr.reads().next().is_some_and(|low| low == RETURN_ADDRESS || linked.contains(&low));
        linked.retain(|&reg| !instr.writes().any(|written| written == reg));
        let is_linked =
            instr.counts_from_program_counter() && instr.written.as_ref().is_some_and(|text| text.contains("@rel"));
        linked.extend(instr.writes().next().filter(|_| is_linked));
        match instr.op() {
            _ if is_jump(instr) => may_stay_inside && (is_kernel || !leaves_function),
            Op::S_CALL_B64 => is_call(instr),
            Op::S_CBRANCH_G_FORK | Op::S_CBRANCH_I_FORK | Op::S_CBRANCH_JOIN => true,
            _ => instr.is(OpFlags::SUBVECTOR_LOOP),
        }
    };
    program.instrs().filter(|(_, instr)| is_lost(instr)).map(|(id, _)| id).collect()
}
