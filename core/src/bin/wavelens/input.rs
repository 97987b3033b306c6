//! Files and standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use wavelens::{Document, MAX_BYTES, Options, Plan, Session, Severity};

use crate::arguments::Shared;
use crate::failure::{Failure, Status};
use crate::report;

pub struct Input {
    /// The file's name as messages show it.
    pub name: String,
    pub document: Document,
}

impl Input {
    pub fn read(path: &Path) -> Result<Self, Failure> {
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
        let document = Document::read(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|error| failure(&error))?;
        Ok(Self { name, document })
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
        report::assumptions(&session);
        let unread = session.diagnostics().iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        let is_wrong = report::faults(&session);
        Ok((session, if unread || is_wrong { Status::NoAnswer } else { Status::Fine }))
    }
}
