//! Why a store or a barrier's signal gets no scan.

use super::progress;
use crate::explain::{Scene, code, count, prose};
use crate::ir::InstrId;
use crate::trace::pre_ra::Exemption;
use crate::view::{Evidence, Headline, Role};

pub fn headline(anchor: InstrId, reason: Exemption, scene: &Scene) -> Headline {
    let (cause, why) = match reason {
        Exemption::LoneStore { previous, distance, reach } => {
            let far = format!(
                ", was {} further up. A store gets a scan only if that distance is at most {reach}.",
                count(distance, "instruction")
            );
            ("lone store", prose![" looks for no clause: the store before it, ", scene.name(previous), far])
        }
        Exemption::SignalNeedsWait { storage } => {
            let why =
                " accesses are done. The instructions above it run during that wait, so none of them is moved away.";
            ("signal waits", prose![" cannot signal until the wave's earlier ", code(storage), why])
        }
    };
    progress::headline(format!("No scan: {cause}"), prose![scene.name(anchor), why])
}

pub fn evidence(anchor: InstrId, reason: Exemption) -> Evidence {
    let mut evidence = Evidence::default();
    evidence.mark(anchor, Role::Current, "no scan");
    if let Exemption::LoneStore { previous, .. } = reason {
        evidence.mark(previous, Role::Context, "previous store");
    }
    evidence
}
