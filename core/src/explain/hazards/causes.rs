//! Why a pair of instructions is a hazard, and what would have avoided it.

use crate::explain::{Scene, code, count, prose};
use crate::ir::InstrId;
use crate::rules::HazardRule::{self, *};
use crate::trace::hazards::{Detail, Finding};
use crate::trace::hazards::{SAFE_BEFORE_READER, SAFE_BETWEEN_WRITES, TRANS_SAFE_TRANSCENDENTALS, TRANS_SAFE_VALUS};
use crate::view::Prose;

/// What a rule's distance is counted in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    WaitStates,
    Valus,
    Salus,
}

pub fn measure(finding: &Finding) -> Option<Measure> {
    match finding.rule {
        _ if matches!(finding.detail, Detail::WaitStatesRequired(_)) => Some(Measure::WaitStates),
        ValuTransUse | ValuPartialForwarding | LdsDirectValu => Some(Measure::Valus),
        ValuReadSgprSalu => Some(Measure::Salus),
        _ => None,
    }
}

fn between(distance: u8, noun: &str) -> String {
    match distance {
        0 => format!("with no {noun} between them"),
        _ => format!("with only {} between them", count(distance, noun)),
    }
}

pub fn sentence(scene: &Scene, trigger: InstrId, finding: &Finding) -> Prose {
    let it = scene.name(trigger);
    let Some(culprit) = finding.culprit else {
        return match finding.detail {
            Detail::OutOfBudget => prose![
                "The search back from ",
                it,
                format!(" for `{}` ran out of budget, so the compiler assumes the worst.", finding.rule.rule().id),
            ],
            _ => prose![it, " frees the wave's VGPRs, and needs an idle cycle before it."],
        };
    };
    let pair = pair(scene, trigger, culprit, finding);
    let Detail::WaitStatesRequired(required) = finding.detail else { return prose![it, " ", pair, "."] };
    let present = match finding.distance {
        0 => "none".into(),
        enough if enough >= required => enough.to_string(),
        few => format!("only {few}"),
    };
    prose![it, " ", pair, format!(". They need {} between them, and have {present}.", count(required, "wait state"))]
}

/// What the trigger does, and how that involves the culprit.
fn pair(scene: &Scene, trigger: InstrId, culprit: InstrId, finding: &Finding) -> Prose {
    let first = scene.name(culprit);
    let reg = finding.reg.map_or_else(|| prose!["a register"], |reg| prose![code(reg)]);
    let partner = |unnamed: &str| finding.partner.map_or_else(|| prose![unnamed], |id| prose![scene.name(id)]);
    if let Detail::Forwarding { exec_write, second_write, second_reg, .. } = finding.detail {
        return prose![
            prose!["reads two fresh results, ", reg, " from ", first, " and ", code(second_reg), " from "],
            prose![scene.name(second_write), ", and ", scene.name(exec_write), " changed `exec` between the two"],
        ];
    }
    match finding.rule {
        ValuSgprThenVmem => prose!["reads ", reg, ", which the VALU ", first, " wrote"],
        ValuSgprThenLaneSelect => prose!["takes its lane number from ", reg, ", which the VALU ", first, " wrote"],
        ValuVgprThenDpp => prose!["uses DPP to fetch ", reg, " from other lanes, after ", first, " wrote it"],
        ValuExecThenDpp => prose!["uses DPP after the VALU ", first, " wrote `exec`"],
        ValuVccThenDivFmas => prose!["reads `vcc`, which the VALU ", first, " wrote"],
        WideStoreThenDataWrite => prose!["overwrites ", reg, ", which ", first, " is still storing"],
        SaluM0ThenMessage | SaluM0ThenLds | SaluM0ThenMovrel => prose!["uses `m0`, which ", first, " wrote"],
        SetregThenGetsetreg => prose!["accesses a hardware register after ", first, " set one"],
        VskipThenVector => prose!["follows ", first, ", which sets the bit that skips vector instructions"],
        SmemClauseBreak => prose!["would share a clause with ", first, ", and not both are plain loads"],
        SmemClauseXnack => {
            prose!["would share a clause with ", first, ", but one writes ", reg, " and the other uses it"]
        }
        VmemToScalarWrite => {
            let implied = finding.reg.is_some_and(|reg| reg.is_exec()) && !scene.program[culprit].names_exec();
            let how = if implied { ". Every such access reads `exec`, though it is not an operand" } else { "" };
            prose!["overwrites ", reg, ", which ", first, " may not have read yet", how]
        }
        VcmpxPermlaneGfx10 | VcmpxPermlaneGfx11 => {
            prose!["is the first VALU after ", first, " wrote `exec`, and could use the old mask"]
        }
        VcmpxExecWar => prose!["overwrites `exec`, which ", first, " may not have read yet"],
        SmemToVectorWrite => prose!["overwrites ", reg, ", which ", first, " may not have read yet"],
        LdsBranchVmemWar => {
            let (ours, theirs) = if scene.program[trigger].is_ds() { ("LDS", "memory") } else { ("memory", "LDS") };
            let order = format!("accesses {ours} after ");
            prose![
                order,
                first,
                format!(" accessed {theirs}, and the branch "),
                partner("before it"),
                " lies between them"
            ]
        }
        NsaToVmem => {
            let offset = scene.program[trigger].modifiers.number("offset").unwrap_or(0);
            prose![
                "directly follows the long image instruction ",
                first,
                format!(", and its offset {offset} has bit 1 or 2 set")
            ]
        }
        NsaAfterWritelane => prose!["has its addresses in scattered registers (NSA), and directly follows ", first],
        LdsDirectValu => {
            let order = finding.partner.map(|_| {
                prose![". The transcendental ", partner(""), " may finish out of order, so no VALU may stay in flight"]
            });
            let distance = between(finding.distance, "VALU");
            prose!["overwrites ", reg, ", which ", first, " may still be using, ", distance, order.unwrap_or_default()]
        }
        ValuTransUse => prose![
            prose!["reads ", reg, ", which the transcendental ", first, " wrote, ", between(finding.distance, "VALU")],
            ". On GFX11 it could get the old value",
        ],
        ValuMaskWriteSalu | ValuMaskWriteValu => {
            prose![
                "reads ",
                reg,
                ", which ",
                first,
                " overwrote while ",
                partner("a VALU"),
                " may still have needed its old lane mask"
            ]
        }
        ValuReadSgprSalu | ValuReadSgprValu => {
            let distance = measure(finding).map(|_| format!(", {}", between(finding.distance, "SALU")));
            let reader =
                finding.partner.map_or(prose!["the program before this one may have"], |id| prose![scene.name(id)]);
            prose![
                prose!["reads ", reg, ", which ", first, " wrote", distance.unwrap_or_default()],
                prose![". GFX12 can miss that write, because ", reader, " read that SGPR pair earlier"],
            ]
        }
        LdsDirectVmem | LdsDirectVmemGfx12 => prose!["overwrites ", reg, ", which ", first, " may still be using"],
        WmmaResultAsInput => prose!["takes ", reg, " straight from ", first, ", and not as its accumulator"],
        _ => prose!["follows ", first],
    }
}

