//! Words for where each fact about the target came from.

use super::words::list;
use crate::compilers::Model;
use crate::target::{Generations, Gpu, Version};
use crate::text::asm::LlvmSign;
use crate::text::infer::Sign;
use crate::text::log::Releases;
use crate::view::Prose;
use crate::view::WHAT_IF;

pub enum Reason<'a> {
    User,
    Comment,
    Stated,
    Unstated,
    NoStageLine,
    NoLaneMask,
    OnlyWave64,
    OnlyWave32,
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
    /// The code has instructions that only these CDNA chips have. The first is taken.
    Cdna {
        signs: &'a [Sign],
        chips: &'a [&'static Gpu],
    },
    /// `Narrowed` for a whole log, in which the signs also tell chips apart.
    Pooled {
        signs: &'a [Sign],
        allowed: &'a [&'static Gpu],
        chosen: &'a Gpu,
        /// One of each kind that trying did not rule out.
        left: &'a [&'static Gpu],
        reproduces: bool,
    },
    Release {
        releases: &'a Releases,
        fitting: &'a [&'static Model],
        chosen: &'a Model,
        reproduces: bool,
    },
    LlvmWrote(LlvmSign),
    OnlyLlvmHasCdna,
    LlvmUnmodelled(&'a Gpu),
    SwitchIsAcos,
    MeshOutputs,
    OneWave,
    FitsSummary,
}

impl Reason<'_> {
    pub fn is_a_trial(&self) -> bool {
        matches!(self, Self::Pooled { reproduces: true, .. } | Self::Release { reproduces: true, .. })
    }

    pub fn words(self) -> String {
        match self {
            Self::User => "You set it.".into(),
            Self::Comment => "A comment in the text sets it.".into(),
            Self::Stated => "The text states it.".into(),
            Self::Unstated => "The text does not say.".into(),
            Self::NoStageLine => "The text has no stage line.".into(),
            Self::NoLaneMask => "The text has no lane mask whose width would show it.".into(),
            Self::OnlyWave64 => "GFX8 and GFX9 have no other wave size.".into(),
            Self::OnlyWave32 => "GFX12.5 has no other wave size.".into(),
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
            Self::Cdna { signs, chips } => {
                let verdict = match chips {
                    [only] => format!("only {} fits", only.name),
                    _ => format!("{} fit. {} is the likeliest", list(chips.iter().map(|gpu| gpu.name)), chips[0].name),
                };
                format!("The text has {}, so {verdict}.", list(signs.iter().map(|sign| sign.what.as_str())))
            }
            Self::Pooled { signs, allowed, chosen, left, reproduces } => {
                pooled(signs, allowed, chosen, left, reproduces)
            }
            Self::Release { releases, fitting, chosen, reproduces } => release(releases, fitting, chosen, reproduces),
            Self::LlvmWrote(LlvmSign { what, is_sure: true, .. }) => {
                format!("The text has {what}. It does not show which release.")
            }
            Self::LlvmWrote(sign) => format!("The text has {}, and most of those come from LLVM.", sign.what),
            Self::OnlyLlvmHasCdna => "Of the compilers, only LLVM knows CDNA's hazards.".into(),
            Self::LlvmUnmodelled(gpu) => llvm_unmodelled(gpu),
            Self::SwitchIsAcos => "Only ACO has `force-waitdeps`, so its pass runs in place of LLVM's.".into(),
            Self::MeshOutputs => "Before GFX11, a mesh shader needs one lane for each of its outputs.".into(),
            Self::OneWave => "This barrier became no `s_barrier`, so the workgroup is a single wave.".into(),
            Self::FitsSummary => {
                "It is the smallest possible size that gives the summary's num_waves and max_utilization.".into()
            }
        }
    }
}

