//! Which unfinished operations an instruction must wait for.

use smallvec::SmallVec;

use super::ordering;
use super::unfinished::{Claim, Deadline, Debt, Unfinished};
use crate::analysis::memory_events::{self, Halves, LoadTypes, MemoryEvent};
use crate::check::code::context::Context;
use crate::check::code::graph::{Lanes, is_jump};
use crate::check::code::need::{Cause, Doubt, Field, Hold, Need, Subject, common};
use crate::ir::{Counter, DepctrField, Dialect, Format, Instr, InstrId, Op, OpFlags, Reg, RegRange, Storage};
use crate::rules::WaitRule;
use crate::target::Generation;

/// An instruction as the user of what others have started.
pub(in crate::check::code) struct Consumer<'a> {
    context: &'a Context<'a>,
    id: InstrId,
    instr: &'a Instr,
    /// Its rule about memory rather than registers, if it has one.
    special: Option<WaitRule>,
    /// What a branch reads without naming it.
    condition: Option<RegRange>,
    /// That, and all that it names.
    named: SmallVec<[RegRange; 8]>,
    /// Whether it is a vector load that LLVM takes to return after any earlier flat load.
    pub may_follow_flat: bool,
}

impl<'a> Consumer<'a> {
    pub fn new(id: InstrId, context: &'a Context) -> Self {
        let instr = &context.program[id];
        let modern = context.generation >= Generation::Gfx11;
        let special = match instr.op() {
            _ if is_jump(instr) => Some(WaitRule::Jump),
            _ if !context.shows_barriers && ordering::leaves_interlock(instr, context) => Some(WaitRule::Interlock),
            Op::S_SENDMSG if modern && instr.message() == Some("dealloc_vgprs") => Some(WaitRule::Dealloc),
            Op::S_DCACHE_WB => Some(WaitRule::ScalarWriteback),
            _ if memory_events::ordered_count_releases(instr) == Some(true) => Some(WaitRule::OrderedCount),
            _ if instr.is_smem() && !instr.definitions.is_empty() && memory_events::is_order_sensitive(instr) => {
                Some(WaitRule::ScalarStore)
            }
            _ => None,
        };
        let condition = match instr.is(OpFlags::TESTS_VCC) {
            true => Some(RegRange::lane_mask(Reg::VCC_LO, context.target.wave)),
            false => instr.is(OpFlags::TESTS_SCC).then_some(RegRange::single(Reg::SCC)),
        };
        let may_follow_flat = instr.is_vector_memory()
            && instr.format() != Format::Flat
            && context.generation < Generation::Gfx12
            && context.program.dialect == Dialect::Assembly;
        let mut named = SmallVec::new();
        instr.operand_regs().chain(instr.definition_regs()).chain(condition).for_each(|range| named.push(range));
        Self { context, id, instr, special, condition, named, may_follow_flat }
    }

    /// A quick test. Where it fails, there is neither a `need` nor a `courtesy`.
    pub fn may_need(&self, operation: &Unfinished) -> bool {
        match operation.claim {
            _ if self.special.is_some() => true,
            Claim::Registers(range) => self.named.iter().any(|&ours| common(ours, range).is_some()),
            Claim::Owed(..) => true,
            _ => false,
        }
    }

    /// Whether `need` is only for the order in which it and a flat load return from memory.
    pub fn follows_flat(&self, need: &Need) -> bool {
        self.may_follow_flat
            && (need.cause, need.hold.field) == (Cause::Wait(WaitRule::Overwrite), Field::Counter(Counter::Vm))
            && self.context.program[need.source].format() == Format::Flat
    }

    /// The need has no path yet.
    pub fn need(&self, operation: &Unfinished) -> Option<Need> {
        let (rule, subject) = self.rule(operation)?;
        let is_other_load = rule == WaitRule::Overwrite && operation.lanes.is_none() && self.loads_like(operation);
        (!is_other_load).then(|| self.need_by(rule, subject, operation))
    }

    /// What a wait for `operation` is good for, if there is one, although none is called for.
    pub fn courtesy(&self, operation: &Unfinished, is_settled: bool) -> Option<Need> {
        let (rule, subject) = match operation.claim {
            // A function's caller expects that of its stores.
            Claim::Counter if self.special == Some(WaitRule::Jump) => (WaitRule::Jump, Subject::Nothing),
            // The lanes of a load are not followed once it is settled.
            Claim::Registers(range) if is_settled => self.register_rule(range, operation)?,
            _ => return None,
        };
        Some(self.need_by(rule, subject, operation))
    }

