//! A temporary folder in which LLVM's tools run, within limits of time and size.
//!
//! No shell is involved, and the tools see only copies under names that are chosen here.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, DirBuilder, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use wavelens::limits;

use super::search;

#[derive(Clone, Copy)]
struct Limits {
    /// For one run of one tool.
    time: Duration,
    output: u64,
    folder: u64,
}

const LIMITS: Limits = Limits {
    time: Duration::from_secs(limits::TOOL_SECONDS),
    output: limits::BYTES as u64,
    folder: limits::UNPACKED_BYTES,
};
/// How much of a tool's complaints is read.
const COMPLAINT_BYTES: u64 = 4096;

#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("`{0}` was not found on PATH or in ROCm's folder")]
    Absent(&'static str),
    #[error("`{0}` failed: {1}")]
    Failed(String, String),
    #[error("`{0}` was stopped at the limit of {1}")]
    PastLimit(String, String),
    #[error("{0}")]
    Unsuitable(String),
    #[error("cannot use a temporary folder: {0}")]
    Folder(#[from] io::Error),
}

pub struct Workshop {
    folder: PathBuf,
    limits: Limits,
    copies: RefCell<HashMap<&'static str, Vec<PathBuf>>>,
}

impl Workshop {
    pub fn new() -> Result<Self, Trouble> {
        let name = format!("wavelens-{:016x}", RandomState::new().hash_one(std::process::id()));
        let (folder, builder) = (std::path::absolute(std::env::temp_dir())?.join(name), &mut DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder.create(&folder)?;
        Ok(Self { folder, limits: LIMITS, copies: RefCell::default() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The names of its files, in no order.
    pub fn files(&self) -> impl Iterator<Item = String> {
        self.folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok())
    }

    /// What `tool` prints.
    pub fn run(&self, tool: &'static str, arguments: &[&str]) -> Result<String, Trouble> {
        self.run_until(tool, arguments, &|_| Ok(()))
    }

    /// Tries each copy of `tool` until one gives what `judge` accepts, since an old one may not know the GPU.
    pub fn run_until(
        &self,
        tool: &'static str,
        arguments: &[&str],
        judge: &dyn Fn(&str) -> Result<(), &'static str>,
    ) -> Result<String, Trouble> {
        let mut first_failure = None;
        for copy in self.copies.borrow_mut().entry(tool).or_insert_with(|| search::copies(tool)).iter() {
            let judged = |output: String| match judge(&output) {
                Ok(()) => Ok(output),
                Err(why) => Err(Trouble::Failed(copy.display().to_string(), why.into())),
            };
            match self.run_copy(copy, arguments).and_then(judged) {
                Err(failure @ Trouble::Failed(..)) => _ = first_failure.get_or_insert(failure),
                outcome => return outcome,
            }
        }
        Err(first_failure.unwrap_or(Trouble::Absent(tool)))
    }

    fn run_copy(&self, copy: &Path, arguments: &[&str]) -> Result<String, Trouble> {
        let (name, output, complaints) = (copy.display().to_string(), self.path("output"), self.path("complaints"));
        let mut command = Command::new(copy);
        command.args(arguments).current_dir(&self.folder).stdin(Stdio::null());
        command.envs(search::path_for(copy).map(|path| ("PATH", path)));
        // A tool that crashes would spend seconds on its backtrace, and one may ask a server for debug information.
        command.env("LLVM_DISABLE_SYMBOLIZATION", "1").env_remove("DEBUGINFOD_URLS");
        command.stdout(File::create(&output)?).stderr(File::create(&complaints)?);
        let mut child = command.spawn().map_err(|error| Trouble::Failed(name.clone(), error.to_string()))?;
        let outcome = self.watch(&mut child, &name);
        if outcome.is_err() {
            _ = child.kill();
            _ = child.wait();
        }
        let (status, mut said) = (outcome?, Vec::new());
        File::open(complaints)?.take(COMPLAINT_BYTES).read_to_end(&mut said)?;
        let said = String::from_utf8_lossy(&said);
        // Unless it names an error, what a tool says as it dies of a signal is about itself, and not about the file.
        if status.code().is_none() && !said.contains("ERROR") {
            return Err(Trouble::Failed(name, "it crashed, perhaps because the file is damaged or cut off".into()));
        }
        // For a GPU that it does not know, a tool only warns, and goes on with another.
        if !status.success() || said.contains("not a recognized processor") {
            return Err(Trouble::Failed(name, said.lines().next().unwrap_or("it gave no reason").into()));
        }
        Ok(String::from_utf8_lossy(&fs::read(output)?).into_owned())
    }

    /// Waits for its end.
    fn watch(&self, child: &mut Child, name: &str) -> Result<ExitStatus, Trouble> {
        let (Limits { time, output, folder }, start) = (self.limits, Instant::now());
        let size = |file: &str| fs::metadata(self.path(file)).map_or(0, |file| file.len());
        loop {
            let status = child.try_wait()?;
            let limit = match status {
                _ if size("output") > output => format!("{} MB of text", output >> 20),
                _ if self.files().map(|file| size(&file)).sum::<u64>() > folder => {
                    format!("{} MB of files", folder >> 20)
                }
                Some(status) => return Ok(status),
                None if start.elapsed() > time => format!("{} seconds", time.as_secs()),
                None => {
                    std::thread::sleep(
                        (start.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(50)),
                    );
                    continue;
                }
            };
            return Err(Trouble::PastLimit(name.into(), limit));
        }
    }
}

impl Drop for Workshop {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.folder);
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_tool_is_stopped_at_each_limit_and_the_folder_goes() {
        let mut workshop = Workshop::new().unwrap();
        workshop.limits = Limits { time: Duration::from_secs(1), output: 1 << 20, folder: 3 << 20 };
        let trouble = |tool, arguments| workshop.run(tool, arguments).unwrap_err().to_string();
        assert!(trouble("sleep", &["60"]).ends_with("the limit of 1 seconds"));
        assert!(trouble("head", &["-c", "2000000", "/dev/zero"]).ends_with("the limit of 1 MB of text"));
        assert!(trouble("dd", &["if=/dev/zero", "of=big", "bs=1000000", "count=4"]).ends_with("3 MB of files"));
        let folder = workshop.folder.clone();
        drop(workshop);
        assert!(!folder.exists());
    }
}
