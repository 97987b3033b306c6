//! Named figures of a program, and a table of them through the pipeline.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Prose;
use crate::pass::Pass;
use crate::sorting::Arrange;

/// What is measured. They sort in the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Instructions,
    Latency,
    InverseThroughput,
    Bottleneck,
    Waves,
    VgprDemand,
    SgprDemand,
    Vgprs,
    Agprs,
    Sgprs,
    VmemScore,
    SmemScore,
    VmemClauses,
    SmemClauses,
    Valu,
    Vopd,
    Mfma,
    Salu,
    Vmem,
    Smem,
    Branches,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reading {
    Number(u64),
    Words(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub metric: Metric,
    pub reading: Reading,
}

/// The figures of one program. It has only those that make sense for its phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub title: String,
    /// The pass whose result this is. `None` for a dump of the text.
    pub pass: Option<Pass>,
    /// Whether the column before it is this pass's very input, so that the differences are the pass's doing.
    pub follows: bool,
    pub figures: Vec<Figure>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    pub columns: Vec<Column>,
    /// What was guessed, and how to read the columns.
    pub notes: Vec<Prose>,
}

impl Metric {
    /// Those that any of `columns` has, in order.
    pub fn among(columns: &[Column]) -> Vec<Self> {
        let mut metrics: Vec<_> =
            columns.iter().flat_map(|column| &column.figures).map(|figure| figure.metric).collect();
        metrics.arrange();
        metrics.dedup();
        metrics
    }

    pub fn label(self) -> &'static str {
        self.words().0
    }

    /// A sentence that says what is measured.
    pub fn meaning(self) -> &'static str {
        self.words().1
    }

    pub fn higher_is_better(self) -> bool {
        matches!(self, Self::Waves | Self::VmemScore | Self::SmemScore | Self::Vopd)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Instructions => ("Instructions", "Machine instructions, each counted once. A VOPD pair is one."),
            Self::Latency => ("Latency", "ACO's estimate of the cycles that one wave takes with the GPU to itself."),
            Self::InverseThroughput => {
                ("Inverse throughput", "ACO's estimate of the cycles per 64 invocations when waves overlap.")
            }
            Self::Bottleneck => ("Bottleneck", "What limits throughput: a unit that is full, or the number of waves."),
            Self::Waves => ("Waves per SIMD", "How many waves fit at once. More of them hide more stalls."),
            Self::VgprDemand => ("VGPR demand", "The most vector registers that are live at once."),
            Self::SgprDemand => ("SGPR demand", "The most scalar registers that are live at once."),
            Self::Vgprs => ("VGPRs used", "The highest vector register that the code names, plus 1."),
            Self::Agprs => ("AGPRs used", "The highest accumulation register that the code names, plus 1."),
            Self::Mfma => ("MFMA", "Matrix instructions. They count as VALU too."),
            Self::Sgprs => ("SGPRs used", "The highest scalar register that the code names, plus 1."),
            Self::VmemScore => {
                ("VMEM score", "An estimate of how far vector loads are from their first use. 10 is at once.")
            }
            Self::SmemScore => {
                ("SMEM score", "An estimate of how far scalar loads are from their first use. 10 is at once.")
            }
            Self::VmemClauses => {
                ("VMEM clauses", "Groups of related vector memory accesses. Fewer suit the cache better.")
            }
            Self::SmemClauses => {
                ("SMEM clauses", "Groups of related scalar memory accesses. Fewer suit the cache better.")
            }
            Self::Valu => ("VALU", "Vector arithmetic instructions."),
            Self::Vopd => ("VOPD", "Pairs of vector instructions that issue as one."),
            Self::Salu => ("SALU", "Scalar arithmetic instructions."),
            Self::Vmem => ("VMEM", "Buffer, image, global and scratch accesses."),
            Self::Smem => ("SMEM", "Scalar memory accesses."),
            Self::Branches => ("Branches", "Conditional and unconditional jumps."),
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Words(words) => words.fmt(out),
        }
    }
}

impl Column {
    pub fn reading(&self, metric: Metric) -> Option<&Reading> {
        self.figures.iter().find(|figure| figure.metric == metric).map(|figure| &figure.reading)
    }

    pub fn number(&self, metric: Metric) -> Option<u64> {
        match self.reading(metric)? {
            Reading::Number(number) => Some(*number),
            Reading::Words(_) => None,
        }
    }
}

impl Metric {
    /// Its value, if `figures` have it and it is a number.
    pub(crate) fn number_in(self, figures: &[Figure]) -> Option<u64> {
        match figures.iter().find(|figure| figure.metric == self)?.reading {
            Reading::Number(number) => Some(number),
            Reading::Words(_) => None,
        }
    }
}
