//! Words for what a verdict leaves out.

use super::caveats::lines;
use crate::text::Unjudged;
use crate::view::Omission;

/// A reason why a verdict is not whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blank {
    Text(Unjudged),
    Jump,
    UnmeasuredChip,
    Xnack,
    GuessedGpu,
}

impl Blank {
    pub fn omission(self, numbers: Vec<u32>) -> Omission {
        let words = match self {
            Self::Text(Unjudged::Unreadable) => "Could not be read",
            Self::Text(Unjudged::Gap) => "Code is left out of the text",
            Self::Text(Unjudged::Skipped) => "Skipped, though it may be code",
            Self::Text(Unjudged::MacroUse) => {
                "Not an instruction, but perhaps a macro whose definition is not in the text"
            }
            Self::Text(Unjudged::Unexpanded) => "A directive, such as `.if`, that is not carried out",
            Self::Text(Unjudged::AbsentFile) => {
                "An included file is absent. Open it in the page, or give the command its directory with `-I`"
            }
            Self::Text(Unjudged::Undecoded) => "Machine words that are not decoded",
            Self::Text(Unjudged::UnknownOpcode) => "An opcode that is not known",
            Self::Text(Unjudged::ForeignOpcode) => "An instruction that this GPU lacks",
            Self::Text(Unjudged::LostTarget) => "A branch whose target is not in the text",
            Self::Text(Unjudged::UnknownBank) => "VGPRs whose bank is not known",
            Self::Jump => "A jump that was not followed",
            Self::UnmeasuredChip => "This chip's own hazards are not modelled. Only GFX11.5's rules were checked.",
            Self::Xnack => {
                "With `xnack+`, the hardware may replay loads. On GFX10, the rules for that are not modelled."
            }
            Self::GuessedGpu => {
                "The GPU is a guess, and something is missing on only some of those that the text allows."
            }
        };
        let sentence = lines(&format!("{words}: "), &numbers, ".").unwrap_or_else(|| words.into());
        Omission { lines: numbers, sentence }
    }
}
