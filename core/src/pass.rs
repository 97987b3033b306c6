//! The passes by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// A compiler pass that Wavelens can run. They sort in pipeline order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pass {
    /// ACO's scheduler before register allocation.
    PreRa,
    /// A plain register allocator that is an illustration, and not ACO's.
    Allocate,
    /// ACO's pairing of vector instructions, for wave32 from GFX11.
    Vopd,
    /// ACO's scheduler after register allocation.
    Ilp,
    /// From Mesa 26.1, ACO's writes of `exec` around what a pixel shader's helper lanes must not run.
    WqmSwitch,
    /// From Mesa 26.1, ACO's setting of the rounding mode.
    FloatMode,
    /// ACO's insertion of memory waits.
    Waits,
    /// ACO's hazard mitigation.
    Hazards,
    /// ACO's `s_delay_alu` and hard clauses.
    Delays,
    /// LLVM's SI block scheduler.
    SiBlocks,
}

impl Pass {
    /// In pipeline order.
    pub const ALL: &[Self] = &[
        Self::PreRa,
        Self::Allocate,
        Self::Vopd,
        Self::Ilp,
        Self::WqmSwitch,
        Self::FloatMode,
        Self::Waits,
        Self::Hazards,
        Self::Delays,
        Self::SiBlocks,
    ];

    /// As `--pass` takes it.
    pub fn name(self) -> &'static str {
        ["pre-ra", "allocate", "vopd", "ilp", "wqm-switch", "float-mode", "waits", "hazards", "delays", "si-blocks"]
            [self as usize]
    }

    /// For people.
    pub fn title(self) -> &'static str {
        [
            "Pre-RA scheduler",
            "Allocation",
            "Dual issue",
            "ILP scheduler",
            "Helper lanes",
            "Float mode",
            "Waits",
            "Hazards",
            "Delays and clauses",
            "SI blocks",
        ][self as usize]
    }
}

impl fmt::Display for Pass {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Pass {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|pass| pass.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|pass| pass.name()).collect();
            Error::new(format!("there is no pass {name:?}; the passes are {}", names.join(", ")))
        })
    }
}
