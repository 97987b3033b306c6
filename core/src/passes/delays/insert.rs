//! Puts an `s_delay_alu` before each ALU instruction whose inputs are not ready.
//!
//! Each ALU result leaves a *mark* on its register, with the cycles that it still needs and how many instructions back
//! it is. The mark goes when those cycles have passed, or when it is too far back for a delay to name. An ALU instruction
//! that reads a marked register gets a delay.

use smallvec::SmallVec;

use super::implicit;
use super::marks::{Mark, Marks, Pipeline};
use crate::compilers::Model;
use crate::compilers::aco::timing;
use crate::ir::{
    AluDelay, BlockId, BlockKind, Class, Delay, Dialect, Flow, Instr, InstrId, Op, OpFlags, Program, Reg, RegRange,
};
use crate::sorting::Arrange;
use crate::target::Target;
use crate::trace::Trace;
use crate::trace::delays::{Cause, Condition, Event, SpecialResult};

/// A reader that needs no delay gets a step to say why, if the mark went at most this many instructions ago.
const RECENT: u32 = 4;

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    let flow = Flow::of(program);
    let mut inserter = Inserter {
        target,
        model,
        // Other compilers write `null` to discard a result. To ACO it is a register like any other.
        ignores_null: program.dialect == Dialect::Assembly,
        program,
        trace,
        block: BlockId(0),
        at: 0,
        marks: Marks::default(),
        announced: Vec::new(),
        issued: Default::default(),
        ready: vec![None; Reg::COUNT],
        clock: 0,
    };
    for (block, falls_into) in walking_order(inserter.program, &flow, model) {
        if let Some(header) = falls_into {
            let header = inserter.program[header].number;
            inserter.trace.record(block, || Event::LatchFirst { header });
        }
        inserter.walk(block);
        if falls_into.is_none() && timing::forgets_results_after(inserter.program, &flow, block) {
            inserter.forget();
        }
    }
}

/// Each block, and for a latch that is taken out of its turn, the header that follows it. A disassembly has this order
/// already, and no block of it is marked as a latch.
fn walking_order(program: &Program, flow: &Flow, model: &Model) -> Vec<(BlockId, Option<BlockId>)> {
    let header_of = |block: BlockId| {
        let is_moved = model.delays.walks_latch_first && program[block].kind.contains(BlockKind::LOOP_LATCH);
        flow.linear_succs(block).iter().copied().find(|&next| is_moved && next < block)
    };
    let mut order: Vec<_> = program.block_ids().map(|block| (block, header_of(block))).collect();
    order.arrange_by_key(|&(block, header)| (header.unwrap_or(block), header.is_none()));
    order
}

/// A condition of an `s_delay_alu` that the code has already.
struct Announcement {
    delay: InstrId,
    condition: Delay,
    /// The position of the instruction that it applies to.
    at: usize,
}

/// A result whose mark has gone.
#[derive(Clone, Copy)]
struct Ready {
    producer: InstrId,
    cause: Cause,
    since: u32,
}

struct Inserter<'a> {
    program: &'a mut Program,
    target: &'a Target,
    model: &'a Model,
    trace: &'a mut Trace<Event>,
    ignores_null: bool,
    block: BlockId,
    at: usize,
    marks: Marks,
    announced: Vec<Announcement>,
    /// The instructions that have entered each pipeline. This and the fields below only serve to explain the steps.
    issued: [Vec<InstrId>; Pipeline::ALL.len()],
    ready: Vec<Option<Ready>>,
    /// How many instructions have issued.
    clock: u32,
}

