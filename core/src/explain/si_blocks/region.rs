//! A region's first and last steps: its extent, its variant, the hoisting of scalar loads, and the result.

use super::history::History;
use super::words::headline;
use crate::compilers::{Colouring, Picking, Variant};
use crate::explain::{Scene, code, count, prose};
use crate::ir::{Dialect, InstrId};
use crate::limits;
use crate::rules::SiRule;
use crate::trace::si_blocks::{Ceiling, Obstacle, RETRY_ABOVE, Trial};
use crate::view::{Cell, Evidence, Headline, Panel, PanelBody, Prose, Role};

pub fn start(scene: &Scene, nodes: &[InstrId], loads: &[InstrId]) -> Headline {
    let mut sentence = prose![format!("A region of {}", count(nodes.len(), "instruction"))];
    if let [first, .., last] = nodes {
        sentence.push(prose![" runs from ", scene.name(*first), " to ", scene.name(*last)]);
    }
    sentence.push(match loads.len() {
        0 => ". It has no high-latency load to hide.".to_owned(),
        loads => format!(". It has {} to hide.", count(loads, "high-latency load")),
    });
    headline("New region", sentence)
}

pub fn start_evidence(scene: &Scene, nodes: &[InstrId], loads: &[InstrId], coarsened: bool, evidence: &mut Evidence) {
    loads.iter().for_each(|&load| evidence.mark(load, Role::Candidate, "high latency"));
    nodes.iter().for_each(|&node| evidence.mark(node, Role::Context, ""));
    evidence.detail =
        "The scheduler sorts the instructions into sets, called colours, by which loads they depend on or lead to. It makes a block of each colour, and then \
        orders the blocks so that other work runs while loads are under way."
            .into();
    if scene.program.dialect != Dialect::Mir {
        evidence.detail.push(" ACO has no such pass: this is what the SI scheduler would do.");
    }
    if coarsened {
        evidence.warning = "The region has so many memory accesses in a row that some were treated as barriers. llc \
            simplifies such regions in another way, so its order may differ."
            .into();
    }
}

fn peak_of(trials: &[Trial], variant: Variant) -> String {
    let peak = trials.iter().find(|trial| trial.variant == variant).and_then(|trial| trial.peak);
    peak.map_or_else(
        || "blocks that depend on one another in a circle".into(),
        |peak| format!("a peak of {}", count(peak, "VGPR")),
    )
}

pub fn variant(used: Variant, forced: bool, llc_picks: Variant, trials: &[Trial]) -> Headline {
    let tried = trials.iter().filter(|trial| trial.tried_by_llc).count();
    let peak = peak_of(trials, used);
    let sentence = match (forced, trials.first()) {
        (true, _) if used == llc_picks => {
            prose![code(used), format!(" is forced, with {peak}. LLVM's compiler, llc, would pick it too.")]
        }
        (true, _) => prose![
            code(used),
            format!(" is forced, with {peak}. LLVM's compiler, llc, would pick "),
            code(llc_picks),
            format!(", with {}.", peak_of(trials, llc_picks))
        ],
        (false, Some(first)) if tried > 1 => prose![
            code(first.variant),
            format!(
                " has {}, above {}, so {tried} variants of the scheduler are tried. ",
                peak_of(trials, first.variant),
                RETRY_ABOVE[0]
            ),
            if used == first.variant {
                "None does better.".into()
            } else {
                prose![code(used), format!(" wins with {peak}.")]
            }
        ],
        (false, _) => {
            prose![
                code(used),
                format!(
                    " has {peak}. That is not above {}, so no other variant of the scheduler is tried.",
                    RETRY_ABOVE[0]
                )
            ]
        }
    };
    headline(if forced { "Variant forced" } else { "Variant chosen" }, sentence)
}

