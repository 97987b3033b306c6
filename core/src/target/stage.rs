//! Shader stages: those of the API, and the hardware stage that runs them.

use std::fmt;

bitflags::bitflags! {
    /// One API stage, or two that were merged. In the order in which ACO prints them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct SoftwareStages: u16 {
        const VS = 1;
        const GS = 1 << 1;
        const TCS = 1 << 2;
        const TES = 1 << 3;
        const FS = 1 << 4;
        const CS = 1 << 5;
        const TS = 1 << 6;
        const MS = 1 << 7;
        const RT = 1 << 8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HardwareStage {
    Local,
    Hull,
    Export,
    LegacyGeometry,
    Vertex,
    NextGenGeometry,
    Pixel,
    Compute,
}

impl HardwareStage {
    const NAMES: [(Self, &str); 8] = [
        (Self::Local, "LOCAL_SHADER"),
        (Self::Hull, "HULL_SHADER"),
        (Self::Export, "EXPORT_SHADER"),
        (Self::LegacyGeometry, "LEGACY_GEOMETRY_SHADER"),
        (Self::Vertex, "VERTEX_SHADER"),
        (Self::NextGenGeometry, "NEXT_GEN_GEOMETRY_SHADER"),
        (Self::Pixel, "PIXEL_SHADER"),
        (Self::Compute, "COMPUTE_SHADER"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|(_, known)| *known == name).map(|(stage, _)| stage)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub software: SoftwareStages,
    pub hardware: HardwareStage,
}

impl Stage {
    pub const COMPUTE: Self = Self { software: SoftwareStages::CS, hardware: HardwareStage::Compute };

    /// The stages that a user can ask for by a short name.
    pub const NAMED: [(&str, Self); 12] = {
        const fn stage(software: SoftwareStages, hardware: HardwareStage) -> Stage {
            Stage { software, hardware }
        }
        use {HardwareStage as Hw, SoftwareStages as Sw};
        [
            ("compute", Self::COMPUTE),
            ("pixel", stage(Sw::FS, Hw::Pixel)),
            ("vertex", stage(Sw::VS, Hw::Vertex)),
            ("ngg", stage(Sw::VS, Hw::NextGenGeometry)),
            ("ngg-geometry", stage(Sw::VS.union(Sw::GS), Hw::NextGenGeometry)),
            ("geometry", stage(Sw::VS.union(Sw::GS), Hw::LegacyGeometry)),
            ("hull", stage(Sw::VS.union(Sw::TCS), Hw::Hull)),
            ("local", stage(Sw::VS, Hw::Local)),
            ("export", stage(Sw::VS, Hw::Export)),
            ("task", stage(Sw::TS, Hw::Compute)),
            ("mesh", stage(Sw::MS, Hw::NextGenGeometry)),
            ("ray-tracing", stage(Sw::RT, Hw::Compute)),
        ]
    };

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|(known, _)| *known == name).map(|(_, stage)| stage)
    }
}

/// As on ACO's stage line: `SW (VS+GS+), HW (NEXT_GEN_GEOMETRY_SHADER)`.
impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = if self.software.iter().count() > 1 { "+" } else { "" };
        out.write_str("SW (")?;
        for (name, _) in self.software.iter_names() {
            write!(out, "{name}{suffix}")?;
        }
        write!(out, "), HW ({})", self.hardware.name())
    }
}
