//! The rules, as the page and the command show them.

use crate::compilers::Model;
use crate::rules;
use crate::view::RuleEntry;

pub fn catalogue() -> Vec<RuleEntry> {
    let filled = |rule: &rules::Rule, text| Model::named(None).fill(&rules::with_figures(rule, text));
    let entry = |rule: &rules::Rule| RuleEntry {
        id: rule.id.into(),
        topic: rule.topic.into(),
        title: rule.title.into(),
        upstream: rule.upstream.map(Into::into),
        generations: rule.generations.iter().map(|generation| generation.to_string()).collect(),
        when: filled(rule, rule.when),
        effect: filled(rule, rule.effect),
        why: filled(rule, rule.why),
        quirk: rule.quirk,
        undocumented: rule.undocumented,
    };
    rules::all().map(entry).collect()
}
