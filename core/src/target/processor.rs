//! A GPU as an assembler is told of it.

use super::{Generic, Gpu};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Processor {
    pub gpu: &'static Gpu,
    /// The major, minor and stepping of a name that runs as `gpu` but does not have its numbers.
    pub own_version: Option<(i64, i64, i64)>,
}

impl Processor {
    pub fn named(name: &str) -> Option<Self> {
        let is_tonga_pro = ["gfx805", "tongapro"].iter().any(|known| known.eq_ignore_ascii_case(name));
        let own_version = Generic::named(name).map(|generic| generic.version).or(is_tonga_pro.then_some((8, 0, 5)));
        Some(Self { gpu: Gpu::named(name)?, own_version })
    }
}
