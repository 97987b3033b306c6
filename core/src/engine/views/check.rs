//! Checks a shader's code as it stands.

use rustc_hash::FxHashSet;

use super::Baseline;
use crate::check::code::{self, Relation};
use crate::engine::run::{Document, Options, Subject, tally};
use crate::error::Error;
use crate::explain::check::{Blank, Checked};
use crate::explain::facts;
use crate::ir::InstrId;
use crate::rules::Rule;
use crate::target::{CdnaSet, Features, Generation, Generations, Gpu};
use crate::text::{Diagnostic, Line, Severity};
use crate::view::{CheckReport, Fact, Finding, FindingKind, GenerationCheck, PairAnswer, Prose, Tally};

impl Document {
    #[doc(hidden)]
    pub fn check(&self, shader: usize, options: &Options) -> Result<CheckReport, Error> {
        self.check_against(shader, options, &Baseline::default())
    }

    #[doc(hidden)]
    pub fn check_against(&self, shader: usize, options: &Options, baseline: &Baseline) -> Result<CheckReport, Error> {
        let subject = self.subject(shader, options)?;
        let checked = subject.checked()?;
        let found = self.with_accepted_left(&subject, baseline, &|tolerated| subject.review_listing(tolerated))?;
        // The verdict is the same whatever the release.
        let remarks = subject.facts.iter().filter(|fact| fact.key != "compiler").filter_map(Fact::remark);
        let mut caveats: Vec<Prose> = remarks.map(Prose::from).collect();
        caveats.extend(checked.caveats(&found));
        let omissions = subject.omissions(checked.program, &found);
        let kind = |gpu: &Gpu| (gpu.generation, gpu.cdna());
        let overruled = subject.named_gpu.filter(|named| kind(named) != kind(subject.target.gpu));
        caveats.extend(overruled.map(facts::what_if));
        let (mut findings, mut tally) = (checked.findings(&found), tally(&found, &omissions));
        let accepted = self.accept(&mut findings, &mut tally, omissions.is_empty(), baseline);
        let mut report = CheckReport {
            overruled_gpu: overruled.map(|gpu| gpu.name.into()),
            gpu: subject.target.gpu.name.into(),
            generation: subject.target.gpu.family(),
            wave: subject.target.wave.lanes(),
            candidates: subject
                .guessed_chips()
                .into_iter()
                .map(|gpu| self.check_on(gpu, true, &subject, shader, options, baseline))
                .collect(),
            instructions: checked.program.instr_count() as u32,
            tally,
            omissions,
            caveats,
            findings,
            accepted,
            diagnostics: subject.shader.diagnostics.clone(),
        };
        if report.depends_on_gpu() {
            report.tally = Tally::UNCHECKED;
            report.omissions.push(Blank::GuessedGpu.omission(Vec::new()));
        }
        Ok(report)
    }

    /// What an editor underlines: the lines that were not understood, and each finding that calls for a look.
    #[doc(hidden)]
    pub fn check_marks(&self, report: &CheckReport) -> Vec<Diagnostic> {
        let mark = |finding: &Finding| {
            let severity = match finding.kind {
                FindingKind::Missing => Severity::Error,
                FindingKind::Possible => Severity::Warning,
                FindingKind::Unknown | FindingKind::Needed => return None,
                _ => Severity::Note,
            };
            let text = &self.clean_line(finding.line)?;
            let code = text.split(';').next().unwrap_or(text).trim();
            let message = format!("{} [{}]", finding.title, finding.rule);
            Some(Line { number: finding.line, offset: 0, text }.report(severity, code, message))
        };
        // Each use of a macro may have the same finding on one line of its body.
        let mut known = FxHashSet::default();
        let marks = report.findings.iter().filter_map(mark).filter(|it| known.insert((it.line, it.message.clone())));
        report.diagnostics.iter().cloned().chain(marks).collect()
    }

    /// Checks one text against every generation, whichever it was made for, or on CDNA against each of those chips.
    /// Code that may be for either gets both.
    #[doc(hidden)]
    pub fn check_everywhere(&self, shader: usize, options: &Options) -> Result<Vec<GenerationCheck>, Error> {
        let subject = self.subject(shader, options)?;
        if subject.target.gpu.has(Features::MFMA) && !subject.unproven_cdna.contains(subject.target.gpu) {
            return self.check_on_cdna(CdnaSet::ALL, &subject, shader, options);
        }
        let opcodes = subject.checked()?.program.instrs().map(|(_, instr)| instr.opcode.generations());
        let wide = match subject.target.is_wave64() {
            true => Generations::until(Generation::Gfx12),
            false => Generations::since(Generation::Gfx10),
        };
        let spelt = subject.shader.assembly.as_ref().map(|assembly| assembly.clues.allowed());
        let fitting = opcodes.chain(spelt).fold(wide, Generations::and);
        let baseline = Baseline::default();
        let chip = |on| Some(subject.chip_for(on)).filter(|gpu| !subject.unproven_cdna.contains(gpu));
        let check = |on| {
            let gpu = chip(on).unwrap_or(Gpu::typical(on));
            self.check_on(gpu, fitting.contains(on), &subject, shader, options, &baseline)
        };
        let mut checks = Vec::from(Generation::ALL.map(check));
        checks.extend(self.check_on_cdna(subject.unproven_cdna, &subject, shader, options)?);
        Ok(checks)
    }