pub fn variant_evidence(history: &History, evidence: &mut Evidence) {
    let Some((used, llc_picks)) = history.variants else { return };
    let colouring = match used.colouring {
        Colouring::Alone => "each load gets a colour of its own",
        Colouring::Grouped => "loads may share a colour",
        Colouring::Consecutive => "each load gets a colour of its own, other colours are split into runs of neighbours",
    };
    let picking = match used.picking {
        Picking::Latency => "to hide latency first, and to save registers second",
        Picking::Registers => "to save registers first, and to hide latency second",
        Picking::RegistersOnly => "only to save registers",
    };
    evidence.detail = prose![code(used), format!(": {colouring}, and blocks are picked {picking}.")];
    evidence.warning = match history.same_as_llc {
        Some(false) => "This is not the order that llc gives.".into(),
        None if used != llc_picks => "This is not the variant that llc would pick for this region.".into(),
        _ => Prose::default(),
    };
    let row = |trial: &Trial| {
        let status = match trial.tried_by_llc {
            true if trial.variant == llc_picks => "picked",
            true => "tried",
            false => "untried",
        };
        let peak = trial.peak.map_or_else(|| "cycle".into(), |peak| peak.to_string());
        let role = (trial.variant == used).then_some(Role::Current);
        [Cell::new(code(trial.variant)), Cell::new(peak), Cell::new(status)].map(|cell| cell.lit(role)).into()
    };
    let head = ["Variant", "Peak", "llc"].map(String::from).into();
    let table = PanelBody::Table { head, rows: history.trials.iter().map(row).collect() };
    let [second, third] = RETRY_ABOVE;
    evidence.panels.push(Panel::new("Variants and their peak VGPRs", table).captioned(format!(
        "A peak is the most VGPRs in use at once. llc tries rows 2 to 4 only if the first peak is above {second} VGPRs, and the rest only if the best is still above {third}. Peaks are the scheduler's estimates, \
         taken between blocks."
    )));
}

pub fn hoisted(
    scene: &Scene,
    rule: SiRule,
    instr: InstrId,
    distance: usize,
    ceiling: Option<(Ceiling, InstrId)>,
) -> Headline {
    let what = if rule == SiRule::HoistLoad { " is a scalar load" } else { " feeds a scalar load" };
    let (badge, action) = match distance {
        0 => ("Cannot rise", ", but stays".to_owned()),
        _ => ("Hoisted", format!(", and moves up past {}", count(distance, "instruction"))),
    };
    let limit = match ceiling {
        None if distance == 0 => " at the top of the region.".into(),
        None => " to the top of the region.".into(),
        Some((Ceiling::Dependence, other)) => prose![". It depends on ", scene.name(other), "."],
        Some((Ceiling::EarlierLoad, other)) => {
            prose![". It may not pass the earlier scalar load ", scene.name(other), "."]
        }
        Some((Ceiling::EarlierUser, other)) => {
            prose![". It may not pass ", scene.name(other), ", which waits for an earlier scalar load."]
        }
    };
    headline(badge, prose![scene.name(instr), what, action, limit])
}

pub fn hoist_evidence(instr: InstrId, distance: usize, ceiling: Option<(Ceiling, InstrId)>, evidence: &mut Evidence) {
    let (role, label) = if distance > 0 { (Role::Changed, "moved up") } else { (Role::Current, "stays") };
    evidence.mark(instr, role, label);
    if let Some((_, other)) = ceiling {
        evidence.mark(other, Role::Culprit, "stays above");
        evidence.link(other, instr, "");
    }
}

pub fn done(peak: i64, displaced: usize, same_as_llc: Option<bool>) -> Headline {
    let order = match displaced {
        0 => "The region keeps its order".to_owned(),
        _ => format!("{displaced} instructions are in a new position, counting those that only made room"),
    };
    let comparison = match same_as_llc {
        None => "",
        Some(true) => " llc, with its own settings, gives the same order.",
        Some(false) => " llc, with its own settings, gives a different order.",
    };
    headline("Region done", format!("{order}, with an estimated peak of {}.{comparison}", count(peak, "VGPR")).into())
}

pub fn abandoned(rule: Obstacle) -> Headline {
    let reason = match rule {
        Obstacle::TooLarge => format!("it has more than the limit of {} instructions", limits::REGION_INSTRUCTIONS),
        Obstacle::Cycle => "its blocks depend on one another in a cycle, so no order of them is valid".to_owned(),
    };
    headline("Not scheduled", format!("The region is left as it is: {reason}.").into())
}
