//! The switches: each overrides a field of the model, and leaves the release's own value if it is not set.

use super::aco::timing::{Latencies, LatencyRow};
use super::model::Model;
use super::parts::ilp::Source;
use super::parts::pre_ra::Constant;
use super::si_blocks::{Grouping, Variant};

impl Model {
    /// `value_of` gives what the user set for a key, already checked against the key's choices.
    pub fn switched<'a>(&self, value_of: &dyn Fn(&str) -> Option<&'a str>) -> Self {
        let is = |key, value| value_of(key).map(|set| set == value);
        let number = |key| value_of(key)?.parse().ok();
        let mut model = self.clone();
        let Self { pre_ra, ilp, hazards, si_blocks, .. } = &mut model;

        set(&mut pre_ra.barriers_stop_scans, is("barriers", "stop"));
        set(&mut pre_ra.pops_rules, is("pops-rules", "on"));
        pre_ra.target_waves = number("target-waves").or(pre_ra.target_waves);
        pre_ra.waves = number("waves").or(pre_ra.waves);
        pre_ra.vgpr_limit = number("vgpr-limit").or(pre_ra.vgpr_limit);
        for constant in Constant::ALL {
            if let Some(value) = value_of(constant.key()).and_then(|value| value.parse().ok()) {
                constant.set(pre_ra, value);
            }
        }

        if value_of("latencies") == Some("legacy") {
            ilp.latencies = Latencies::LEGACY;
            ilp.sources.fill(Source::Legacy);
        }
        for (key, row, entry) in [
            ("latency.vmem", LatencyRow::Vmem, &mut ilp.latencies.vmem),
            ("latency.smem", LatencyRow::Smem, &mut ilp.latencies.smem),
            ("latency.smem-cached", LatencyRow::SmemCached, &mut ilp.latencies.smem_cached),
            ("latency.lds", LatencyRow::Lds, &mut ilp.latencies.lds),
            ("latency.ldsdir", LatencyRow::Ldsdir, &mut ilp.latencies.lds_direct),
        ] {
            if let Some(cycles) = value_of(key).and_then(|cycles| cycles.parse().ok()) {
                (*entry, ilp.sources[row as usize]) = (cycles, Source::User);
            }
        }

        set(&mut hazards.force_waitdeps, is("force-waitdeps", "on"));

        let grouping = |name| if name == "order" { Grouping::Order } else { Grouping::Data };
        let variant = |name| Variant::all().find(|variant| variant.to_string() == name);
        set(&mut si_blocks.grouping, value_of("grouping").map(grouping));
        set(&mut si_blocks.variant, value_of("variant").map(variant));
        model
    }
}

fn set<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_switch_that_is_set_overrides_the_release() {
        let release = Model::changed(|model| {
            (model.pre_ra.barriers_stop_scans, model.pre_ra.pops_rules) = (true, false);
            (model.hazards.force_waitdeps, model.si_blocks.grouping) = (true, Grouping::Order);
            (model.ilp.latencies.vmem, model.si_blocks.variant) = (7, Variant::all().last());
        });
        assert_eq!(release.switched(&|_| None), release);
        assert!(!release.switched(&|key| (key == "barriers").then_some("skip")).pre_ra.barriers_stop_scans);
    }
}
