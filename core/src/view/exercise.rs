//! A lesson's code to repair.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    /// The faulty code.
    pub original: String,
    pub goal: Goal,
}

/// What a repair must be, besides doing what the original did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    #[default]
    Safe,
    /// Safe, with no wait that is stronger than needed or not needed at all.
    Least,
    /// Safe, with nothing added.
    OnlyMove,
}
