//! Files and standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use wavelens::{Document, Error, MAX_BYTES, Options, Plan, Session, Severity, fold};

use crate::arguments::Shared;
use crate::failure::{Failure, Status};
use crate::includes::Includes;
use crate::places::Places;
use crate::report;

pub struct Input {
    /// The file's name as messages show it.
    pub name: String,
    pub document: Document,
    pub places: Places,
}

impl Input {
    pub fn read(path: &Path, shared: &Shared) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { report::printable(&path.to_string_lossy()) };
        let failure = |cause: &dyn Display| Failure::Input { file: name.clone(), cause: cause.to_string() };
        let source: Box<dyn Read> =
            if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(|error| failure(&error))?) };
        let size = std::fs::metadata(path).map_or(0, |file| file.len().min(MAX_BYTES as u64));
        let mut bytes = Vec::with_capacity(size as usize + 1);
        // One byte past the limit is enough for the refusal, however much more there is.
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| failure(&error))?;
        // Decoding can shorten the text, which would hide that it was cut off.
        if bytes.len() > MAX_BYTES {
            return Err(failure(&format_args!("the text is larger than the limit of {} MB", MAX_BYTES >> 20)));
        }
        let mut text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        for assignment in &shared.defsym {
            fold::append_symbol(&mut text, assignment).map_err(|error| Failure::Usage(error.to_string()))?;
        }
        let document = with_includes(text, Includes::new(path, &shared.include), &shared.options()?);
        let document = document.map_err(|error| failure(&error))?;
        Ok(Self { places: Places { main: name.clone(), files: document.files() }, name, document })
    }

    /// The file that a line is in, as messages show it, and its number there.
    pub fn place(&self, line: u32) -> (String, u32) {
        let (file, line) = self.places.of(line);
        (file.unwrap_or_else(|| self.name.clone()), line)
    }

    pub fn failure(&self, cause: impl Display) -> Failure {
        Failure::Input { file: self.name.clone(), cause: cause.to_string() }
    }

    /// Runs the chosen shader, or else the first, and reports on standard error what the user should know about that.
    pub fn run(&self, plan: &Plan, options: &Options, shared: &Shared) -> Result<(Session, Status), Failure> {
        if shared.shader.is_none() {
            report::other_shaders(self);
        }
        self.run_shader(shared.shader.map_or(0, |number| number.get() - 1), plan, options)
    }

    /// `shader` counts from 0.
    pub fn run_shader(&self, shader: usize, plan: &Plan, options: &Options) -> Result<(Session, Status), Failure> {
        let session = self.document.run_plan(shader, plan, options).map_err(|error| self.failure(error))?;
        report::diagnostics(self, session.diagnostics());
        report::assumptions(self, &session);
        let unread = session.diagnostics().iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        let is_wrong = report::faults(&session);
        Ok((session, if unread || is_wrong { Status::NoAnswer } else { Status::Fine }))
    }
}

/// A macro may put a file's name together, and then only reading the text shows which files it needs.
fn with_includes(mut text: String, mut includes: Includes, options: &Options) -> Result<Document, Error> {
    /// After this many readings, what is still absent is reported as such.
    const MOST_READINGS: usize = 8;
    let names: Vec<String> = fold::included_names(&text).map(String::from).collect();
    if names.is_empty() {
        return Document::read_for(text, options);
    }
    includes.append(&mut text, names);
    for _ in 1..MOST_READINGS {
        let document = Document::read_for(text.clone(), options)?;
        if !includes.append(&mut text, document.absent_files()) {
            return Ok(document);
        }
    }
    Document::read_for(text, options)
}
