//! One shader, with everything settled that the passes need to know about it.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::facts::{self, Facts};
use super::options::Options;
use super::provenance::Provenance;
use crate::compilers::aco::cycles::GroupWaves;
use crate::compilers::llvm::hazards::is_modelled_on;
use crate::compilers::{LLVM, Model};
use crate::error::Error;
use crate::ir::{Dialect, HardwareField, Phase, Program};
use crate::pass::Pass;
use crate::recovery::Recovery;
use crate::sorting::Arrange;
use crate::target::{CdnaSet, Generation, Generations, Gpu, Processor, Target, Xnack};
use crate::text::log::Releases;
use crate::text::{Diagnostic, Paste, Shader, infer};
use crate::trace::LeftAlone;
use crate::view::{Fact, Source};

pub(crate) struct Subject {
    pub shader: Shader,
    /// The user's options, and those of the text's comments where the user set none.
    pub options: Options,
    pub target: Target,
    /// The compiler as it was released, and with the switches.
    pub release: &'static Model,
    pub model: Model,
    /// The releases that could have printed the text.
    pub printed_by: Releases,
    pub facts: Vec<Fact>,
    /// The generations that the text and the options allow. More than one means that the GPU is a guess.
    pub generations: Generations,
    /// The CDNA chips that the text allows beside `generations`, if it names no GPU.
    pub unproven_cdna: CdnaSet,
    /// The GPU that the text names, in a comment or a directive.
    pub named_gpu: Option<&'static Gpu>,
    /// Why no pass may take anything out of the assembly, or change it.
    pub beyond_passes: Option<LeftAlone>,
    /// The listing without mitigations. It is kept, since finding those that can be taken out takes a run of the pass.
    pub before_hazards: OnceLock<Program>,
    /// The same with ACO's blocks, if the "After RA" dump can be laid beside it.
    pub beside_dump: OnceLock<Option<Program>>,
    pub recovery: OnceLock<Recovery>,
    /// The chip and the release that the log itself points to, whatever the user has chosen.
    pub likeliest_maker: Option<(&'static Gpu, &'static Model)>,
    /// Whether this run only tries out a chip and a release, so that a recovery is to use just those, and to be quick.
    pub is_on_trial: bool,
    /// The lowering passes that have work. Finding them takes undoing them.
    pub due_lowering: OnceLock<Vec<Pass>>,
    /// Kept, since finding the count that fits the text takes a run of the cycle model for each.
    pub group_waves: OnceLock<GroupWaves>,
    /// Whether the listing lacks a wait that a pass would add, and whether it lacks anything that one would.
    pub listing_lacks: OnceLock<(bool, bool)>,
}

impl Subject {
    pub fn new(mut shader: Shader, user: &Options, comments: &Comments, provenance: Provenance) -> Result<Self, Error> {
        let options = user.or(&comments.options);
        let commented = |key: &str| comments.line_of(key).filter(|_| user.get(key).is_none());
        let Facts { target, release, facts, generations, unproven_cdna } =
            facts::settle(&shader, &options, &provenance, &commented)?;
        shader.settle(target.gpu, target.wave);
        shader.diagnostics.extend(comments.diagnostics.iter().cloned());
        shader.diagnostics.arrange_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
        Ok(Self {
            release,
            model: release.switched(&|key| options.get(key)),
            printed_by: provenance.releases,
            named_gpu: comments.gpu().or(shader.stated.gpu.map(|gpu| gpu.value)),
            beyond_passes: beyond_passes(&shader, &target),
            shader,
            options,
            target,
            facts,
            generations,
            unproven_cdna: if comments.gpu().is_some() { CdnaSet::NONE } else { unproven_cdna },
            before_hazards: OnceLock::new(),
            beside_dump: OnceLock::new(),
            recovery: OnceLock::new(),
            likeliest_maker: provenance.choice.map(|choice| (choice.gpu, choice.release)),
            is_on_trial: false,
            due_lowering: OnceLock::new(),
            group_waves: OnceLock::new(),
            listing_lacks: OnceLock::new(),
        })
    }

    /// The final listing, in ACO's text or in assembly.
    pub fn listing(&self) -> Option<&Program> {
        self.shader.program(Phase::Hardware)
    }

    /// The dump that comes closest to being the pre-RA scheduler's input.
    pub fn ssa(&self) -> Option<&Program> {
        [Phase::Ssa, Phase::Allocated, Phase::Selected].into_iter().find_map(|phase| self.shader.program(phase))
    }

    pub fn is_mir(&self) -> bool {
        self.shader.programs.iter().any(|program| program.dialect == Dialect::Mir)
    }

    pub fn listing_is_unscheduled(&self) -> bool {
        self.options.is("listing", "unscheduled")
    }

    /// Whether the waits, mitigations and delays of the text are taken out and derived again, rather than kept.
    pub fn rederives(&self) -> bool {
        !self.options.is("existing", "keep") && self.beyond_passes.is_none()
    }

