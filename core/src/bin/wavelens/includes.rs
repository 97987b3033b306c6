//! Finds the files that assembly includes, and appends them to its text.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use wavelens::{fold, limits};

use crate::report;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("it includes more than the limit of {} files", limits::INCLUDED_FILES)]
    TooMany,
    #[error("with the files that it includes, the text is larger than the limit of {} MB", limits::BYTES >> 20)]
    TooLarge,
    #[error(transparent)]
    Text(#[from] wavelens::Error),
}

pub struct Includes {
    /// In the order of the search: the working directory and each `-I`, as for the assembler, and then the directories of
    /// the source and of the files found so far.
    directories: Vec<PathBuf>,
    /// The real paths of each `-I` and of the source's directory. No file outside them is opened, since the text may be a
    /// stranger's and messages quote its lines.
    allowed: Vec<PathBuf>,
    sought: HashSet<String>,
    /// The size of the files that turned out not to be text. They count too, since reading them takes as long.
    skipped_bytes: usize,
}

impl Includes {
    /// Standard input and pipes have no directory of their own.
    pub fn new(source: &Path, given: &[PathBuf]) -> Self {
        let own = source.parent().filter(|_| source != Path::new("-") && source.is_file());
        let named = given.iter().map(PathBuf::as_path).chain(own);
        Self {
            directories: [Path::new("")].into_iter().chain(named.clone()).map(Into::into).collect(),
            allowed: named.filter_map(|directory| Path::new(".").join(directory).canonicalize().ok()).collect(),
            sought: HashSet::new(),
            skipped_bytes: 0,
        }
    }

    /// Those of `names` that have not come before.
    pub fn fresh<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Result<Vec<String>, Refusal> {
        let names = names.filter(|name| !self.sought.contains(*name) && self.sought.insert((*name).into()));
        let names = names.take(limits::INCLUDED_FILES + 1).map(String::from).collect();
        if self.sought.len() > limits::INCLUDED_FILES { Err(Refusal::TooMany) } else { Ok(names) }
    }

    /// Appends those of `names` that can be found, and all that they name. Returns whether there were any.
    pub fn append(&mut self, text: &mut String, mut names: Vec<String>) -> Result<bool, Refusal> {
        let length = text.len();
        names.reverse();
        while let Some(name) = names.pop() {
            let Some((path, real)) = self.find(&name) else { continue };
            let Some(contents) = self.read(&real, text.len())? else { continue };
            fold::append_file(text, &name, &path.to_string_lossy(), &contents);
            names.extend(self.fresh(fold::included_names(&contents))?);
            let directory = path.parent().filter(|parent| !self.directories.iter().any(|known| known == parent));
            self.directories.extend(directory.map(Path::to_path_buf));
        }
        Ok(text.len() > length)
    }

    /// The path to show, and the real one. Only a plain file counts, so that a device or a pipe cannot keep the command
    /// waiting. The search ends at one that is not allowed, since the assembler would take that one and no later.
    fn find(&self, name: &str) -> Option<(PathBuf, PathBuf)> {
        let path = self.directories.iter().map(|directory| directory.join(name)).find(|path| path.is_file())?;
        let real = path.canonicalize().ok()?;
        if !self.allowed.iter().any(|directory| real.starts_with(directory)) {
            let why = "it lies outside the source's own directory and those of `-I`";
            report::message("note", format_args!("{} is not read: {why}", path.display()));
            return None;
        }
        Some((path, real))
    }

    /// Nothing, unless it is text. `held` is the size of the text so far.
    fn read(&mut self, path: &Path, held: usize) -> Result<Option<String>, Refusal> {
        let Ok((size, file)) = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))) else {
            return Ok(None);
        };
        if size > limits::BYTES.saturating_sub(held + self.skipped_bytes) as u64 {
            return Err(Refusal::TooLarge);
        }
        let mut bytes = Vec::with_capacity(size as usize);
        let is_read = file.take(size).read_to_end(&mut bytes).is_ok();
        let contents = encoding_rs::UTF_8.decode(&bytes).0;
        if !is_read || contents.contains('\0') {
            self.skipped_bytes += bytes.len();
            return Ok(None);
        }
        // Decoding can make it longer.
        if held + contents.len() > limits::BYTES { Err(Refusal::TooLarge) } else { Ok(Some(contents.into_owned())) }
    }
}
