//! A pasted text, split into shaders.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::options::Options;
use super::pipeline::Plan;
use super::pool::{Group, Pool};
use super::provenance::Provenance;
use super::session::Session;
use super::subject::{Comments, Subject};
use crate::error::Error;
use crate::limits;
use crate::pass::Pass;
use crate::target::Processor;
use crate::text::asm::{Allowance, Files, Source};
use crate::text::log::{self, Entry, Identity};
use crate::text::{Line, Paste, Shader, aco};
use crate::view::ShaderSummary;

/// A log, listing or fragment. Reading it only finds the shaders; each is parsed when it is run.
pub struct Document {
    /// One, unless the text interleaves several, as a diff does.
    versions: Vec<Paste>,
    /// For each version, its shaders and what they tell together.
    entries: Vec<(Vec<Entry>, Pool)>,
    comments: Comments,
    summaries: OnceLock<Vec<ShaderSummary>>,
    /// For each shader, the first that has the same text.
    pub(super) originals: OnceLock<Vec<usize>>,
    /// The shaders of a version again, for each other GPU that its macros have been expanded for.
    expansions: Mutex<Vec<(usize, Processor, Vec<Entry>)>>,
}

impl Document {
    /// Fails if the text is past a limit or holds no code.
    pub fn read(text: &str) -> Result<Self, Error> {
        // Past the limit, one character more is enough for the refusal.
        Self::read_owned(text[..text.ceil_char_boundary(limits::BYTES + 1)].into())
    }

    /// The same, without a copy of the text.
    #[doc(hidden)]
    pub fn read_owned(text: String) -> Result<Self, Error> {
        Self::read_for(text, &Options::default())
    }

    /// Macros may make other functions on another GPU, so it is best to know that from the start.
    #[doc(hidden)]
    pub fn read_for(text: String, options: &Options) -> Result<Self, Error> {
        let paste = Paste::clean(text)?;
        let comments = Comments::read(&paste);
        let gpu = options.processor.or(comments.processor());
        let (versions, allowance) = (paste.versions()?, &mut Allowance::default());
        let entries = versions.iter().map(|version| Ok((log::split(version, gpu, allowance)?, Pool::default())));
        let entries: Vec<(Vec<Entry>, Pool)> = entries.collect::<Result<_, Error>>()?;
        if entries.iter().all(|(entries, _)| entries.is_empty()) {
            return Err(versions[0].refusal());
        }
        Ok(Self {
            versions,
            entries,
            comments,
            summaries: OnceLock::new(),
            originals: OnceLock::new(),
            expansions: Mutex::default(),
        })
    }

    /// How many shaders or functions it has. There is at least one.
    pub fn shader_count(&self) -> usize {
        self.entries.iter().map(|(entries, _)| entries.len()).sum()
    }

    /// Runs `passes` on a shader, counted from 0, and records their decisions. With no passes, it runs those that
    /// explain the code as it was given.
    pub fn run(&self, shader: usize, passes: &[Pass], options: &Options) -> Result<Session, Error> {
        self.run_plan(shader, &Plan::of(passes), options)
    }

    #[doc(hidden)]
    pub fn run_plan(&self, shader: usize, plan: &Plan, options: &Options) -> Result<Session, Error> {
        Session::run(self.subject(shader, options)?, plan)
    }

    /// The same, but a pass that gives up leaves the results of the others. See `Session::complete`.
    #[doc(hidden)]
    pub fn run_partly(&self, shader: usize, plan: &Plan, options: &Options) -> Result<Session, Error> {
        Session::run_partly(self.subject(shader, options)?, plan, true)
    }

    #[doc(hidden)]
    pub fn as_pasted(&self) -> &str {
        self.versions[0].as_pasted()
    }

    /// The first line of each shader, counted from 1. Unlike that of its summary, it takes in the NIR above the code.
    #[doc(hidden)]
    pub fn first_lines(&self) -> Vec<u32> {
        let first = |entry: &Entry| {
            let header = entry.header.as_ref().filter(|_| entry.is_drivers() && entry.function.is_none());
            header.map_or(usize::MAX, |header| header.start).min(entry.lines().start) as u32 + 1
        };
        self.entries.iter().flat_map(|(entries, _)| entries).map(first).collect()
    }

    #[doc(hidden)]
    pub fn shaders(&self) -> Vec<ShaderSummary> {
        let versions = self.versions.iter().zip(&self.entries);
        let all = versions.flat_map(|(paste, (entries, _))| entries.iter().map(|entry| summary(paste, entry)));
        self.summaries.get_or_init(|| all.collect()).clone()
    }

    /// A line as the readers saw it, counted from 1, with spaces for its noise so that its columns are as pasted.
    #[doc(hidden)]
    pub fn clean_line(&self, number: u32) -> Option<String> {
        let first = &self.versions[0];
        let index = (number as usize).checked_sub(1).filter(|&index| index < first.line_count())?;
        let line = self.versions.iter().map(|version| version.line(index)).find(|line| !line.text.is_empty())?;
        Some(first.cuts.padded(line))
    }

    /// The version of the text that a shader is read from, and all the others.
    pub(crate) fn version_of(&self, shader: usize) -> (&Paste, impl Iterator<Item = &Paste>) {
        let own = self.locate(shader).map_or(0, |(version, _)| version);
        let others = self.versions.iter().enumerate().filter(move |&(index, _)| index != own);
        (&self.versions[own], others.map(|(_, version)| version))
    }

    pub(crate) fn subject(&self, shader: usize, options: &Options) -> Result<Subject, Error> {
        let (code, provenance) = self.read_shader(shader, options)?;
        let mut subject = Subject::new(code, options, &self.comments, provenance)?;
        subject.options = subject.options.for_shader(shader);
        subject.carry_source_lines();
        Ok(subject)
    }

