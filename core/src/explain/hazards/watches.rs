//! Words for what is armed, and for what ends it.

use super::phrases::{fill, name_or, names};
use crate::explain::{Scene, code, count, list, prose};
use crate::ir::{DepctrField, InstrId};
use crate::rules::hazards::classes::{Access, Queue};
use crate::rules::hazards::{Measure, Relief, Window};
use crate::trace::hazards::{Held, Part, Watch};
use crate::view::Prose;

pub fn registers(held: &Held) -> Prose {
    list(held.regs.iter().map(code))
}

/// A few words for a table, and what the instruction that armed `watch` does. A pair has both in its row.
pub fn label_and_sentence(watch: Watch) -> (&'static str, &'static str) {
    let armed = watch.case().and_then(|case| case.armed).unwrap_or_default();
    let written = ["written by a SALU", "written by a VALU"];
    match watch.part {
        Part::Case(_) | Part::TranscendentalAge => (armed.label, armed.sentence),
        Part::Queued(Queue::Load | Queue::Sample | Queue::Bvh) => ("used by a load", armed.sentence),
        Part::Queued(Queue::Store) => ("used by a store", armed.sentence),
        Part::Queued(Queue::Lds) => ("used by LDS", armed.sentence),
        Part::Seen(Access::Lds) => {
            ("LDS access", "accesses LDS. That matters if a branch comes before the next memory access")
        }
        Part::Seen(Access::Vmem) => {
            ("memory access", "accesses memory. That matters if a branch comes before the next LDS access")
        }
        Part::BehindBranch(Access::Lds) => {
            ("LDS, then a branch", "now lies behind the branch {partner}, so a memory access needs a wait")
        }
        Part::BehindBranch(Access::Vmem) => {
            ("memory, then a branch", "now lies behind the branch {partner}, so an LDS access needs a wait")
        }
        Part::Mask => ("lane mask", "reads @ as its lane mask, so overwriting that register now would start a hazard"),
        Part::MaskOverwritten(by) => {
            (written[by as usize], "writes @ while {partner} may still need its old lane mask, so reading it is unsafe")
        }
        Part::Exposed => (
            "read by a VALU",
            "is a VALU that reads from @, so from now on GFX12 may fail to wait for \
            a write there",
        ),
        Part::ExposedWritten(by) => {
            (written[by as usize], "writes @, in an SGPR pair put at risk by {partner}, so reading it soon is unsafe")
        }
    }
}

pub fn arming(scene: &Scene, held: &Held, threat: InstrId) -> Prose {
    let partner = |name: &str| (name == "partner").then(|| name_or(scene, held.partner, "earlier code"));
    let rest = fill(held.watch.rule.row(), label_and_sentence(held.watch).1, &registers(held), partner);
    let by = name_or(scene, held.by, "Earlier code");
    prose![by, " ", rest, ". Ahead, ", scene.name(threat), " could ", threat_verb(held), "."]
}

pub fn threat_verb(held: &Held) -> &'static str {
    if held.watch.is_read() { "overwrite it" } else { "trigger it" }
}

pub fn clearing(
    scene: &Scene,
    by: InstrId,
    relief: Relief,
    held: &[Held],
    spared: Option<InstrId>,
    elsewhere: bool,
) -> Prose {
    let generation = scene.target.generation();
    let window = held.first().map_or(Window::Open, |held| held.watch.rule.row().window);
    let [limit, other_limit] = window.limits();
    let action = match relief {
        Relief::Wait(field) => format!("waits for `{}`", field.name()),
        Relief::ImplicitWait(field) => format!("waits for `{}` by itself, as {}", field.name(), implied_by(field)),
        Relief::Drained(counter) => format!("waits until `{}` is 0", counter.name(generation)),
        Relief::Valu => "is a VALU".into(),
        Relief::Export => "is an export".into(),
        Relief::ScalarResult => "writes a scalar register".into(),
        Relief::ScalarOperand => "is a VALU that reads a scalar register".into(),
        Relief::NewerAccess => "is now the latest access".into(),
        Relief::Parted => "comes in between".into(),
        Relief::Outrun => format!("brings the count of transcendentals to {other_limit}"),
        Relief::Expired => match window.measure().filter(|&measure| measure != Measure::WaitStates) {
            Some(measure) => format!("brings the count of {}s to {limit}", measure.noun()),
            None => format!("completes the {} needed", count(limit, "wait state")),
        },
    };
    let on = match held {
        [only] if !only.regs.is_empty() => prose![" on ", registers(only)],
        _ => Prose::default(),
    };
    let path = if elsewhere { " on this path" } else { "" };
    let sparing = spared
        .zip(held.first())
        .map(|(spared, held)| prose![", before ", scene.name(spared), " can ", threat_verb(held), path]);
    let armers = names(scene, held.iter().filter_map(|held| held.by));
    prose![
        scene.name(by),
        " ",
        action,
        ". That ends the hazard",
        on,
        " armed by ",
        armers,
        sparing.unwrap_or_default(),
        "."
    ]
}

fn implied_by(field: DepctrField) -> &'static str {
    match field {
        DepctrField::VaSdst => "memory instructions and SALUs that touch an SGPR do",
        DepctrField::VaVcc => "memory instructions and SALUs that use `vcc` do",
        DepctrField::SaSdst => "memory instructions, VALUs with a scalar result and branches on `scc` or `vcc` do",
        _ => "vector memory, LDS and export instructions do",
    }
}

/// How far it has come towards expiring.
pub fn progress(held: &Held) -> String {
    let window = held.watch.rule.row().window;
    let Some((end, measure)) = held.lifetime.zip(window.measure()) else { return "until cleared".into() };
    let age = format!("{} of {}", held.age, count(end, measure.noun()));
    match window {
        Window::Valus { transcendentals, .. } => format!(
            "{age}, {} of {transcendentals} \
            transcendentals",
            held.transcendentals
        ),
        _ => age,
    }
}
