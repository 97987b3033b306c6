//! Words for the checker's verdict on the result of `waits` or `hazards`.

use super::check::Checked;
use super::words::prose;
use crate::check::code::{Certainty, Half, Report};
use crate::compilers::Model;
use crate::ir::InstrId;
use crate::view::{Agreement, Omission, Verdict};

/// The pass's work in a label, and one piece of it in a sentence.
fn nouns(half: Half) -> (&'static str, &'static str) {
    match half {
        Half::Waits => ("Register waits", "memory wait"),
        Half::Hazards => ("Hazards", "mitigation"),
    }
}

pub fn verdict(half: Half, checked: &Checked, found: &Report, omissions: &[Omission], model: &Model) -> Verdict {
    let (work, piece) = nouns(half);
    let first = |certainty| {
        let at = found.gaps.iter().position(|gap| gap.certainty == certainty)?;
        let (trigger, finding) = (found.gaps[at].need.trigger, checked.gaps(found).swap_remove(at));
        let line = checked.program[trigger].line.map(|line| format!(" (line {line})")).unwrap_or_default();
        Some((trigger, prose![finding.title, format!("{line} [{}].", finding.rule)]))
    };
    if let Some((trigger, gap)) = first(Certainty::Missing) {
        let more = match found.missing().count() - 1 {
            0 => String::new(),
            more => format!(" And {more} more."),
        };
        let is_known = found.missing().all(|gap| gap.fault.is_some_and(|fault| fault.is_in(model)));
        let is_inline = |id: InstrId| checked.program[id].inline_asm.is_some();
        let blame = match is_known {
            _ if model.hazards.follows_llvm && half == Half::Hazards => match found.missing().next() {
                Some(gap) if is_inline(gap.need.source) || is_inline(gap.need.trigger) => {
                    "LLVM does not see into inline assembly, so it leaves this wait out, and the pass does too.".into()
                }
                _ => format!(
                    "{} leaves this wait out, so the pass does too: the compiler's own result is unsafe here.",
                    model.name
                ),
            },
            true => format!(
                "{} is known to leave this out, so the pass does too: the compiler's own result is unsafe here.",
                model.aco().name
            ),
            false => "The modelled compiler overlooks this, so the pass does too.".into(),
        };
        let detail = prose![gap, more, format!(" {blame} Check shows the fix.")];
        return Verdict { instr: Some(trigger), ..Verdict::new(Agreement::Fails, format!("Lacks a {piece}"), detail) };
    }
    let doubt = omissions.first().map(|left_out| left_out.sentence.clone());
    if let Some(doubt) = doubt.or_else(|| first(Certainty::Possible).map(|(_, gap)| gap)) {
        let detail = prose![
            format!("No {piece} was proven missing from this pass's result, but not all could be judged. "),
            doubt
        ];
        return Verdict::new(Agreement::Unknown, format!("{work} partly checked"), detail);
    }
    let detail = format!(
        "An independent checker followed every path through this pass's result, and found no {piece} missing under the \
         known rules for {}. It does not judge what barriers and fences must wait for. The Check tab judges your own text.",
        checked.target.gpu.name
    );
    Verdict::new(Agreement::Holds, format!("{work} checked"), detail)
}

pub fn too_tangled(half: Half) -> Verdict {
    let detail = "The control flow is too tangled to follow in reasonable time.";
    Verdict::new(Agreement::Unknown, format!("{} not checked", nouns(half).0), detail)
}
