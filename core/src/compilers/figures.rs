//! The model's figures under the names by which the texts of rules cite them.

use std::fmt::Display;

use super::aco::timing::Latencies;
use super::model::Model;

impl Model {
    /// Replaces each placeholder, such as `{smem.reach}`, with this model's figure. An unknown one stays as it is.
    pub fn fill(&self, text: &str) -> String {
        if !text.contains('{') {
            return text.into();
        }
        let (pre_ra, ilp, cycles) = (&self.pre_ra, &self.ilp.latencies, &self.cycles.latencies);
        let [small, medium, large] = pre_ra.occupancy.aims;
        let figures: &[(&str, &dyn Display)] = &[
            ("{aim.small}", &small.waves),
            ("{aim.medium}", &medium.waves),
            ("{aim.medium-from}", &medium.from_vgprs),
            ("{aim.large}", &large.waves),
            ("{aim.large-from}", &large.from_vgprs),
            ("{spare-vgprs}", &in_words(pre_ra.occupancy.spare_vgprs)),
            ("{smem.reach}", &pre_ra.smem.reach),
            ("{smem.budget}", &pre_ra.smem.budget),
            ("{smem.cover}", &pre_ra.smem_cover),
            ("{vmem.reach}", &pre_ra.vmem.reach),
            ("{vmem.budget}", &pre_ra.vmem.budget),
            ("{vmem.postponement}", &pre_ra.vmem_postponement),
            ("{clause.reach}", &pre_ra.clause_reach),
            ("{lds.reach}", &pre_ra.lds.reach),
            ("{lds.budget}", &pre_ra.lds.budget),
            ("{lds-direct.budget}", &pre_ra.lds_direct_budget),
            ("{position.reach}", &pre_ra.position_reach),
            ("{ngg-position.reach}", &pre_ra.ngg_position_reach),
            ("{store.budget}", &pre_ra.store_budget),
            ("{ilp.vmem}", &ilp.vmem),
            ("{ilp.smem}", &ilp.smem),
            ("{ilp.smem-cached}", &ilp.smem_cached),
            ("{ilp.lds}", &ilp.lds),
            ("{ilp.lds-direct}", &ilp.lds_direct),
            ("{legacy.vmem}", &Latencies::LEGACY.vmem),
            ("{legacy.smem}", &Latencies::LEGACY.smem),
            ("{legacy.lds}", &Latencies::LEGACY.lds),
            ("{legacy.lds-direct}", &Latencies::LEGACY.lds_direct),
            ("{delays.counted}", &if self.delays.counts_wmma { "VALU" } else { "VALU other than WMMA" }),
            ("{clause.longest-gfx10}", &self.delays.longest_clause_gfx10),
            ("{clause.longest-since-gfx11}", &self.delays.longest_clause_since_gfx11),
            ("{cycles.vmem}", &cycles.vmem),
            ("{cycles.smem}", &cycles.smem),
            ("{cycles.smem-cached}", &cycles.smem_cached),
            ("{cycles.lds}", &cycles.lds),
            ("{cycles.lds-direct}", &cycles.lds_direct),
            ("{cycles.export}", &self.cycles.export_latency),
        ];
        figures.iter().fold(text.into(), |text: String, (name, figure)| text.replace(name, &figure.to_string()))
    }
}

fn in_words(number: u32) -> String {
    let word = ["none", "one", "two", "three", "four"].get(number as usize);
    word.map_or_else(|| number.to_string(), ToString::to_string)
}

#[cfg(test)]
mod tests {
    use crate::compilers::MODELS;

    #[test]
    fn no_rule_has_an_unknown_placeholder() {
        for text in crate::rules::all().flat_map(|rule| [rule.when, rule.effect, rule.why]) {
            assert!(MODELS.iter().all(|model| !model.fill(text).contains('{')), "{text}");
        }
    }
}
