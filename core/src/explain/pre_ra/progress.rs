//! Headlines for the steps in which a scan gets on: starts, the search for the first user, and moves.

use crate::compilers::aco::hazard_query::Direction::{Down, Up};
use crate::explain::{Scene, count, prose};
use crate::ir::{InstrId, Temp};
use crate::trace::pre_ra::{ClauseMove, Progress, Scan, TakenKill};
use crate::view::{Headline, Prose};

pub fn headline(badge: impl Into<String>, sentence: impl Into<Prose>) -> Headline {
    Headline { badge: badge.into(), sentence: sentence.into() }
}

pub fn start(at: Progress, scene: &Scene) -> Headline {
    let anchor = scene.name(at.anchor);
    let (kind, wait) = match at.scan {
        Scan::Smem => ("SMEM", " waits for scalar memory."),
        Scan::Vmem => ("VMEM", " waits for vector memory, which can take hundreds of cycles."),
        Scan::Lds => ("LDS", " goes through the LDS unit, which takes a while to answer."),
        Scan::PositionExport => {
            let why = " sends out a vertex's position, which the hardware that turns triangles into pixels is waiting for. The scan looks above it for work that \
                can be done afterwards.";
            return headline("Position export scan", prose![anchor, why]);
        }
        Scan::Signal => {
            let why = " tells the other waves that this one has arrived. The scan looks above it for work that can be \
                done afterwards, so that they hear sooner.";
            return headline("Barrier signal scan", prose![anchor, why]);
        }
        Scan::Wait => {
            let why = " holds the wave until the others have signalled. The scan looks below it for work that can be \
                done first, while they are on their way.";
            return headline("Barrier wait scan", prose![anchor, why]);
        }
        Scan::Stores => {
            let why = " starts a store clause. The scan looks a short way above it for similar stores to bring down.";
            return headline("Store scan", prose![anchor, why]);
        }
    };
    match at.direction {
        Down => headline(
            format!("{kind} scan: above"),
            prose![anchor, wait, " The scan looks above it for work that can move below it and run meanwhile."],
        ),
        Up => {
            let aim = " for its first user: the first instruction that needs its result. Then it looks for later work to put in front of that.";
            headline(format!("{kind} scan: below"), prose!["The scan now looks below ", anchor, aim])
        }
    }
}

pub fn passed_over(at: Progress, candidate: InstrId, scene: &Scene) -> Headline {
    let (candidate, anchor) = (scene.name(candidate), scene.name(at.anchor));
    let why = prose![" does not need the result of ", anchor, ", so it is well placed already."];
    headline("Passed over", prose![candidate, why])
}

pub fn first_user(at: Progress, candidate: InstrId, temp: Temp, producer: InstrId, scene: &Scene) -> Headline {
    let mut sentence = prose![scene.name(candidate), " is the first to read ", scene.temp(temp), " from "];
    sentence.push(scene.name(producer));
    if producer != at.anchor {
        sentence.push(prose![", a later load whose result the scan treats like that of ", scene.name(at.anchor)]);
    }
    sentence.push(". Work that can move up will go directly above it.");
    headline("First user", sentence)
}

pub fn moved(at: Progress, candidate: InstrId, beside: InstrId, crossed: u32, scene: &Scene) -> Headline {
    let (name, anchor) = (scene.name(candidate), scene.name(at.anchor));
    let past = count(crossed, "instruction");
    if at.for_clause {
        let likeness = if scene.program[candidate].is_flat_like() {
            "they are the same kind of access"
        } else {
            "they use the same descriptor (of a buffer or image)"
        };
        let (badge, how) = match crossed {
            0 => ("Already in clause", " is in place already to form a clause with ".to_string()),
            _ => ("Joins the clause", format!(" moves down past {past} to form a clause with ")),
        };
        return headline(
            badge,
            prose![name, how, anchor, format!(": {likeness}, so their data may lie close together.")],
        );
    }
    let far = if crossed > 1 { format!(", crossing {past}") } else { String::new() };
    let (badge, way, gain) = match (at.direction, at.scan) {
        (Down, Scan::PositionExport) => ("Moved down", " moves below ", prose![", so the position leaves sooner."]),
        (Down, Scan::Signal) => ("Moved down", " moves below ", prose![", so the signal leaves sooner."]),
        (Up, Scan::Wait) => ("Moved up", " moves above ", prose![", and now runs while the other waves arrive."]),
        (Down, _) => ("Moved down", " moves below ", prose![", and now runs while that is under way."]),
        (Up, _) => ("Moved up", " moves above ", prose![", and now runs while ", anchor, " is under way."]),
    };
    headline(badge, prose![name, way, scene.name(beside), far, gain])
}

pub fn moved_clause(at: Progress, candidate: InstrId, crossed: u32, clause: &ClauseMove, scene: &Scene) -> Headline {
    let mut headline = moved(at, candidate, at.anchor, crossed, scene);
    match clause.others[..] {
        [] => {}
        [other] => headline.sentence.push(prose![" Its mate ", scene.name(other), " comes along."]),
        ref others => headline.sentence.push(format!(" The {} mates directly above it come along.", others.len())),
    }
    if let Some(TakenKill { temp, from, by }) = clause.kill {
        let (by, from) = (scene.name(by), scene.name(from));
        headline.sentence.push(prose![" The last reader of ", scene.temp(temp), " is now ", by, ", not ", from, "."]);
    }
    headline
}
