//! The figures beside a step of a scan.

use super::checklist;
use super::part::Part;
use crate::compilers::aco::checks::QueryRule::{self, *};
use crate::compilers::aco::hazard_query::Direction;
use crate::compilers::aco::memory_model::{MemoryModel, Properties};
use crate::explain::{Scene, count};
use crate::ir::Storage;
use crate::trace::Decision;
use crate::trace::pre_ra::{Event, Reason, Scan};
use crate::view::{Cell, Meter, Panel, PanelBody, Role};

pub fn all(event: &Event, part: &Part, scene: &Scene) -> Vec<Panel> {
    let query = checklist::query(event, scene);
    let storage = query.as_ref().and_then(|_| storage_table(event, part, scene));
    let checks = checklist::move_checks(event, scene);
    // The list with the failed check comes first.
    let panels =
        if event.reason().is_some() && checks.is_some() { [checks, query, storage] } else { [query, storage, checks] };
    panels.into_iter().flatten().chain(meters(event, part)).collect()
}

/// A row of the storage table: one thing that an instruction may do with a storage class.
struct Aspect {
    name: &'static str,
    of: fn(Properties) -> Storage,
    /// The rules that look at it on the earlier side of a pair, and on the later.
    as_earlier: &'static [QueryRule],
    as_later: &'static [QueryRule],
}

const ASPECTS: [Aspect; 5] = [
    Aspect {
        name: "accesses",
        of: |all| all.visible | all.ordered(),
        as_earlier: &[AccessThenRelease, AliasLds, AliasMem],
        as_later: &[AcquireThenAccess, ControlThenAccess, AliasLds, AliasMem],
    },
    Aspect { name: "atomic", of: |all| all.atomic, as_earlier: &[AcquireAfterSync], as_later: &[ReleaseBeforeSync] },
    Aspect {
        name: "acquires",
        of: Properties::acquires,
        as_earlier: &[AcquireThenBarrier, AcquireThenAccess],
        as_later: &[AcquireAfterSync, AcquireThenBarrier],
    },
    Aspect {
        name: "releases",
        of: Properties::releases,
        as_earlier: &[ReleaseBeforeSync, BarrierThenRelease],
        as_later: &[BarrierThenRelease, AccessThenRelease],
    },
    Aspect {
        name: "fences",
        of: |all| all.fence - all.acquires() - all.releases(),
        as_earlier: &[BarrierThenRelease, BarrierBarrier],
        as_later: &[AcquireThenBarrier, BarrierBarrier],
    },
];

/// What the candidate and its group do with each storage class. `None` if the candidate has no bearing on memory.
fn storage_table(event: &Event, part: &Part, scene: &Scene) -> Option<Panel> {
    let model = MemoryModel::of(scene.program, scene.target, scene.model);
    let ours = model.properties(&scene.program[event.gist().subject?]);
    let theirs =
        part.group().into_iter().fold(Properties::default(), |all, id| all | model.properties(&scene.program[id]));
    if ours.is_empty() {
        return None;
    }
    let usual = Storage::BUFFER | Storage::IMAGE | Storage::SHARED;
    let columns = ASPECTS.iter().fold(usual, |columns, aspect| columns | (aspect.of)(ours) | (aspect.of)(theirs));
    let hazard = event.reason().and_then(Reason::hazard);
    let goes_down = part.at.direction == Direction::Down;
    let mut rows = Vec::new();
    for (side, all, role, is_earlier) in
        [("candidate", ours, Role::Refused, goes_down), ("in its way", theirs, Role::Culprit, !goes_down)]
    {
        for aspect in ASPECTS.iter().filter(|aspect| !(aspect.of)(all).is_empty()) {
            let rules = if is_earlier { aspect.as_earlier } else { aspect.as_later };
            let lit =
                hazard.filter(|hazard| rules.contains(&hazard.rule)).map(|hazard| hazard.storage).unwrap_or_default();
            let cells = columns.iter().map(|class| match ((aspect.of)(all).contains(class), lit.contains(class)) {
                (true, true) => Cell::new("✕").lit(Some(role)),
                (true, false) => Cell::new("●"),
                (false, _) => Cell::default(),
            });
            rows.push([Cell::new(format!("{side}: {}", aspect.name))].into_iter().chain(cells).collect());
        }
    }
    let head = [String::new()].into_iter().chain(columns.iter().map(|class| class.to_string())).collect();
    let notes = [
        (hazard.is_some_and(|hazard| !hazard.storage.is_empty()), "✕ marks the conflict."),
        (ours.control, "The candidate synchronises with other waves."),
        (theirs.control, "Something in its way synchronises with other waves."),
        (theirs.is_empty(), "Nothing in its way has to keep its order with memory accesses."),
        (
            !ours.visible.is_empty() && ours.ordered().is_empty(),
            "The candidate is marked `reorder`, so it may change places with any other access.",
        ),
        (!ours.ordered().is_empty() && ours.visible.is_empty(), "The candidate is `private`, so barriers ignore it."),
    ];
    let caption: Vec<&str> = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
    Some(Panel::new("Storage classes", PanelBody::Table { head, rows }).captioned(caption.join(" ")))
}

fn meters(event: &Event, part: &Part) -> Option<Panel> {
    let occupancy = part.occupancy?;
    let meter = |label: String, value, limit| Meter { label, value, limit };
    let unit = if part.at.scan == Scan::Stores { "instructions skipped" } else { "instructions found" };
    let mut meters: Vec<Meter> =
        part.budget.map(|budget| meter(unit.into(), part.at.spent, budget)).into_iter().collect();
    if let Some(Reason::Pressure { vector, after, limit, .. }) = event.reason() {
        meters.push(meter(format!("{} if it moved", if vector { "VGPRs" } else { "SGPRs" }), after, limit.into()));
    } else {
        let (demand, place) = match *event {
            Event::Moved { peak, .. } => (peak, "at the move's peak"),
            _ => (part.at.anchor_demand, "at the anchor"),
        };
        meters.push(meter(format!("VGPRs {place}"), demand.vgpr, occupancy.vgpr_limit));
        meters.push(meter(format!("SGPRs {place}"), demand.sgpr, occupancy.sgpr_limit));
    }
    let waves = count(occupancy.planned_waves, "wave");
    let caption = format!(
        "The anchor is the instruction that the scan works for, and the budget is how many instructions the scan may count before it stops. The limits are those for {waves} per SIMD (N = {}).",
        occupancy.scaled_waves
    );
    Some(Panel::new("Budget and registers", PanelBody::Meters(meters)).captioned(caption))
}
