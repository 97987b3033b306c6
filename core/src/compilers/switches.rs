//! The switches: each overrides a field of the model.

use super::model::{Colouring, Grouping, Latencies, LatencyOverrides, Model, Picking, Variant};

impl Model {
    /// `value_of` gives what the user set for a key, already checked against the key's choices.
    pub fn switched<'a>(&self, value_of: &dyn Fn(&str) -> Option<&'a str>) -> Self {
        let is = |key, value| value_of(key) == Some(value);
        let cycles = |key| value_of(key)?.parse().ok();
        let mut model = self.clone();
        model.pre_ra.barriers_stop_scans = is("barriers", "stop");
        model.pre_ra.pops_rules = !is("pops-rules", "off");
        model.pre_ra.waves = value_of("waves").and_then(|waves| waves.parse().ok());
        model.pre_ra.vgpr_limit = value_of("vgpr-limit").and_then(|limit| limit.parse().ok());
        model.ilp.latencies = if is("latencies", "legacy") { Latencies::Legacy } else { Latencies::Realistic };
        model.ilp.latency = LatencyOverrides {
            vmem: cycles("latency.vmem"),
            smem: cycles("latency.smem"),
            smem_cached: cycles("latency.smem-cached"),
            lds: cycles("latency.lds"),
            ldsdir: cycles("latency.ldsdir"),
        };
        model.hazards.force_waitdeps = is("force-waitdeps", "on");
        model.si_blocks.grouping = if is("grouping", "order") { Grouping::Order } else { Grouping::Data };
        model.si_blocks.variant = value_of("variant").and_then(variant);
        model
    }
}

fn variant(name: &str) -> Option<Variant> {
    let (colouring, picking) = name.split_once('-')?;
    let colouring = match colouring {
        "grouped" => Colouring::Grouped,
        "consecutive" => Colouring::Consecutive,
        _ => Colouring::Alone,
    };
    let picking = match picking {
        "registers" => Picking::Registers,
        "registers-only" => Picking::RegistersOnly,
        _ => Picking::Latency,
    };
    Some(Variant { colouring, picking })
}
