//! Settles the target from the options, the text's statements and its code, and says where each part came from.

use std::borrow::Cow;

use super::options::{Options, SETTINGS};
use super::provenance::{Choice, Provenance, models_for};
use super::workgroup::{self, Inferred};
use crate::compilers::llvm::hazards::is_modelled_on;
use crate::compilers::{LLVM, Model};
use crate::error::Error;
use crate::explain::facts::{MAY_BE_CDNA, Reason};
use crate::ir::{Phase, Storage};
use crate::target::{CdnaSet, Features, Generation, Generations, Gpu, SoftwareStages, Stage, Target, WaveSize, Xnack};
use crate::text::{Shader, Stated, asm, infer};
use crate::view::{Fact, Source, Values};

pub(crate) struct Facts {
    pub target: Target,
    pub release: &'static Model,
    /// One for each setting.
    pub facts: Vec<Fact>,
    pub generations: Generations,
    pub unproven_cdna: CdnaSet,
}

/// `commented` gives the line of an option that came from a comment in the text.
pub(crate) fn settle(
    shader: &Shader,
    options: &Options,
    provenance: &Provenance,
    commented: &dyn Fn(&str) -> Option<u32>,
) -> Result<Facts, Error> {
    let (mut found, mut options) = (Found(Vec::new()), Cow::Borrowed(options));
    let asked_wave = options.get("wave").map(|lanes| if lanes == "32" { WaveSize::Wave32 } else { WaveSize::Wave64 });
    let seen_wave = asked_wave.or_else(|| found.wave(shader));
    let (gpu, generations) = match options.gpu() {
        Some(gpu) => (gpu, Generations::only(gpu.generation)),
        None => found.gpu(shader, seen_wave, provenance.choice.as_ref()),
    };
    let mut release = match options.release() {
        Some(asked) if !asked.hazards.follows_llvm || is_modelled_on(gpu) => asked,
        Some(asked) => {
            options.to_mut().unset("compiler");
            found.add("compiler", asked.aco().id, Source::Default, None, Reason::LlvmUnmodelled(gpu));
            asked.aco()
        }
        None => found.llvm(shader, gpu).unwrap_or_else(|| found.release(provenance)),
    };
    // Before GFX10 the switch does nothing in any compiler.
    let forces_waits = options.is("force-waitdeps", "on") && gpu.generation >= Generation::Gfx10;
    if release.hazards.follows_llvm && forces_waits {
        release = release.aco();
        options.to_mut().unset("compiler");
        found.add("compiler", release.id, Source::Default, None, Reason::SwitchIsAcos);
    }
    let wave = match seen_wave {
        Some(WaveSize::Wave32) if gpu.generation < Generation::Gfx10 && asked_wave.is_some() => {
            if !options.wave_gives_way {
                return Err(Error::new(format!("{} has no wave32; that came with GFX10", gpu.name)));
            }
            options.to_mut().unset("wave");
            found.add("wave", 64, Source::Text, None, Reason::LacksWave32(gpu));
            WaveSize::Wave64
        }
        Some(WaveSize::Wave64) | None if gpu.generation == Generation::Gfx12_5 => {
            if asked_wave.is_some() && !options.wave_gives_way {
                return Err(Error::new(format!("{} has no wave64", gpu.name)));
            }
            options.to_mut().unset("wave");
            found.add("wave", 32, Source::Text, None, Reason::OnlyWave32);
            WaveSize::Wave32
        }
        Some(WaveSize::Wave64) => WaveSize::Wave64,
        _ if gpu.generation < Generation::Gfx10 => {
            let sure = generations.and(Generations::since(Generation::Gfx10)).is_empty();
            let source = if sure { Source::Text } else { Source::Guess };
            found.add("wave", 64, source, None, Reason::OnlyWave64);
            WaveSize::Wave64
        }
        Some(wave) => wave,
        None => {
            let usual = shader.assembly.as_ref().map_or(WaveSize::Wave64, |assembly| assembly.source.usual_wave());
            found.add("wave", usual.lanes(), Source::Guess, None, Reason::NoLaneMask);
            usual
        }
    };

    let asked_stage = Stage::NAMED.iter().find(|(name, _)| options.is("stage", name)).map(|&(_, stage)| stage);
    let stage = asked_stage.or_else(|| found.stated("stage", shader.stated.stage));
    let stage = stage.or_else(|| found.stage_of_assembly(shader)).unwrap_or_else(|| {
        found.add("stage", "compute", Source::Default, None, Reason::NoStageLine);
        Stage::COMPUTE
    });
    let may_be_cdna = shader.stated.gpu.is_none() && stage == Stage::COMPUTE && seen_wave != Some(WaveSize::Wave32);
    let unproven_cdna = if may_be_cdna { infer::unproven_cdna(shader) } else { CdnaSet::NONE };
    // Even code that only GFX9 can run does not say which of its chips, and CDNA's have hazards of their own.
    if let Some(fact) = found.0.iter_mut().find(|fact| fact.key == "gpu" && !unproven_cdna.is_empty()) {
        fact.source = Source::Guess;
        fact.reason += MAY_BE_CDNA;
    }
    let workgroup_size =
        options.number("workgroup-size").or_else(|| found.stated("workgroup-size", shader.stated.workgroup_size));
    let lds_bytes =
        options.number("lds").or_else(|| found.stated("lds", shader.stated.lds_bytes)).unwrap_or_else(|| {
            found.add("lds", 0, Source::Default, None, Reason::Unstated);
            0
        });
    let ray_tracing = stage.software == SoftwareStages::RT;
    if ray_tracing {
        found.add("continues", "yes", Source::Default, None, Reason::RayTracingContinues);
    }
    let continues = options.get("continues").map_or(ray_tracing, |answer| answer == "yes");

    let driver = release.driver;
    // Assembly may be anyone's code, whatever the release whose passes are run on it.
    let is_foreign = shader.assembly.is_some() && !shader.listing_is_acos;
    let usual = if driver.enables_xnack || is_foreign { Xnack::usual_on(gpu) } else { Xnack::Off };
    let is_as_stated = shader.stated.gpu.is_some_and(|stated| stated.value == gpu);
    let xnack = shader.stated.xnack.filter(|_| is_as_stated).map_or(usual, Xnack::from);
    let generic = if options.get("gpu").is_some() { options.generic } else { shader.stated.generic };
    let wgp_choice = driver.wgp_choice(uses_lds(shader, lds_bytes));
    let marks_flat_lds = release.load_paths.splits_flat;
    let mut target = Target {
        gpu,
        wave,
        stage,
        workgroup_size,
        lds_bytes,
        continues,
        starts_in_mode_2: options.is("sched-mode", "2"),
        xnack,
        generic,
        is_mesas: !is_foreign,
        wgp_choice,
        marks_flat_lds,
        launch: shader.stated.launch,
    };
    if options.get("workgroup-size").is_none()
        && let Some(Inferred { size, source, reason }) = workgroup::infer(shader, &target)
    {
        found.add("workgroup-size", size.value, source, Some(size.line), reason);
        target.workgroup_size = Some(size.value);
    }
    Ok(Facts { target, release, facts: found.complete(&options, commented), generations, unproven_cdna })
}

