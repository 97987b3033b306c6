//! Finds the files that assembly includes, and appends them to its text.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use wavelens::{MAX_BYTES, fold};

/// Any further ones are reported as absent.
const MOST_FILES: usize = 1000;

pub struct Includes {
    /// In the order of the search: the working directory and each `-I`, as for the assembler, and then the directories of
    /// the source and of the files found so far.
    directories: Vec<PathBuf>,
    sought: HashSet<String>,
}

impl Includes {
    pub fn new(source: &Path, given: &[PathBuf]) -> Self {
        let directories = [Path::new("")].into_iter().chain(given.iter().map(PathBuf::as_path)).chain(source.parent());
        Self { directories: directories.map(Into::into).collect(), sought: HashSet::new() }
    }

    /// Appends those of `names` that can be found, and all that they name. Returns whether there were any.
    pub fn append(&mut self, text: &mut String, mut names: Vec<String>) -> bool {
        let length = text.len();
        names.reverse();
        // Past the limit the text is refused, so there is no need for more.
        while let Some(name) = names.pop().filter(|_| text.len() <= MAX_BYTES && self.sought.len() < MOST_FILES) {
            let paths = self.directories.iter().map(|directory| directory.join(&name));
            let found = self.sought.insert(name.clone()).then(|| { paths }.find_map(|path| Some((read(&path)?, path))));
            let Some((contents, path)) = found.flatten() else { continue };
            fold::append_file(text, &name, &path.to_string_lossy(), &contents);
            names.extend(fold::included_names(&contents).map(String::from));
            let directory = path.parent().filter(|parent| !self.directories.iter().any(|known| known == parent));
            self.directories.extend(directory.map(Path::to_path_buf));
        }
        text.len() > length
    }
}

/// Only text, and only as much as a plain file says that it holds,
/// so that a device or a pipe cannot keep the command waiting.
fn read(path: &Path) -> Option<String> {
    let size = std::fs::metadata(path).ok().filter(|file| file.is_file())?.len();
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(size.min(MAX_BYTES as u64 + 1)).read_to_end(&mut bytes).ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()).filter(|text| !text.contains('\0'))
}
