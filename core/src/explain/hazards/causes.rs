//! Why a pair of instructions is a hazard, and what would have avoided it.

use super::phrases::{fill, name_or};
use crate::explain::{Scene, code, count, prose};
use crate::ir::{InstrId, OpFlags};
use crate::rules::hazards::Measure;
use crate::trace::hazards::{Detail, Finding};
use crate::view::Prose;

pub fn sentence(scene: &Scene, trigger: InstrId, finding: &Finding) -> Prose {
    let it = scene.name(trigger);
    match finding.detail {
        Detail::OutOfBudget => prose![
            "The search back from ",
            it,
            format!(
                " for `{}` reached its length limit, so the compiler assumes that the hazard is \
                there.",
                finding.rule.rule().id
            ),
        ],
        Detail::WaitStatesRequired(required) => {
            let present = match finding.distance {
                0 => "none".into(),
                enough if enough >= required => enough.to_string(),
                few => format!("only {few}"),
            };
            let need = format!(". They need {} between them, and have {present}.", count(required, "wait state"));
            prose![it, " ", cause(scene, trigger, finding), need]
        }
        _ => prose![it, " ", cause(scene, trigger, finding), "."],
    }
}

/// The row's `cause`: what the trigger does, and how that involves the culprit.
fn cause(scene: &Scene, trigger: InstrId, finding: &Finding) -> Prose {
    let row = finding.rule.row();
    let reg = finding.reg.map_or_else(|| prose!["a register"], |reg| prose![code(reg)]);
    let memory = |id: InstrId| if scene.program[id].is_ds() { "LDS" } else { "memory" }.into();
    fill(row, row.on_entry.filter(|_| finding.culprit.is_none()).unwrap_or(row.cause), &reg, |name| {
        Some(match (name, finding.detail) {
            ("first", _) => prose![scene.name(finding.culprit?)],
            // A call is also the branch of `lds-branch-vmem-war`, which is about no register.
            ("partner", _)
                if finding.reg.is_some() && finding.partner.is_some_and(|id| scene.program[id].is(OpFlags::CALL)) =>
            {
                prose!["the code called by ", scene.name(finding.partner?), " may have"]
            }
            ("partner", _) => name_or(scene, finding.partner, "the program before this one may have"),
            ("between", _) => {
                let noun = row.window.measure().map(Measure::noun)?;
                match finding.distance {
                    0 => format!("with no {noun} between them").into(),
                    distance => format!("with only {} between them", count(distance, noun)).into(),
                }
            }
            ("memory", _) => memory(trigger),
            ("first's memory", _) => memory(finding.culprit?),
            ("offset", _) => scene.program[trigger].modifiers.number("offset").unwrap_or(0).to_string().into(),
            ("implied exec", _) => {
                let implied = finding.reg?.is_exec() && !scene.program[finding.culprit?].names_exec();
                if implied { ". Every such access reads `exec`, though it is not an operand" } else { "" }.into()
            }
            ("out of order", _) => finding.partner.map_or_else(Prose::default, |id| {
                prose![
                    ". The transcendental ",
                    scene.name(id),
                    " may finish out of order, so every earlier VALU must finish first"
                ]
            }),
            ("second result", Detail::Forwarding { second_write, second_reg, .. }) => {
                prose![code(second_reg), " from ", scene.name(second_write)]
            }
            ("exec write", Detail::Forwarding { exec_write, .. }) => prose![scene.name(exec_write)],
            _ => return None,
        })
    })
}

/// What would have made the mitigation unnecessary.
pub fn way_out(finding: &Finding) -> Prose {
    let more = |safe: u8, present: u8, noun| count(safe.saturating_sub(present), &format!("more {noun}"));
    let row = finding.rule.row();
    let [limit, other_limit] = row.window.limits();
    Prose::from(match finding.detail {
        Detail::WaitStatesRequired(required) => format!(
            "Every instruction counts as a wait state, so {} between them would do instead.",
            more(required, finding.distance, "instruction")
        ),
        Detail::TranscendentalsSince(since) => format!(
            "The hazard would have ended by itself with {} between them, or {}. A vector memory, LDS or export \
                instruction there would clear it too.",
            more(limit, finding.distance, "VALU"),
            more(other_limit, since, "transcendental"),
        ),
        Detail::Forwarding { valus_between, .. } => format!(
            "These two writes would be safe with {} between them, or {} after the second.",
            more(limit, valus_between, "VALU"),
            more(other_limit, finding.distance, "VALU"),
        ),
        Detail::OutOfBudget => String::new(),
        Detail::None => row.with_figures(row.way_out),
    })
}