impl Inserter<'_> {
    #[inline(never)] // For speed: a browser optimises a function only for its next call.
    fn walk(&mut self, block: BlockId) {
        (self.block, self.at) = (block, 0);
        self.announced.clear();
        while let Some(&id) = self.program[block].instrs.get(self.at) {
            let instr = self.program.shared(id);
            if instr.is_opaque() || instr.inline_asm.is_some() {
                self.forget();
            } else if let Some(present) = AluDelay::of(&instr) {
                self.note_announced(id, present);
            } else {
                self.stall(id, &instr);
                if Pipeline::of(&instr, self.model).is_some() {
                    self.delay(id, &instr);
                }
                self.issue(id, &instr);
            }
            self.at += 1;
            self.announced.retain(|announcement| announcement.at >= self.at);
        }
    }

    fn forget(&mut self) {
        self.marks.clear();
        self.clock += RECENT + 1;
    }

    fn note_announced(&mut self, delay: InstrId, present: AluDelay) {
        let conditions = [(present.first, self.at + 1), (present.second, self.at + 1 + usize::from(present.skip))];
        let announce =
            |(condition, at): (Option<Delay>, usize)| Some(Announcement { delay, condition: condition?, at });
        self.announced.extend(conditions.into_iter().filter_map(announce));
    }

    /// Lets the time pass for which the hardware holds `instr` back by itself.
    fn stall(&mut self, id: InstrId, instr: &Instr) {
        let groups = implicit::awaited_by(instr);
        let awaited = |mark: &Mark| Some((*groups.iter().find(|&&group| implicit::contains(group, mark))?, *mark));
        if let Some((group, last)) = self.marks.iter().filter_map(awaited).max_by_key(|(_, mark)| mark.cycles) {
            let Mark { reg, producer, cycles, .. } = last;
            self.trace.record(self.block, || Event::Stalled { instr: id, group, reg, producer, cycles });
            self.marks.pass_time(cycles, Cause::Stall(id));
            self.note_ready();
        }
    }

    fn delay(&mut self, id: InstrId, instr: &Instr) {
        let mut needed = [None::<Mark>; Pipeline::ALL.len()];
        let mut forwarded = None;
        for (index, operand) in instr.operands.iter().enumerate() {
            let Some(range) = operand.reg() else { continue };
            let mut marks = self.marks.iter().filter(|mark| range.contains(mark.reg));
            if is_select_mask(instr, index) && marks.clone().all(|mark| mark.is_mask) {
                forwarded = marks.next().copied().or(forwarded);
                continue;
            }
            for &mark in marks {
                let slot = &mut needed[mark.pipeline as usize];
                *slot = Some(slot.map_or(mark, |present| mark.merged(present)));
            }
        }
        let needed: SmallVec<[Mark; 3]> = needed.into_iter().flatten().collect();
        match needed.iter().map(|mark| mark.cycles).max() {
            Some(cycles) => {
                let cause = Cause::Delay(self.announce(id, &needed));
                self.marks.pass_time(cycles, cause);
                needed.iter().for_each(|&mark| self.marks.finish_up_to(mark, cause));
                self.note_ready();
            }
            None if self.trace.is_recording() => self.explain_absence(id, instr, forwarded),
            None => {}
        }
    }

    /// Returns the `s_delay_alu` that announces `needed`.
    fn announce(&mut self, consumer: InstrId, needed: &[Mark]) -> InstrId {
        let (first, second) = (needed.first().map(|mark| mark.delay()), needed.get(1).map(|mark| mark.delay()));
        let covering =
            |wanted| self.announced.iter().find(|present| present.at == self.at && covers(present.condition, wanted));
        let present = first.and_then(covering).filter(|_| second.is_none_or(|second| covering(second).is_some()));
        let inserted = present.is_none();
        let delay = present.map(|present| present.delay).unwrap_or_else(|| {
            self.at += 1;
            self.trace.insert(self.program, self.block, self.at - 1, AluDelay { first, skip: 0, second }.to_instr())
        });
        let condition = |mark: &Mark| {
            let issued = &self.issued[mark.pipeline as usize];
            let counted = issued[issued.len().saturating_sub(mark.age.into())..].into();
            Condition { delay: mark.delay(), reg: mark.reg, producer: mark.producer, cycles_left: mark.cycles, counted }
        };
        let conditions = needed.iter().map(condition);
        self.trace.record(self.block, || Event::Delayed {
            delay,
            consumer,
            inserted,
            conditions: conditions.collect(),
            special: needed.iter().find_map(|mark| special_result(mark, &self.program[mark.producer])),
        });
        delay
    }

    fn explain_absence(&mut self, consumer: InstrId, instr: &Instr, forwarded: Option<Mark>) {
        let recent = instr.reads().filter_map(|reg| Some((reg, self.ready[reg.index()]?)));
        let latest =
            recent.filter(|(_, ready)| self.clock - ready.since <= RECENT).max_by_key(|(_, ready)| ready.since);
        let (reg, producer, cause) = match (forwarded, latest) {
            (Some(mask), _) => (mask.reg, mask.producer, Cause::MaskForwarded),
            // If its own stall made the result ready, the step before has said so.
            (None, Some((reg, ready))) if ready.cause != Cause::Stall(consumer) => (reg, ready.producer, ready.cause),
            _ => return,
        };
        self.trace.record(self.block, || Event::Unneeded { consumer, reg, producer, cause });
    }

    fn issue(&mut self, id: InstrId, instr: &Instr) {
        let (timing, pipeline) = (self.model.timings.of(instr, self.target.gpu), Pipeline::of(instr, self.model));
        // Only a result's first reader is told about it.
        instr.reads().chain(instr.writes()).for_each(|reg| self.ready[reg.index()] = None);
        if let Some(pipeline) = pipeline {
            for result in instr.definition_regs().filter(|result| !(self.ignores_null && result.first == Reg::NULL)) {
                let is_mask = writes_mask(instr, result, self.target);
                for reg in result.iter() {
                    self.marks.add(Mark { reg, pipeline, cycles: timing.latency, age: 0, producer: id, is_mask });
                }
            }
        }
        self.marks.pass_time(timing.issue_cost(), Cause::Elapsed);
        let is_counted = instr.is_valu() && (self.model.delays.counts_wmma || instr.class() != Class::Wmma);
        let enters = [is_counted.then_some(Pipeline::Valu), pipeline.filter(|&own| own == Pipeline::Trans)];
        for pipeline in enters.into_iter().flatten() {
            self.marks.age(pipeline);
            self.issued[pipeline as usize].push(id);
        }
        self.clock += 1;
        self.note_ready();
    }

    fn note_ready(&mut self) {
        for (mark, cause) in self.marks.gone.drain(..) {
            self.ready[mark.reg.index()] = Some(Ready { producer: mark.producer, cause, since: self.clock });
        }
    }
}

