//! Words for what a release changed.

use crate::compilers::Model;
use crate::rules::Rule;
use crate::view::RuleChange;

/// What `release` changed about `rule`, against the release before.
pub fn change(rule: &Rule, release: &Model) -> Option<RuleChange> {
    let what = release.fill(&rule.change_in(release.id)?);
    Some(RuleChange { compiler: release.id.into(), what })
}

pub const OWN_ESTIMATES: &str = "The two releases estimate cycles differently, so the times can differ even for the same code. \
     A change in them is no measure of speed.";
