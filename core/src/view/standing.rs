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

/// The verdict on one shader or function, or on several added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub standing: Standing,
    pub missing: u32,
    /// How many may be missing, depending on something that the text does not show.
    pub possible: u32,
}

impl Tally {
    /// For code that could not be checked at all.
    pub const UNCHECKED: Self = Self { standing: Standing::Incomplete, missing: 0, possible: 0 };

    pub fn earns_tick(self) -> bool {
        self.standing == Standing::Safe && self.possible == 0
    }

    pub fn headline(self) -> String {
        let waits =
            |number| if number == 1 { "1 wait or mitigation".into() } else { format!("{number} waits or mitigations") };
        match self.standing {
            Standing::Missing => {
                format!("{} {} missing", waits(self.missing), if self.missing == 1 { "is" } else { "are" })
            }
            Standing::Incomplete => "Incomplete: not everything could be checked".into(),
            Standing::Safe if self.possible > 0 => format!("{} may be missing", waits(self.possible)),
            Standing::Safe => "Nothing is missing under the known rules".into(),
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |all, one| Self {
            standing: all.standing.max(one.standing),
            missing: all.missing + one.missing,
            possible: all.possible + one.possible,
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
