//! Runs the built command.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }
}

/// `arguments` are separated by spaces. It runs in `tests/data`.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wavelens"));
    command.args(arguments.split_whitespace()).current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data"));
    // Only the tests that are named for LLVM's tools may find them, so that the others mean the same on every machine.
    if !std::thread::current().name().is_some_and(|test| test.contains("llvm_mc")) {
        command.env("PATH", "").env("ROCM_PATH", env!("CARGO_TARGET_TMPDIR"));
    }
    command
}

/// `input` is standard input.
pub fn wavelens(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    let mut child =
        command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that refuses its arguments never reads its input.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// A file of `tests/data`.
pub fn data(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)).unwrap()
}
