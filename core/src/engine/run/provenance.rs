//! What is known about where a shader came from.

use crate::compilers::{MODELS, Model};
use crate::target::Gpu;
use crate::text::infer::Sign;
use crate::text::log::Releases;

/// The chip and the release for a driver's log.
#[derive(Clone)]
pub(crate) struct Choice {
    pub gpu: &'static Gpu,
    pub release: &'static Model,
    /// What the signs alone allow.
    pub allowed: Vec<&'static Gpu>,
    pub signs: Vec<Sign>,
    /// One of each kind that trying did not rule out.
    pub left: Vec<&'static Gpu>,
    /// Whether it was tried, and gives the compiler's dumps.
    pub reproduces: bool,
}

/// What is known about where one shader came from.
pub(crate) struct Provenance {
    pub releases: Releases,
    pub choice: Option<Choice>,
}

impl Provenance {
    /// For a run that is given both its chip and its release.
    pub const UNKNOWN: Self = Self { releases: Releases::ANY, choice: None };
}

/// The releases that fit, newest first, or else the nearest.
pub(crate) fn models_for(releases: &Releases) -> Vec<&'static Model> {
    let fitting: Vec<_> = MODELS.iter().rev().filter(|model| model.is_in(releases.range)).collect();
    if fitting.is_empty() { vec![Model::nearest(releases.range)] } else { fitting }
}
