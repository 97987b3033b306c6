//! Words for a block's critical path, its stalls and its lower bound.

use super::names::node;
use crate::compilers::aco::cycles::bound::{Bound, Tie};
use crate::compilers::aco::cycles::{Cause, Segment};
use crate::explain::{code, count, figures, prose};
use crate::ir::{InstrId, Program};
use crate::plural::thousands;
use crate::target::Gpu;
use crate::view::{Idle, Prose};

/// Whose code the times are of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The result of the pass on screen.
    Shown,
    /// What later passes make of that.
    Finished,
    /// The pass on screen works on SSA, and the code is the compiler's.
    Compilers,
    /// The pass on screen works on SSA, and the code has the registers of the pass `allocate`.
    Illustrated,
}

pub fn caption(name: &str, bound: &Bound, basis: Basis, gpu: &Gpu) -> Prose {
    let [cycles, least, path, issue] = [bound.alone.cycles, bound.lower_bound, bound.path_cycles, bound.issue_cycles]
        .map(|cycles| thousands(cycles.unsigned_abs()));
    let basis = match basis {
        Basis::Shown => "",
        Basis::Finished => "This is the finished code. ",
        Basis::Compilers => {
            "Code in SSA form cannot be timed, so this is the compiler's hardware code, which this pass's switches do not change. "
        }
        Basis::Illustrated => {
            "Code in SSA form cannot be timed, so this is hardware code from our own allocator, not the compiler's. "
        }
    };
    let mut text = format!(" takes an estimated {}, and its critical path {path}", count(&cycles, "cycle"));
    text += &match bound.busiest {
        _ if bound.issue_cycles <= bound.path_cycles => ". ".into(),
        Some(unit) => format!("; the {} unit alone needs {issue}. ", unit.name()),
        None => format!("; just starting its instructions one by one takes {issue}. "),
    };
    text += &match least == cycles {
        true => format!("It meets its lower bound, {least}: no order with the same sequence of accesses is faster."),
        false => format!(
            "Its lower bound is {least}: no order with the same sequence of accesses is faster, and perhaps none is that fast."
        ),
    };
    text.extend(figures::chip_caveat(gpu).into_iter().flat_map(|caveat| [" ", caveat]));
    prose![basis, "Run by itself, ", code(name), text]
}

pub fn no_hardware_code() -> Prose {
    prose!["A critical path needs hardware code, with its registers and waits, and this run has none."]
}

pub fn no_such_block(name: &str) -> Prose {
    prose![code(name), " is not in the hardware code, so it takes no time."]
}

pub fn link(tie: Tie) -> String {
    match tie {
        Tie::Result { latency: cycles } | Tie::Memory { time: cycles } => count(cycles, "cycle"),
        Tie::Order => "in order".into(),
    }
}

/// `segment` is the sum of so many `times` stalls.
pub fn stall(
    program: &Program,
    instr: InstrId,
    segment: Segment,
    times: u32,
    is_on_path: impl Fn(InstrId) -> bool,
) -> Idle {
    let name = |id| format!("for {}{}", node(program, id).label, if is_on_path(id) { "" } else { ", off the path" });
    let note = match segment.cause {
        Cause::Counter { request: id, .. } | Cause::Register { writer: id, .. } => name(id),
        Cause::Unit { unit, .. } if times > 1 => format!("in {times} stalls for the {} unit", unit.name()),
        Cause::Unit { unit, .. } => format!("for the {} unit", unit.name()),
        Cause::Barrier { .. } | Cause::BarrierWait { .. } => "at the barrier".into(),
        Cause::Padding => "in wait states".into(),
        Cause::Cadence | Cause::Issue(_) => "for the wave's turn".into(),
    };
    let label = format!("{} with nothing to start", count(thousands(segment.cycles.into()), "cycle"));
    Idle { instr, cycles: segment.cycles, label, note }
}
