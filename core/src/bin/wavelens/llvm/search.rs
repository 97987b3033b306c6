//! Where LLVM's tools are installed.

use std::cmp::Reverse;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Every copy of `tool`, the likeliest to know a recent GPU first.
pub fn copies(tool: &str) -> Vec<PathBuf> {
    let inside = |rocm: &Path| [rocm.join("llvm/bin"), rocm.join("lib/llvm/bin")];
    let path = env::var_os("PATH").unwrap_or_default();
    let mut folders: Vec<PathBuf> = env::split_paths(&path).collect();
    match env::var_os("ROCM_PATH").filter(|rocm| !rocm.is_empty()) {
        Some(rocm) => _ = folders.splice(..0, inside(Path::new(&rocm))),
        None => folders.extend(inside(Path::new("/opt/rocm"))),
    }
    let (mut copies, mut seen) = (Vec::new(), Vec::new());
    // A relative folder would run whatever lies beside the files that are being checked.
    for copy in folders.iter().filter(|folder| folder.is_absolute()).flat_map(|folder| copies_in(folder, tool)) {
        if let Some(real) = copy.canonicalize().ok().filter(|real| real.is_file() && !seen.contains(real)) {
            seen.push(real);
            copies.push(copy);
        }
    }
    copies
}

/// `PATH`, with the folder that really holds `copy` in front. The bundler wants `llvm-objcopy` by that plain name,
/// which an LLVM that is reached through numbered links has only there.
pub fn path_for(copy: &Path) -> Option<OsString> {
    let home = copy.canonicalize().ok()?.parent()?.to_owned();
    let path = env::var_os("PATH");
    env::join_paths([home].into_iter().chain(path.iter().flat_map(env::split_paths))).ok()
}

/// Debian's `llvm-mc-22` and its like, from the newest down, and then the plain name.
fn copies_in(folder: &Path, tool: &str) -> Vec<PathBuf> {
    let version =
        |path: &Path| match path.file_name()?.to_str()?.strip_suffix(env::consts::EXE_SUFFIX)?.strip_prefix(tool)? {
            "" => Some(0),
            suffix => suffix.strip_prefix('-')?.parse::<u32>().ok(),
        };
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut copies: Vec<PathBuf> = paths.filter(|path| version(path).is_some()).collect();
    copies.sort_by_key(|path| Reverse(version(path)));
    copies
}
