//! The pairing pass of each release.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vopd {
    /// Whether, on GFX12, two moves never conflict, and neither do two reads of the very same register.
    pub shares_banks_on_gfx12: bool,
    /// Whether, before GFX12, all sources are taken to lie in only two banks.
    pub has_two_banks_on_gfx11: bool,
}

impl Vopd {
    pub(in crate::compilers) const MESA_25_0: Self =
        Self { shares_banks_on_gfx12: false, has_two_banks_on_gfx11: false };
    pub(in crate::compilers) const MESA_26_1: Self = Self { shares_banks_on_gfx12: true, ..Self::MESA_25_0 };
    pub(in crate::compilers) const MESA_26_2: Self = Self { has_two_banks_on_gfx11: true, ..Self::MESA_26_1 };
}
