//! The marks, arcs and panels beside a hazard step.

use super::phrases::block_name;
use super::{causes, watches};
use crate::explain::immediates::depctr;
use crate::explain::{Scene, prose, rule_link};
use crate::ir::{Depctr, InstrId, OpFlags};
use crate::rules::hazards::{HazardRule, Measure, Window};
use crate::text::print;
use crate::trace::hazards::{Detail, Event, Finding, Held, Omission, What};
use crate::view::{Cell, Evidence, Meter, Panel, PanelBody, Prose, Role};

pub fn of(event: &Event, scene: &Scene) -> Evidence {
    let mut evidence = Evidence::default();
    let mut lit: Vec<Option<InstrId>> = Vec::new();
    match &event.what {
        What::Inherited { held } => mark_armers(&mut evidence, held),
        What::LoopRevisited { end_inferred, .. } => {
            mark_armers(&mut evidence, &event.armed.held);
            if *end_inferred {
                evidence.detail = prose![
                    "The text does not mark every loop's exit, so the end of this one is worked out from the branches (",
                    rule_link(HazardRule::LoopExtent.rule()),
                    ").",
                ];
            }
        }
        What::HeaderCompared { .. } | What::Unsettled => mark_armers(&mut evidence, &event.armed.held),
        What::Armed { held, threat } => {
            mark_armers(&mut evidence, std::slice::from_ref(held));
            evidence.mark(*threat, Role::Candidate, format!("could {}", watches::threat_verb(held)));
            held.by.into_iter().for_each(|by| evidence.link(by, *threat, touched(scene, held, *threat)));
            evidence.detail = prose![
                "The hazard is armed: its first instruction has run, and a later one could \
                complete it. Nothing is inserted yet, since that depends on what comes between the two."
            ];
            lit.push(held.by);
        }
        What::Cleared { by, held, spared, .. } => {
            evidence.mark(*by, Role::Current, "ends it");
            mark_armers(&mut evidence, held);
            spared.iter().for_each(|&spared| evidence.mark(spared, Role::Candidate, "spared"));
            held.iter().filter_map(|held| held.by).for_each(|armer| evidence.link(armer, *by, "cleared"));
        }
        What::Mitigated { trigger, fix, findings } => {
            evidence.mark(*fix, Role::Changed, if fix == trigger { "tightened" } else { "inserted" });
            evidence.mark(*trigger, Role::Refused, "triggers it");
            findings.iter().for_each(|finding| mark_finding(&mut evidence, scene, *trigger, finding));
            if let [main, others @ ..] = &findings[..] {
                explain_main(&mut evidence, scene, main);
                let others: Vec<_> =
                    others.iter().map(|other| with_rule(causes::sentence(scene, *trigger, other), other)).collect();
                evidence
                    .panels
                    .extend((!others.is_empty()).then(|| Panel::new("It also settles", PanelBody::Lines(others))));
            }
            evidence.panels.extend(immediate(scene, *fix));
            lit.extend(findings.iter().map(|finding| finding.culprit));
        }
        What::Resolved { jump, fix, findings } => {
            evidence.mark(*fix, Role::Changed, "inserted");
            jump.iter().for_each(|&jump| evidence.mark(jump, Role::Refused, "leaves"));
            findings.iter().for_each(|finding| mark_finding(&mut evidence, scene, *fix, finding));
            if jump.is_none() {
                evidence.detail = prose![
                    "This is also added to a piece of code that you paste. End that code with `s_endpgm` to \
                        avoid it."
                ];
            }
            let line = |finding: &Finding| Some(with_rule(prose![scene.text(finding.culprit?)], finding));
            let lines: Vec<_> = findings.iter().filter_map(line).collect();
            evidence.panels.extend((!lines.is_empty()).then(|| Panel::new("Still pending", PanelBody::Lines(lines))));
            evidence.panels.extend(immediate(scene, *fix));
            lit.extend(findings.iter().map(|finding| finding.culprit));
        }
        What::FarEnough { trigger, finding } => {
            evidence.mark(*trigger, Role::Current, "is safe");
            mark_finding(&mut evidence, scene, *trigger, finding);
            evidence.panels.extend(distance(finding));
        }
        What::LeftOut { trigger, finding, reason } => {
            let is_safe = *reason != Omission::BlindSpot;
            evidence.mark(*trigger, Role::Current, if is_safe { "is safe" } else { "triggers it" });
            mark_finding(&mut evidence, scene, *trigger, finding);
            if !is_safe {
                evidence.warning = prose![
                    "The compiler breaks its own rule here (",
                    rule_link(finding.rule.rule()),
                    "), so `check` reports the wait as missing."
                ];
            }
            lit.push(finding.culprit);
        }
        What::AlreadyFinished { load, user, wait } => {
            evidence.mark(*user, Role::Culprit, "used it");
            evidence.mark(*load, Role::Current, "is safe");
            wait.iter().for_each(|&wait| evidence.mark(wait, Role::Context, "waits for VALUs"));
        }
        What::Forced { before, fix } => {
            evidence.mark(*fix, Role::Changed, "inserted");
            evidence.mark(*before, Role::Current, "visited");
            evidence.panels.extend(immediate(scene, *fix));
        }
        What::PriorityRaised { fix, from } => {
            evidence.mark(*fix, Role::Changed, if from.is_some() { "raised" } else { "inserted" });
        }
        What::SteppedAside { export, fixes, loops_on, .. } => {
            if *loops_on {
                evidence.warning = prose![
                    "The wave goes round the loop from here, with the export unfinished and at priority 0 (",
                    rule_link(HazardRule::ExportPriorityLatch.rule()),
                    "). `check` reports it."
                ];
            }
            evidence.mark(*export, Role::Refused, "triggers it");
            fixes.iter().for_each(|&fix| evidence.mark(fix, Role::Changed, "inserted"));
        }
    }
    if event.repeat && event.rule != HazardRule::LoopSecondVisit {
        let link = rule_link(HazardRule::LoopSecondVisit.rule());
        add(
            &mut evidence.detail,
            prose![
                "The compiler is going through this loop again, now knowing which hazards the previous iteration \
                leaves armed (",
                link,
                ")."
            ],
        );
    }
    evidence.panels.extend(armed(scene, event, &lit));
    evidence
}

