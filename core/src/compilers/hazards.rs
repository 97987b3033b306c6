//! How a compiler deals with hardware hazards.

#[derive(Clone, Debug, PartialEq)]
pub struct Hazards {
    /// Waits also where no rule asks for it, as `ACO_DEBUG=force-waitdeps` does.
    pub force_waitdeps: bool,
}

impl Hazards {
    pub(super) const MESA_25_0: Self = Self { force_waitdeps: false };
}