/// VGPRs that are spilled to LDS count in its size, but not as a use of it. A size of 0 may only be unstated.
fn uses_lds(shader: &Shader, lds_bytes: u32) -> bool {
    let instrs = shader.programs.iter().flat_map(|program| program.instrs()).map(|(_, instr)| instr);
    let (mut spills, mut shares) = (false, false);
    for instr in instrs.filter(|instr| instr.is_ds()) {
        spills |= instr.sync.storage.contains(Storage::VGPR_SPILL);
        shares |= instr.sync.storage.contains(Storage::SHARED);
    }
    shares || (lds_bytes > 0 && !spills)
}

/// The chip to assume, if the code has instructions that only CDNA has.
pub(crate) fn cdna_chip(shader: &Shader) -> Option<&'static Gpu> {
    shader.assembly.as_ref()?.clues.cdna?.chips().next()
}

/// The facts that were worked out rather than set. Of two for one key, the later counts.
struct Found(Vec<Fact>);

impl Found {
    fn add(&mut self, key: &str, value: impl ToString, source: Source, line: Option<u32>, reason: Reason) {
        let was_tried = reason.is_a_trial();
        self.0.push(Fact {
            key: key.into(),
            value: value.to_string(),
            source,
            line,
            reason: reason.words(),
            was_tried,
        });
    }

    fn stated<T: ToString + Copy>(&mut self, key: &str, stated: Option<Stated<T>>) -> Option<T> {
        let Stated { value, line } = stated?;
        self.add(key, value, Source::Text, Some(line), Reason::Stated);
        Some(value)
    }

    fn stage_of_assembly(&mut self, shader: &Shader) -> Option<Stage> {
        let Stated { value, line } = asm::stage(shader.programs.last().filter(|_| shader.assembly.is_some())?)?;
        self.add("stage", value, Source::Guess, Some(line), Reason::InterpolationOrExports);
        Some(value)
    }

    fn wave(&mut self, shader: &Shader) -> Option<WaveSize> {
        if let Some(Stated { value, line }) = shader.stated.wave {
            self.stated("wave", Some(Stated { value: value.lanes(), line }));
            return Some(value);
        }
        let (wave, sign) = infer::wave(shader)?;
        self.add("wave", wave.lanes(), Source::Text, sign.line, Reason::Shows(&sign));
        Some(wave)
    }

