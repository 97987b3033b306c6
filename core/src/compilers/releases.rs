//! The releases that are modelled.

use super::aco::timing::Timings;
use super::model::Model;
use super::parts::clauses::Clauses;
use super::parts::cycles::Cycles;
use super::parts::delays::Delays;
use super::parts::driver::Driver;
use super::parts::hazards::Hazards;
use super::parts::ilp::Ilp;
use super::parts::lowering::Lowering;
use super::parts::pre_ra::PreRa;
use super::parts::vopd::Vopd;
use super::parts::waits::Waits;
use super::si_blocks::{Grouping, SiBlocks};
use crate::analysis::memory_events::LoadPaths;
use crate::target::Version;

/// Mesa's, oldest first.
pub static MODELS: &[Model] = &[MESA_25_0, MESA_26_1, MESA_26_2];

const MESA_25_0: Model = Model {
    id: "mesa-25.0",
    name: "Mesa 25.0",
    exact_name: "Mesa 25.0.7",
    driver: Driver::MESA_25_0,
    clauses: Clauses::MESA_25_0,
    pre_ra: PreRa::MESA_25_0,
    vopd: Vopd::MESA_25_0,
    ilp: Ilp::MESA_25_0,
    lowering: Lowering::MESA_25_0,
    load_paths: LoadPaths::MESA_25_0,
    waits: Waits::MESA_25_0,
    hazards: Hazards::MESA_25_0,
    delays: Delays::MESA_25_0,
    timings: Timings::MESA_25_0,
    cycles: Cycles::MESA_25_0,
    si_blocks: SiBlocks { grouping: Grouping::Data, variant: None },
};

const MESA_26_1: Model = Model {
    id: "mesa-26.1",
    name: "Mesa 26.1",
    exact_name: "Mesa 26.1.6",
    driver: Driver::MESA_26_1,
    clauses: Clauses::MESA_26_1,
    pre_ra: PreRa::MESA_26_1,
    vopd: Vopd::MESA_26_1,
    ilp: Ilp::MESA_26_1,
    lowering: Lowering::MESA_26_1,
    load_paths: LoadPaths::MESA_26_1,
    waits: Waits::MESA_26_1,
    hazards: Hazards::MESA_26_1,
    delays: Delays::MESA_26_1,
    timings: Timings::MESA_26_1,
    cycles: Cycles::MESA_26_1,
    ..MESA_25_0
};

const MESA_26_2: Model = Model {
    id: "mesa-26.2",
    name: "Mesa 26.2",
    exact_name: "Mesa 26.2.6",
    pre_ra: PreRa::MESA_26_2,
    vopd: Vopd::MESA_26_2,
    ilp: Ilp::MESA_26_2,
    lowering: Lowering::MESA_26_2,
    load_paths: LoadPaths::MESA_26_2,
    waits: Waits::MESA_26_2,
    hazards: Hazards::MESA_26_2,
    delays: Delays::MESA_26_2,
    timings: Timings::MESA_26_2,
    cycles: Cycles::MESA_26_2,
    ..MESA_26_1
};

/// Only its hazard pass is modelled. The other passes are those of the newest Mesa.
pub static LLVM: Model = Model {
    id: "llvm",
    name: "LLVM 22",
    exact_name: "LLVM 22.1.8",
    driver: Driver::LLVM_22,
    hazards: Hazards::LLVM_22,
    ..MESA_26_2
};

impl Model {
    /// Every value of the fact `compiler`.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        MODELS.iter().chain([&LLVM])
    }

    /// The release of Mesa whose passes it has, as far as it has ACO's.
    pub fn aco(&self) -> &Self {
        if self.hazards.follows_llvm { Self::newest() } else { self }
    }

    /// The release that the fact `compiler` names.
    pub fn named(id: &str) -> Option<&'static Self> {
        Self::all().find(|model| model.id == id)
    }

    pub fn newest() -> &'static Self {
        &MODELS[MODELS.len() - 1]
    }

    /// The release that is in `range` or closest to it, and of several the newest.
    pub fn nearest(range: (Version, Version)) -> &'static Self {
        MODELS.iter().rev().min_by_key(|model| model.version().distance_to(range)).unwrap_or(Self::newest())
    }

    pub fn version(&self) -> Version {
        Version::named(self.aco().id).expect("an id holds its version")
    }

    pub fn is_in(&self, range: (Version, Version)) -> bool {
        !self.hazards.follows_llvm && self.version().distance_to(range) == 0
    }

    /// Such as `26.1`.
    #[cfg(test)]
    pub fn mesa(version: &str) -> &'static Self {
        MODELS.iter().find(|model| model.id.ends_with(version)).expect("the release is modelled")
    }

    /// Mesa 25.0 with one change.
    #[cfg(test)]
    pub fn changed(change: impl FnOnce(&mut Self)) -> Self {
        let mut model = Self::default();
        change(&mut model);
        model
    }
}

/// A unit test is of Mesa 25.0 unless it names another release.
#[cfg(test)]
impl Default for Model {
    fn default() -> Self {
        MESA_25_0
    }
}