pub fn add(paragraph: &mut Prose, sentence: Prose) {
    if !paragraph.is_empty() {
        paragraph.push(" ");
    }
    paragraph.push(sentence);
}

pub fn add_way_in(paragraph: &mut Prose, scene: &Scene, finding: &Finding) {
    if let Some(via) = finding.via {
        let [block, via] = [scene.block, via].map(|block| block_name(scene, block));
        add(paragraph, prose!["The hazard comes into ", block, " by way of ", via, "."]);
    }
}

pub fn with_rule(text: Prose, finding: &Finding) -> Prose {
    prose![text, " (", rule_link(finding.rule.rule()), ")"]
}

/// The first of the held registers that `instr` names.
fn touched(scene: &Scene, held: &Held, instr: InstrId) -> String {
    let mut named = scene.program[instr].reads().chain(scene.program[instr].writes());
    named.find(|&reg| held.regs.iter().any(|regs| regs.contains(reg))).map(|reg| reg.to_string()).unwrap_or_default()
}

fn mark_armers(evidence: &mut Evidence, held: &[Held]) {
    held.iter().filter_map(|held| held.by).for_each(|by| evidence.mark(by, Role::Culprit, "armed it"));
    held.iter().filter_map(|held| held.partner).for_each(|partner| evidence.mark(partner, Role::Context, "takes part"));
}

pub fn mark_finding(evidence: &mut Evidence, scene: &Scene, trigger: InstrId, finding: &Finding) {
    let Some(culprit) = finding.culprit else { return };
    let reg = finding.reg.map(|reg| reg.to_string()).unwrap_or_default();
    evidence.link(culprit, trigger, reg);
    if let Detail::Forwarding { exec_write, second_write, second_reg, .. } = finding.detail {
        evidence.mark(culprit, Role::Culprit, "first write");
        evidence.mark(exec_write, Role::Culprit, "changes exec");
        evidence.mark(second_write, Role::Culprit, "second write");
        evidence.link(second_write, trigger, second_reg);
        // The two distances are counted apart.
        finding.counted.split(|&id| id == second_write).for_each(|run| mark_counted(evidence, scene, finding, run));
        return;
    }
    evidence.mark(culprit, Role::Culprit, "armed it");
    if let Some(partner) = finding.partner {
        let is_call = scene.program[partner].is(OpFlags::CALL) && finding.reg.is_some();
        evidence.mark(partner, Role::Culprit, if is_call { "may read the pair" } else { finding.rule.row().partner });
    }
    mark_counted(evidence, scene, finding, &finding.counted);
}