    /// For code that no driver printed. Where LLVM's pass is not modelled, the newest Mesa stands in.
    fn llvm(&mut self, shader: &Shader, gpu: &Gpu) -> Option<&'static Model> {
        let is_bare_code = !shader.listing_is_acos && shader.programs.iter().all(|it| it.phase == Phase::Hardware);
        let (model, source, line, reason) = match shader.llvm_sign() {
            Some(_) if !is_modelled_on(gpu) => (LLVM.aco(), Source::Default, None, Reason::LlvmUnmodelled(gpu)),
            Some(sign) if sign.is_sure => (&LLVM, Source::Text, Some(sign.line), Reason::LlvmWrote(sign)),
            _ if is_bare_code && gpu.has(Features::MFMA) => (&LLVM, Source::Default, None, Reason::OnlyLlvmHasCdna),
            Some(sign) => (&LLVM, Source::Guess, Some(sign.line), Reason::LlvmWrote(sign)),
            None => return None,
        };
        self.add("compiler", model.id, source, line, reason);
        Some(model)
    }

    fn release(&mut self, Provenance { releases, choice }: &Provenance) -> &'static Model {
        let fitting = models_for(releases);
        let chosen = choice.as_ref().map_or(fitting[0], |choice| choice.release);
        let reproduces = fitting.len() > 1 && choice.as_ref().is_some_and(|choice| choice.reproduces);
        let line = releases.signs.iter().rev().find_map(|sign| sign.as_ref()?.line);
        let source = match fitting.len() {
            1 if chosen.is_in(releases.range) => Source::Text,
            _ if reproduces => Source::Text,
            _ if line.is_none() && choice.is_none() => Source::Default,
            _ => Source::Guess,
        };
        self.add(
            "compiler",
            chosen.id,
            source,
            line,
            Reason::Release { releases, fitting: &fitting, chosen, reproduces },
        );
        chosen
    }

    fn gpu(&mut self, shader: &Shader, wave: Option<WaveSize>, choice: Option<&Choice>) -> (&'static Gpu, Generations) {
        if let Some(Stated { value: gpu, line }) = shader.stated.gpu {
            self.stated("gpu", Some(Stated { value: gpu.name, line }));
            return (gpu, Generations::only(gpu.generation));
        }
        // A wave size that the user set may rule the log's own chip out.
        let has_wave = |choice: &&Choice| wave != Some(WaveSize::Wave32) || choice.gpu.generation >= Generation::Gfx10;
        if let Some(&Choice { gpu, ref allowed, ref signs, ref left, reproduces, .. }) = choice.filter(has_wave) {
            let generations: Generations = left.iter().map(|gpu| gpu.generation).collect();
            let is_one_kind = allowed.iter().all(|other| other.is_like(gpu));
            let is_sure = generations.iter().count() == 1 && (is_one_kind || reproduces);
            let reason = Reason::Pooled { signs, allowed, chosen: gpu, left, reproduces: reproduces && !is_one_kind };
            let line = signs.iter().rev().find_map(|sign| sign.line);
            self.add("gpu", gpu.name, if is_sure { Source::Text } else { Source::Guess }, line, reason);
            return (gpu, generations);
        }
        let (allowed, signs) = infer::generations(shader, wave);
        let line = signs.last().and_then(|sign| sign.line);
        if let Some(chips) = shader.assembly.as_ref().and_then(|assembly| assembly.clues.cdna) {
            let chips: Vec<_> = chips.chips().collect();
            let source = if chips.len() == 1 { Source::Text } else { Source::Guess };
            self.add("gpu", chips[0].name, source, line, Reason::Cdna { signs: &signs, chips: &chips });
            return (chips[0], allowed);
        }
        let expanded_for = shader.assembly.as_ref().and_then(|assembly| assembly.source.function().guessed_gpu());
        let gpu = expanded_for.unwrap_or_else(|| Gpu::typical(infer::guess_generation(shader, allowed)));
        let source = if allowed.iter().count() == 1 { Source::Text } else { Source::Guess };
        let reason = Reason::Narrowed { signs: &signs, allowed, chosen: gpu };
        self.add("gpu", gpu.name, source, line, reason);
        (gpu, allowed)
    }

    fn complete(self, options: &Options, commented: &dyn Fn(&str) -> Option<u32>) -> Vec<Fact> {
        let fact = |key: &str, values: &Values| {
            let line = commented(key);
            let (value, source, reason) = match (options.get(key), self.0.iter().rfind(|fact| fact.key == key)) {
                (Some(value), _) if line.is_some() => (value.into(), Source::Text, Reason::Comment.words()),
                (Some(value), _) => (value.into(), Source::User, Reason::User.words()),
                (None, Some(fact)) => return fact.clone(),
                (None, None) => match values {
                    Values::Choice(choices) => (choices[0].0.clone(), Source::Default, String::new()),
                    Values::Number { .. } => (String::new(), Source::Default, String::new()),
                },
            };
            Fact { key: key.into(), value, source, line, reason, was_tried: false }
        };
        SETTINGS.iter().map(|setting| fact(&setting.key, &setting.values)).collect()
    }
}
