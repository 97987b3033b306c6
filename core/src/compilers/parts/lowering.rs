//! How a release lowers its code, and the work that it leaves until after the ILP scheduler: `wqm-switch` and `float-mode`.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lowering {
    /// Whether one parallel copy serves all phis of a block's successors, rather than one for each kind of phi.
    pub merges_phi_copies: bool,
    /// Whether helper lanes are switched off after scheduling, rather than by code that the schedulers see.
    pub switches_wqm: bool,
    /// Whether the float mode is set after scheduling.
    pub sets_float_mode: bool,
    /// Whether the halves of a VOPD pair count as depending on the float mode.
    pub pairs_need_mode: bool,
}

impl Lowering {
    pub(in crate::compilers) const MESA_25_0: Self =
        Self { merges_phi_copies: false, switches_wqm: false, sets_float_mode: false, pairs_need_mode: false };
    pub(in crate::compilers) const MESA_26_1: Self =
        Self { merges_phi_copies: true, switches_wqm: true, sets_float_mode: true, ..Self::MESA_25_0 };
    pub(in crate::compilers) const MESA_26_2: Self = Self { pairs_need_mode: true, ..Self::MESA_26_1 };
}
