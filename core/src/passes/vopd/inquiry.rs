//! Why two given instructions did or did not pair.

use fixedbitset::FixedBitSet;

use crate::compilers::aco::mobility::{self, Kind};
use crate::compilers::aco::pairing::{Half, Rules};
use crate::ir::{InstrId, Program, Reg};
use crate::target::Generation;
use crate::trace::Step;
use crate::trace::vopd::{Course, Event, Inquiry, Reason, Standing};

/// `steps` are those of the pass on the block of the first of `ids`, if `program` is its input. `None` if the program lacks
/// one of the two.
pub fn inquire(
    program: &Program,
    ids: [InstrId; 2],
    rules: Rules,
    generation: Generation,
    steps: &[Step<Event>],
) -> Option<Inquiry> {
    let [a, b] = [(program.locate(ids[0])?, ids[0]), (program.locate(ids[1])?, ids[1])];
    let [((block, from), earlier), ((other_block, to), later)] = [a.min(b), a.max(b)];
    let (instrs, halves) = ([earlier, later], [earlier, later].map(|id| Half::of(&program[id])));
    let fit = halves[0].ok().zip(halves[1].ok()).map(|(earlier, later)| rules.fit(earlier, later));
    if block != other_block {
        let course = Course::OtherBlocks;
        return Some(Inquiry { instrs, halves, fit, middle: None, is_overwritten: false, course, step: None });
    }
    let span = &program[block].instrs[from..=to];
    let between = &span[1..span.len() - 1];
    let overwrites = |&id: &InstrId| program[id].writes().any(|reg| program[earlier].writes().any(|own| own == reg));
    let is_overwritten = between.iter().any(overwrites);
    let pinned = between.iter().find(|&&id| mobility::kind(&program[id]) != Kind::Free);
    let (course, step) = match (course(program, instrs, steps), pinned) {
        (None, _) => (Course::Unknown, None),
        (Some(_), Some(&pinned)) => (Course::PinnedBetween(pinned), None),
        (Some((course, step)), None) => (course, Some(step)),
    };
    Some(Inquiry { instrs, halves, fit, middle: middle(program, span, generation), is_overwritten, course, step })
}

/// The last instruction of `span` that must follow its first and precede its last.
fn middle(program: &Program, span: &[InstrId], generation: Generation) -> Option<InstrId> {
    let [mut read, mut written] = [(); 2].map(|()| FixedBitSet::with_capacity(Reg::COUNT));
    let (&last, rest) = span.split_last()?;
    let mut middle = None;
    for (at, &id) in rest.iter().enumerate() {
        let instr = &program[id];
        let reads = || instr.reads().chain(mobility::implied_reads(instr, generation)).map(Reg::index);
        let writes = || instr.writes().map(Reg::index);
        if at == 0 || reads().any(|reg| written[reg]) || writes().any(|reg| read[reg] || written[reg]) {
            read.extend(reads());
            written.extend(writes());
            middle =
                Some(id).filter(|_| at > 0 && mobility::tie(instr, &program[last], generation).is_some()).or(middle);
        }
    }
    middle
}

/// Only the step that places the lower of the two, and the one after it, can make them a pair.
fn course(program: &Program, instrs: [InstrId; 2], steps: &[Step<Event>]) -> Option<(Course, usize)> {
    let placing = |step: usize| match &steps.get(step)?.event {
        Event::Place(placing) => Some(placing),
        Event::Unrecovered => None,
    };
    let side = |step: usize| instrs.iter().position(|&id| placing(step).is_some_and(|placing| placing.instr == id));
    let (step, lower) = (0..steps.len()).find_map(|step| Some((step, side(step)?)))?;
    if let (Reason::Pairs(_), Some(partner)) = (&placing(step)?.reason, placing(step)?.waiting) {
        return Some((Course::Taken { lower, partner }, step));
    }
    let (next, upper) = (placing(step + 1)?, instrs[1 - lower]);
    let course = match next.window.iter().find(|&&(id, _)| id == upper) {
        _ if next.instr == upper && matches!(next.reason, Reason::Pairs(_)) => Course::Paired,
        Some(&(_, Standing::Blocked { by, .. })) => Course::Blocked { lower, by },
        Some(_) => Course::PassedOver { lower, winner: next.instr },
        None => {
            let unseen_below = (next.unseen as usize).saturating_sub(program.locate(upper)?.1 + 1);
            Course::OutOfView { lower, between: next.window.len() + unseen_below }
        }
    };
    Some((course, step + 1))
}
