//! Files and standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::iter::once;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use wavelens::encoded::Container;
use wavelens::{Document, MAX_BYTES, Options, Plan, Session, Severity, fold, limits};

use crate::arguments::Shared;
use crate::failure::{Failure, Status};
use crate::includes::{Includes, Refusal};
use crate::llvm::{self, CodeObjects, Trouble};
use crate::places::Places;
use crate::report;

pub struct Input {
    /// The file's name as messages show it.
    pub name: String,
    pub document: Document,
    pub places: Places,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Text,
    Object,
    /// An object whose code has relocations.
    UnlinkedObject,
}

type Inputs = Box<dyn Iterator<Item = Result<Input, Failure>>>;

impl Input {
    /// The text of a file, or the first of its code objects.
    pub fn read(path: &Path, shared: &Shared) -> Result<Self, Failure> {
        Self::each(path, shared, true).next().expect("a file without code gives a failure")
    }

    /// The text of a file, or each of its code objects in turn. There is at least one item.
    pub fn all(path: &Path, shared: &Shared) -> Inputs {
        Self::each(path, shared, false)
    }

    fn each(path: &Path, shared: &Shared, takes_first: bool) -> Inputs {
        let inputs = contents(path).and_then(|(name, contents)| match contents {
            Contents::Binary(container, bytes) => Self::of_binary(name, container, &bytes, shared, takes_first),
            Contents::Text(text) => Ok(Box::new(once(Self::of_text(name, text, path, shared)))),
        });
        inputs.unwrap_or_else(|failure| Box::new(once(Err(failure))))
    }

    fn of_binary(
        name: String,
        container: Container,
        bytes: &[u8],
        shared: &Shared,
        takes_first: bool,
    ) -> Result<Inputs, Failure> {
        let (options, advice) = (shared.options()?, container.advice(&as_argument(&name)));
        let failure = move |file: &str, trouble: Trouble| {
            let cause = if matches!(trouble, Trouble::Unsuitable(_)) {
                trouble.to_string()
            } else {
                format!("{trouble}; {advice}")
            };
            Failure::Input { file: file.into(), cause }
        };
        let objects =
            CodeObjects::unpack(container, bytes, options.get("gpu")).map_err(|trouble| failure(&name, trouble))?;
        let empty = Failure::Input { file: name.clone(), cause: "it holds no code for an AMD GPU".into() };
        let count = objects.count();
        if takes_first && count > 1 {
            report::message("note", format_args!("taking the first of {count} code objects; --gpu chooses among GPUs"));
        }
        let read = move |index: usize| {
            let name = report::printable(&(name.clone() + &objects.label(index)));
            let listing = match objects.listing(index, options.get("wave")) {
                Ok(listing) => listing?,
                Err(trouble) => return Some(Err(failure(&name, trouble))),
            };
            report::message(
                "note",
                format_args!("{name}: its lines are those that `{}` prints for it", listing.command),
            );
            let form = if listing.is_unlinked { Form::UnlinkedObject } else { Form::Object };
            Some(match Document::read_for(listing.text, &options) {
                Ok(document) => {
                    Ok(Self { places: Places { main: name.clone(), files: document.files() }, name, document, form })
                }
                Err(error) => Err(Failure::Input { file: name, cause: error.to_string() }),
            })
        };
        let mut inputs = (0..count).filter_map(read).peekable();
        if inputs.peek().is_none() { Err(empty) } else { Ok(Box::new(inputs)) }
    }

    fn of_text(name: String, mut text: String, path: &Path, shared: &Shared) -> Result<Self, Failure> {
        for assignment in &shared.defsym {
            fold::append_symbol(&mut text, assignment).map_err(|error| Failure::Usage(error.to_string()))?;
        }
        let options = shared.options()?;
        let document = with_includes(text, Includes::new(path, &shared.include), &options);
        let mut document = document.map_err(|error| Failure::Input { file: name.clone(), cause: error.to_string() })?;
        llvm::decode_words(&mut document, &options, &name);
        Ok(Self { places: Places { main: name.clone(), files: document.files() }, name, document, form: Form::Text })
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

enum Contents {
    Text(String),
    Binary(Container, Vec<u8>),
}

impl Contents {
    /// Text is decoded as it is read, so that a large log is in memory only once.
    fn read(source: &mut dyn Read, likely_size: usize) -> io::Result<Self> {
        let mut start = Vec::new();
        source.take(Container::TELLING_BYTES as u64).read_to_end(&mut start)?;
        if let Some(container) = Container::of(&start) {
            return source.read_to_end(&mut start).map(|_| Self::Binary(container, start));
        }
        let mut decoder = DecodeReaderBytesBuilder::new();
        let mut decoded = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(start.chain(source));
        let mut text = String::with_capacity(likely_size + 1);
        decoded.read_to_string(&mut text).map(|_| Self::Text(text))
    }
}

/// With the name to show.
fn contents(path: &Path) -> Result<(String, Contents), Failure> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "<stdin>".into() } else { report::printable(&path.to_string_lossy()) };
    let failure = |cause: &dyn Display| Failure::Input { file: name.clone(), cause: cause.to_string() };
    let source: Box<dyn Read> =
        if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(|error| failure(&error))?) };
    let size = std::fs::metadata(path).map_or(0, |file| file.len().min(MAX_BYTES as u64));
    // One byte past the limit is enough for the refusal, however much more there is.
    let mut source = source.take(MAX_BYTES as u64 + 1);
    let contents = Contents::read(&mut source, size as usize).map_err(|error| failure(&error))?;
    // Decoding can shorten the text, which would hide that it was cut off.
    if source.limit() == 0 {
        return Err(failure(&format_args!("the text is larger than the limit of {} MB", MAX_BYTES >> 20)));
    }
    Ok((name, contents))
}

/// A macro may put a file's name together, and then only reading the text shows which files it needs.
fn with_includes(mut text: String, mut includes: Includes, options: &Options) -> Result<Document, Refusal> {
    let names = includes.fresh(fold::included_names(&text))?;
    let readings = if names.is_empty() { 1 } else { limits::INCLUDE_READINGS };
    includes.append(&mut text, names)?;
    for _ in 1..readings {
        let document = Document::read_for(text.clone(), options)?;
        let absent = includes.fresh(document.absent_files().iter().map(String::as_str))?;
        if !includes.append(&mut text, absent)? {
            return Ok(document);
        }
    }
    Ok(Document::read_for(text, options)?)
}

/// A file's name for a command that the user may copy into a shell. LLVM's tools take a leading `@` for a file of options.
fn as_argument(name: &str) -> String {
    let name = if name.starts_with(['-', '@']) { format!("./{name}") } else { name.into() };
    shlex::try_quote(&name).ok().filter(|_| name != "<stdin>").unwrap_or("FILE".into()).into()
}
