//! The rules, as the page and the command show them.

use crate::rules;
use crate::view::RuleEntry;

pub fn catalogue() -> Vec<RuleEntry> {
    let entry = |rule: &rules::Rule| RuleEntry {
        id: rule.id.into(),
        topic: rule.topic.into(),
        title: rule.title.into(),
        upstream: rule.upstream.map(Into::into),
        generations: rule.generations.iter().map(|generation| generation.to_string()).collect(),
        when: rule.when.into(),
        effect: rule.effect.into(),
        why: rule.why.into(),
        quirk: rule.quirk,
        undocumented: rule.undocumented,
    };
    rules::all().map(entry).collect()
}