    /// With those of the text's comments.
    pub(super) fn options_of(&self, shader: usize, options: &Options) -> Options {
        options.or(self.comments.options()).for_shader(shader)
    }

    /// What the text alone tells of the chip and the release.
    pub(super) fn provenance(&self, shader: usize) -> Result<Provenance, Error> {
        Ok(self.read_shader(shader, &Options::default())?.1)
    }

    pub(super) fn entry(&self, shader: usize) -> Result<(&Paste, &Entry), Error> {
        let (version, index) = self.find(shader)?;
        Ok((&self.versions[version], &self.entries[version].0[index]))
    }

    pub(crate) fn summary_of(&self, shader: usize) -> Result<ShaderSummary, Error> {
        self.entry(shader).map(|(paste, entry)| summary(paste, entry))
    }

    /// Whether it is a comment that sets an option, and that no later one overrules altogether.
    pub(super) fn sets_option(&self, line: Line) -> bool {
        line.text.split([' ', ',', ':', '=', ';', '#']).any(|word| self.comments.line_of(word) == Some(line.number))
    }

    fn find(&self, shader: usize) -> Result<(usize, usize), Error> {
        self.locate(shader).ok_or_else(|| {
            Error::new(format!("there is no shader {}; the text has {}", shader.saturating_add(1), self.shader_count()))
        })
    }

    fn read_shader(&self, shader: usize, options: &Options) -> Result<(Shader, Provenance), Error> {
        let (version, index) = self.find(shader)?;
        let (paste, (entries, pool)) = (&self.versions[version], &self.entries[version]);
        let shader =
            Shader::read(paste, self.expanded_anew(version, index, options)?.as_ref().unwrap_or(&entries[index]))?;
        let has_set = |key: &str| options.get(key).is_some() || self.comments.line_of(key).is_some();
        let provenance = pool.provenance(Group { paste, entries, comments: &self.comments }, index, &shader, &has_set);
        Ok((shader, provenance))
    }

    /// The shader for the chosen GPU, if its macros ask which that is and were told another.
    fn expanded_anew(&self, version: usize, index: usize, options: &Options) -> Result<Option<Entry>, Error> {
        let entries = &self.entries[version].0;
        let told = entries[index].function.as_ref().and_then(|source| source.function().expanded_for());
        let Some(gpu) = options.processor.filter(|&gpu| told.is_some_and(|told| told != gpu)) else { return Ok(None) };
        let mut known = self.expansions.lock().unwrap_or_else(PoisonError::into_inner);
        let place = known.iter().position(|known| (known.0, known.1) == (version, gpu)).unwrap_or(known.len());
        if place == known.len() {
            known.push((
                version,
                gpu,
                log::split(&self.versions[version], Some(gpu), &mut Allowance::for_another_gpu())?,
            ));
        }
        if known[place].2.len() != entries.len() {
            let name = gpu.gpu.llvm_name;
            return Err(Error::new(format!("on {name} the macros make other functions; add the line `; gpu: {name}`")));
        }
        Ok(Some(known[place].2[index].clone()))
    }

    /// The files that the text includes and does not hold, by the names that it gives them.
    #[doc(hidden)]
    pub fn absent_files(&self) -> Vec<String> {
        self.sources().take(1).flat_map(|(_, source)| source.function().absent_files()).cloned().collect()
    }

    /// The included files that are appended to the text.
    #[doc(hidden)]
    pub fn files(&self) -> Files {
        Files::of(&mut self.versions[0].starting_with(";"))
    }

    /// Each shader that is a function of assembly.
    pub(super) fn sources(&self) -> impl Iterator<Item = (usize, &Source)> {
        let entries = self.entries.iter().flat_map(|(entries, _)| entries).enumerate();
        entries.filter_map(|(shader, entry)| Some((shader, entry.function.as_ref()?)))
    }

    pub(super) fn source_mut(&mut self, shader: usize) -> Option<&mut Source> {
        let (version, index) = self.locate(shader)?;
        self.entries[version].0[index].function.as_mut()
    }

    /// The version that holds a shader, and the shader's index there.
    fn locate(&self, mut shader: usize) -> Option<(usize, usize)> {
        for (version, (entries, _)) in self.entries.iter().enumerate() {
            match shader.checked_sub(entries.len()) {
                Some(further) => shader = further,
                None => return Some((version, shader)),
            }
        }
        None
    }
}

fn summary(paste: &Paste, entry: &Entry) -> ShaderSummary {
    let stage = entry.stage_line.and_then(|line| aco::stage(paste.line(line).text));
    let name = entry.name.clone().or(stage.map(|stage| stage.to_string())).unwrap_or_else(|| "Code".into());
    let Identity { name: own_name, source_hash: hash, code_hash, stage } = entry.identity(paste);
    // Of merged stages, the last is the one that `stage` names.
    let short_hash = hash.as_ref().map(|hash| hash[hash.len() - 16..][..8].to_string()).or(code_hash);
    let by_stage =
        stage.filter(|_| entry.name.is_none()).map(|it| format!("{}{} shader", it[..1].to_uppercase(), &it[1..]));
    let title = own_name.clone().or(short_hash).or(by_stage).unwrap_or_else(|| name.clone());
    let in_version = |name| paste.version.iter().fold(name, |name, version| format!("{name} ({version})"));
    ShaderSummary {
        name: in_version(name),
        title: in_version(title),
        own_name,
        hash,
        stage: stage.map(Into::into),
        line: entry.lines().start as u32 + 1,
        lines: entry.sections.iter().map(|section| section.lines.len() as u32).sum(),
    }
}