fn pooled(signs: &[Sign], allowed: &[&Gpu], chosen: &Gpu, left: &[&Gpu], reproduces: bool) -> String {
    let (alike, others): (Vec<&Gpu>, Vec<&Gpu>) = allowed.iter().partition(|gpu| gpu.is_like(chosen));
    let generations: Generations = allowed.iter().map(|gpu| gpu.generation).collect();
    let generations: Vec<_> = generations.iter().map(|it| it.to_string()).collect();
    let generations = list(generations.iter().map(String::as_str));
    let mut rivals: Vec<_> = left.iter().filter(|gpu| reproduces && !gpu.is_like(chosen)).map(|gpu| gpu.name).collect();
    rivals.dedup();
    let rivals =
        (!rivals.is_empty()).then(|| format!(" It may also be for {}, which no trial ruled out.", rivals.join(" or ")));
    let shown = match signs {
        [] => "Nothing in the log names the chip.".into(),
        _ => format!("The log has {}.", list(signs.iter().map(|sign| sign.what.as_str()))),
    };
    let name = chosen.name;
    let choice = match (others.is_empty(), reproduces) {
        (true, _) => format!("That leaves {name}."),
        (_, true) => format!("Of the chips of {generations} that fit, {name} reproduces the compiler's own dumps."),
        _ => format!("Of the chips of {generations} that fit, {name} is the likeliest."),
    };
    let twins: Vec<_> = alike.iter().map(|gpu| gpu.name).filter(|&other| other != name).collect();
    let twins = (!twins.is_empty()).then(|| format!(" {name} stands for {} too.", list(twins)));
    format!("{shown} {choice}{}{}", twins.unwrap_or_default(), rivals.unwrap_or_default())
}

fn release(releases: &Releases, fitting: &[&Model], chosen: &Model, reproduces: bool) -> String {
    let (signs, name) = (list(releases.signs.iter().flatten().map(|sign| sign.what.as_str())), chosen.name);
    let choice = if reproduces { "is the newest that reproduces the compiler's own dumps" } else { "is the newest" };
    let choice = if reproduces || chosen.id == fitting[0].id { choice } else { "comes closest to its dumps" };
    match fitting.len() {
        _ if releases.signs == [None, None] => format!("Nothing in the text names a release. {name} {choice}."),
        1 if chosen.is_in(releases.range) => format!("The text has {signs}, so it looks like {name}."),
        1 => format!("The text has {signs}, so it looks like {}", unmodelled(releases)),
        _ => {
            let names: Vec<_> = fitting.iter().rev().map(|model| model.name).collect();
            format!("The text has {signs}, so it looks like {}. {name} {choice}.", names.join(" or "))
        }
    }
}

/// For a run with another release than the one that printed the text.
pub fn other_release(releases: &Releases) -> String {
    match Model::nearest(releases.range) {
        nearest if nearest.is_in(releases.range) => {
            format!("The text looks like {}, and another release is set, which may be the reason.", nearest.name)
        }
        _ => format!("The text looks like {}", unmodelled(releases)),
    }
}

/// Completes "It looks like …", for a text that no model's release could have printed.
fn unmodelled(Releases { range, .. }: &Releases) -> String {
    let releases = match *range {
        (Version::FIRST, last) => format!("Mesa {last} or older"),
        (first, last) if first == last => format!("Mesa {first}"),
        (first, last) => format!("Mesa {first} to {last}"),
    };
    format!("{releases}, which is not modelled. The nearest release is {}.", Model::nearest(*range).name)
}

pub fn llvm_unmodelled(gpu: &Gpu) -> String {
    format!("LLVM's hazard pass is not modelled for {}, so that of {} stands in.", gpu.name, Model::newest().name)
}

pub fn what_if(named: &Gpu) -> Prose {
    format!("{WHAT_IF}: the text says that it is for {}.", named.name).into()
}

pub fn lacks_instructions(gpu: &Gpu) -> String {
    format!("{WHAT_IF}: {} lacks some of these instructions, so its figures are for code that it cannot run.", gpu.name)
}

/// It follows the reason for the GPU.
pub const MAY_BE_CDNA: &str = " A CDNA chip could run this code too.";

pub const GUESSED_GPU: &str = "The GPU is a guess.";

pub const LISTING_NOT_RESCHEDULED: &str = "On both sides, the later passes start from the text's own final code. So the times and \
     the registers used do not show what the other pre-RA order would cost.";

pub const UNMEASURED_CHIP: &str = "No compiler's output for this chip has been compared with. It runs by the rules of GFX11.5, which may not be its own.";
