//! Puts the model's figures into the texts of rules.

use serde_json::{Value, json};

use super::aco::timing::Latencies;
use super::model::Model;

impl Model {
    /// Replaces each placeholder with this model's figure. A placeholder is the path to a field, such as
    /// `{pre_ra.smem.reach}`, or to one of the phrases under `words`. An unknown one stays as it is.
    pub fn fill(&self, text: &str) -> String {
        let Some((before, rest)) = text.split_once('{') else { return text.into() };
        let Some((path, after)) = rest.split_once('}') else { return text.into() };
        let words = json!({
            "spare_vgprs": in_words(self.pre_ra.occupancy.spare_vgprs),
            "counted_valu": if self.delays.counts_wmma { "VALU" } else { "VALU other than WMMA" },
        });
        let Self { pre_ra, ilp, waits, delays, cycles, .. } = self;
        let figures = json!({
            "pre_ra": pre_ra, "ilp": ilp, "waits": waits, "delays": delays, "cycles": cycles,
            "legacy": Latencies::LEGACY, "words": words,
        });
        let figure = match figures.pointer(&format!("/{}", path.replace('.', "/"))) {
            Some(Value::String(words)) => words.clone(),
            Some(Value::Number(number)) => number.to_string(),
            _ => format!("{{{path}}}"),
        };
        format!("{before}{figure}{}", self.fill(after))
    }
}

fn in_words(number: u32) -> String {
    let word = ["none", "one", "two", "three", "four"].get(number as usize);
    word.map_or_else(|| number.to_string(), ToString::to_string)
}
