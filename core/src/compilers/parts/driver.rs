//! How the driver of each release sets the hardware up for a shader.

use crate::target::WgpChoice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Driver {
    /// Whether it is the use of LDS, rather than the stage, that keeps a workgroup on one compute unit.
    wgp_mode_follows_lds: bool,
    /// Whether it lets a chip that can do so replay loads after a page fault.
    pub enables_xnack: bool,
}

impl Driver {
    pub(in crate::compilers) const MESA_25_0: Self = Self { wgp_mode_follows_lds: false, enables_xnack: true };
    pub(in crate::compilers) const MESA_26_1: Self = Self { wgp_mode_follows_lds: true, enables_xnack: false };
    pub(in crate::compilers) const LLVM_22: Self = Self { enables_xnack: true, ..Self::MESA_26_1 };

    pub fn wgp_choice(self, uses_lds: bool) -> WgpChoice {
        match (self.wgp_mode_follows_lds, uses_lds) {
            (false, _) => WgpChoice::ByStage,
            (true, false) => WgpChoice::WherePossible,
            (true, true) => WgpChoice::Never,
        }
    }
}
