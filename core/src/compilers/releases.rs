//! The releases that are modelled.

use super::hazards::Hazards;
use super::model::{Grouping, Ilp, Latencies, LatencyOverrides, Model, PreRa, SiBlocks};

/// The first is the default.
pub static MODELS: &[Model] = &[MESA_25_0];

const MESA_25_0: Model = Model {
    id: "mesa-25.0",
    name: "Mesa 25.0",
    pre_ra: PreRa { barriers_stop_scans: false, pops_rules: true, waves: None, vgpr_limit: None },
    ilp: Ilp {
        latencies: Latencies::Realistic,
        latency: LatencyOverrides { vmem: None, smem: None, smem_cached: None, lds: None, ldsdir: None },
    },
    hazards: Hazards::MESA_25_0,
    si_blocks: SiBlocks { grouping: Grouping::Data, variant: None },
};

impl Model {
    /// The release that the fact `compiler` names, or else the default.
    pub fn named(id: Option<&str>) -> &'static Self {
        MODELS.iter().find(|model| Some(model.id) == id).unwrap_or(&MODELS[0])
    }

    /// The default release with one change.
    #[cfg(test)]
    pub fn changed(change: impl FnOnce(&mut Self)) -> Self {
        let mut model = Self::default();
        change(&mut model);
        model
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::named(None).clone()
    }
}