    /// Whether the text, or the user, calls for LLVM's hazard pass on a chip where that is not modelled.
    pub fn misses_llvm(&self) -> bool {
        let is_wanted = self.options.get("compiler").map_or(self.shader.llvm_sign().is_some(), |id| id == LLVM.id);
        is_wanted && !is_modelled_on(self.target.gpu)
    }

    /// The chip that stands for `generation`: the chosen one or the text's own if it is of that generation, or else the
    /// usual one.
    pub fn chip_for(&self, generation: Generation) -> &'static Gpu {
        let own = self.named_gpu.or_else(|| facts::cdna_chip(&self.shader));
        let mut known = [self.target.gpu].into_iter().chain(own);
        known.find(|gpu| gpu.generation == generation).unwrap_or(Gpu::typical(generation))
    }

    /// If the GPU is a guess, a chip for each set of rules that the text allows.
    pub fn guessed_chips(&self) -> Vec<&'static Gpu> {
        let is_guess = self.facts.iter().any(|fact| fact.key == "gpu" && fact.source == Source::Guess);
        let chips: Vec<_> = match self.shader.assembly.as_ref().and_then(|assembly| assembly.clues.cdna) {
            Some(chips) if is_guess && self.target.gpu.cdna().is_some() => chips.chips().collect(),
            _ => {
                let cdna = self.unproven_cdna.chips_by_age().filter(|_| is_guess);
                self.generations.iter().map(|generation| self.chip_for(generation)).chain(cdna).collect()
            }
        };
        if chips.len() > 1 { chips } else { Vec::new() }
    }

    /// The target that the code was made for, if the text rules out the chosen one, so that this run is a what-if.
    pub fn origin(&self) -> Option<Target> {
        self.options.get("gpu")?;
        let allowed = match self.named_gpu {
            Some(gpu) => Generations::only(gpu.generation),
            None => infer::generations(&self.shader, None).0,
        };
        let gpu = self.named_gpu.unwrap_or_else(|| Gpu::typical(infer::guess_generation(&self.shader, allowed)));
        (!allowed.contains(self.target.generation())).then(|| Target {
            gpu,
            xnack: Xnack::usual_on(gpu),
            generic: None,
            ..self.target.clone()
        })
    }
}

fn beyond_passes(shader: &Shader, target: &Target) -> Option<LeftAlone> {
    let listing = shader.program(Phase::Hardware).filter(|listing| listing.dialect == Dialect::Assembly)?;
    let sets_mode = |(_, instr)| HardwareField::written_by(instr, HardwareField::SCHEDULING_MODE).is_some();
    match target.generation() {
        Generation::Gfx12_5 => Some(LeftAlone::UnknownChip),
        Generation::Gfx12 => {
            (target.starts_in_mode_2 || listing.instrs().any(sets_mode)).then_some(LeftAlone::SchedulingMode)
        }
        _ => None,
    }
}

/// What lines such as `; gpu: navi31 wave: 64` and `; options: force-waitdeps barriers=stop` say.
#[derive(Default)]
pub(crate) struct Comments {
    options: Options,
    /// The last line that sets each key.
    lines: BTreeMap<String, u32>,
    diagnostics: Vec<Diagnostic>,
}

/// Errors in comments are capped, since each is long and is reported again for every shader of the text.
const MOST_BAD_SETTINGS: usize = 100;

impl Comments {
    pub fn read(paste: &Paste) -> Self {
        let mut comments = Self::default();
        for line in paste.starting_with(";#") {
            for (key, value) in settings_in(line.text[1..].trim_start()) {
                match comments.options.set(key, value) {
                    Ok(()) => _ = comments.lines.insert(key.into(), line.number),
                    Err(_) if comments.diagnostics.len() == MOST_BAD_SETTINGS => {}
                    Err(error) => comments.diagnostics.push(line.error(key, error.to_string())),
                }
            }
        }
        comments
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn gpu(&self) -> Option<&'static Gpu> {
        self.options.gpu()
    }

    pub fn processor(&self) -> Option<Processor> {
        self.options.processor
    }

    pub fn line_of(&self, key: &str) -> Option<u32> {
        self.lines.get(key).copied()
    }
}

fn settings_in(comment: &str) -> Vec<(&str, &str)> {
    if let Some(options) = comment.strip_prefix("options:") {
        let words = options.split([' ', ',']).filter(|word| !word.is_empty());
        return words.map(|word| word.split_once('=').unwrap_or((word, "on"))).collect();
    }
    // People also name other compilers in comments.
    const STARTS: [&str; 6] = ["gpu:", "wave:", "workgroup-size:", "lds:", "stage:", "compiler: mesa-"];
    if !STARTS.iter().any(|start| comment.starts_with(start)) && comment.trim_end() != "compiler: llvm" {
        return Vec::new();
    }
    let words: Vec<&str> = comment.split([' ', ':', ',']).filter(|word| !word.is_empty()).collect();
    words.chunks(2).map(|pair| (pair[0], pair.get(1).copied().unwrap_or_default())).collect()
}