fn special_result(mark: &Mark, producer: &Instr) -> Option<SpecialResult> {
    match (mark.pipeline, producer.class()) {
        (Pipeline::Valu, Class::Wmma) => Some(SpecialResult::Matrix),
        (Pipeline::Valu, Class::ValuDoubleTranscendental) => Some(SpecialResult::DoubleTranscendental),
        _ => None,
    }
}

/// Whether announcing `present` makes `wanted` needless.
fn covers(present: Delay, wanted: Delay) -> bool {
    match (present, wanted) {
        (Delay::Valu(present), Delay::Valu(wanted)) | (Delay::Trans(present), Delay::Trans(wanted)) => {
            present <= wanted
        }
        (Delay::SaluCycles(present), Delay::SaluCycles(wanted)) => present >= wanted,
        _ => false,
    }
}

fn is_select_mask(instr: &Instr, operand: usize) -> bool {
    const MASK: usize = 2;
    match &instr.dual {
        Some(dual) if operand >= dual.first_operands => {
            operand - dual.first_operands == MASK && dual.second.op() == Op::V_DUAL_CNDMASK_B32
        }
        _ => operand == MASK && (instr.is(OpFlags::SELECT) || instr.op() == Op::V_DUAL_CNDMASK_B32),
    }
}

fn writes_mask(instr: &Instr, result: RegRange, target: &Target) -> bool {
    let is_mask_sized =
        result.first.is_scalar() && result.count == RegRange::lane_mask(result.first, target.wave).count;
    is_mask_sized && instr.is_valu() && !instr.selects_lane() && instr.op() != Op::V_READFIRSTLANE_B32
}
