//! ACO's scheduler for hardware code. It looks at a *window* of 16 instructions and picks the next one to issue, so as
//! to start loads early, keep clauses together, and put independent work between a result and its first use.
//!
//! Arithmetic is free to move. Everything else is *pinned*, and waits in a queue in its input order. The scheduler works
//! towards the *head* of that queue: it issues the arithmetic that blocks the head, and then the head itself. Each pick
//! frees a slot, which the block's next instruction takes.

mod barriers;
mod pick;
mod strip;
#[cfg(test)]
mod tests;
mod window;

use std::ops::Range;

pub use self::barriers::infer_barriers;
pub use self::strip::{is_added_by_waits, keep_barrier_waits, strip};
pub use self::window::Memory;
use self::window::Window;
use crate::compilers::Model;
use crate::compilers::aco::{mobility, timing};
use crate::ir::{BlockId, Flow, Instr, Program, Unrecovered, WaitCounts};
use crate::target::{Features, Target};
use crate::trace::ilp::{Entry, Event, Pick, WINDOW};
use crate::trace::{LeftAlone, Trace};

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    if target.gpu.has(Features::MFMA) {
        return trace.leave_alone(LeftAlone::UnknownHazards);
    }
    if program.instrs().any(|(_, instr)| instr.inline_asm.is_some()) {
        return trace.leave_alone(LeftAlone::InlineAssembly);
    }
    let mut scheduler = Scheduler::new(program, target, model, trace.is_recording());
    for block in program.blocks_as_compiled() {
        scheduler.run_on_block(program, block, trace);
    }
}

/// What the pass carries from one block to the next.
pub struct Scheduler<'a> {
    flow: Flow,
    window: Window<'a>,
}

impl<'a> Scheduler<'a> {
    pub fn new(program: &Program, target: &'a Target, model: &'a Model, explains: bool) -> Self {
        Self { flow: Flow::of(program), window: Window::new(target, model, explains) }
    }

    pub fn run_on_block(&mut self, program: &mut Program, block: BlockId, trace: &mut Trace<Event>) {
        let regions = mobility::regions(program, block);
        if regions.is_empty() {
            return;
        }
        if program[block].unrecovered == Some(Unrecovered::Scheduled) {
            self.follow(program, block);
            trace.record(block, || Event::Unrecovered);
        } else {
            regions.into_iter().for_each(|region| schedule(program, block, region, &mut self.window, trace));
        }
        if timing::forgets_results_after(program, &self.flow, block) {
            self.window.forget_results_in_flight();
        }
    }

    /// All that a run on `block` would change, so that `recall` can undo it.
    pub fn memory(&self, program: &Program, block: BlockId) -> Memory {
        self.window.memory_of(program.instrs_of(block).flat_map(|(_, instr)| instr.writes()))
    }

    pub fn recall(&mut self, memory: &Memory) {
        self.window.recall(memory);
    }

    /// Issues a block as it stands, for the sake of the results that are in flight after it.
    fn follow(&mut self, program: &Program, block: BlockId) {
        for &id in &program[block].instrs {
            self.window.enter(program, id, 0, 0);
            self.window.issue(program, 0);
        }
    }
}

/// The region is always in three parts: what has issued, the window in input order, and what is still unseen.
#[inline(never)] // For speed: a browser optimises a function only for its next call.
fn schedule(
    program: &mut Program,
    block: BlockId,
    region: Range<usize>,
    window: &mut Window,
    trace: &mut Trace<Event>,
) {
    let (mut issued, mut rest) = (region.start, region);
    let entered = (0..WINDOW as u8).filter_map(|slot| refill(program, block, &mut rest, window, slot)).collect();
    let unseen = rest.len() as u32;
    trace.record(block, || Event::Fill { entered, window: window.occupants().collect(), unseen });

    let mut previous = None;
    while let Some(choice) = pick::choose(window, program, previous) {
        let (picked, riders) = (window[choice.slot].occupant, window[choice.slot].riders);
        let standings = if trace.is_recording() { choice.standings(window) } else { Vec::new() };
        let joins_formats = trace.is_recording() && choice.joins_formats(window, program);
        let overtaken = program[block].instrs[issued..].iter().take_while(|&&id| id != picked.instr).count();
        if overtaken > 0 {
            trace.move_instr(program, block, issued + overtaken, issued);
        }
        issued += 1 + riders;
        previous = Some(picked.instr);
        let issue = window.issue(program, choice.slot);
        let entered = refill(program, block, &mut rest, window, choice.slot);
        let (reason, plan, overtaken) = (choice.reason, choice.plan, overtaken as u8);
        let pick = || Pick { picked, reason, window: standings, plan, joins_formats, overtaken, issue, entered };
        trace.record(block, || Event::Pick(Box::new(pick())));
    }
}

fn refill(
    program: &Program,
    block: BlockId,
    unseen: &mut Range<usize>,
    window: &mut Window,
    slot: u8,
) -> Option<Entry> {
    let (&id, rest) = program[block].instrs[unseen.clone()].split_first()?;
    let riders = riders(&program[id], rest.iter().map(|&id| &program[id]));
    unseen.start += 1 + riders;
    Some(window.enter(program, id, slot, riders))
}

/// How many of the `following` instructions share the slot of `first`. The waits that were kept in one place stand for
/// one lost barrier, which took one slot. So they count as one, together with a restored barrier after them. What the
/// assembler put before a branch took no slot at all.
fn riders<'a>(first: &Instr, following: impl Iterator<Item = &'a Instr> + Clone) -> usize {
    if mobility::is_assemblers(first) {
        return following.take(1).filter(|next| next.branch_targets().next().is_some()).count();
    }
    let is_wait = |instr: &Instr| WaitCounts::of(instr).is_some();
    if !is_wait(first) {
        return 0;
    }
    let waits = following.clone().take_while(|instr| is_wait(instr)).count();
    waits + usize::from(following.skip(waits).take(1).any(Instr::is_memory_barrier))
}
