//! The 16 instructions under consideration, and what happens when one comes or goes.

use std::ops::Index;

use crate::compilers::Model;
use crate::compilers::aco::mobility;
use crate::compilers::aco::timing::LatencyRow;
use crate::ir::{Format, Instr, InstrId, Program, Reg, RegRange};
use crate::target::Target;
use crate::trace::ilp::{Blocker, Dependency, Entry, Issue, Kind, Misfeed, Occupant, Slots, WINDOW};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub occupant: Occupant,
    pub riders: usize,
    pub is_vintrp: bool,
    /// What its wait would be if a result were forgotten once it is overwritten.
    pub fresh_wait: i16,
    /// The slots that get its latency when it issues, whoever is in them by then.
    feeds: Slots,
}

#[derive(Clone, Copy, Default)]
struct Register {
    /// The slot that its last writer entered. It stays set when that has issued, for the sake of `credited_for`.
    writer_slot: u8,
    writer_in_window: bool,
    /// Those that have read it since its last write.
    readers: Slots,
    /// When the last result issued for it arrives, and whose that is.
    in_flight: Option<(u64, InstrId)>,
    /// When the very last of them arrives. That is sooner if `in_flight` is a slower one that it overwrote.
    fresh_arrival: u64,
}

/// What an empty window knows of some registers, and the time.
pub struct Memory(Vec<(Reg, Register)>, u64);

pub(super) struct Window<'a> {
    target: &'a Target,
    model: &'a Model,
    explains: bool,
    nodes: [Node; WINDOW],
    /// The slots in use, in input order.
    order: Vec<u8>,
    used: Slots,
    free: Slots,
    /// The slot filled last, until something issues.
    newest: Option<u8>,
    registers: Vec<Register>,
    clock: u64,
}

impl<'a> Window<'a> {
    /// With `explains` off, entries come without their lists of evidence.
    pub fn new(target: &'a Target, model: &'a Model, explains: bool) -> Self {
        let none = Slots::default();
        let occupant = Occupant { instr: InstrId(0), slot: 0, kind: Kind::Free, wait: 0, awaits: None, blockers: none };
        let nodes = [Node { occupant, riders: 0, is_vintrp: false, fresh_wait: 0, feeds: none }; WINDOW];
        let registers = vec![Register::default(); Reg::COUNT];
        Self {
            target,
            model,
            explains,
            nodes,
            order: Vec::new(),
            used: none,
            free: none,
            newest: None,
            registers,
            clock: 0,
        }
    }

    /// In input order.
    pub fn occupants(&self) -> impl Iterator<Item = Occupant> {
        self.order.iter().map(|&slot| self[slot].occupant)
    }

    /// The pinned instructions, oldest first.
    pub fn queue(&self) -> impl Iterator<Item = Occupant> {
        let pinned = self.used - self.free;
        let slots = self.order.iter().filter(move |&&slot| pinned.contains(slot));
        slots.take(pinned.iter().count()).map(|&slot| self[slot].occupant)
    }

    pub fn are_mates(&self, first: &Instr, later: &Instr) -> bool {
        self.model.clauses.are_mates(first, later)
    }

    pub fn free(&self) -> Slots {
        self.free
    }

    pub fn newest(&self) -> Option<u8> {
        self.newest
    }

    pub fn forget_results_in_flight(&mut self) {
        // No latency is longer than this, so every result has then arrived.
        self.clock += u64::from(u16::MAX);
    }

    pub fn memory_of(&self, regs: impl Iterator<Item = Reg>) -> Memory {
        Memory(regs.map(|reg| (reg, self.registers[reg.index()])).collect(), self.clock)
    }

    pub fn recall(&mut self, Memory(registers, clock): &Memory) {
        registers.iter().for_each(|&(reg, register)| self.registers[reg.index()] = register);
        self.clock = *clock;
    }

