//! The window as rows: what is ready, what is blocked and by what, and how long each would stall.

use super::entry::dependence;
use super::headline::readiness;
use crate::explain::{Scene, count, prose};
use crate::text::print;
use crate::trace::ilp::{Entry, Kind, Occupant, Pick, Reason, Standing, WINDOW};
use crate::view::{Prose, Window, WindowRow};

const CAPTION: &str = "Each row starts with its place in the window and its line. A blocked instruction must let another in the window go \
    first, and (+2) means that two more must go first too. Its stall is how long it would wait if it went directly after them. Stalls are the scheduler's own estimates.";

/// `occupants` are in input order, and `entries` are theirs. Without a pick, the window has just been filled.
pub(super) fn of(scene: &Scene, occupants: &[Occupant], entries: &[&Entry], pick: Option<&Pick>) -> Window {
    let entry_of = |id| entries.iter().copied().find(|entry| entry.instr == id);
    let is_inside = |id| occupants.iter().any(|occupant| occupant.instr == id);
    let row = |(at, occupant): (usize, &Occupant)| {
        let entry = entry_of(occupant.instr);
        let ahead = occupants[..at].iter().rfind(|earlier| earlier.kind != Kind::Free && occupant.kind != Kind::Free);
        let mut blockers =
            entry.into_iter().flat_map(|entry| &entry.blockers).filter(|blocker| is_inside(blocker.instr));
        // Of the many that a fence waits for, the last tells most.
        let blocker = if occupant.kind == Kind::Fence {
            blockers.max_by_key(|it| occupants.iter().position(|other| other.instr == it.instr))
        } else {
            blockers.next()
        };
        let (section, remark) = match (blocker, ahead) {
            (Some(&blocker), _) => {
                let more = occupant.blockers.len().saturating_sub(1);
                let more = if more > 0 { format!(" (+{more})") } else { String::new() };
                (1, prose![dependence(scene, blocker).capitalised(), more])
            }
            (None, Some(ahead)) => (1, prose!["Keeps its order after ", scene.name(ahead.instr)]),
            (None, None) => (0, fate(occupant, pick.map(|pick| (pick, pick.window[at].1)))),
        };
        let feeders = entry.into_iter().flat_map(|entry| &entry.feeders).filter(|&&feeder| is_inside(feeder));
        let latencies = feeders.filter(|_| section == 1).filter_map(|&feeder| Some(entry_of(feeder)?.latency));
        let cycles = latencies.fold(occupant.wait.max(0).cast_unsigned(), u16::max).into();
        let (instr, is_chosen) =
            (&scene.program[occupant.instr], pick.is_some_and(|pick| pick.picked.slot == occupant.slot));
        let text = print::compact(scene.program, instr);
        (
            section,
            WindowRow {
                instr: occupant.instr,
                position: at as u8 + 1,
                line: instr.line,
                text,
                is_chosen,
                remark,
                cycles,
            },
        )
    };
    let summary = match occupants.len() {
        WINDOW => format!("The {WINDOW} instructions that the scheduler can see."),
        left => format!("The block's last {}. The scheduler can see up to {WINDOW}.", count(left, "instruction")),
    };
    Window {
        summary: summary.into(),
        cycles: Some("Would stall".into()),
        sections: Window::sections(&["Ready", "Blocked"], occupants.iter().enumerate().map(row).collect()),
        caption: CAPTION.into(),
    }
}

/// For an instruction that nothing blocks.
fn fate(occupant: &Occupant, standing: Option<(&Pick, Standing)>) -> Prose {
    let kind = match occupant.kind {
        Kind::Free => "Arithmetic",
        Kind::Load => "The next load",
        Kind::Fence => "The next fence",
    };
    let Some((pick, standing)) = standing else { return kind.into() };
    let is_for_load = pick.head().is_some_and(|head| head.kind == Kind::Load);
    match standing {
        Standing::Picked if matches!(pick.reason, Reason::LowerSlot { .. }) => {
            format!("Picked: wins a tie, with slot {}", occupant.slot).into()
        }
        Standing::Picked if occupant.kind == Kind::Free && occupant.wait < 0 => {
            format!("Picked: {}", readiness(occupant.wait)).into()
        }
        Standing::Picked => "Picked".into(),
        Standing::LongerWait if occupant.wait > 0 => "Would stall longer".into(),
        Standing::LongerWait => Prose::from(readiness(occupant.wait)).capitalised(),
        Standing::HigherSlot => format!("Loses a tie, with slot {}", occupant.slot).into(),
        Standing::NotInterpolation => "Would break the run of interpolations".into(),
        Standing::NotAsked => "Would break the clause".into(),
        Standing::HeldBack => format!("{kind}, held back for its clause").into(),
        Standing::NotCandidate if is_for_load => "Put off: the next load does not need it".into(),
        Standing::NotCandidate => "Put off: it comes after the next fence".into(),
        Standing::Blocked | Standing::BehindHead => kind.into(),
    }
}
