//! Machine words, code objects and bundles. The tests that need LLVM's tools are run by `./dev test`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::harness::{Outcome, command, data, wavelens};

/// `global_load_dword v4, v0, s[0:1]` on GFX9.
const LOAD: &str = "0xdc508000, 0x04000000";
const USE: &str = "v_add_f32 v6, v4, v6\ns_endpgm\n";
const CODE_OBJECT: &[u8] = b"\x7fELF\x02\x01\x01\x40\x04\0\0\0\0\0\0\0\x01\0\xe0\0";

fn folder(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("encoded").join(test);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(folder.join("tmp")).unwrap();
    folder
}

/// Checks `contents` in a folder of its own, which is also all of PATH and ROCm, and must be left clean.
fn check_alone(folder: &Path, contents: &[u8]) -> Outcome {
    fs::write(folder.join("k; $(x).co"), contents).unwrap();
    let mut check = command("check");
    check.arg("k; $(x).co").current_dir(folder).env("TMPDIR", folder.join("tmp"));
    let output = check.env("PATH", folder.join("bin")).env("ROCM_PATH", folder.join("rocm")).output().unwrap();
    assert_eq!(folder.join("tmp").read_dir().unwrap().count(), 0);
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[test]
fn without_the_tools_the_command_to_run_is_named() {
    let words = format!("; gpu: gfx900\ns_nop 0\n.long {LOAD}\n{USE}");
    let cases: [(&[u8], &str); 5] = [
        (words.as_bytes(), "`llvm-mc -triple=amdgcn-amd-amdhsa --mcpu=gfx900 -filetype=obj FILE -o k.o`"),
        (CODE_OBJECT, "`llvm-objdump -d --symbolize-operands 'k; $(x).co'`"),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x01\0\x3e\0", "`llvm-objdump --offloading 'k; $(x).co'`"),
        (b"__CLANG_OFFLOAD_BUNDLE__\x02\0", "`clang-offload-bundler --type=o --list --input='k; $(x).co'`"),
        (b"CCOB\x03\0\x01\0", "--unbundle"),
    ];
    for (contents, advice) in cases {
        let Outcome { status, stderr, .. } = check_alone(&folder("absent"), contents);
        assert!(status == 2 && stderr.contains(advice) && stderr.contains("was not found on PATH"), "{stderr}");
    }
}

#[test]
fn a_name_in_that_command_is_never_an_option() {
    let folder = folder("names");
    for (name, shown) in [("-x.co", "./-x.co"), ("@x.co", "./@x.co"), ("a'b.co", "\"a'b.co\"")] {
        fs::write(folder.join(name), CODE_OBJECT).unwrap();
        let said =
            String::from_utf8(command("check --").arg(name).current_dir(&folder).output().unwrap().stderr).unwrap();
        assert!(said.contains(&format!("--symbolize-operands {shown}`")), "{said}");
    }
}

#[test]
fn a_bundle_that_would_unpack_past_the_limit_is_refused() {
    let size = wavelens::limits::INFLATED_BUNDLE_BYTES + 1;
    let host = b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x01\0\x3e\0";
    for (before, version, skipped) in [(&[][..], 1, 0), (&[], 2, 4), (&[], 3, 8), (host, 3, 8)] {
        let bytes = [before, b"CCOB", &[version, 0, 1, 0], &[0; 8][..skipped], &size.to_le_bytes()].concat();
        let Outcome { status, stderr, .. } = wavelens("check -", bytes);
        assert!(status == 2 && stderr.contains("unpacks to more than the limit of 256 MB"), "{stderr}");
    }
}

#[test]
#[cfg(unix)]
fn a_bundle_of_too_many_objects_and_a_tool_that_crashes_are_named() {
    use std::os::unix::fs::PermissionsExt;
    let folder = folder("bundler");
    let tool = folder.join("bin/clang-offload-bundler");
    fs::create_dir(folder.join("bin")).unwrap();
    let list = "n=0; while [ $n -le 10000 ]; do echo hip-amdgcn-amd-amdhsa--gfx900; n=$((n+1)); done";
    for (script, words) in [(list, "limit of 10000 code objects"), ("kill -KILL $$", "damaged or cut off")] {
        fs::write(&tool, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&tool, fs::Permissions::from_mode(0o755)).unwrap();
        let Outcome { status, stderr, .. } = check_alone(&folder, b"__CLANG_OFFLOAD_BUNDLE__\x02\0");
        assert!(status == 2 && stderr.contains(words), "{stderr}");
    }
}

#[test]
fn the_library_names_it_for_a_file_that_was_read_as_text() {
    let error = wavelens::Document::read(&String::from_utf8_lossy(CODE_OBJECT)).err().unwrap().to_string();
    assert!(error.starts_with("this is a code object") && error.contains("llvm-objdump -d"), "{error}");
}

#[test]
fn words_are_not_decoded_for_a_gpu_that_is_a_guess() {
    let outcome = wavelens("check -", format!("s_nop 0\n.long {LOAD}\n{USE}"));
    assert!(outcome.status == 2 && outcome.stderr.contains("nothing names the GPU"), "{}", outcome.stderr);
}

#[test]
#[cfg(unix)]
fn the_next_copy_of_a_tool_is_tried_when_one_fails() {
    use std::os::unix::fs::PermissionsExt;
    let folder = folder("copies");
    let install = |path: &str, script: &str| {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    };
    let text = format!("; gpu: gfx900\ns_nop 0\n.long {LOAD}\n{USE}");
    install("rocm/llvm/bin/llvm-mc", "exit 0");
    install("bin/llvm-objdump-22", "echo \"'gfx900' is not a recognized processor\" >&2");
    let outcome = check_alone(&folder, text.as_bytes());
    assert!(outcome.status == 2 && outcome.stderr.contains("llvm-objdump-22` failed: 'gfx900'"), "{}", outcome.stderr);
    // A tool that succeeds and says nothing has decoded nothing.
    install("bin/llvm-objdump", "exit 0");
    assert_eq!(check_alone(&folder, text.as_bytes()).status, 2);
    install("bin/llvm-objdump-9", "echo 'global_load_dword v4, v0, s[0:1] // 000000000000: DC508000 04000000'");
    assert_eq!(check_alone(&folder, text.as_bytes()).status, 1);
}

#[test]
#[cfg(unix)]
fn a_tool_behind_a_numbered_link_finds_the_programs_beside_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder("linked");
    let (bin, home) = (folder.join("bin"), folder.join("llvm-22"));
    fs::create_dir(&bin).unwrap();
    fs::create_dir(&home).unwrap();
    for (tool, script) in [("clang-offload-bundler", "llvm-objcopy"), ("llvm-objcopy", "echo reached >&2; exit 1")] {
        fs::write(home.join(tool), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(home.join(tool), fs::Permissions::from_mode(0o755)).unwrap();
    }
    symlink(home.join("clang-offload-bundler"), bin.join("clang-offload-bundler-22")).unwrap();
    let stderr = check_alone(&folder, b"__CLANG_OFFLOAD_BUNDLE__\x02\0").stderr;
    assert!(stderr.contains("failed: reached"), "{stderr}");
}

fn findings(options: &str, text: &str) -> (i32, serde_json::Value) {
    let outcome = wavelens(&format!("check - --format json {options}"), text);
    (outcome.status, outcome.json()["findings"].clone())
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn llvm_mc_decodes_words_on_their_own_lines() {
    let forms = [
        format!(".long {LOAD}"),
        ".set HIGH, 4\n.int 0xdc508000\n.long HIGH << 24".into(),
        ".quad 0x04000000dc508000\n.fill 3, 4, 0xbf800000".into(),
        ".short 0x8000, 0xdc50\n.byte 0, 0, 0, 4".into(),
        ".macro load to\n.long 0xdc508000, \\to << 24\n.endm\nload 4".into(),
    ];
    for (form, line) in forms.iter().zip([2, 3, 2, 2, 3]) {
        let (status, found) = findings("--gpu gfx942", &format!("s_mov_b32 s4, 0\n{form}\n{USE}"));
        assert_eq!((status, &found[0]["instructions"][0]["line"]), (1, &line.into()), "{form}");
        assert_eq!(
            findings("--gpu gfx942", &format!("s_mov_b32 s4, 0\n{form}\n.long 0xbf8c0f70\n{USE}")).0,
            0,
            "{form}"
        );
    }
    // A word that is no instruction, half of one, half of a word, and a number that only the linker knows.
    for rest in [".long 0xffffffff", ".long 0xdc508000", ".short 0", ".long elsewhere"] {
        assert_eq!(findings("--gpu gfx942", &format!("s_mov_b32 s4, 0\n{rest}\n{USE}")).0, 2, "{rest}");
    }
    let only_words =
        format!(".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\nk:\n.long {LOAD}\n.long 0x020c0d04\n.long 0xbf810000\n");
    assert_eq!(findings("", &only_words).0, 1);
    assert_eq!(findings("--gpu gfx942", &format!("k:\n.long {LOAD}\n.Lnext:\n{USE}")).0, 1);
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn llvm_mc_words_stay_words_in_run_and_in_fixes() {
    // A branch over the use, the use, and the end.
    let text = format!("s_mov_b32 s4, 0\n.long {LOAD}, 0xbf840001, 0x020c0d04, 0xbf810000\n");
    let printed = wavelens("run - --gpu gfx900 --pass waits", &text).stdout;
    let lines: Vec<&str> = printed.lines().map(|line| line.split(';').next().unwrap().trim()).collect();
    let load = format!(".long {LOAD}");
    let rest = ["s_cbranch_scc0 .Lline2_4", "s_waitcnt vmcnt(0)", ".long 0x020c0d04", ".Lline2_4:", ".long 0xbf810000"];
    assert_eq!((lines[1], &lines[2..]), (load.as_str(), &rest[..]));
    assert_eq!(findings("--gpu gfx900", &printed).0, 0);

    let shared = findings("--gpu gfx900", &format!("s_nop 0\n.long {LOAD}, 0x020c0d04\ns_endpgm")).1;
    assert!(shared[0]["suggestion"]["but"].as_str().unwrap().contains("`.long 0x020c0d04`"), "{shared}");
    let alone = findings("--gpu gfx900", &format!("s_nop 0\n.long {LOAD}\n.long 0x020c0d04\ns_endpgm")).1;
    assert_eq!(alone[0]["fix"]["line"], 3);
}

fn tool(folder: &Path, line: &str) {
    let (name, arguments) = line.split_once(' ').unwrap();
    let status = Command::new(name).args(arguments.split(' ')).current_dir(folder).status();
    assert!(status.unwrap_or_else(|error| panic!("{name}: {error}")).success(), "{line}");
}

/// Writes `GPU.o`.
fn assemble(folder: &Path, gpu: &str, source: &str) -> Vec<u8> {
    fs::write(folder.join("k.s"), source).unwrap();
    tool(folder, &format!("llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu={gpu} -filetype=obj k.s -o {gpu}.o"));
    fs::read(folder.join(format!("{gpu}.o"))).unwrap()
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn llvm_mc_objects_get_the_verdict_of_their_source() {
    let folder = folder("objects");
    for (file, gpu) in [
        ("asm/lds-reduce.gfx1030.s", "gfx1030"),
        ("asm/matrix.gfx942.s", "gfx942"),
        ("asm/stack-call.gfx1201.s", "gfx1201"),
    ] {
        let whole = data(file);
        let spoilt: String = whole.split_inclusive('\n').filter(|line| !line.trim().starts_with("s_wait")).collect();
        for (source, status) in [(whole, 0), (spoilt, 1)] {
            let verdicts = |input: &[u8]| {
                let outcome = wavelens("check - --format json", input);
                assert_eq!(outcome.status, status, "{file}: {}", outcome.stderr);
                let brief =
                    |shader: &serde_json::Value| ["name", "gpu", "wave", "standing"].map(|key| shader[key].clone());
                outcome.json()["shaders"].as_array().unwrap().iter().map(brief).collect::<Vec<_>>()
            };
            assert_eq!(verdicts(&assemble(&folder, gpu, &source)), verdicts(source.as_bytes()));
        }
    }
    assert_eq!(wavelens("check -", assemble(&folder, "gfx900", "k: s_nop 0\n.long 0xffffffff\ns_endpgm")).status, 2);
    assert_eq!(wavelens("check -", assemble(&folder, "gfx900", ".data\n.long 1")).status, 2);
    assert_eq!(wavelens("check -", CODE_OBJECT).status, 2);
}

#[test]
#[ignore = "needs llvm-mc-22 and clang-offload-bundler-22"]
fn llvm_mc_objects_are_taken_out_of_bundles_and_host_objects() {
    let folder = folder("bundles");
    assemble(&folder, "gfx900", &format!("k: .long {LOAD}\n{USE}"));
    assemble(&folder, "gfx1100", &format!("k: {USE}"));
    let targets = "host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx900,hipv4-amdgcn-amd-amdhsa--gfx1100";
    let bundle = format!(
        "clang-offload-bundler-22 --type=o --targets={targets} --input=/dev/null --input=gfx900.o --input=gfx1100.o"
    );
    tool(&folder, &format!("{bundle} --output=plain"));
    tool(&folder, &format!("{bundle} --compress --output=packed"));
    fs::write(folder.join("host.s"), ".section .hip_fatbin,\"a\"\n.incbin \"plain\"\n").unwrap();
    tool(&folder, "llvm-mc-22 -triple=x86_64-unknown-linux-gnu -filetype=obj host.s -o host");
    for file in ["plain", "packed", "host"] {
        let check =
            |options: &str| wavelens(&format!("check - --format json {options}"), fs::read(folder.join(file)).unwrap());
        let both = check("");
        let names: Vec<_> =
            both.json()["shaders"].as_array().unwrap().iter().map(|shader| shader["file"].clone()).collect();
        assert_eq!(
            (both.status, names),
            (1, vec!["<stdin>[gfx1100]".into(), "<stdin>[gfx900]".into()]),
            "{}",
            both.stderr
        );
        assert_eq!(
            ["navi31", "gfx900", "gfx942"].map(|gpu| check(&format!("--gpu {gpu}")).status),
            [0, 1, 2],
            "{file}"
        );
    }
}
