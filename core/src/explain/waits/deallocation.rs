//! Why a wave gives up its VGPRs early, or does not.

use crate::explain::{Scene, prose};
use crate::ir::InstrId;
use crate::trace::waits::Deallocation;
use crate::view::{Evidence, Prose, Role};

pub fn headline(verdict: Deallocation, vgprs: u32, limit: u32, scene: &Scene) -> (&'static str, Prose) {
    let why = match verdict {
        Deallocation::Sent(message) => {
            let gain = format!(" frees the wave's {vgprs} VGPRs for another wave while its last stores finish.");
            return ("Inserted: deallocation", prose![scene.text(message), gain]);
        }
        Deallocation::FewVgprs => format!(
            "it uses {vgprs} of them, and with {limit} or fewer they do not limit how many waves fit on a \
                SIMD."
        )
        .into(),
        Deallocation::NoStore => "no store is unfinished that would keep the wave from ending.".into(),
        Deallocation::ExportPending(export) => prose![scene.name(export), " may not have read its registers yet."],
        Deallocation::ScratchLast(store) => prose![
            "freeing them also frees its private (scratch) memory, so it would have to wait for ",
            scene.name(store),
            " first, and then nothing is gained."
        ],
    };
    ("No deallocation", prose!["The wave keeps its VGPRs to the end: ", why])
}

pub fn mark(verdict: Deallocation, end: InstrId, evidence: &mut Evidence) {
    evidence.mark(end, Role::Current, "ends the wave");
    match verdict {
        Deallocation::Sent(message) => evidence.mark(message, Role::Changed, "frees them"),
        Deallocation::ExportPending(id) | Deallocation::ScratchLast(id) => {
            evidence.mark(id, Role::Culprit, "may be unfinished")
        }
        Deallocation::FewVgprs | Deallocation::NoStore => {}
    }
}
