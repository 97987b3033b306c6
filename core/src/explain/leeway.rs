//! Words for a move that the user tries.

use super::scene::Scene;
use super::{code, count, prose, rule_link};
use crate::compilers::aco::hazard_query::Direction;
use crate::compilers::aco::leeway::{Leeway, Obstacle};
use crate::ir::InstrId;
use crate::rules::IlpRule::{DepFence, DepRaw, DepWar, DepWaw, PinnedOrder};
use crate::rules::PreRaRule::{MoveRar, MoveSsa, StopBoundary, StopPinned, StopUnknown};
use crate::view::Prose;

pub fn end(scene: &Scene, leeway: &Leeway, direction: Direction, mover: InstrId) -> Prose {
    let way = if direction == Direction::Up { "up" } else { "down" };
    let lead = match leeway.crossed.len() {
        0 => format!("It cannot move {way}"),
        crossed => format!("It can move {way} past {}", count(crossed, "instruction")),
    };
    let Some((culprit, obstacle)) = leeway.end else { return prose![lead, ": the block ends there."] };
    let (name, is_up) = (scene.name(culprit), direction == Direction::Up);
    let pick = |up: &'static str, down: &'static str| if is_up { up } else { down };
    let (why, rule) = match obstacle {
        Obstacle::Boundary => {
            let marker = if scene.program[mover].bounds_scheduling() { prose!["it"] } else { name.into() };
            (prose![marker, " marks the edge of the code that is scheduled"], StopBoundary.rule())
        }
        Obstacle::Opaque => {
            (prose!["nothing is known about how it and ", name, " depend on each other"], StopUnknown.rule())
        }
        Obstacle::ModeSetter if is_up => (prose![name, " sets the float mode for all that follows"], DepFence.rule()),
        Obstacle::ModeSetter => {
            (prose!["it sets the float mode for all that follows, ", name, " included"], DepFence.rule())
        }
        Obstacle::Pinned(pinned) => {
            let pinned = if pinned == mover { prose!["it"] } else { name.into() };
            (prose![pinned, " is pinned, and nothing changes places with such an instruction"], StopPinned.rule())
        }
        Obstacle::Query(rule, storage) => {
            let memory = if storage.is_empty() { Prose::default() } else { prose![", in ", code(storage), " memory"] };
            (prose!["the hazard query refuses at ", name, " (", rule.rule().title, memory, ")"], rule.rule())
        }
        Obstacle::Value(temp) => {
            (prose![name, pick(" makes its operand ", " reads its result "), scene.temp(temp)], MoveSsa.rule())
        }
        Obstacle::LastUse(temp) => {
            let why = match scene.model.pre_ra.fetches_whole_clauses {
                true => ", and the scheduler changes which reader is last only when it forms a clause",
                false => ", and the scheduler never changes which reader is last",
            };
            (prose!["it and ", name, " both read ", scene.temp(temp), why], MoveRar.rule())
        }
        Obstacle::ReadAfterWrite(reg) => {
            (prose![name, pick(" writes its input ", " reads its result "), code(reg)], DepRaw.rule())
        }
        Obstacle::WriteAfterRead(reg) => {
            (prose![name, pick(" still needs the old value of ", " overwrites its input "), code(reg)], DepWar.rule())
        }
        Obstacle::WriteAfterWrite(reg) => (prose![name, " writes ", code(reg), " too"], DepWaw.rule()),
        Obstacle::PinnedOrder => {
            (prose!["it keeps its order with ", name, ", as everything but arithmetic does"], PinnedOrder.rule())
        }
        Obstacle::Fence if is_up => {
            (prose!["it is a fence, so earlier arithmetic such as ", name, " goes first"], DepFence.rule())
        }
        Obstacle::Fence => (prose![name, " is a fence, which earlier arithmetic never passes"], DepFence.rule()),
    };
    prose![lead, if leeway.crossed.is_empty() { ": " } else { ". Then " }, why, ". ", rule_link(rule)]
}

/// "VGPRs at the tightest point that it crosses: 4 → 5 (+1)."
pub fn change(what: &str, before: i64, after: i64) -> Prose {
    match after - before {
        0 => format!("{what}: {before}, no change.").into(),
        difference => format!("{what}: {before} → {after} ({difference:+}).").into(),
    }
}
