//! The rules, as the page and the command show them.

use crate::compilers::{MODELS, Model};
use crate::rules::hazards::Kind;
use crate::rules::{self, HazardRule, Rule};
use crate::view::{RuleChange, RuleEntry};

pub fn catalogue() -> Vec<RuleEntry> {
    catalogue_with(rules::ALL_TEXTS)
}

/// For the page, which fetches `data/rules.md` on first use and so leaves it out of its first load.
pub fn catalogue_with(texts: &str) -> Vec<RuleEntry> {
    entries(texts, Model::named(None))
}

fn entries(texts: &str, model: &Model) -> Vec<RuleEntry> {
    let is_overlooked = |&it: &HazardRule| !matches!(it.row().kind, Kind::Habit) && !model.hazards.lists(it);
    let overlooked: Vec<_> = HazardRule::all().filter(is_overlooked).map(|hazard| hazard.rule().id).collect();
    let entry = |rule: &Rule| {
        let [when, mut effect, why] = rule.texts_in(model.id, texts).map(|text| model.fill(&text));
        if overlooked.contains(&rule.id) {
            effect += &format!(" {} overlooks this hazard, so only `check` asks for this.", model.name);
        }
        RuleEntry {
            id: rule.id.into(),
            topic: rule.topic.into(),
            title: rule.title.into(),
            upstream: rule.upstream_in(model.id, texts),
            generations: rule.generations.iter().map(|generation| generation.to_string()).collect(),
            compilers: MODELS.iter().filter(|model| model.has(rule)).map(|model| model.id.into()).collect(),
            changes: MODELS
                .iter()
                .filter_map(|model| {
                    let what = model.fill(&rule.change_in(model.id, texts)?);
                    Some(RuleChange { compiler: model.id.into(), what })
                })
                .collect(),
            when,
            effect,
            why,
            quirk: rule.quirk,
            undocumented: rule.undocumented,
        }
    };
    rules::all().map(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::rules::ALL_TEXTS as TEXTS;

    #[test]
    fn every_rule_has_its_texts_with_all_figures_and_every_text_has_its_rule() {
        for entry in MODELS.iter().flat_map(|model| entries(TEXTS, model)) {
            let is_whole = |text: &String| !text.is_empty() && !text.contains(['{', '\n']);
            assert!([&entry.when, &entry.effect, &entry.why].into_iter().all(is_whole), "{entry:?}");
        }
        for id in TEXTS.lines().filter_map(|line| line.strip_prefix("## ")) {
            assert!(rules::find(id).is_some(), "{id}");
        }
        for rule in rules::all().filter(|rule| ["waits", "hazards"].contains(&rule.topic)) {
            assert!(rule.texts("").iter().all(|text| !text.is_empty() && !text.contains('{')), "{}", rule.id);
        }
    }

    #[test]
    fn a_rule_that_came_went_or_reads_differently_says_what_changed() {
        for pair in MODELS.windows(2) {
            assert!(pair[0].id < pair[1].id);
            let reading = |rule: &Rule, model: &Model| {
                model.has(rule).then(|| rule.texts_in(model.id, TEXTS).map(|text| model.fill(&text)))
            };
            let differs = |rule: &&Rule| reading(rule, &pair[0]) != reading(rule, &pair[1]);
            let silent = rules::all().filter(differs).filter(|rule| rule.change_in(pair[1].id, TEXTS).is_none());
            assert_eq!(silent.map(|rule| rule.id).collect::<Vec<_>>(), [""; 0], "{}", pair[1].id);
        }
    }

    #[test]
    fn a_hazard_that_the_compiler_lacks_says_so() {
        let overlooked = catalogue().into_iter().filter(|entry| entry.effect.contains("Mesa 25.0 overlooks"));
        assert_eq!(overlooked.map(|entry| entry.id).collect::<Vec<_>>(), ["fp-atomic-then-denorm-mode"]);
    }

    #[test]
    fn texts_take_their_figures_from_the_model() {
        let model = Model::changed(|model| model.pre_ra.smem.reach.base = 777);
        assert!(entries(TEXTS, &model).iter().any(|entry| entry.when.contains("777 − 35N positions for SMEM")));
    }
}
