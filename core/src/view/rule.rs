//! An entry of the catalogue.

use serde::{Deserialize, Serialize};

/// In the texts, `backticks` mark code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleEntry {
    pub id: String,
    pub topic: String,
    pub title: String,
    pub upstream: Option<String>,
    /// Such as "GFX11".
    pub generations: Vec<String>,
    /// The releases that have it, as the fact `compiler` spells them.
    pub compilers: Vec<String>,
    pub changes: Vec<RuleChange>,
    pub when: String,
    pub effect: String,
    pub why: String,
    /// It looks accidental, but the compiler does it.
    pub quirk: bool,
    /// `why` describes hardware that AMD does not document.
    pub undocumented: bool,
}

/// What a release changed about a rule, against the release before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleChange {
    pub compiler: String,
    pub what: String,
}
