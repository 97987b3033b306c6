//! LLVM's SI block scheduler.
//!
//! It colours a region's dependence graph around the slow loads, makes a block of each colour, and orders the blocks so
//! that other work runs while loads are under way. It sees only the graph, so it serves every dialect.

mod block_order;
mod blocks;
mod colours;
mod contest;
mod groups;
mod hoist;
mod labels;
mod layout;
mod node_order;
mod palette;
mod sink;
#[cfg(test)]
mod tests;
mod topological;
mod variants;

use self::block_order::BlockOrder;
use self::layout::Plan;
use self::sink::Sink;
use self::variants::Trials;
use crate::compilers::llvm::regions::{Region, regions_to_schedule};
use crate::compilers::{Grouping, Model, Variant};
use crate::effort::Effort;
use crate::ir::Program;
use crate::limits;
use crate::target::Target;
use crate::trace::si_blocks::Event;
use crate::trace::{GaveUp, LeftAlone, Trace};

/// Effort is counted in entries of ready lists, each of which is looked at anew for every pick.
const EFFORT_PER_INSTRUCTION: usize = 2000;

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    run_within(&Effort::for_program(program.instr_count(), EFFORT_PER_INSTRUCTION), program, target, model, trace);
}

fn run_within(effort: &Effort, program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    let Some(regions) = regions_to_schedule(program, target.generation()) else {
        return trace.give_up(GaveUp::Liveness);
    };
    for region in regions {
        schedule_region(&region, model, effort, &mut Sink::new(&region, program, trace));
        if effort.is_spent() {
            return trace.give_up(GaveUp::Choices);
        }
    }
}

fn schedule_region(region: &Region, model: &Model, effort: &Effort, sink: &mut Sink) {
    let dag = &region.dag;
    sink.record(|| Event::Region {
        nodes: sink::ids(dag, 0..dag.size()),
        loads: sink::ids(dag, (0..dag.size()).filter(|&node| dag.nodes[node].is_high())),
        coarsened: dag.coarsened,
    });
    if dag.size() > limits::REGION_INSTRUCTIONS {
        return sink.abandon(LeftAlone::LargeRegion);
    }
    let mut trials = Trials::new(region, model.si_blocks.grouping, effort);
    let used = model.si_blocks.variant.unwrap_or_else(|| trials.llc_choice());
    sink.record(|| trials.event(used, model.si_blocks.variant.is_some()));
    let Some(result) = schedule(region, used, model.si_blocks.grouping, effort, sink) else {
        return sink.abandon(LeftAlone::CyclicRegion);
    };
    sink.record(|| {
        let departs = model.si_blocks.variant.is_some() || model.si_blocks.grouping == Grouping::Order;
        Event::Done {
            peak: result.peak,
            displaced: result.order.iter().enumerate().filter(|(position, node)| position != *node).count(),
            same_as_llc: departs.then(|| as_llc_would(region, effort).is_some_and(|llc| llc.order == result.order)),
        }
    });
}

struct Schedule {
    order: Vec<usize>,
    peak: i64,
}

/// LLVM orders the inside of every block before it orders the blocks. Neither affects the other, so here a block is
/// filled when it is picked, and the listing is a valid program at every step.
fn schedule(
    region: &Region,
    variant: Variant,
    grouping: Grouping,
    effort: &Effort,
    sink: &mut Sink,
) -> Option<Schedule> {
    let plan = Plan::new(region, variant.colouring, grouping, sink)?;
    let mut blocks = BlockOrder::new(&plan, variant.picking);
    let mut order = Vec::with_capacity(region.dag.size());
    while let Some(block) = blocks.pick(sink) {
        node_order::fill(&plan, block, &mut order, effort, sink);
        effort.spend(blocks.ready_count()).then_some(())?;
    }
    hoist::scalar_loads(&region.dag, &mut order, sink);
    Some(Schedule { order, peak: blocks.peak })
}

fn as_llc_would(region: &Region, effort: &Effort) -> Option<Schedule> {
    let variant = Trials::new(region, Grouping::Data, effort).llc_choice();
    schedule(region, variant, Grouping::Data, effort, &mut Sink::silent())
}
