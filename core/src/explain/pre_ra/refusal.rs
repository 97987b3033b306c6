//! Why a candidate stays, or a scan stops.

use super::hazard::{self, cannot_cross};
use crate::compilers::aco::hazard_query::Direction::{Down, Up};
use crate::explain::{Scene, count, prose};
use crate::ir::InstrId;
use crate::trace::pre_ra::{Progress, Reason, Scan};
use crate::view::Prose;

/// The cause in a word or two, and the sentence.
pub fn words(at: Progress, candidate: Option<InstrId>, reason: Reason, scene: &Scene) -> (&'static str, Prose) {
    let anchor = || scene.name(at.anchor);
    let the_scan = || prose!["The scan for ", anchor()];
    let (candidate, name) = match (candidate, reason) {
        (_, Reason::Budget) => return ("budget used", prose![the_scan(), budget(at)]),
        (_, Reason::ClauseDone) => {
            let why = " ends at the first mate that it meets. Any clause further up has had its own scans.";
            return ("clause formed", prose![the_scan(), why]);
        }
        (Some(candidate), _) => (candidate, scene.name(candidate)),
        (None, _) => {
            let end = if at.direction == Down { "top" } else { "end" };
            return ("boundary", prose![the_scan(), format!(" has reached the {end} of the block.")]);
        }
    };
    let blocked = |culprit, why: Prose| prose![cannot_cross(at, candidate, culprit, scene), why];
    let stays = |why: &str| prose![name.clone(), " stays above ", anchor(), ": ", why];
    match reason {
        Reason::Budget | Reason::ClauseDone | Reason::Boundary => {
            ("boundary", prose![the_scan(), " has reached ", name, ". Nothing moves across it."])
        }
        Reason::Window { reach } => {
            let limit = format!(" is out of reach: the scan looks no further than {}.", count(reach, "instruction"));
            ("out of reach", prose![name, limit])
        }
        Reason::Unknown if scene.program[candidate].is_opaque() => {
            ("unknown", prose!["Wavelens does not know what ", name, " does, so it moves nothing across it."])
        }
        Reason::Unknown => (
            "not SSA",
            prose![
                name,
                " writes a value that is also written elsewhere, which SSA forbids, so nothing is moved across it."
            ],
        ),
        Reason::Pinned => {
            let why = ". What that does depends on where it is, so nothing moves across it.";
            ("pinned", prose![the_scan(), " ends at ", name, why])
        }
        Reason::OtherHalf => ("barrier", prose![the_scan(), " ends at ", name, ": ", hazard::HALVES, "."]),
        Reason::StallGuard { load, cover, .. } => {
            let left =
                format!(" is counted as having only {} to run while it is under way", count(cover, "instruction"));
            let why = ". ACO assumes that further moves would leave it with even fewer.";
            (
                "spares an earlier load",
                prose![the_scan(), " looks no further up: the earlier ", scene.name(load), left, why],
            )
        }
        Reason::Hazard(hazard) | Reason::BarrierStops(hazard) => hazard::words(at, candidate, hazard, scene),
        Reason::Ssa { temp, culprit } => {
            let why = match at.direction {
                Down => prose![", which reads its result ", scene.temp(temp), "."],
                Up => prose![", which produces its operand ", scene.temp(temp), "."],
            };
            ("data", blocked(culprit, why))
        }
        Reason::MemberSsa { member, temp, culprit } => {
            let lead =
                prose![name, " moves only with its whole clause, and ", cannot_cross(at, member, culprit, scene)];
            ("data", prose![lead, ", which reads its result ", scene.temp(temp), "."])
        }
        Reason::TwoKills { temp, other, .. } => {
            let both = prose![scene.temp(temp), " and ", scene.temp(other)];
            let why = ". A value's last reader frees its register, and ACO can keep track of only one such change.";
            (
                "last reader",
                prose![name, " cannot join the clause: the move would change the last reader of both ", both, why],
            )
        }
        Reason::Rar { temp, culprit } => {
            let why = match scene.model.pre_ra.fetches_whole_clauses {
                true => {
                    ", and the move would change which is its last reader. That one frees the register, and ACO lets it change only to form a clause."
                }
                false => {
                    ", and the move would change which is its last reader. That one frees the register, so ACO's count of registers in use would go wrong."
                }
            };
            ("last reader", blocked(culprit, prose![": both read ", scene.temp(temp), why]))
        }
        Reason::RarStrict { temp, culprit } => {
            let why = ". That would be harmless, but an SMEM scan refuses any shared operand.";
            ("shared operand", blocked(culprit, prose![": both read ", scene.temp(temp), why]))
        }
        Reason::Pressure { culprit, vector, before, after, limit } => {
            let (file, place) = (if vector { "VGPR" } else { "SGPR" }, scene.name(culprit));
            let place = if culprit == candidate { prose!["it"] } else { place.into() };
            let was = if before == after { "as now".into() } else { format!("not {before}") };
            // For a whole clause, ACO works with an upper bound.
            let verb = if at.for_clause && scene.model.pre_ra.fetches_whole_clauses { "could" } else { "would" };
            let need = format!(" {verb} then need {} ({was}), and the limit is {limit}.", count(after, file));
            let way = match at.direction {
                _ if at.for_clause => " cannot join the clause: ",
                Down => " cannot move down: ",
                Up => " cannot move up: ",
            };
            ("registers", prose![name, way, place, need])
        }
        Reason::SmemDownVmem { distance: None } => {
            ("vector memory", stays("vector memory is too slow to be put off for a scalar buffer load."))
        }
        Reason::SmemDownVmem { distance: Some(distance) } => {
            let far = count(distance, "instruction");
            ("vector memory", stays(&format!("it would start {far} later, which is too much for vector memory.")))
        }
        Reason::SmemDownDescriptor => (
            "descriptor load",
            stays(
                "it loads through a pointer, so it may fetch a descriptor: the address and size of a buffer or image. Other loads would be waiting for that.",
            ),
        ),
        Reason::SmemDownLds => ("LDS", stays("an LDS access has a latency of its own, so it should not start later.")),
        Reason::SmemUpVmemUser { temp } => {
            let why = ", accesses vector memory. Work in front of it would only delay that slower access.";
            ("vector memory", prose!["The first reader of ", scene.temp(temp), ", ", name, why])
        }
        Reason::SmemUpVmemDependent { temp, culprit } => {
            let why =
                ". It accesses vector memory, which is slow, so the instructions below it stay there to run meanwhile.";
            ("vector memory", blocked(culprit, prose![", which produces its operand ", scene.temp(temp), why]))
        }
        Reason::VmemDownLoad { is_mate: true } => {
            ("another load", stays("it is too far up to join the clause, and one load is not put off for another."))
        }
        Reason::VmemDownLoad { is_mate: false } => {
            let why = "it is another kind of load or uses another buffer or image, so they form no clause. One load is not put off for another.";
            ("another load", stays(why))
        }
        Reason::Tight { since } => {
            let why = " met the register limit, the scan only gathers loads for the clause.";
            ("registers are short", prose![stays("since "), scene.name(since), why])
        }
        Reason::BiggerClause { run, clause } => {
            let why = format!(
                "it is the last in a clause of {run} loads. Registers are short, so that clause is not broken up to add to this one, which has only {clause}."
            );
            ("bigger clause", stays(&why))
        }
        Reason::ClauseFar { distance, reach } => {
            let far = format!(
                ", but it is {} further up. To join the clause, it would have to be fewer than {reach} away.",
                count(distance, "instruction")
            );
            ("mate too far", prose![name, " is the nearest mate of ", anchor(), far])
        }
        Reason::StoreStopMemory => {
            let why = ". That is too unlike the store to share a clause with it, and a store is not brought down past other vector memory.";
            ("memory access", prose![the_scan(), " ends at ", name, why])
        }
        Reason::OtherLoad { temp, culprit } => {
            let (temp, load) = (scene.temp(temp), scene.name(culprit));
            let why = ", so moving it up would make the wave wait for that load sooner.";
            ("another load", prose![name, " reads ", temp, " from ", load, why])
        }
        Reason::LdsStopMemory => {
            let why = ". That access is slower than LDS, so the code around it is left alone.";
            ("slower access", prose![the_scan(), " ends at ", name, why])
        }
        Reason::LdsDownLds => (
            "LDS",
            stays("LDS instructions keep their order. They end up side by side as the work between them moves away."),
        ),
        Reason::PosStopMemory => ("memory access", stays("a memory access is not put off for the sake of an export.")),
        Reason::StoreGap { cost } => {
            let cost = format!(
                ". The scan skips it, and counts it as {} towards its limit.",
                count(cost, "hardware instruction")
            );
            ("no clause mate", prose![name, " cannot form a clause with ", anchor(), cost])
        }
    }
}

fn budget(at: Progress) -> String {
    let spent = count(at.spent, "instruction");
    match at.scan {
        Scan::Stores => format!(" has skipped about {spent}. A store from further up would be held back too long."),
        _ => format!(" has found {spent} to run meanwhile, which is all that its budget allows."),
    }
}
