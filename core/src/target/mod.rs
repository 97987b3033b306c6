//! The machine and shader stage that a program is compiled for.

mod cdna;
mod generation;
mod generic;
mod gpu;
mod processor;
mod stage;
mod version;

pub use cdna::CdnaSet;
pub use generation::{Generation, Generations};
pub use generic::Generic;
pub use gpu::{Features, GPUS, Gpu};
pub use processor::Processor;
pub use stage::{HardwareStage, SoftwareStages, Stage};
pub use version::Version;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaveSize {
    Wave32,
    Wave64,
}

impl WaveSize {
    pub fn of(lanes: u32) -> Option<Self> {
        [Self::Wave32, Self::Wave64].into_iter().find(|wave| wave.lanes() == lanes)
    }

    pub fn lanes(self) -> u32 {
        match self {
            Self::Wave32 => 32,
            Self::Wave64 => 64,
        }
    }
}

/// Everything that the passes need to know and the instructions do not say.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub gpu: &'static Gpu,
    pub wave: WaveSize,
    pub stage: Stage,
    /// Invocations per workgroup. Where it is unknown, each pass has its own default.
    pub workgroup_size: Option<u32>,
    pub lds_bytes: u32,
    /// Whether the program takes over from another one, as an epilog or a ray tracing shader does.
    pub continues: bool,
    /// Whether scheduling mode 2 is on at the first instruction.
    pub starts_in_mode_2: bool,
    pub xnack: Xnack,
    /// The generic target that `gpu` stands for.
    pub generic: Option<&'static Generic>,
    /// Whether the code is ACO's text, or a disassembly as Mesa prints it.
    pub is_mesas: bool,
    pub wgp_choice: WgpChoice,
    /// Whether the compiler prints `may_use_lds` on each flat access that may. Assembly never shows it.
    pub marks_flat_lds: bool,
    pub launch: Launch,
}

/// What a kernel's descriptor and metadata say about how its workgroups run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// The largest workgroup that it may be started with.
    pub most_threads: Option<u32>,
    /// Whether a workgroup is stated to span both compute units of a workgroup processor.
    pub spans_two_units: bool,
}

/// Whether accesses are replayed after a page fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Xnack {
    On,
    Off,
    /// The code is meant to run either way.
    Any,
}

impl Xnack {
    /// For code that does not say.
    pub fn usual_on(gpu: &Gpu) -> Self {
        if gpu.is_for_compute() { Self::Any } else { Self::from(gpu.has(Features::XNACK)) }
    }

    pub fn may_be_on(self) -> bool {
        self != Self::Off
    }
}

impl From<bool> for Xnack {
    fn from(is_on: bool) -> Self {
        if is_on { Self::On } else { Self::Off }
    }
}

/// Where the driver lets a workgroup span both compute units of a workgroup processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WgpChoice {
    /// In compute and hull shaders, and in geometry shaders where the hardware allows it.
    ByStage,
    WherePossible,
    Never,
}

impl Target {
    /// A compute shader of unknown workgroup size that uses no LDS.
    pub fn new(gpu: &'static Gpu, wave: WaveSize) -> Self {
        Self {
            gpu,
            wave,
            stage: Stage::COMPUTE,
            workgroup_size: None,
            lds_bytes: 0,
            continues: false,
            starts_in_mode_2: false,
            xnack: Xnack::usual_on(gpu),
            generic: None,
            is_mesas: true,
            wgp_choice: WgpChoice::ByStage,
            marks_flat_lds: false,
            launch: Launch::default(),
        }
    }

    pub fn generation(&self) -> Generation {
        self.gpu.generation
    }

    /// The further chips on which code for a generic target must be right.
    pub fn other_members(&self) -> impl Iterator<Item = Self> {
        let members = self.generic.into_iter().flat_map(|generic| generic.members).filter_map(|name| Gpu::named(name));
        members.filter(|&gpu| gpu != self.gpu).map(|gpu| Self { gpu, generic: None, ..self.clone() })
    }

    pub fn is_wave64(&self) -> bool {
        self.wave == WaveSize::Wave64
    }

    /// Whether a workgroup may span both compute units of a workgroup processor.
    pub fn wgp_mode(&self) -> bool {
        let Stage { software, hardware } = self.stage;
        let is_possible = match hardware {
            HardwareStage::Pixel => false,
            HardwareStage::NextGenGeometry => self.generation() == Generation::Gfx10,
            _ => self.generation() >= Generation::Gfx10,
        };
        let is_wanted = match self.wgp_choice {
            WgpChoice::ByStage => {
                software == SoftwareStages::CS
                    || software.contains(SoftwareStages::TCS)
                    || matches!(hardware, HardwareStage::LegacyGeometry | HardwareStage::NextGenGeometry)
            }
            WgpChoice::WherePossible => true,
            WgpChoice::Never => false,
        };
        is_possible && is_wanted
    }
}