    pub fn enter(&mut self, program: &Program, id: InstrId, slot: u8, riders: usize) -> Entry {
        let instr = &program[id];
        let kind = mobility::kind(instr);
        let (wait, awaits, fresh_wait) = self.first_wait(instr);
        let (blockers, reasons) = self.blockers(instr, kind);
        let (feeders, misfeed) = self.feeders(instr);
        for feeder in feeders.iter() {
            self.nodes[usize::from(feeder)].feeds.insert(slot);
        }
        for reg in self.all_reads(instr) {
            self.registers[reg.index()].readers.insert(slot);
        }
        for reg in instr.writes() {
            let register = &mut self.registers[reg.index()];
            *register = Register { writer_slot: slot, writer_in_window: true, readers: Slots::default(), ..*register };
        }

        let occupant = Occupant { instr: id, slot, kind, wait, awaits: awaits.map(|(_, writer)| writer), blockers };
        let is_vintrp = instr.format() == Format::Vintrp;
        self.nodes[usize::from(slot)] = Node { occupant, riders, is_vintrp, fresh_wait, feeds: Slots::default() };
        self.order.push(slot);
        self.used.insert(slot);
        self.newest = Some(slot);
        if kind == Kind::Free {
            self.free.insert(slot);
        }
        let feeders = feeders.iter().filter(|_| self.explains).map(|feeder| self.id(feeder)).collect();
        let is_overwritten = fresh_wait < wait;
        Entry {
            instr: id,
            slot,
            kind,
            riders: riders as u32,
            blockers: reasons,
            wait,
            awaits,
            is_overwritten,
            latency: if self.explains { self.timing(instr).1 } else { 0 },
            feeders,
            misfeed,
        }
    }

    pub fn issue(&mut self, program: &Program, slot: u8) -> Issue {
        let Node { occupant: issued, feeds, .. } = self[slot];
        let instr = &program[issued.instr];
        let (cost, latency, latency_row) = self.timing(instr);
        let stall = issued.wait.max(0).cast_unsigned();
        self.clock += u64::from(cost + stall);
        self.order.retain(|&other| other != slot);
        self.used.remove(slot);
        self.free.remove(slot);
        self.newest = None;

        let mut raised = Slots::default();
        for &other in &self.order {
            let Node { occupant, fresh_wait, .. } = &mut self.nodes[usize::from(other)];
            *fresh_wait = fresh_wait.wrapping_sub_unsigned(cost + stall);
            if feeds.contains(other) {
                *fresh_wait = latency.cast_signed().max(*fresh_wait);
            }
            occupant.blockers.remove(slot);
            occupant.wait = occupant.wait.wrapping_sub_unsigned(cost + stall);
            if feeds.contains(other) && occupant.wait < latency.cast_signed() {
                (occupant.wait, occupant.awaits) = (latency.cast_signed(), Some(issued.instr));
                raised.insert(other);
            }
        }
        for reg in self.all_reads(instr) {
            self.registers[reg.index()].readers.remove(slot);
        }
        for reg in instr.writes() {
            if self.writer(reg) == Some(slot) {
                let register = &mut self.registers[reg.index()];
                let arrival = self.clock + u64::from(latency);
                let slower = register.in_flight.filter(|&(old, _)| self.model.ilp.keeps_slower_result && old > arrival);
                (register.writer_in_window, register.fresh_arrival) = (false, arrival);
                register.in_flight = slower.or(Some((arrival, issued.instr)));
            }
        }
        Issue { cost, stall, latency, latency_row, raised }
    }

    /// Its issue cost, and its latency with the row of the table that gives it.
    fn timing(&self, instr: &Instr) -> (u16, u16, LatencyRow) {
        let (timing, row) = (self.model.timings.of(instr, self.target.gpu), LatencyRow::of(instr));
        // A wait is a signed 16-bit number, and a latency has to fit in one.
        let latency = self.model.ilp.latencies.get(row).unwrap_or(timing.latency).min(i16::MAX.cast_unsigned());
        (timing.issue_cost(), latency, row)
    }

    fn id(&self, slot: u8) -> InstrId {
        self[slot].occupant.instr
    }

    /// The slot of the register's last writer, if that has not issued.
    fn writer(&self, reg: Reg) -> Option<u8> {
        let register = self.registers[reg.index()];
        register.writer_in_window.then_some(register.writer_slot)
    }

