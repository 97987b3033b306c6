//! Reads one shader of a paste: its programs, and what the text around them states.

use std::ops::Range;
use std::sync::Arc;

use super::log::{self, Entry, Section, SectionKind};
use super::{Cuts, Diagnostic, Line, Paste, Stated, aco, asm, mir, size};
use crate::error::Error;
use crate::ir::{Op, Phase, Program};
use crate::limits;
use crate::target::{Generic, Gpu, Launch, Stage, WaveSize};

#[derive(Clone, Debug, Default)]
pub struct Statements {
    pub gpu: Option<Stated<&'static Gpu>>,
    /// The generic target that `gpu` stands for, if that is what the text names.
    pub generic: Option<&'static Generic>,
    pub wave: Option<Stated<WaveSize>>,
    pub xnack: Option<bool>,
    pub stage: Option<Stated<Stage>>,
    pub workgroup_size: Option<Stated<u32>>,
    pub launch: Launch,
    /// The most vertices or primitives that a mesh shader puts out.
    pub mesh_outputs: Option<Stated<u32>>,
    pub lds_bytes: Option<Stated<u32>>,
    /// From the driver's statistics.
    pub vgprs: Option<u32>,
    /// From the figures after a final listing.
    pub num_waves: Option<Stated<u32>>,
    pub max_utilization: Option<Stated<f64>>,
    pub latency: Option<f64>,
    /// The sum of a final listing's clk column.
    pub total_clk: Option<i64>,
}

#[derive(Clone, Debug, Default)]
pub struct Shader {
    /// In the order of compilation. There is at least one.
    pub programs: Vec<Program>,
    /// What llc made of the MIR, if the text shows it.
    pub scheduled_mir: Option<Program>,
    pub stated: Statements,
    pub diagnostics: Vec<Diagnostic>,
    /// Where the last program came from, if it is assembly.
    pub assembly: Option<Assembly>,
    /// Whether the final listing shows signs of being what ACO itself printed, rather than anyone's code.
    pub listing_is_acos: bool,
    cuts: Arc<Cuts>,
}

#[derive(Clone, Debug)]
pub struct Assembly {
    pub source: asm::Source,
    pub clues: asm::Clues,
    /// What the first reading assumed, and what it found wrong.
    assumed: (&'static Gpu, WaveSize),
    diagnostics: Vec<Diagnostic>,
}

impl Shader {
    pub fn read(paste: &Paste, entry: &Entry) -> Result<Self, Error> {
        let mut shader = Self {
            cuts: Arc::clone(&paste.cuts),
            diagnostics: paste.diagnostics_near(entry.lines()),
            ..Self::default()
        };
        // Sections after the first hardware code, such as its disassembly, repeat it in less detail.
        for section in &entry.sections {
            if shader.program(Phase::Hardware).is_none() {
                shader.section(paste, entry, section)?;
            }
        }
        if shader.programs.is_empty() {
            return Err(paste.refusal());
        }
        shader.diagnostics.extend(shader.hidden_positions(paste));
        shader.stated.gather(paste, entry);
        shader.listing_is_acos = entry.is_drivers();
        Ok(shader)
    }

    pub fn program(&self, phase: Phase) -> Option<&Program> {
        self.programs.iter().find(|program| program.phase == phase)
    }

    /// The compiler's late passes count source positions as instructions, and a disassembly does not show them.
    fn hidden_positions(&self, paste: &Paste) -> Option<Diagnostic> {
        let dump = self.program(Phase::Allocated).filter(|_| self.assembly.is_some())?;
        let number = dump.instrs().find(|(_, instr)| instr.op() == Op::P_DEBUG_INFO)?.1.line?;
        let line = paste.line(number as usize - 1);
        let message = "the disassembly hides source positions such as this, which the compiler's passes count, so the \
            results can differ from its own; make the log with `ACO_DEBUG=liveinfo,perfinfo`";
        Some(line.warning(line.text, message))
    }

    /// What suggests that LLVM wrote the final listing, if anything does.
    pub fn llvm_sign(&self) -> Option<asm::LlvmSign> {
        self.assembly.as_ref().filter(|_| !self.listing_is_acos)?.source.function().llvm_sign()
    }

