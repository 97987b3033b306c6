//! Words for where each fact about the target came from.

use super::words::{list, prose};
use crate::target::{Generations, Gpu};
use crate::text::infer::Sign;
use crate::view::{Fact, Prose};

pub enum Reason<'a> {
    User,
    Comment,
    Stated,
    Unstated,
    NoStageLine,
    NoLaneMask,
    OnlyWave64,
    LacksWave32(&'a Gpu),
    RayTracingContinues,
    InterpolationOrExports,
    Shows(&'a Sign),
    /// Each sign rules out some generations, and only all of them together leave those that are `allowed`.
    Narrowed {
        signs: &'a [Sign],
        allowed: Generations,
        chosen: &'a Gpu,
    },
    MeshOutputs,
    FitsSummary,
}

impl Reason<'_> {
    pub fn words(self) -> String {
        match self {
            Self::User => "You set it.".into(),
            Self::Comment => "A comment in the text sets it.".into(),
            Self::Stated => "The text states it.".into(),
            Self::Unstated => "The text does not say.".into(),
            Self::NoStageLine => "The text has no stage line.".into(),
            Self::NoLaneMask => "No lane mask shows it.".into(),
            Self::OnlyWave64 => "GFX8 and GFX9 have no other.".into(),
            Self::LacksWave32(gpu) => format!("{} has no wave32; that came with GFX10.", gpu.name),
            Self::RayTracingContinues => "Ray tracing shaders always do.".into(),
            Self::InterpolationOrExports => "What the code interpolates or exports suggests it.".into(),
            Self::Shows(sign) => format!("The text has {}.", sign.what),
            Self::Narrowed { signs, allowed, chosen } => {
                let verdict = match allowed.iter().count() {
                    1 => format!("only {allowed} fits. The chip itself never shows"),
                    _ => format!("it could be for {allowed}. {} is the likeliest", chosen.generation),
                };
                match signs {
                    [] => format!("Nothing in the text tells: {verdict}."),
                    _ => format!("The text has {}, so {verdict}.", list(signs.iter().map(|sign| sign.what.as_str()))),
                }
            }
            Self::MeshOutputs => "Before GFX11, each output takes a lane.".into(),
            Self::FitsSummary => {
                "It is the smallest size that gives the summary's num_waves and max_utilization.".into()
            }
        }
    }
}

pub fn guess(fact: &Fact) -> Prose {
    prose![format!("`{} {}` is a guess. {}", fact.key, fact.value, fact.reason)]
}

pub fn what_if(named: &Gpu) -> Prose {
    format!("This is a what-if: the text says that it is for {}.", named.name).into()
}

pub const GUESSED_GPU: &str = "The GPU is a guess.";
