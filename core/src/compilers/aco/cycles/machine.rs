//! The simplified GPU: a clock, units, registers and counters.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::barriers::Stretch;
use super::played::{Cause, Limit, Played, PlayedBlock, Segment};
use super::setting::Setting;
use super::{lanes, memory};
use crate::compilers::aco::timing::{Resource, Timing};
use crate::ir::{BlockId, Counter, Flow, Instr, InstrId, Matrix, Program, Reg};
use crate::sorting::Arrange;
use crate::target::{Features, Generation};

/// A GCN wave may issue every fourth cycle.
const GCN_CADENCE: i64 = 4;

/// A result, a memory request or the use of a unit, which `instr` has started.
#[derive(Clone, Copy)]
struct Work {
    until: i64,
    instr: InstrId,
    duration: u16,
    is_discounted: bool,
}

impl Work {
    fn new(instr: InstrId, start: i64, duration: u16) -> Self {
        Self { until: start + i64::from(duration), instr, duration, is_discounted: false }
    }
}

/// Oldest first.
type Counters = [VecDeque<Work>; Counter::ALL.len()];
type Units = [Option<Work>; Resource::ALL.len()];

/// What a block leaves unfinished, with times counted from its end.
struct InFlight {
    units: Units,
    registers: Vec<(Reg, Work)>,
    counters: Counters,
    stretch: Stretch,
    weight: f64,
}

/// Plays the blocks in listing order, as far as the iterator is driven.
pub fn play<'a>(program: &'a Program, setting: &'a Setting) -> impl Iterator<Item = PlayedBlock> {
    let (flow, mut machine) = (Flow::of(program), Machine::new(setting));
    let mut left_over: Vec<InFlight> = Vec::new();
    program.block_ids().map(move |block| {
        machine.block.weight = setting.weight(program, &flow, block);
        // A back edge comes from a block that has not been played yet, and is ignored.
        let preds = flow.linear_preds(block).iter().filter_map(|pred| left_over.get(pred.index()));
        preds.for_each(|pred| machine.join(pred));
        let instrs = program.instrs_of(block).map(|(id, instr)| machine.play(id, instr)).collect();
        let (played, in_flight) = machine.finish_block();
        left_over.push(in_flight);
        PlayedBlock { instrs, ..played }
    })
}

/// Plays one block with nothing inherited from the blocks before it.
pub fn play_alone(program: &Program, block: BlockId, setting: &Setting) -> PlayedBlock {
    let mut machine = Machine::new(setting);
    let instrs = program.instrs_of(block).map(|(id, instr)| machine.play(id, instr)).collect();
    PlayedBlock { instrs, weight: 1.0, ..machine.block }
}

struct Machine<'a> {
    setting: &'a Setting<'a>,
    /// The block so far. Its `cycles` are the clock.
    block: PlayedBlock,
    units: Units,
    registers: Vec<Option<Work>>,
    /// Which of `registers` are set, so that ending a block need not go through them all.
    written: Vec<Reg>,
    counters: Counters,
    stretch: Stretch,
    segments: SmallVec<[Segment; 4]>,
}

impl<'a> Machine<'a> {
    fn new(setting: &'a Setting) -> Self {
        Self {
            setting,
            block: PlayedBlock::default(),
            units: Units::default(),
            registers: vec![None; Reg::COUNT],
            written: Vec::new(),
            counters: Counters::default(),
            stretch: Stretch::default(),
            segments: SmallVec::new(),
        }
    }