fn mark_counted(evidence: &mut Evidence, scene: &Scene, finding: &Finding, counted: &[InstrId]) {
    let window = finding.rule.row().window;
    let Some(measure) = window.measure() else { return };
    let (mut total, mut transcendentals) = (0i64, 0);
    for &id in counted {
        let instr = &scene.program[id];
        let extra = instr.nop_states(scene.target.generation()).map_or(0, |states| i64::from(states) - 1);
        total += 1 + extra;
        let label = match measure {
            Measure::WaitStates if extra > 0 => format!("wait states {}–{total}", total - extra),
            Measure::Valus if instr.is_transcendental() && matches!(window, Window::Valus { .. }) => {
                transcendentals += 1;
                format!("VALU {total} · transcendental {transcendentals}")
            }
            _ => format!("{} {total}", measure.noun()),
        };
        evidence.mark(id, Role::Context, label);
    }
}

fn explain_main(evidence: &mut Evidence, scene: &Scene, finding: &Finding) {
    evidence.detail = causes::way_out(finding);
    if finding.detail == Detail::OutOfBudget {
        evidence.warning =
            prose!["No instruction is to blame: the compiler stopped looking, and this wait may be needless."];
    }
    add_way_in(&mut evidence.detail, scene, finding);
    evidence.panels.extend(distance(finding));
}

pub fn distance(finding: &Finding) -> Option<Panel> {
    let meter =
        |value: u8, limit: u8, label: &str| Meter { label: label.into(), value: value.into(), limit: limit.into() };
    let [limit, other_limit] = finding.rule.row().window.limits();
    let meters = match finding.detail {
        Detail::WaitStatesRequired(required) => vec![meter(finding.distance, required, "required wait states present")],
        Detail::TranscendentalsSince(since) => {
            vec![
                meter(finding.distance, limit, "VALUs to be safe"),
                meter(since, other_limit, "transcendentals to be safe"),
            ]
        }
        Detail::Forwarding { valus_between, .. } => {
            vec![
                meter(valus_between, limit, "VALUs between the writes"),
                meter(finding.distance, other_limit, "VALUs before the reader"),
            ]
        }
        Detail::None | Detail::OutOfBudget => return None,
    };
    Some(Panel::new("Distance", PanelBody::Meters(meters)))
}

pub fn immediate(scene: &Scene, fix: InstrId) -> Option<Panel> {
    let wait = Depctr::of(&scene.program[fix])?;
    let title = format!("{} {:#06x}", print::mnemonic(scene.program, &scene.program[fix]), wait.bits());
    Some(Panel::new(title, PanelBody::Bits(depctr::fields(wait))))
}

fn armed(scene: &Scene, event: &Event, lit: &[Option<InstrId>]) -> Option<Panel> {
    let row = |held: &Held| {
        let gap = if held.regs.is_empty() { "" } else { ": " };
        let what = Cell::new(prose![watches::registers(held), gap, watches::label_and_sentence(held.watch).0]);
        let by = Cell::new(held.by.map(|by| prose![scene.name(by)]).unwrap_or_default());
        let progress = Cell::new(watches::progress(held));
        vec![what.lit(lit.contains(&held.by).then_some(Role::Culprit)), by, progress]
    };
    let rows: Vec<_> = event.armed.held.iter().map(row).collect();
    let head = ["What", "Armed by", "Lasts"].map(String::from).to_vec();
    let caption = if event.armed.cut_short { "There are more." } else { "" };
    (!rows.is_empty()).then(|| Panel::new("Armed at this step", PanelBody::Table { head, rows }).captioned(caption))
}
