//! Words for a gap that Mesa is known to leave in its own output.

use super::Checked;
use crate::check::code::{Fault, Gap};
use crate::compilers::MODELS;
use crate::explain::{list, prose, rule_link};
use crate::rules::HazardRule;
use crate::view::Prose;

impl Checked<'_> {
    /// Nothing, for code that another compiler made.
    pub(super) fn known_fault(&self, gap: &Gap) -> Option<Prose> {
        let fault = gap.fault.filter(|_| self.may_be_mesas)?;
        let releases: Vec<_> = MODELS.iter().filter(|model| fault.is_in(model)).map(|model| model.name).collect();
        let verb = match releases.len() {
            0 => return None,
            1 => " is",
            _ => " are",
        };
        let habit = |words: &str, rule: HazardRule| prose![words, " (", rule_link(rule.rule()), ")"];
        let why = match fault {
            Fault::UnknownRule(_) => "the rule came later".into(),
            Fault::CarryOut => "the write is a carry-out, which ACO watches only since Mesa 25.1.4".into(),
            Fault::WrongQueue(_) => "ACO takes this ray intersection for an ordinary load".into(),
            Fault::MaskBlindSpot => habit(
                "with transform feedback, ACO overlooks the registers from `s104` on",
                HazardRule::MaskWriteBlindSpot,
            ),
            Fault::Latch => {
                habit("ACO can take the end of a loop for the end of the program", HazardRule::ExportPriorityLatch)
            }
            Fault::SharedBound => "ACO's search carries the count that it found on one path over to the others".into(),
            Fault::HeaderPassedOnce => "ACO's search goes through a loop's first block only once".into(),
        };
        Some(prose![
            list(releases),
            verb,
            " known to leave this out: ",
            why,
            ". Its effect was not confirmed on a GPU."
        ])
    }
}
