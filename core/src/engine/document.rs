//! A pasted text, split into shaders.

use super::options::Options;
use super::pipeline::Plan;
use super::session::Session;
use super::subject::{Comments, Subject};
use crate::error::Error;
use crate::pass::Pass;
use crate::text::log::{self, Entry};
use crate::text::{Paste, Shader, aco};
use crate::view::ShaderSummary;

/// A log, listing or fragment. Reading it only finds the shaders; each is parsed when it is run.
pub struct Document {
    paste: Paste,
    entries: Vec<Entry>,
    comments: Comments,
}

impl Document {
    /// Fails if the text is past a limit or holds no code.
    pub fn read(text: &str) -> Result<Self, Error> {
        let paste = Paste::clean(text)?;
        let entries = log::split(&paste);
        if entries.is_empty() {
            return Err(Error::new("found no instructions in the text"));
        }
        Ok(Self { comments: Comments::read(&paste), paste, entries })
    }

    /// How many shaders or functions it has. There is at least one.
    pub fn shader_count(&self) -> usize {
        self.entries.len()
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

    #[doc(hidden)]
    pub fn shaders(&self) -> Vec<ShaderSummary> {
        let summary = |entry: &Entry| {
            let stage = entry.stage_line.and_then(|line| aco::stage(self.paste.line(line).text));
            let name = entry.name.clone().or(stage.map(|stage| stage.to_string())).unwrap_or_else(|| "Code".into());
            let line = entry.sections.first().map_or(0, |section| section.lines.start) as u32 + 1;
            ShaderSummary { name, line, lines: entry.sections.iter().map(|section| section.lines.len() as u32).sum() }
        };
        self.entries.iter().map(summary).collect()
    }

    /// A line as the readers saw it, counted from 1, and how many characters were cut from its start.
    #[doc(hidden)]
    pub fn clean_line(&self, number: u32) -> Option<(&str, u32)> {
        let index = (number as usize).checked_sub(1).filter(|&index| index < self.paste.line_count())?;
        let line = self.paste.line(index);
        Some((line.text, line.offset))
    }

    pub(super) fn subject(&self, shader: usize, options: &Options) -> Result<Subject, Error> {
        let entry = self.entries.get(shader).ok_or_else(|| {
            Error::new(format!("there is no shader {}; the text has {}", shader.saturating_add(1), self.entries.len()))
        })?;
        Subject::new(Shader::read(&self.paste, entry)?, options, &self.comments)
    }
}