    fn join(&mut self, pred: &InFlight) {
        let is_rarer = self.setting.model.cycles.discounts_rare_preds && pred.weight < self.block.weight;
        let fraction = if is_rarer { pred.weight / self.block.weight } else { 1.0 };
        let share = |time: i64| (time as f64 * fraction) as i64;
        let inherited =
            |work: Work| Work { until: share(work.until), is_discounted: work.is_discounted || is_rarer, ..work };
        self.stretch.join(&pred.stretch, share);
        for (ours, theirs) in self.units.iter_mut().zip(pred.units) {
            *ours = latest(ours.iter().copied().chain(theirs.map(inherited)), |work| work.until);
        }
        for &(reg, work) in &pred.registers {
            self.write(reg, inherited(work));
        }
        // A wait lets the newest entries stay, so the two lists are lined up at their newest ends.
        for (ours, theirs) in self.counters.iter_mut().zip(&pred.counters) {
            for (age, entry) in theirs.iter().rev().copied().map(inherited).enumerate() {
                match ours.len().checked_sub(age + 1) {
                    Some(at) if ours[at].until < entry.until => ours[at] = entry,
                    Some(_) => {}
                    None => ours.push_front(entry),
                }
            }
        }
    }

    /// Leaves the machine idle, with its clock at 0.
    fn finish_block(&mut self) -> (PlayedBlock, InFlight) {
        let block = std::mem::take(&mut self.block);
        let shifted = |work: Work| Work { until: work.until - block.cycles, ..work };
        let unfinished = |work: Option<Work>| work.map(shifted).filter(|work| work.until > 0);
        let take_register = |reg: Reg| Some((reg, unfinished(self.registers[reg.index()].take())?));
        let in_flight = InFlight {
            units: std::mem::take(&mut self.units).map(unfinished),
            registers: self.written.drain(..).filter_map(take_register).collect(),
            // Entries whose time has passed stay, since they still count against a limit.
            counters: std::mem::take(&mut self.counters).map(|entries| entries.into_iter().map(shifted).collect()),
            stretch: std::mem::take(&mut self.stretch),
            weight: block.weight,
        };
        (block, in_flight)
    }

    fn play(&mut self, id: InstrId, instr: &Instr) -> Played {
        let Setting { target, model, .. } = self.setting;
        let (begin, generation) = (self.block.cycles, target.generation());
        if instr.is_memory_barrier() {
            return Played { instr: id, begin, segments: SmallVec::new(), done: None, matrix_busy: None };
        }
        let is_rdna = generation >= Generation::Gfx10;
        let timing = model.timings.of(instr, target.gpu);
        let requests = memory::requests(instr, generation, model);

        let limits = memory::limits(instr, &requests, generation);
        if !limits.is_empty() {
            self.wait_for_counters(limits);
        }
        if instr.ends_program() {
            self.written.arrange();
            self.wait_for_registers(self.written.clone().into_iter());
        } else if is_rdna {
            self.wait_for_registers(instr.reads());
        }
        if !is_rdna {
            self.advance_to(self.block.cycles + (-self.block.cycles).rem_euclid(GCN_CADENCE), Cause::Cadence);
        }
        let matrix = instr.matrix(target.gpu);
        let matrix_busy = matrix.map(|matrix| self.take_matrix_unit(id, matrix));
        let mut start = begin;
        for &lanes in lanes::of(instr, target) {
            start = self.take_units(id, timing);
            self.advance_to(start + if is_rdna { 1 } else { i64::from(timing.latency) }, Cause::Issue(lanes));
        }
        // Matrix code is paced by its `s_nop`s, so on CDNA they cannot all cost the same.
        if let Some(states) = instr.nop_states(generation).filter(|_| target.gpu.has(Features::MFMA)) {
            self.advance_to(start + GCN_CADENCE * i64::from(states), Cause::Padding);
        }

        self.stretch.cycles += self.block.cycles - begin;
        if model.cycles.times_barriers
            && let Some((cycles, cause)) = self.stretch.pass(instr, self.setting)
        {
            self.advance_to(self.block.cycles + cycles, cause);
        }

        let until_readable = matrix.map(|matrix| GCN_CADENCE as u16 * (u16::from(matrix.read_wait) + 1));
        let (mut done, mut latency) = (None, until_readable.unwrap_or(timing.latency));
        for &(counter, duration) in &requests {
            let request = Work::new(id, self.block.cycles, duration);
            self.counters[counter as usize].push_back(request);
            done = done.max(Some(request.until));
            if model.cycles.results_await_memory {
                latency = latency.max(duration);
            }
        }
        let result = Work::new(id, start, latency);
        for reg in instr.writes() {
            self.write(reg, result);
            done = done.max(Some(result.until));
        }
        Played { instr: id, begin, segments: std::mem::take(&mut self.segments), done, matrix_busy }
    }

