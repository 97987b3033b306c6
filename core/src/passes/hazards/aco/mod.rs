//! ACO's walker.
//!
//! It goes through the blocks in listing order, and tries the rows of the model's set on each instruction. For most rows
//! it carries a `State` forward: one instruction arms an entry, a later one triggers it, and anything between may clear
//! it. For a few it searches backwards from the trigger instead. Each mitigation goes right in front of its trigger.
//!
//! `walk` has the order of the blocks, `plan` that of the rows, and a `Visit` with its `actions` is what a row's code
//! can see and do.

mod actions;
mod branch;
mod exit;
mod export_priority;
mod in_flight;
mod kept;
mod loops;
mod padding;
mod pairs;
mod plan;
mod report;
mod scalar;
mod search;
mod state;
mod triggers;
mod visit;
mod walk;

use crate::compilers::Model;
use crate::ir::{Flow, Program};
use crate::target::Target;
use crate::trace::Trace;
use crate::trace::hazards::Event;

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    let plan = plan::Plan::new(&model.hazards, target);
    if plan.is_empty() {
        return;
    }
    let flow = Flow::of(program);
    walk::walk(visit::Visit::new(program, target, model, &flow, trace), &plan);
    if trace.gave_up().is_none() {
        export_priority::sweep(program, target, &plan, trace);
    }
}
