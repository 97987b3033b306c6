//! What a barrier waits for, and what it is spared.

use crate::explain::{Scene, code, list, prose};
use crate::ir::{InstrId, Scope};
use crate::target::HardwareStage;
use crate::trace::waits::{Barrier, BarrierClass, BarrierSide, Exemption};
use crate::view::{Cell, Evidence, Headline, Panel, PanelBody, Prose, Role};

pub fn headline(barrier: &Barrier, scene: &Scene) -> Headline {
    let name = scene.name(barrier.instr);
    let classes = |accepts: &dyn Fn(&BarrierClass) -> bool| {
        list(barrier.classes.iter().filter(|class| accepts(class)).map(|class| code(class.storage)))
    };
    let spared = |rule| spared(rule, barrier.instr, scene);
    let mut sentence = match barrier.deciding().map(|class| class.spared) {
        None if barrier.classes.is_empty() => {
            prose![name, " is a barrier, but the text shows no memory that it keeps in order."]
        }
        None => prose![name, " needs no wait: no access to ", classes(&|_| true), " memory is unfinished."],
        Some(Some(rule)) => {
            let (ignored, why) = (classes(&|class| class.spared == Some(rule)), spared(rule));
            prose![name, " does not wait for the accesses to ", ignored, " memory: ", why, "."]
        }
        Some(None) => {
            let awaited = classes(&|class| class.access.is_some() && class.spared.is_none());
            let moment = match barrier.side {
                BarrierSide::Instead => " needs the accesses to ",
                BarrierSide::Before => " releases (hands its work to other waves), so it first needs the accesses to ",
                BarrierSide::After => " acquires (takes in other waves' work), so what follows needs the accesses to ",
            };
            prose![name, moment, awaited, " memory finished."]
        }
    };
    if barrier.side == BarrierSide::Instead {
        sentence.push(" It is only a marker for the compiler, and is taken out of the code.");
    }
    let waits = barrier.deciding().is_some_and(|class| class.spared.is_none());
    Headline { badge: if waits { "Barrier: must wait" } else { "Barrier: no wait" }.into(), sentence }
}

pub fn spared(rule: Exemption, barrier: InstrId, scene: &Scene) -> &'static str {
    match rule {
        Exemption::BarrierOwnLds => "the workgroup is this one wave, and nobody else sees its LDS",
        Exemption::BarrierSharedCache => "the whole workgroup uses one cache, which keeps them in order",
        Exemption::BarrierAtomicOnly => {
            "the compiler assumes that only an atomic load can receive a signal from \
            another wave"
        }
        Exemption::BarrierNarrow if scene.program[barrier].sync.scope == Scope::Workgroup => {
            "it orders memory only within the workgroup, which is this one wave"
        }
        Exemption::BarrierNarrow => "it orders memory only within this wave",
    }
}

pub fn evidence(barrier: &Barrier, scene: &Scene) -> Evidence {
    let matters = scene.program[barrier.instr].sync.scope >= Scope::Workgroup && barrier.deciding().is_some();
    let mut evidence = Evidence { warning: guess(barrier.one_wave, matters, scene), ..Evidence::default() };
    evidence.mark(barrier.instr, Role::Current, "orders memory");
    let mut rows = Vec::new();
    for class in &barrier.classes {
        let (verdict, role) = match (class.access, class.spared) {
            (None, _) => ("nothing to wait for", None),
            (Some(_), Some(rule)) => (spared(rule, barrier.instr, scene), Some(Role::Context)),
            (Some(_), None) => ("waits", Some(Role::Culprit)),
        };
        if let (Some(access), Some(role)) = (class.access, role) {
            evidence.mark(access, role, if class.spared.is_some() { "need not finish" } else { "must finish" });
        }
        let access = class.access.map_or_else(|| "none".into(), |access| Prose::from(scene.name(access)));
        rows.push(vec![Cell::new(code(class.storage)), Cell::new(access).lit(role), Cell::new(verdict)]);
    }
    if !rows.is_empty() {
        let head = ["Class", "Unfinished", "Verdict"].map(String::from).into();
        let panel = Panel::new("By storage class", PanelBody::Table { head, rows });
        evidence.panels.push(panel.captioned(scene.text(barrier.instr)));
    }
    evidence
}

/// The number of waves in a workgroup decides most barriers, and a listing does not show it.
pub fn guess(one_wave: bool, matters: bool, scene: &Scene) -> Prose {
    let is_known = scene.target.workgroup_size.is_some()
        || matches!(scene.target.stage.hardware, HardwareStage::Pixel | HardwareStage::Vertex);
    let assumed = if one_wave { "fits in one wave" } else { "has several waves" };
    if is_known || !matters {
        return Prose::default();
    }
    format!("The workgroup size is not known. This rests on the guess that a workgroup {assumed}.").into()
}
