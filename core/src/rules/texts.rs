//! Finds the texts of a rule.
//!
//! The findings of `check` quote those of waits and hazards, so these are always at hand. All others are in
//! `data/rules.md`, which the page fetches on first use.

use super::{HazardRule, Rule};

const WAITS: &str = include_str!("../../data/waits.md");

impl Rule {
    /// When it applies, what then happens, and why. `fetched` is `data/rules.md`, which a wait or a hazard does not need.
    pub fn texts(&self, fetched: &str) -> [String; 3] {
        if let Some(hazard) = HazardRule::all().find(|hazard| hazard.rule().id == self.id) {
            return [self.when, self.effect, self.why].map(|text| hazard.row().with_figures(text));
        }
        let mut sections = WAITS.split("\n## ").chain(fetched.split("\n## "));
        let section = sections.find(|section| section.lines().next() == Some(self.id)).unwrap_or_default();
        ["When: ", "Then: ", "Why: "].map(|label| {
            let item = section.split("\n- ").find_map(|item| item.strip_prefix(label)).unwrap_or_default();
            item.split_whitespace().collect::<Vec<_>>().join(" ")
        })
    }
}