    /// The chips of CDNA are of one generation, but each has hazards of its own. So each goes by its name.
    fn check_on_cdna(
        &self,
        chips: CdnaSet,
        own: &Subject,
        shader: usize,
        options: &Options,
    ) -> Result<Vec<GenerationCheck>, Error> {
        let program = own.checked()?.program;
        let check = |gpu: &'static Gpu| {
            let fits = !program.instrs().any(|(_, instr)| instr.opcode.is_foreign_to(gpu));
            let check = self.check_on(gpu, fits, own, shader, options, &Baseline::default());
            GenerationCheck { generation: gpu.name.into(), ..check }
        };
        Ok(chips.chips_by_age().map(check).collect())
    }

    /// `own` is the shader as it was read for its own GPU.
    fn check_on(
        &self,
        gpu: &'static Gpu,
        fits: bool,
        own: &Subject,
        shader: usize,
        options: &Options,
        baseline: &Baseline,
    ) -> GenerationCheck {
        let judge = |subject: &Subject| {
            let checked = subject.checked()?;
            let found = self.with_accepted_left(subject, baseline, &|tolerated| subject.gaps_of_listing(tolerated))?;
            let omissions = subject.omissions(checked.program, &found);
            let (mut gaps, mut tally) = (checked.gaps(&found), tally(&found, &omissions));
            self.accept(&mut gaps, &mut tally, omissions.is_empty(), baseline);
            Ok((tally, gaps))
        };
        let judged = if gpu == own.target.gpu {
            judge(own)
        } else {
            self.subject_on(gpu, shader, options).and_then(|other| judge(&other))
        };
        let tally = judged.as_ref().map_or(Tally::UNCHECKED, |&(tally, _)| tally);
        let gaps = judged.map(|(_, gaps)| gaps).map_err(|error: Error| error.to_string());
        GenerationCheck {
            generation: gpu.family(),
            gpu: gpu.name.into(),
            fits,
            is_named: own.named_gpu == Some(gpu),
            tally,
            gaps,
        }
    }

    /// The text is read anew, since what a mnemonic means depends on the generation.
    fn subject_on(&self, gpu: &Gpu, shader: usize, options: &Options) -> Result<Subject, Error> {
        let mut options = options.clone();
        options.set("gpu", gpu.name)?;
        self.subject(shader, &options)
    }

    /// Why a hazard or wait does or does not apply between the first and the last instruction on `lines`.
    #[doc(hidden)]
    pub fn check_pair(&self, shader: usize, options: &Options, lines: (u32, u32)) -> Result<PairAnswer, Error> {
        let subject = self.subject(shader, options)?;
        let checked = subject.checked()?;
        let ends = ends_of(&checked, lines).ok_or_else(|| Error::new("those lines do not hold two instructions"))?;
        let Some((pair, relations)) = relate(&checked, ends) else { return Ok(checked.unconnected(ends[0], ends[1])) };
        let mut elsewhere: Vec<(&Rule, Generations)> = Vec::new();
        let applies_here = |rule: &Rule| {
            relations
                .iter()
                .any(|known| !matches!(known, Relation::Incomplete(_)) && known.cause().rule().title == rule.title)
        };
        for generation in Generation::ALL.into_iter().filter(|&other| other != subject.target.generation()) {
            let Ok(other) = self.subject_on(subject.chip_for(generation), shader, options) else { continue };
            for rule in open_rules(&other, lines).into_iter().filter(|rule| !applies_here(rule)) {
                match elsewhere.iter_mut().find(|(known, _)| known.id == rule.id) {
                    Some((_, generations)) => *generations = generations.or(Generations::only(generation)),
                    None => elsewhere.push((rule, Generations::only(generation))),
                }
            }
        }
        Ok(checked.pair(pair, &relations, &elsewhere))
    }
}

fn ends_of(checked: &Checked, (one, other): (u32, u32)) -> Option<[InstrId; 2]> {
    let lines = one.min(other)..=one.max(other);
    let mut within = checked.program.instrs().filter(|(_, instr)| instr.lines().any(|line| lines.contains(&line)));
    Some([within.next()?.0, within.next_back()?.0])
}

/// In a loop either may run first, and the order with more to say counts.
fn relate(checked: &Checked, [upper, lower]: [InstrId; 2]) -> Option<([InstrId; 2], Vec<Relation>)> {
    let related = |pair: [InstrId; 2]| Some((pair, code::between(checked.program, checked.target, pair[0], pair[1])?));
    [[upper, lower], [lower, upper]].into_iter().filter_map(related).min_by_key(|(_, relations)| {
        match relations.first() {
            Some(Relation::Open(_)) => 0,
            Some(Relation::Refuted(_) | Relation::Ended { .. } | Relation::InOrder(_)) => 1,
            _ => 2,
        }
    })
}

fn open_rules(subject: &Subject, lines: (u32, u32)) -> Vec<&'static Rule> {
    let relations = subject.checked().ok().and_then(|checked| relate(&checked, ends_of(&checked, lines)?));
    let open = |relation: Relation| match relation {
        Relation::Open(need) if need.doubt.is_none() => Some(need.cause.rule()),
        _ => None,
    };
    relations.into_iter().flat_map(|(_, relations)| relations).filter_map(open).collect()
}