    fn implied_reads(&self, instr: &Instr) -> impl Iterator<Item = Reg> + use<> {
        mobility::implied_reads(instr, self.target.generation())
    }

    fn all_reads<'i>(&self, instr: &'i Instr) -> impl Iterator<Item = Reg> + use<'i> {
        instr.reads().chain(self.implied_reads(instr))
    }

    /// Its wait for results that have issued, the one that it waits for longest, and its `fresh_wait`.
    fn first_wait(&self, instr: &Instr) -> (i16, Option<(Reg, InstrId)>, i16) {
        let (mut wait, mut awaits, mut fresh_arrival) = (0, None, 0);
        for reg in instr.reads().filter(|&reg| self.writer(reg).is_none()) {
            let register = &self.registers[reg.index()];
            fresh_arrival = fresh_arrival.max(register.fresh_arrival);
            let Some((arrival, writer)) = register.in_flight else { continue };
            let left = arrival.saturating_sub(self.clock) as i16;
            if left > wait {
                (wait, awaits) = (left, Some((reg, writer)));
            }
        }
        (wait, awaits, fresh_arrival.saturating_sub(self.clock) as i16)
    }

    /// Each blocker comes with the first reason found for it.
    fn blockers(&self, instr: &Instr, kind: Kind) -> (Slots, Vec<Blocker>) {
        let (mut blockers, mut reasons) = (Slots::default(), Vec::new());
        let mut block = |slots: Slots, dependency: Dependency| {
            if self.explains {
                reasons.extend((slots - blockers).iter().map(|slot| Blocker { instr: self.id(slot), dependency }));
            }
            blockers |= slots;
            blockers
        };
        let writer = |reg| self.writer(reg).map(Slots::only).unwrap_or_default();
        let mut direct = Slots::default();
        if kind == Kind::Fence {
            direct = block(self.free, Dependency::Fence);
        } else {
            let named = instr.reads().map(|reg| (reg, false));
            for (reg, implied) in named.chain(self.implied_reads(instr).map(|reg| (reg, true))) {
                direct = block(writer(reg), Dependency::ReadAfterWrite { reg, implied });
            }
            // The queue orders pinned instructions already, and a blocker among them would break up clauses.
            let unordered = |slots: Slots| if kind == Kind::Free { slots } else { slots & self.free };
            for reg in instr.writes() {
                block(unordered(self.registers[reg.index()].readers), Dependency::WriteAfterRead { reg });
                direct = block(unordered(writer(reg)), Dependency::WriteAfterWrite { reg });
            }
        }
        for slot in direct.iter() {
            block(self[slot].occupant.blockers, Dependency::Inherited { through: self.id(slot) });
        }
        (blockers, reasons)
    }

    /// The slots whose latency `instr` takes on when they issue.
    fn feeders(&self, instr: &Instr) -> (Slots, Option<Misfeed>) {
        let mut feeders: Slots = self.implied_reads(instr).filter_map(|reg| self.writer(reg)).collect();
        let mut misfeed = None;
        for operand in instr.operand_regs() {
            let writers: Slots = operand.iter().filter_map(|reg| self.writer(reg)).collect();
            if writers.is_empty() {
                continue;
            }
            let credited = self.credited_for(operand);
            let credited_slots = credited.map(Slots::only).unwrap_or_default();
            feeders |= credited_slots;
            if let Some(missed) = (writers - credited_slots).iter().next() {
                misfeed =
                    Some(Misfeed { operand, writer: self.id(missed), credited: credited.map(|slot| self.id(slot)) });
            }
        }
        (feeders, misfeed)
    }

    /// The slot whose latency `operand` takes on. The compiler looks only at the first register, and takes whatever
    /// is in that writer's slot by now.
    fn credited_for(&self, operand: RegRange) -> Option<u8> {
        Some(self.registers[operand.first.index()].writer_slot).filter(|&slot| self.used.contains(slot))
    }
}

impl Index<u8> for Window<'_> {
    type Output = Node;

    fn index(&self, slot: u8) -> &Node {
        &self.nodes[usize::from(slot)]
    }
}
