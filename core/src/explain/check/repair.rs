//! Words for why a fix is shown but not made.

use crate::view::Prose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoFix,
    Diff,
    SharedLine,
    Wrapped,
    ChangesOtherCode,
    FindingStays,
    NewFinding,
}

impl From<Refusal> for Prose {
    fn from(refusal: Refusal) -> Self {
        Self::from(match refusal {
            Refusal::NoFix => "There is nothing to change.",
            Refusal::Diff => "The text is a diff, which an edit would spoil. Make the change in the file itself.",
            Refusal::SharedLine => "Several versions of the code share this line, and all would change.",
            Refusal::Wrapped => "Each line stands in backticks, so add this one by hand.",
            Refusal::ChangesOtherCode => "Made here, this would change how the lines around it are read.",
            Refusal::FindingStays => "This alone would not settle it.",
            Refusal::NewFinding => "This would leave something else missing.",
        })
    }
}
