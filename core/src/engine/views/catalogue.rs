//! The rules, as the page and the command show them.

use crate::compilers::{MODELS, Model};
use crate::explain::releases;
use crate::pass::Pass;
use crate::rules::{self, HazardRule, Rule};
use crate::target::{CdnaSet, Generation, Gpu, Target, WaveSize, Xnack};
use crate::view::RuleEntry;

/// The rules as they are in the release with the id `compiler`, or else in the newest.
pub fn catalogue(compiler: Option<&str>) -> Vec<RuleEntry> {
    catalogue_with(rules::ALL_TEXTS, compiler)
}

/// For the page, which fetches the texts on first use and so leaves them out of its first load.
pub fn catalogue_with(texts: &str, compiler: Option<&str>) -> Vec<RuleEntry> {
    entries(texts, compiler.and_then(Model::named).unwrap_or(Model::newest()))
}

fn entries(texts: &str, asked: &Model) -> Vec<RuleEntry> {
    let entry = |rule: &Rule| {
        // LLVM borrows the other passes from Mesa.
        let is_hazard = rule.topic == Pass::Hazards.name();
        let asked = if is_hazard { asked } else { asked.aco() };
        let having = || Model::all().filter(|model| model.has(rule) && (is_hazard || !model.hazards.follows_llvm));
        // A rule that this release lacks is described as in the nearest that has it.
        let nearest = having().min_by_key(|model| {
            (model.hazards.follows_llvm, model.version().distance_to((asked.version(), asked.version())))
        });
        let model = nearest.filter(|_| !asked.has(rule)).unwrap_or(asked);
        let [when, effect, why] = rule.texts_in(model.id, texts).map(|text| model.fill(&text));
        RuleEntry {
            id: rule.id.into(),
            topic: rule.topic.into(),
            title: rule.title.into(),
            upstream: rule.upstream_in(model.id, texts),
            generations: rule.generations.iter().map(|generation| generation.to_string()).collect(),
            chips: cdna_chips(rule),
            compilers: having().filter(|_| is_acos(rule)).map(|model| model.id.into()).collect(),
            compiler: is_acos(rule).then(|| model.id.into()),
            changes: MODELS.iter().filter_map(|model| releases::change(rule, model)).collect(),
            when,
            effect,
            why,
            quirk: rule.quirk,
            undocumented: rule.undocumented,
        }
    };
    rules::all().map(entry).collect()
}

/// Nothing for a rule that plain GFX9 can have too.
fn cdna_chips(rule: &Rule) -> Vec<String> {
    let Some(hazard) = HazardRule::all().find(|hazard| hazard.rule().id == rule.id) else { return Vec::new() };
    let applies = |gpu| hazard.applies_to(&Target { xnack: Xnack::On, ..Target::new(gpu, WaveSize::Wave64) });
    let is_cdnas = !applies(Gpu::typical(Generation::Gfx9));
    CdnaSet::ALL.chips_by_age().filter(|&gpu| is_cdnas && applies(gpu)).map(|gpu| gpu.name.into()).collect()
}

fn is_acos(rule: &Rule) -> bool {
    ![Pass::Allocate, Pass::SiBlocks].iter().any(|pass| pass.name() == rule.topic)
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::rules::ALL_TEXTS as TEXTS;

    #[test]
    fn every_rule_has_its_texts_with_all_figures_and_every_text_has_its_rule() {
        for entry in Model::all().flat_map(|model| entries(TEXTS, model)) {
            let is_whole = |text: &String| !text.is_empty() && !text.contains(['{', '\n']);
            assert!([&entry.when, &entry.effect, &entry.why].into_iter().all(is_whole), "{entry:?}");
        }
        for id in TEXTS.lines().filter_map(|line| line.strip_prefix("## ")) {
            assert!(rules::find(id).is_some(), "{id}");
        }
        for rule in rules::all().filter(|rule| ["waits", "hazards"].contains(&rule.topic)) {
            let [.., why] = rule.texts("");
            assert!(!why.is_empty() && !why.contains('{'), "{}", rule.id);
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
            let silent = rules::all().filter(differs).filter(|rule| rule.change_in(pair[1].id).is_none());
            assert_eq!(silent.map(|rule| rule.id).collect::<Vec<_>>(), [""; 0], "{}", pair[1].id);
        }
    }

    #[test]
    fn a_rule_says_which_releases_have_it_and_is_described_as_in_one_of_them() {
        let entry = |id: &str, compiler| catalogue(compiler).into_iter().find(|entry| entry.id == id).unwrap();
        let gone = entry("smem-clause-xnack", None);
        assert_eq!(
            (gone.compilers, gone.compiler),
            (vec!["mesa-25.0".into(), "llvm".into()], Some("mesa-25.0".into()))
        );
        let added = entry("fp-atomic-then-denorm-mode", Some("mesa-25.0"));
        assert_eq!(added.compilers, ["mesa-26.1", "mesa-26.2", "llvm"]);
        assert_eq!((added.compiler.as_deref(), &*added.changes[0].compiler), (Some("mesa-26.1"), "mesa-26.1"));
        assert_eq!(entry("si-order-only", None).compiler, None);
    }

    #[test]
    fn a_rule_of_cdna_alone_names_its_chips() {
        let hardware = |id: &str| catalogue(None).into_iter().find(|entry| entry.id == id).unwrap().hardware();
        assert_eq!(hardware("trans-then-valu"), "CDNA: gfx942, gfx950");
        assert_eq!(hardware("shift64-last-vgpr"), "CDNA: gfx90a");
        assert_eq!(hardware("vmem-clause-xnack"), "GFX8, GFX9");
    }

    #[test]
    fn any_name_of_a_gpu_finds_its_rules() {
        let rules = catalogue(None);
        let holds = |id: &str, gpu| rules.iter().any(|entry| entry.id == id && entry.holds_on(gpu));
        let names = ["MI300", "gfx940", "mi350", "mi250", "vega10", "gfx9"];
        assert_eq!(names.map(|gpu| holds("trans-then-valu", gpu)), [true, true, true, false, false, false]);
        assert_eq!(["mi100", "gfx900", "navi31"].map(|gpu| holds("vmem-clause-xnack", gpu)), [true, true, false]);
        assert!(rules.iter().any(|entry| entry.holds_on("gfx1250") && !entry.holds_on("gfx1201")));
    }

    #[test]
    fn texts_take_their_figures_from_the_model() {
        let model = Model::changed(|model| model.pre_ra.smem.reach.base = 777);
        assert!(entries(TEXTS, &model).iter().any(|entry| entry.when.contains("777 − 35N positions for SMEM")));
    }
}