/// What would have made the mitigation unnecessary.
pub fn way_out(finding: &Finding) -> Prose {
    let more = |safe: u8, present: u8, noun| count(safe.saturating_sub(present), &format!("more {noun}"));
    match finding.detail {
        Detail::WaitStatesRequired(required) => prose![format!(
            "Every instruction counts as a wait state, so {} between them would do instead.",
            more(required, finding.distance, "instruction")
        )],
        Detail::TranscendentalsSince(since) => prose![format!(
            "It would have expired with {} between them, or {}. A vector memory, LDS or export instruction there would clear it too.",
            more(TRANS_SAFE_VALUS, finding.distance, "VALU"),
            more(TRANS_SAFE_TRANSCENDENTALS, since, "transcendental"),
        )],
        Detail::Forwarding { valus_between, .. } => prose![format!(
            "These two writes would be safe with {} between them, or {} after the second.",
            more(SAFE_BETWEEN_WRITES, valus_between, "VALU"),
            more(SAFE_BEFORE_READER, finding.distance, "VALU"),
        )],
        Detail::OutOfBudget => Prose::default(),
        Detail::None => prose![fixed_way_out(finding.rule)],
    }
}

fn fixed_way_out(rule: HazardRule) -> &'static str {
    match rule {
        VmemToScalarWrite => "Any VALU between them would have cleared it, as would a wait for the access to finish.",
        VcmpxPermlaneGfx10 => "Any VALU but `v_nop` between them would have done, so the move changes nothing.",
        VcmpxPermlaneGfx11 | WmmaResultAsInput => "Any other VALU between them would have done as well.",
        VcmpxExecWar => "A VALU between them that writes another scalar register would have cleared it.",
        SmemToVectorWrite => "Any SALU with a result between them would have cleared it, as would `lgkmcnt(0)`.",
        LdsBranchVmemWar => "Without the branch nothing would be needed. What the two access plays no part.",
        NsaToVmem | NsaAfterWritelane => "Any instruction between them would have done as well.",
        DeallocVgprsNop => "An `s_nop` of any length directly before it would have been enough.",
        LdsDirectValu => {
            "`wait_vdst` is how many of the latest VALUs may be unfinished when the load starts. 15 waits for none."
        }
        ValuMaskWriteSalu | ValuMaskWriteValu => {
            "Had another VALU read any scalar register but `exec` before the write, the mask would no longer have been watched."
        }
        ValuReadSgprSalu => {
            "It expires after 11 SALUs for a vector reader, and after 10 for a scalar one. Program control does not count."
        }
        ValuReadSgprValu => "No distance is enough. A memory instruction between them would have waited for the write.",
        LdsDirectVmem | LdsDirectVmemGfx12 => {
            "Any VALU or export between them would have cleared it, as would a wait for the access to finish."
        }
        _ => "",
    }
}