    /// Makes the programs and diagnostics final. Assembly is read again if the target is not the one first assumed.
    pub fn settle(&mut self, gpu: &'static Gpu, wave: WaveSize) {
        if let (Some(assembly), Some(program)) = (&mut self.assembly, self.programs.last_mut()) {
            let reading = |gpu: &Gpu, wave| (gpu.generation, gpu.cdna(), wave);
            if reading(assembly.assumed.0, assembly.assumed.1) == reading(gpu, wave) {
                self.diagnostics.append(&mut assembly.diagnostics);
            } else {
                *program = assembly.source.function().read(gpu, wave, &mut self.diagnostics);
            }
        }
        super::diagnostic::fold_unknown_opcodes(&mut self.diagnostics);
        self.diagnostics.iter_mut().for_each(|diagnostic| self.cuts.restore(diagnostic));
    }

    fn read_assembly(&mut self, source: asm::Source) -> Result<Program, Error> {
        let function = source.function();
        self.stated.gpu = function.gpu().transpose().map_err(|Stated { value, line }| {
            Error::new(format!(
                "line {line} names the GPU `{value}`, but only the known chips of GFX8 to GFX12.5 are modelled"
            ))
        })?;
        (self.stated.wave, self.stated.xnack) = (function.wave(), function.xnack());
        self.stated.generic = function.generic();
        let kernel = function.kernel().unwrap_or_default();
        (self.stated.workgroup_size, self.stated.lds_bytes) = (kernel.workgroup_size, kernel.lds_bytes);
        (self.stated.num_waves, self.stated.launch) = (kernel.waves, kernel.launch);
        let (clues, mut diagnostics) = (function.clues(), Vec::new());
        let assumed = source.plausible_target(&clues);
        let program = function.read(assumed.0, assumed.1, &mut diagnostics);
        size::admit(&program, &diagnostics)?;
        self.assembly = Some(Assembly { source, clues, assumed, diagnostics });
        Ok(program)
    }

