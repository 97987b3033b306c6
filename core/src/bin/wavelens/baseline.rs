//! The findings that `--baseline` accepts. Its file is what an earlier `check --format json` printed.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;

use serde::Deserialize;
use wavelens::Baseline;
use wavelens::view::Acceptance;

use crate::failure::Failure;
use crate::report;

#[derive(Deserialize)]
struct Stored {
    findings: Vec<Entry>,
    #[serde(default)]
    accepted: Vec<Entry>,
    #[serde(default)]
    covered: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    file: String,
    /// Where `file` is an included one.
    main_file: Option<String>,
    function: String,
    fingerprint: String,
    by: Option<Acceptance>,
}

/// By the names of the file and the function.
#[derive(Default)]
pub struct KnownFindings(HashMap<(String, String), Baseline>);

impl KnownFindings {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let failure = |cause: &dyn Display| Failure::Input {
            file: report::printable(&path.to_string_lossy()),
            cause: cause.to_string(),
        };
        let bytes = std::fs::read(path).map_err(|error| failure(&error))?;
        let stored: Stored = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|error| {
            failure(&format_args!("a baseline is the output of `check --format json`, and this is not: {error}"))
        })?;
        let mut known = Self::default();
        // What a comment accepts needs no second pass, which would go to the next finding like it.
        let entries = stored.findings.into_iter().chain(stored.accepted).chain(stored.covered);
        for entry in entries.filter(|entry| entry.by != Some(Acceptance::Comment)) {
            let baseline =
                known.0.entry((without_folders(&entry.main_file.unwrap_or(entry.file)), entry.function)).or_default();
            *baseline.entry(entry.fingerprint).or_default() += 1;
        }
        Ok(known)
    }

    pub fn of(&self, file: &str, function: &str) -> Baseline {
        self.0.get(&(without_folders(file), function.into())).cloned().unwrap_or_default()
    }
}

/// Build folders differ from machine to machine, and Triton's from run to run.
fn without_folders(file: &str) -> String {
    file.rsplit(['/', '\\']).next().unwrap_or(file).into()
}
