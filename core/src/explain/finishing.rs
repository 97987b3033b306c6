//! Words for the checker's verdict on the result of `waits` or `hazards`.

use super::check::Checked;
use super::words::prose;
use crate::check::code::{Certainty, Report};
use crate::view::{Agreement, Omission, Standing, Tally, Verdict};

/// The pass's work in a label, and one piece of it in a sentence.
fn nouns(half: bool) -> (&'static str, &'static str) {
    if half { ("Waits", "memory wait") } else { ("Hazards", "mitigation") }
}

pub fn verdict(half: bool, checked: &Checked, found: &Report, tally: Tally, omissions: &[Omission]) -> Verdict {
    let (work, piece) = nouns(half);
    let first = |certainty| {
        let at = found.gaps.iter().position(|gap| gap.certainty == certainty)?;
        Some((found.gaps[at].need.trigger, checked.gaps(found).swap_remove(at)))
    };
    if let Some((instr, finding)) = first(Certainty::Missing) {
        let more = if tally.missing > 1 { format!(" And {} more.", tally.missing - 1) } else { String::new() };
        let detail = prose![
            format!("A {piece} is still missing at line {}: ", finding.line),
            finding.title,
            format!(" [{}].{more}", finding.rule),
            " The pass follows the compiler, also where the compiler overlooks something."
        ];
        return Verdict { instr: Some(instr), ..Verdict::new(Agreement::Fails, format!("Lacks a {piece}"), detail) };
    }
    let unsure = |detail| Verdict::new(Agreement::Unknown, format!("{work} partly checked"), detail);
    if tally.standing == Standing::Incomplete {
        let left_out = omissions[0].sentence.clone();
        return unsure(prose![format!("No {piece} is missing in the part that could be checked. "), left_out]);
    }
    if let Some((_, finding)) = first(Certainty::Possible) {
        return unsure(prose![format!("A {piece} may be missing at line {}: ", finding.line), finding.title, "."]);
    }
    let detail = format!(
        "A checker that shares no walk with the pass followed every path, and found no {piece} missing under the known \
         rules for {}. It does not judge what barriers and fences must wait for.",
        checked.target.gpu.name
    );
    Verdict::new(Agreement::Holds, format!("{work} checked"), detail)
}

pub fn too_tangled(half: bool) -> Verdict {
    let detail = "The control flow is too tangled to follow in reasonable time.";
    Verdict::new(Agreement::Unknown, format!("{} not checked", nouns(half).0), detail)
}
