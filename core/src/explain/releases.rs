//! Words for what a release changed.

use crate::compilers::Model;
use crate::rules::Rule;
use crate::view::RuleChange;

/// What `release` changed about `rule`, against the release before.
pub fn change(rule: &Rule, release: &Model) -> Option<RuleChange> {
    let what = release.fill(&rule.change_in(release.id)?);
    Some(RuleChange { compiler: release.id.into(), what })
}
