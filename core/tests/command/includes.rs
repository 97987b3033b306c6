//! Which files an `.include` may read, and how many.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use wavelens::limits;

use crate::harness::command;

/// Holds `source/`, `given/`, and a file beside them. Each `part.inc` has a line that messages would quote.
fn folder(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("includes").join(test);
    _ = fs::remove_dir_all(&folder);
    for (directory, file) in
        [("source/sub", "deep.inc"), ("given", "part.inc"), ("source2", "part.inc"), (".", "top.inc")]
    {
        fs::create_dir_all(folder.join(directory)).unwrap();
        fs::write(folder.join(directory).join(file), "v_was_read v0\n").unwrap();
    }
    folder
}

/// All that `check` prints for a source that includes `names`, in the working directory `folder`.
fn printed(folder: &Path, options: &str, names: &[&str]) -> String {
    let includes: String = names.iter().map(|name| format!(".include \"{name}\"\n")).collect();
    fs::write(folder.join("source/k.s"), format!("; gpu: gfx900\n{includes}s_endpgm\n")).unwrap();
    let source = File::open(folder.join("source/k.s")).unwrap();
    let output = command(&format!("check {options}")).current_dir(folder).stdin(source).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{names:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[track_caller]
fn assert_reads(folder: &Path, options: &str, name: &str, expected: bool) {
    let said = printed(folder, options, &[name]);
    assert_eq!((said.contains("v_was_read"), said.contains("lies outside")), (expected, !expected), "{name}: {said}");
}

#[test]
fn only_the_sources_directory_and_those_named_are_read() {
    let folder = folder("directories");
    let absolute = |path: &str| folder.join(path).to_string_lossy().into_owned();
    for name in ["sub/deep.inc", "source/sub/deep.inc", "part.inc", "../given/part.inc", &absolute("given/part.inc")] {
        assert_reads(&folder, "source/k.s -I given", name, true);
    }
    for name in ["top.inc", "../top.inc", "sub/../../top.inc", "../source2/part.inc", &absolute("top.inc")] {
        assert_reads(&folder, "source/k.s -I given", name, false);
        assert_reads(&folder, "source/k.s -I given -I .", name, true);
    }
    assert_reads(&folder, "-", "top.inc", false);
    assert_reads(&folder, "- -I .", "top.inc", true);
}

#[test]
#[cfg(unix)]
fn a_link_counts_where_it_leads_and_only_plain_files_are_opened() {
    let folder = folder("links");
    for (link, target) in [("near", "sub/deep.inc"), ("far", "../top.inc"), ("up", ".."), ("round", "round")] {
        std::os::unix::fs::symlink(target, folder.join("source").join(link)).unwrap();
    }
    for (name, is_read) in [("near", true), ("far", false), ("up/top.inc", false)] {
        assert_reads(&folder, "source/k.s", name, is_read);
    }
    assert!(std::process::Command::new("mkfifo").arg(folder.join("source/pipe")).status().unwrap().success());
    for name in ["pipe", "sub", "round"] {
        assert!(printed(&folder, "source/k.s", &[name]).contains("is not at hand"), "{name}");
    }
}

#[test]
fn too_many_files_are_refused() {
    let (folder, names) =
        (folder("many"), Vec::from_iter((0..=limits::INCLUDED_FILES).map(|number| number.to_string())));
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let is_refused = |names| printed(&folder, "source/k.s", names).contains("limit of 1000 files");
    assert_eq!([&names[1..], &names[..]].map(is_refused), [false, true]);
}

#[test]
fn too_large_files_are_refused_even_if_they_are_no_text() {
    let folder = folder("large");
    for (name, size) in [("small", 1 << 20), ("large", limits::BYTES - (1 << 19))] {
        File::create(folder.join("source").join(name)).unwrap().set_len(size as u64).unwrap();
    }
    assert!(printed(&folder, "source/k.s", &["small", "large"]).contains("larger than the limit of 128 MB"));
}

#[test]
fn a_chain_of_names_that_macros_put_together_ends() {
    let folder = folder("chain");
    let take = ".macro take n\n.include \"\\n\\().inc\"\n.endm\n";
    for number in 0..=limits::INCLUDE_READINGS {
        let text = format!("{}take {}\n", if number == 0 { take } else { "" }, number + 1);
        fs::write(folder.join(format!("source/{number}.inc")), text).unwrap();
    }
    assert!(printed(&folder, "source/k.s", &["0.inc"]).contains("\"8.inc\" is not at hand"));
}