    pub fn need_by(&self, rule: WaitRule, subject: Subject, operation: &Unfinished) -> Need {
        let hold = match operation.claim {
            Claim::Owed(_, Debt { deadline: Deadline::Departure, .. }) => Hold::draining(DepctrField::VmVsrc),
            _ => Hold::counter(operation.counter, operation.younger),
        };
        let doubt = match rule {
            WaitRule::Jump => Some(Doubt::LaterCode),
            WaitRule::Interlock => Some(Doubt::UnseenBarrier),
            _ => operation.doubt,
        };
        let need = Need::by_rule(rule, operation.source, self.id, hold);
        Need { others: [operation.barrier, None], subject, distance: operation.younger, doubt, ..need }
    }

    fn rule(&self, operation: &Unfinished) -> Option<(WaitRule, Subject)> {
        let applies = match (operation.claim, self.special) {
            (Claim::Registers(range), special) => {
                let by_jump = special.filter(|&rule| rule == WaitRule::Jump).map(|rule| (rule, Subject::Nothing));
                return self.register_rule(range, operation).or(by_jump);
            }
            (Claim::Owed(class, debt), _) => {
                let is_due = ordering::is_due(self.instr, class, operation.event, debt, self.context);
                return is_due.then_some((debt.rule, Subject::Storage(class)));
            }
            (Claim::Storage(class), Some(rule @ (WaitRule::Dealloc | WaitRule::OrderedCount))) => {
                let private = Storage::SCRATCH | Storage::VGPR_SPILL;
                let classes = if rule == WaitRule::Dealloc { private } else { Storage::GDS };
                return classes.contains(class).then_some((rule, Subject::Storage(class)));
            }
            (Claim::ScalarStore, Some(WaitRule::ScalarStore)) => true,
            (Claim::Counter, Some(WaitRule::ScalarWriteback)) => operation.counter == Counter::Lgkm,
            (Claim::Counter, Some(WaitRule::Interlock)) => match operation.counter {
                Counter::Vm | Counter::Vs => true,
                counter => counter == Counter::Lgkm && self.context.sharing.loads_scalar_buffers,
            },
            _ => false,
        };
        self.special.filter(|_| applies).map(|rule| (rule, Subject::Nothing))
    }

    fn register_rule(&self, range: RegRange, operation: &Unfinished) -> Option<(WaitRule, Subject)> {
        if matches!(operation.lanes, Some(Lanes::Parked(_))) {
            return None;
        }
        let shared = |ranges: &mut dyn Iterator<Item = RegRange>| {
            ranges.filter_map(|ours| common(ours, range)).next().map(Subject::Registers)
        };
        if let Some(read) =
            shared(&mut self.instr.operand_regs().chain(self.condition)).filter(|_| !operation.event.locks())
        {
            return Some((WaitRule::Read, read));
        }
        let written = shared(&mut self.instr.definition_regs())?;
        self.in_order(operation).is_none().then_some((WaitRule::Overwrite, written))
    }

    /// Whether it is a vector load on the counter of `operation`, with which it can clash only in the same lanes.
    fn loads_like(&self, operation: &Unfinished) -> bool {
        let generation = self.context.generation;
        let mut events = MemoryEvent::of(self.instr, generation);
        self.instr.is_vector_memory() && self.instr.format() != Format::Flat && events.any(|own| own == operation.event)
    }

    /// The rule by which its own result is safe from that of `operation`, in the registers that they share.
    pub fn in_order(&self, operation: &Unfinished) -> Option<WaitRule> {
        let (generation, gpu) = (self.context.generation, self.context.target.gpu);
        let types = LoadTypes::of(self.instr, gpu);
        match (operation.event, operation.claim) {
            (MemoryEvent::Vmem, _)
                if generation < Generation::Gfx12 && types.is_single() && types == operation.types =>
            {
                Some(WaitRule::InOrderVmem)
            }
            (MemoryEvent::Vmem, Claim::Registers(range)) if self.loads_like(operation) => {
                let theirs = |reg| if range.iter().next_back() == Some(reg) { operation.halves } else { Halves::all() };
                let mut shared = self.instr.writes().filter(|&reg| range.contains(reg));
                shared
                    .all(|reg| !theirs(reg).intersects(Halves::filled(self.instr, reg, gpu)))
                    .then_some(WaitRule::OtherHalf)
            }
            (MemoryEvent::Lds | MemoryEvent::Gds, _) if self.instr.is_ds() => {
                (self.instr.is_gds() == (operation.event == MemoryEvent::Gds)).then_some(WaitRule::InOrderDs)
            }
            _ => None,
        }
    }
}
