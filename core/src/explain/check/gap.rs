//! Words for a wait or mitigation that is not there.

use super::{Checked, dispute};
use crate::check::code::{Certainty, Doubt, Gap, Hold, Placement};
use crate::explain::{code, count, prose};
use crate::ir::InstrId;
use crate::text::print;
use crate::view::{Finding, FindingKind, Prose};

impl Checked<'_> {
    pub(super) fn gap(&self, gap: &Gap) -> Finding {
        let need = &gap.need;
        let trigger = code(self.mnemonic(need.trigger));
        let hold = match gap.remedy.instrs.last() {
            Some(cure) if need.hold == Hold::SEPARATOR && !need.cause.concerns_passes() => {
                code(print::instruction(self.program, cure)).into()
            }
            _ => self.hold(need.hold),
        };
        let side = match gap.remedy.placement {
            Placement::After if need.cause.concerns_passes() => " after ",
            Placement::Instead if gap.remedy.at == need.trigger => " on ",
            _ => " before ",
        };
        let (kind, opening) = match gap.certainty {
            Certainty::Missing => (FindingKind::Missing, "Missing "),
            Certainty::Possible => (FindingKind::Possible, "Possibly missing "),
            Certainty::OnlyAco => (FindingKind::Differs, "Only ACO would put "),
            Certainty::OnlyLlvm | Certainty::Disputed => match need.doubt {
                Some(Doubt::Disputed(dispute)) => (FindingKind::Differs, dispute::opening(dispute)),
                _ => (FindingKind::Differs, "Only LLVM would put "),
            },
        };
        let difference = "LLVM 22 does not ask for this. It is a difference between compilers, not a proven bug.";
        let notes = [
            Some(self.story(need)),
            self.measure(need),
            gap.wrapped_nop.map(|id| self.wrapped_nop(id)),
            self.route(&need.path),
            need.doubt.map(|doubt| self.doubt(doubt)),
            Some(if gap.certainty == Certainty::OnlyAco { difference.into() } else { why(gap) }),
            self.known_fault(gap),
            self.inline_cause(need),
        ];
        Finding {
            kind,
            rule: need.cause.rule().id.into(),
            line: self.line(need.trigger),
            title: match need.doubt {
                Some(Doubt::LastVgpr) => prose![trigger, " may misread its shift amount"],
                _ => prose![opening, hold, side, trigger],
            },
            parts: self.parts(need),
            notes: notes.into_iter().flatten().chain(self.whence(self.cast(need), need.trigger)).collect(),
            origin: self.origin(need.trigger),
            path: self.legs(&need.path),
            fix: (!gap.remedy.instrs.is_empty()).then(|| self.fix(&gap.remedy)),
        }
    }

    fn wrapped_nop(&self, id: InstrId) -> Prose {
        let nop = &self.program[id];
        let states = nop.nop_states(self.target.generation()).unwrap_or(1);
        let words = format!(
            " has the count {}, but the hardware reads only the low bits of it. So it acts as `s_nop {}` and gives {}. \
             A longer pause takes several `s_nop`s.",
            nop.immediate(),
            states - 1,
            count(states, "wait state")
        );
        prose![self.name(id), words]
    }
}

fn why(gap: &Gap) -> Prose {
    let rule = gap.need.cause.rule();
    let [.., why] = rule.texts("");
    prose![if rule.undocumented { "The likely reason: " } else { "Why: " }, why]
}
