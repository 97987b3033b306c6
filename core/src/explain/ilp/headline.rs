//! One or two sentences for each step.

use crate::explain::{Scene, code, count, prose};
use crate::ir::{Format, InstrId};
use crate::trace::ilp::{ClauseEnd, Entry, Kind, Pick, Reason, Standing, WINDOW};
use crate::view::{Headline, Prose};

pub(super) fn of_fill(scene: &Scene, entered: &[Entry], unseen: u32) -> Headline {
    let block = code(scene.program[scene.block].name());
    let sentence = match (entered.len(), unseen) {
        (1, 0) => prose![block, " has only one instruction to schedule, so there is nothing to choose."],
        (all, 0) => prose![
            format!("The scheduler looks through a window at {WINDOW} instructions at a time. It sees all {all} of "),
            block,
            " at once."
        ],
        (_, rest) => {
            let unseen = format!("It cannot see the {} below yet.", count(rest, "instruction"));
            prose![
                format!(
                    "The scheduler looks through a window at {WINDOW} instructions at a time, starting at the top of "
                ),
                block,
                format!(". {unseen}")
            ]
        }
    };
    Headline { badge: "Window filled".into(), sentence }
}

pub(super) fn of_pick(scene: &Scene, pick: &Pick) -> Headline {
    let (wait, name_in) = (pick.picked.wait, |slot| scene.name(pick.in_slot(slot).instr));
    let (badge, reason) = match pick.reason {
        Reason::ContinuesClause { mate } => {
            ("continues a clause", prose!["it makes a clause with ", scene.name(mate), likeness(scene, mate), "."])
        }
        Reason::Head if pick.picked.kind == Kind::Load => ("next load", head_reason(pick)),
        Reason::Head => ("next fence", head_reason(pick)),
        Reason::OnlyCandidate if pick.window.len() == 1 => ("last one", prose!["nothing else is left."]),
        Reason::OnlyCandidate => ("only candidate", prose![only_candidate(pick), purpose(scene, pick)]),
        Reason::LeastWait { runner_up } => {
            let rival = name_in(runner_up);
            let comparison = match (wait, pick.in_slot(runner_up).wait) {
                (1.., other) => prose![
                    format!("it would stall least: {}, against {other} for ", count(wait.cast_unsigned(), "cycle")),
                    rival
                ],
                (_, other @ 1..) => prose![
                    "it need not stall, while ",
                    rival,
                    format!(" would stall {}", count(other.cast_unsigned(), "cycle"))
                ],
                (_, other) => {
                    let times =
                        format!("{}, against {} for ", count(wait.unsigned_abs(), "cycle"), other.unsigned_abs());
                    prose!["its operands have been ready longest: ", times, rival]
                }
            };
            ("lowest wait", prose![comparison, ".", purpose(scene, pick)])
        }
        Reason::LowerSlot { runner_up } => {
            let slots = format!(
                ", and a tie goes to the lower slot of the window: slot {} against slot {runner_up}.",
                pick.picked.slot
            );
            ("lower slot", prose!["it is just as ready as ", name_in(runner_up), slots, purpose(scene, pick)])
        }
        Reason::AvoidsOldResult { displaced } => {
            let loser = pick.in_slot(displaced);
            let slow = loser.awaits.map_or("a slow result".into(), |slow| prose![scene.name(slow)]);
            let waits = format!("{}. ", readiness(wait));
            let stall = match loser.wait {
                1.. => format!(" would have won, but {}:", readiness(loser.wait)),
                _ => " would have won, but".into(),
            };
            let cause =
                prose![stall, " its operand still counts as on its way from ", slow, ", although it was overwritten."];
            ("avoids an old result", prose![waits, name_in(displaced), cause])
        }
        Reason::KeepsInterpolating { displaced } => {
            let otherwise = prose!["Otherwise ", name_in(displaced), " would have won."];
            (
                "keeps interpolating",
                prose![
                    "it continues a run of interpolations, which work out a pixel's inputs and are faster back to back. ",
                    otherwise
                ],
            )
        }
    };
    let action = match pick.overtaken {
        0 => " goes next: ".into(),
        overtaken => format!(" moves up past {}: ", count(overtaken, "instruction")),
    };
    Headline { badge: format!("Picked: {badge}"), sentence: prose![scene.name(pick.picked.instr), action, reason] }
}

/// What a wait means, as a clause.
pub(super) fn readiness(wait: i16) -> String {
    let cycles = count(wait.unsigned_abs(), "cycle");
    match wait {
        1.. => format!("it would stall {cycles}"),
        0 => "its operands are only just ready".into(),
        _ => format!("its operands have been ready for {cycles}"),
    }
}

/// Others may be ready and still be no candidates, since the scheduler works towards the next load or fence.
fn only_candidate(pick: &Pick) -> String {
    let is_ready = |standing| !matches!(standing, Standing::Picked | Standing::Blocked | Standing::BehindHead);
    match pick.window.iter().filter(|&&(_, standing)| is_ready(standing)).count() {
        0 => "nothing else is ready.".into(),
        1 => "one other instruction is ready, but is put off for now.".into(),
        others => format!("{others} other instructions are ready, but are put off for now."),
    }
}

fn head_reason(pick: &Pick) -> Prose {
    let mates = pick.plan.map_or(0, |plan| plan.clause.len().saturating_sub(1));
    let mut reason = match pick.picked.kind {
        Kind::Load if pick.issue.latency > 1 => prose![format!(
            "it is the next load and nothing blocks it. Its result is expected to take {} cycles, so it starts now.",
            pick.issue.latency
        )],
        Kind::Load => prose!["it is the next load and nothing blocks it."],
        _ => prose!["it is a fence, and everything before it has been placed."],
    };
    if mates > 0 {
        reason.push(format!(" It opens a clause of {} accesses.", mates + 1));
    }
    reason
}

/// Why the picked instruction was a candidate at all, as a sentence to append.
fn purpose(scene: &Scene, pick: &Pick) -> Prose {
    let (Some(plan), Some(head)) = (pick.plan, pick.head()) else { return Prose::default() };
    match pick.needed_by(pick.picked.slot) {
        Some(needy) if needy.kind == Kind::Fence => {
            prose![" It must go before the fence ", scene.name(needy.instr), "."]
        }
        Some(needy) if needy.slot == head.slot => {
            prose![" It is holding up the next load, ", scene.name(needy.instr), "."]
        }
        Some(needy) => prose![" It is holding up ", scene.name(needy.instr), ", which is to join the next clause."],
        None if plan.clause_end == Some(ClauseEnd::Open) => {
            prose![
                " That lets one more instruction into the window, to show whether the clause of ",
                scene.name(head.instr),
                " goes on."
            ]
        }
        None => Prose::default(),
    }
}

/// What makes the mates of `access` its mates, as a clause to append.
pub(super) fn likeness(scene: &Scene, access: InstrId) -> Prose {
    let access = &scene.program[access];
    match access.operand_reg(0) {
        Some(base) if access.is_smem() && base.count == 2 => prose![", as both are scalar accesses through a pointer"],
        Some(descriptor) if access.is_smem() || access.is_descriptor_access() => {
            prose![", as both use the descriptor ", code(descriptor)]
        }
        _ if access.format() == Format::Exp => prose![", as both are exports"],
        _ if access.definitions.is_empty() => prose![", as both write to the same kind of memory"],
        _ => prose![", as both read the same kind of memory"],
    }
}
