//! The `hazards` pass: finds pairs of instructions that the hardware gets wrong when they are close, and parts them.
//!
//! `walk` takes a `Visit` through the blocks, and the rules of one generation look at each instruction. Most rules
//! remember what they need in the `State`; a few `search` backwards instead.

mod classes;
mod export_priority;
mod gfx10;
mod gfx11;
mod gfx8;
mod loops;
mod report;
mod search;
mod state;
mod strip;
#[cfg(test)]
mod tests;
mod triggers;
mod visit;
mod walk;

pub use strip::strip;

use crate::compilers::Model;
use crate::ir::{Flow, Program};
use crate::target::{Generation, Target};
use crate::trace::Trace;
use crate::trace::hazards::Event;
use visit::Visit;
use walk::Rules;

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    let rules = match target.generation() {
        Generation::Gfx8 | Generation::Gfx9 => Rules { apply: gfx8::apply, resolve: gfx8::resolve },
        Generation::Gfx10 => Rules { apply: gfx10::apply, resolve: gfx10::resolve },
        Generation::Gfx10_3 => return,
        _ => Rules { apply: gfx11::apply, resolve: gfx11::resolve },
    };
    let flow = Flow::of(program);
    walk::walk(Visit::new(program, target, &flow, trace, model.hazards.force_waitdeps), rules);
    if export_priority::applies(target) && trace.gave_up().is_none() {
        export_priority::sweep(program, target, trace);
    }
}
