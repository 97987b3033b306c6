//! The one verdict on code, which the command and the page both show.

use std::iter::Sum;

use serde::{Deserialize, Serialize};

use super::Prose;

/// They sort from best to worst, and a file has the worst standing of its functions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// All of it was judged, and nothing is missing for certain.
    #[default]
    Safe,
    /// Something that may be code was not judged.
    Incomplete,
    Missing,
}

impl Standing {
    /// What is missing in the part that was judged is missing, whatever the rest holds.
    pub(crate) fn of(missing: u32, is_whole: bool) -> Self {
        match (missing, is_whole) {
            (1.., _) => Self::Missing,
            (0, true) => Self::Safe,
            (0, false) => Self::Incomplete,
        }
    }
}

/// The verdict on one shader or function, or on several added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub standing: Standing,
    pub missing: u32,
    /// How many may be missing, depending on something that the text does not show.
    pub possible: u32,
    /// How many findings the user accepts. They are in neither of the other two numbers.
    pub accepted: u32,
}

impl Tally {
    /// For code that could not be checked at all.
    pub const UNCHECKED: Self = Self { standing: Standing::Incomplete, missing: 0, possible: 0, accepted: 0 };

    pub fn earns_tick(self) -> bool {
        self.standing == Standing::Safe && self.possible == 0 && self.accepted == 0
    }

    pub fn headline(self) -> String {
        let waits =
            |number| if number == 1 { "1 wait or mitigation".into() } else { format!("{number} waits or mitigations") };
        let verdict = match self.standing {
            Standing::Missing => {
                format!("{} {} missing", waits(self.missing), if self.missing == 1 { "is" } else { "are" })
            }
            Standing::Incomplete => "Incomplete: not everything could be checked".into(),
            Standing::Safe if self.possible > 0 => format!("{} may be missing", waits(self.possible)),
            Standing::Safe if self.accepted > 0 => "Nothing new is missing under the known rules".into(),
            Standing::Safe => "Nothing is missing under the known rules".into(),
        };
        match self.accepted {
            0 => verdict,
            1 => verdict + "; 1 finding is accepted",
            several => format!("{verdict}; {several} findings are accepted"),
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |all, one| Self {
            standing: all.standing.max(one.standing),
            missing: all.missing + one.missing,
            possible: all.possible + one.possible,
            accepted: all.accepted + one.accepted,
        })
    }
}

/// One kind of thing that a verdict leaves out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Omission {
    /// Empty if it concerns all of the code.
    pub lines: Vec<u32>,
    pub sentence: Prose,
}
