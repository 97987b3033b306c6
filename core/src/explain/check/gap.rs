//! Words for a wait or mitigation that is not there.

use super::Checked;
use crate::check::code::{Certainty, Doubt, Gap, Placement};
use crate::explain::{code, prose};
use crate::view::{Finding, FindingKind, Prose};

impl Checked<'_> {
    pub(super) fn gap(&self, gap: &Gap) -> Finding {
        let need = &gap.need;
        let (kind, verb) = match gap.certainty {
            Certainty::Missing => (FindingKind::Missing, " needs "),
            Certainty::Possible => (FindingKind::Possible, " may need "),
            Certainty::Disputed if need.doubt == Some(Doubt::CarryOut) => {
                (FindingKind::Differs, " would get from LLVM ")
            }
            Certainty::Disputed => (FindingKind::Differs, " would get from ACO "),
        };
        let side = if gap.remedy.placement == Placement::After { " after it" } else { " first" };
        let llvm_omits = kind == FindingKind::Differs && need.doubt != Some(Doubt::CarryOut);
        let difference = "LLVM 22 does not ask for this. It is a difference between compilers, not a proven bug.";
        let notes = [
            Some(self.story(need)),
            self.measure(need),
            self.route(&need.path),
            need.doubt.map(|doubt| self.doubt(doubt)),
            Some(if llvm_omits { difference.into() } else { why(gap) }),
        ];
        Finding {
            kind,
            rule: need.cause.rule().id.into(),
            line: self.line(need.trigger),
            title: prose![code(self.mnemonic(need.trigger)), verb, self.hold(need.hold), side],
            parts: self.parts(need),
            notes: notes.into_iter().flatten().collect(),
            path: self.legs(&need.path),
            fix: Some(self.fix(&gap.remedy)),
        }
    }
}

fn why(gap: &Gap) -> Prose {
    let rule = gap.need.cause.rule();
    prose![if rule.undocumented { "The likely reason: " } else { "Why: " }, rule.why]
}