    fn section(&mut self, paste: &Paste, entry: &Entry, section: &Section) -> Result<(), Error> {
        let lines = paste.lines(section.lines.clone());
        // Far past the limit, there is no need to read it all first.
        let is_mir = matches!(section.kind, SectionKind::Mir | SectionKind::ScheduledMir);
        let starts_code = |c: char| c.is_alphabetic() || "(%$".contains(c) || (is_mir && c.is_ascii_digit());
        let may_be_code = |line: &Line| line.text.starts_with(starts_code);
        if section.lines.len() > limits::INSTRUCTIONS
            && lines.clone().filter(may_be_code).count() > limits::INSTRUCTIONS + 3 * limits::BLOCKS
        {
            return Err(size::too_large(limits::INSTRUCTIONS, "instructions"));
        }
        let read_mir = |diagnostics: &mut Vec<Diagnostic>| {
            let name = entry.name.as_deref().unwrap_or_default();
            mir::read(paste, name, entry.module.as_deref(), section.lines.clone(), diagnostics)
        };
        let program = match section.kind {
            SectionKind::Mir => read_mir(&mut self.diagnostics),
            SectionKind::ScheduledMir => {
                return size::admit(self.scheduled_mir.insert(read_mir(&mut Vec::new())), &[]);
            }
            SectionKind::Disassembly if lines.clone().any(|line| log::says_no_disassembler(&line)) => return Ok(()),
            SectionKind::Disassembly => {
                let listing = asm::Listing::new(lines, None, &mut asm::Allowance::default())?;
                match asm::Source::all(listing.unsplit()).next() {
                    Some(source) => self.read_assembly(source)?,
                    None => return Ok(()),
                }
            }
            SectionKind::Bare if let Some(source) = &entry.function => self.read_assembly(source.clone())?,
            SectionKind::Dump(_) | SectionKind::Assembled | SectionKind::Bare => {
                let program = aco::read(lines, &mut self.diagnostics);
                aco::gaps(&program, paste, &mut self.diagnostics);
                program
            }
        };
        size::admit(&program, &self.diagnostics)?;
        self.programs.extend((program.instr_count() > 0).then_some(program));
        Ok(())
    }
}

impl Statements {
    fn gather(&mut self, paste: &Paste, entry: &Entry) {
        let part = |lines: &Option<Range<usize>>| paste.lines(lines.clone().unwrap_or_default());
        // Leaving out the lines that cannot start with a key makes the searches below short.
        let keyed = |lines: Range<usize>, initials| paste.starting_within(lines, initials).collect::<Vec<Line>>();
        let (header, code) = (keyed(entry.header.clone().unwrap_or_default(), "msw"), keyed(entry.lines(), "'Almnpw"));
        let (header, code, statistics) = (header.iter().copied(), code.iter().copied(), part(&entry.statistics));

        self.gpu = self.gpu.or(find(code.clone(), |line| log::unknown_to_disassembler(line.text)));
        self.gpu = self.gpu.or(entry.module.as_ref().and_then(|module| module.gpu));
        self.wave = self.wave.or(entry.module.as_ref().and_then(|module| module.wave));
        self.wave = self.wave.or(find(header.clone(), |line| WaveSize::of(line.number_after("max_subgroup_size:")?)));
        self.stage = find(code.clone(), |line| aco::stage(line.text)).or(entry.named_stage).or(self.stage);
        self.workgroup_size = self.workgroup_size.or(find(header.clone(), workgroup_size));
        let outputs = ["max_vertices_out:", "max_primitives_out:"];
        let outputs = outputs.into_iter().filter_map(|key| find(header.clone(), |line| line.number_after(key)));
        self.mesh_outputs = outputs.max_by_key(|outputs| outputs.value);
        self.lds_bytes = find(statistics.clone(), |line| line.number_after("LDS size:"))
            .or(find(header, |line| line.number_after("shared_size:").or(line.number_after("shared-size:"))))
            .or(self.lds_bytes);
        self.vgprs = statistics.into_iter().find_map(|line| line.number_after("VGPRs:"));
        self.num_waves = self.num_waves.or(find(code.clone(), |line| line.number_after("num_waves:")));
        self.max_utilization = find(code.clone(), |line| line.number_after("max_utilization:"));
        let clk = |text: &str| aco::column(text)?.0.strip_suffix(" clk")?.trim_ascii().parse::<u32>().ok();
        let column = paste.starting_within(entry.lines(), "(").filter_map(|line| clk(line.text));
        self.total_clk = column.map(i64::from).reduce(|sum, clk| sum + clk);
        self.latency = code.clone().find_map(|line| line.number_after("latency:"));
        self.wave = self.wave.or_else(|| self.wave_by_throughput(code));
    }

    /// The summary's throughput is for 64 lanes, so in wave32 it is half of what the other figures give.
    fn wave_by_throughput<'a>(&self, lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<Stated<WaveSize>> {
        /// Below this, too few of its six decimals are left.
        const LEAST_LEGIBLE: f64 = 1e-5;
        let Stated { value: throughput, line } =
            find(lines.clone(), |line| line.number_after::<f64>("wave64_per_cycle:"))?;
        let parallelism: f64 = find(lines, |line| line.number_after("parallelism:"))?.value;
        let lanes = 64.0 * throughput * self.latency? / (parallelism * self.max_utilization?.value);
        let fits = |wave: &WaveSize| throughput >= LEAST_LEGIBLE && (lanes - f64::from(wave.lanes())).abs() < 8.0;
        [WaveSize::Wave32, WaveSize::Wave64].into_iter().find(fits).map(|value| Stated { value, line })
    }
}

fn find<'a, T>(mut lines: impl Iterator<Item = Line<'a>>, read: impl Fn(&Line) -> Option<T>) -> Option<Stated<T>> {
    lines.find_map(|line| Some(Stated { value: read(&line)?, line: line.number }))
}

/// NIR's `workgroup_size: 16, 16, 1`.
fn workgroup_size(line: &Line) -> Option<u32> {
    let sizes = line.text.strip_prefix("workgroup_size:").or(line.text.strip_prefix("workgroup-size:"))?;
    let product = sizes.split(',').try_fold(1_u32, |product, size| product.checked_mul(size.trim().parse().ok()?));
    product.filter(|&threads| threads > 0)
}
