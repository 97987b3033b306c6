//! Finds the texts of a rule. `data/README.md` describes their files.

use super::{HazardRule, Rule};

const WAITS: &str = include_str!("../../data/waits.md");
const CHANGES: &str = include_str!(concat!(env!("OUT_DIR"), "/changes.md"));

/// All of `data/rules/`. The page fetches this instead, and so leaves it out of its first load.
pub const ALL_TEXTS: &str = concat!(
    include_str!("../../data/rules/pre-ra.md"),
    include_str!("../../data/rules/allocate.md"),
    include_str!("../../data/rules/vopd.md"),
    include_str!("../../data/rules/ilp.md"),
    include_str!("../../data/rules/wqm-switch.md"),
    include_str!("../../data/rules/float-mode.md"),
    include_str!("../../data/rules/ordering.md"),
    include_str!("../../data/rules/hazards.md"),
    include_str!("../../data/rules/cdna.md"),
    include_str!("../../data/rules/gfx12.md"),
    include_str!("../../data/rules/delays.md"),
    include_str!("../../data/rules/cycles.md"),
    include_str!("../../data/rules/si-blocks.md"),
);

impl Rule {
    /// When it applies, what then happens, and why, as first written. The why of a wait or a hazard does not need `fetched`.
    pub fn texts(&self, fetched: &str) -> [String; 3] {
        self.texts_in("", fetched)
    }

    /// The same in the release with the id `release`.
    pub fn texts_in(&self, release: &str, fetched: &str) -> [String; 3] {
        let hazard = HazardRule::all().find(|hazard| hazard.rule().id == self.id);
        [("When", self.when), ("Then", self.effect), ("Why", self.why)].map(|(label, declared)| {
            let text = self.latest(label, release, fetched).unwrap_or_else(|| declared.into());
            hazard.map(|hazard| hazard.row().with_figures(&text)).unwrap_or(text)
        })
    }

    /// The name to search that release for.
    pub fn upstream_in(&self, release: &str, fetched: &str) -> Option<String> {
        self.latest("Upstream", release, fetched).or(self.upstream.map(Into::into))
    }

    /// What `release` changed about it, against the release before.
    pub fn change_in(&self, release: &str) -> Option<String> {
        let change = self.items(CHANGES).find(|(label, _)| label.strip_prefix("Changed in ") == Some(release));
        change.map(|(_, text)| one_line(text))
    }

    fn latest(&self, wanted: &str, release: &str, fetched: &str) -> Option<String> {
        let holds = |&(label, _): &(&str, &str)| {
            let (label, since) = label.split_once(", from ").or(label.split_once(", in ")).unwrap_or((label, ""));
            // LLVM is no release of Mesa, and so comes neither before nor after one.
            label == wanted && if since == "llvm" { since == release } else { since <= release }
        };
        self.items(fetched).filter(holds).max_by_key(|&(label, _)| label).map(|(_, text)| one_line(text))
    }

    fn items<'a>(&self, fetched: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let mut sections = WAITS.split("## ").chain(fetched.split("## "));
        let section = sections.find(|section| section.lines().next() == Some(self.id)).unwrap_or_default();
        section.split("\n- ").filter_map(|item| item.split_once(": "))
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
