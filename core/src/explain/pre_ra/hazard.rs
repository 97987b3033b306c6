//! The hazard query's refusals.

use crate::compilers::aco::checks::QueryRule::*;
use crate::compilers::aco::hazard_query::Direction::{Down, Up};
use crate::compilers::aco::memory_model::{enters_interlock, leaves_interlock};
use crate::explain::{Scene, prose};
use crate::ir::{ExportTarget, Instr, InstrId, Op};
use crate::trace::pre_ra::{Hazard, Progress};
use crate::view::Prose;

pub const HALVES: &str = "a wave signals, then waits, and only then signals again";

/// The cause in a word or two, and the sentence.
pub fn words(at: Progress, candidate: InstrId, hazard: Hazard, scene: &Scene) -> (&'static str, Prose) {
    let alone = |cause, why: &str| (cause, prose![scene.name(candidate), why]);
    // The rules that return `alone` look at the candidate only, and so have no culprit.
    let culprit = hazard.culprit.unwrap_or(candidate);
    let (ours, theirs) = (&scene.program[candidate], &scene.program[culprit]);
    let that = format!("that {}", noun(theirs));
    let ((earlier, first), (later, second)) = match at.direction {
        Down => (("it", ours), (that.as_str(), theirs)),
        Up => ((that.as_str(), theirs), ("it", ours)),
    };
    let storage = format!("`{}`", hazard.storage);
    let (cause, why) = match hazard.rule {
        DiscardDown => {
            return alone("discard", " never moves down: a wave with no pixels left should end as soon as it can.");
        }
        PopsWaitUp => {
            return alone("interlock", " never moves up: that would lengthen the section in which pixels take turns.");
        }
        PopsDoneDown => return alone("interlock", " never moves down: overlapping pixels are waiting for it."),
        Export => {
            return alone(
                "export",
                " is an export, which hands results to the graphics hardware. Exports are never moved out of the way, so that they stay together and in order.",
            );
        }
        Pinned => return alone("pinned", " never moves: what it does depends on where it is."),
        ExecWrite => ("exec mask", "it writes `exec`, so the move would change which lanes are active there".into()),
        ExecUse => ("exec mask", format!("{that} writes `exec`, so other lanes would be active after the move")),
        AcquireThenAccess if enters_interlock(first) => (
            "interlock",
            format!("{earlier} enters the interlock section, and later {storage} accesses must stay inside"),
        ),
        AccessThenRelease if leaves_interlock(second) => (
            "interlock",
            format!("{later} ends the interlock section, and earlier {storage} accesses must stay inside"),
        ),
        AcquireAfterSync | ControlThenAccess if is_section_edge(first) => {
            let follower = if hazard.rule == AcquireAfterSync { "an acquire of" } else { "an access to" };
            let edge = if first.is_export() { "may end" } else { "starts" };
            (
                "interlock",
                format!("{earlier} {edge} the interlock section, and {follower} {storage} must stay after that"),
            )
        }
        ReleaseBeforeSync if is_section_edge(second) => {
            let edge = if second.is_export() { "may end" } else { "starts" };
            (
                "interlock",
                format!(
                    "{earlier} releases {storage} memory, and must stay before {later}, which {edge} the interlock section"
                ),
            )
        }
        ReleaseBeforeSync if second.op() == Op::P_BARRIER_WAIT => (
            "barrier",
            format!("{earlier} releases {storage} memory, and must do so before {later} holds the wave for the others"),
        ),
        BarrierHalves => ("barrier", HALVES.into()),
        AcquireAfterSync => (
            "barrier",
            format!("{later} acquires {storage} memory, and must not do so before {earlier} has synchronised"),
        ),
        AcquireThenBarrier => {
            ("barrier", format!("{earlier} acquires {storage} memory, and later barriers must stay after an acquire"))
        }
        AcquireThenAccess => (
            "barrier",
            format!("{earlier} acquires {storage} memory, so later {storage} accesses must stay after the acquire"),
        ),
        ReleaseBeforeSync => (
            "barrier",
            format!("{earlier} releases {storage} memory, and must do so before {later} signals other waves"),
        ),
        BarrierThenRelease => {
            ("barrier", format!("{later} releases {storage} memory, and earlier barriers must stay before a release"))
        }
        AccessThenRelease => (
            "barrier",
            format!("{later} releases {storage} memory, so earlier {storage} accesses must stay before the release"),
        ),
        BarrierBarrier => ("barrier", "two memory barriers never change places".into()),
        ControlThenAccess => (
            "barrier",
            format!("{earlier} synchronises with other waves, and later {storage} accesses must stay after that"),
        ),
        AliasMem if ours.is_smem() => {
            ("memory order", "ACO keeps scalar buffer loads in order, whatever they read".into())
        }
        Spill => {
            ("spill order", "they may use the same spill slot, where a value is parked when registers run short".into())
        }
        Sendmsg => ("message order", "messages must be sent in their order".into()),
        AliasLds | AliasMem => {
            ("may alias", format!("both access {storage} memory without `reorder`, and ACO does not compare addresses"))
        }
    };
    (cause, prose![cannot_cross(at, candidate, culprit, scene), format!(": {why}.")])
}

/// "`a` cannot move below `b`"
pub fn cannot_cross(at: Progress, candidate: InstrId, culprit: InstrId, scene: &Scene) -> Prose {
    let way = if at.direction == Down { " cannot move below " } else { " cannot move above " };
    prose![scene.name(candidate), way, scene.name(culprit)]
}

/// For one that counts as control: these do so only because of an interlock.
fn is_section_edge(instr: &Instr) -> bool {
    instr.op() == Op::P_POPS_GFX9_ADD_EXITING_WAVE_ID || instr.export_target() == Some(ExportTarget::Colour)
}

fn noun(instr: &Instr) -> &'static str {
    match instr {
        _ if instr.op() == Op::P_BARRIER_SIGNAL => "signal",
        _ if instr.op() == Op::P_BARRIER_WAIT => "wait",
        _ if instr.is_memory_barrier() => "barrier",
        _ if instr.is_export() => "export",
        _ if enters_interlock(instr) => "wait",
        _ if !instr.sync.storage.is_empty() => "access",
        _ => "instruction",
    }
}

/// For a move that only `pops-rules=off` allows.
pub fn warning(at: Progress, candidate: InstrId, hazard: Hazard, scene: &Scene) -> Prose {
    let harm = match hazard.rule {
        PopsWaitUp | PopsDoneDown => "This move lengthens the interlock section, so overlapping pixels wait longer.",
        AliasMem => "This move takes a memory access into the interlock section, or out of it.",
        _ => "This move can make the program wrong: overlapping pixels may now race for the same memory.",
    };
    prose![harm, " With “Interlock rules” on, ", words(at, candidate, hazard, scene).1]
}