    fn advance_to(&mut self, time: i64, cause: Cause) {
        self.advance(time, cause, false);
    }

    fn wait_for(&mut self, work: Work, cause: Cause) {
        self.advance(work.until, cause, work.is_discounted);
    }

    fn advance(&mut self, time: i64, cause: Cause, is_discounted: bool) {
        if time > self.block.cycles {
            self.segments.push(Segment { cycles: (time - self.block.cycles) as u32, cause, is_discounted });
            self.block.cycles = time;
        }
    }

    fn write(&mut self, reg: Reg, result: Work) {
        match self.registers[reg.index()] {
            Some(earlier) if earlier.until > result.until => return,
            Some(_) => {}
            None => self.written.push(reg),
        }
        self.registers[reg.index()] = Some(result);
    }

    fn wait_for_counters(&mut self, limits: impl IntoIterator<Item = (Counter, u8, Limit)>) {
        let awaited = limits.into_iter().filter_map(|(counter, allowed, limit)| {
            let entries = &mut self.counters[counter as usize];
            let too_many = entries.len().saturating_sub(usize::from(allowed));
            Some((counter, limit, latest(entries.drain(..too_many).rev(), |entry| entry.until)?))
        });
        if let Some((counter, limit, last)) = latest(awaited, |(_, _, entry)| entry.until) {
            let cause = Cause::Counter { counter, limit, request: last.instr, memory_time: last.duration };
            self.wait_for(last, cause);
        }
    }

    fn wait_for_registers(&mut self, regs: impl Iterator<Item = Reg>) {
        let awaited = regs.filter_map(|reg| Some((reg, self.registers[reg.index()]?)));
        if let Some((reg, last)) = latest(awaited, |(_, result)| result.until) {
            self.wait_for(last, Cause::Register { reg, writer: last.instr, latency: last.duration });
        }
    }

    /// Returns when the unit is free again.
    fn take_matrix_unit(&mut self, id: InstrId, matrix: Matrix) -> i64 {
        const UNIT: Resource = Resource::Matrix;
        if let Some(last) = self.units[UNIT as usize] {
            self.wait_for(last, Cause::Unit { unit: UNIT, holder: last.instr });
        }
        self.occupy(UNIT, id, Matrix::CYCLES_PER_PASS * u16::from(matrix.passes))
    }

    fn occupy(&mut self, unit: Resource, id: InstrId, cost: u16) -> i64 {
        let work = Work::new(id, self.block.cycles, cost);
        self.units[unit as usize] = Some(work);
        self.stretch.usage[unit as usize] += i64::from(cost);
        self.block.usage[unit as usize] += i64::from(cost);
        work.until
    }

    /// Returns the instruction's start.
    fn take_units(&mut self, id: InstrId, timing: Timing) -> i64 {
        let busy = timing.costs.iter().filter_map(|&(unit, _)| Some((unit, self.units[unit as usize]?)));
        if let Some((unit, last)) = latest(busy, |(_, work)| work.until) {
            self.wait_for(last, Cause::Unit { unit, holder: last.instr });
        }
        for &(unit, cost) in timing.costs {
            self.occupy(unit, id, cost);
        }
        self.block.cycles
    }
}

/// The first wins a tie.
fn latest<T>(items: impl Iterator<Item = T>, time: impl Fn(&T) -> i64) -> Option<T> {
    items.min_by_key(|item| std::cmp::Reverse(time(item)))
}
