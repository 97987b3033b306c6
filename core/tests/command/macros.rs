//! Assembly with macros and included files, and where its findings come from.

use serde_json::{Value, json};
use wavelens::{Document, Options, fold};

use crate::harness::{data, wavelens};

const LOAD: &str = "global_load_dword v1, v0, s[0:1]";

fn findings(options: &str, text: &str) -> Vec<Value> {
    let report = wavelens(&format!("check - --format json {options}"), text).json();
    report["findings"].as_array().unwrap().clone()
}

/// What each wait is for, and how many instructions there are, which the spelling of the text does not change.
fn outline(text: &str) -> (u32, Vec<String>) {
    let report = Document::read(text).unwrap().check(0, &Options::default()).unwrap();
    assert_eq!((&report.diagnostics[..], report.tally.missing), (&[][..], 0));
    let labels = |finding: &wavelens::view::Finding| finding.parts.iter().map(|part| part.label.to_string()).collect();
    (report.instructions, report.findings.iter().map(labels).collect())
}

#[test]
fn a_source_gives_the_assemblers_expansion() {
    for name in ["mirror.gfx1201.s", "horner.gfx906.s"] {
        let expected = outline(&data(&format!("macros/expanded-{name}")));
        assert_eq!(outline(&wavelens(&format!("run macros/macro-{name} --pass waits"), "").stdout), expected);
        let dropped = ["kernel.inc", &format!("macro-{name}"), "portable.inc"];
        let (source, text) = fold::fold(&dropped.map(|name| (name.into(), data(&format!("macros/{name}"))))).remove(0);
        assert_eq!((source, outline(&text)), (1, expected));
    }
}

#[test]
fn only_included_files_are_folded_and_into_each_source() {
    let (user, plain) = (".include \"c.inc\"\n", "s_endpgm\n");
    let texts = |files: &[(&str, &str)]| {
        fold::fold(&files.iter().map(|&(name, text)| (name.into(), text.into())).collect::<Vec<_>>())
    };
    let whole = format!("{user};;#FILE \"c.inc\"\n{plain}");
    let expected = [(0, whole.clone()), (2, plain.into()), (3, whole)];
    assert_eq!(texts(&[("a.s", user), ("c.inc", plain), ("other.s", plain), ("b.s", user)]), expected);
    assert_eq!(texts(&[("other.s", plain), ("c.inc", plain)]), [(0, plain.into()), (1, plain.into())]);
}

#[test]
fn directories_and_symbols_come_from_the_command_line() {
    let text = ".irp name, portable\n.include \"\\name\\().inc\"\n.endr\nds_read_b32 v1, v0\n.if CAREFUL\nawait lds=0\n.endif\n\
                v_mov_b32 v2, v1\ns_endpgm";
    let status = |options: &str| wavelens(&format!("check - --gpu gfx906 {options}"), text).status;
    let given = ["-I macros --defsym CAREFUL=1", "-Imacros --defsym CAREFUL=0", "--defsym CAREFUL=1", "-I macros"];
    assert_eq!(given.map(status), [0, 1, 2, 2]);
    assert!(wavelens("check - --defsym CAREFUL", text).stderr.contains("NAME=NUMBER"));
}

#[test]
fn macros_are_told_the_gpu_that_is_chosen() {
    let text = ".if .amdgcn.gfx_generation_number >= 12\ns_wait_kmcnt 0\n.else\ns_waitcnt lgkmcnt(0)\n.endif\ns_endpgm";
    let document = Document::read(text).unwrap();
    for (gpu, wait) in [("gfx1201", "s_wait_kmcnt"), ("gfx90a", "s_waitcnt")] {
        let mut options = Options::default();
        options.set("gpu", gpu).and_then(|()| options.set("existing", "keep")).unwrap();
        assert!(document.run(0, &[wavelens::Pass::Hazards], &options).unwrap().output().contains(wait));
    }
    assert!(wavelens("run -", text).stderr.contains("is a guess"));
}

#[test]
fn a_finding_names_the_body_and_each_use() {
    let text = format!(
        ".macro inner r\nv_mov_b32 v2, v\\r\n.endm\n.macro outer\n.irp r, 3, 1\ninner \\r\n.endr\n.endm\n{LOAD}\nouter"
    );
    let finding = &findings("--gpu vega10", &text)[0];
    let uses = json!([
        { "name": "inner", "line": 6, "round": null },
        { "name": ".irp", "line": 5, "round": 2 },
        { "name": "outer", "line": 10, "round": null },
    ]);
    assert_eq!((&finding["line"], &finding["origin"]["uses"]), (&json!(2), &uses));
    let said = wavelens("check - --gpu vega10", &text).stdout;
    assert!(
        said.contains("`inner`, used on line 6, in round 2 of the `.irp` on line 5, in the macro `outer`"),
        "{said}"
    );
    assert_eq!(wavelens("check - --gpu vega10", text + " ; wavelens: accept").status, 0);
}

#[test]
fn a_line_of_an_included_file_has_its_own_file_and_number() {
    let text = ".include \"portable.inc\"\nds_read_b32 v1, v0\nawait loads=0\ns_endpgm";
    let finding = &findings("--gpu gfx906 -I macros", text)[0];
    assert_eq!((&finding["file"], &finding["line"]), (&json!("macros/portable.inc"), &json!(22)));
    let said = wavelens("check - --gpu gfx906 -I macros", text).stdout;
    assert!(
        said.contains("--> macros/portable.inc:22:") && said.contains("(line 22 of macros/portable.inc)"),
        "{said}"
    );
}

#[test]
fn a_fix_goes_into_a_body_only_if_every_use_needs_it() {
    let add = ".macro add r\nv_add_f32 v2, v\\r, v2\n.endm";
    let late = ".macro late r\nv_mov_b32 v3, 0\nv_add_f32 v2, v\\r, v2\n.endm";
    let wait = ".macro wait n\ns_waitcnt vmcnt(\\n)\n.endm";
    for (text, line, objection) in [
        (format!("{add}\n{LOAD}\nadd 1\n{LOAD}\nadd 1"), 2, None),
        (format!("{add}\n{LOAD}\nadd 0\nadd 1"), 6, None),
        (format!("{add}\nf:\n{LOAD}\nadd 1\ns_endpgm\ng:\nadd 1"), 6, None),
        (format!("{late}\n{LOAD}\nlate 0\nlate 1"), 3, Some("assembled 2 times")),
        (format!("{wait}\n{LOAD}\nwait 1\nv_mov_b32 v2, v1"), 2, Some("made from arguments")),
    ] {
        let (document, mut options) = (Document::read(&text).unwrap(), Options::default());
        options.set("gpu", "vega10").unwrap();
        let finding = &document.check(0, &options).unwrap().findings[0];
        assert_eq!(finding.fix.as_ref().unwrap().line, line, "{text}");
        match (document.repair(0, &options, finding), objection) {
            (Ok(repair), None) => assert_eq!(wavelens("check - --gpu vega10", repair.apply(&text)).status, 0),
            (Err(words), Some(objection)) => assert!(words.to_string().contains(objection), "{words}"),
            (other, _) => panic!("{text}: {other:?}"),
        }
    }
}

#[test]
fn a_finding_names_its_source_line_and_inline_assembly() {
    let text = format!(
        ".file 1 \"src\" \"tiles.py\"\n.file 2 \"lib.py\"\n.loc 1 7 3\n;;#ASMSTART\n{LOAD}\n;;#ASMEND\n\
         .loc 2 216 16 ; lib.py:216:16 @[ lib.py:300:1 @[ tiles.py:52:34 ] ]\nv_mov_b32 v2, v1\ns_endpgm"
    );
    let finding = &findings("--gpu vega10", &text)[0];
    assert_eq!(finding["origin"]["source"], json!({ "file": "lib.py", "line": 216 }));
    assert_eq!(finding["origin"]["inlined_at"], json!({ "file": "src/tiles.py", "line": 52 }));
    assert_eq!(finding["instructions"][0]["origin"]["inline_asm"], true);
    let said = wavelens("check - --gpu vega10", &text).stdout;
    assert!(
        said.contains("`lib.py:216` (inlined at `src/tiles.py:52`)") && said.contains("is inline assembly"),
        "{said}"
    );

    let dump = format!("0000000000000000 <k>:\n; k():\n; /src/k.cl:4\n{LOAD}\n; /src/k.cl:5\nv_mov_b32 v2, v1");
    assert_eq!(findings("--gpu vega10", &dump)[0]["origin"]["source"], json!({ "file": "/src/k.cl", "line": 5 }));
    let none = format!(".file 1 \"k.cl\"\n.loc 1 4 0\n{LOAD}\n.loc 1 0 0\nv_mov_b32 v2, v1");
    assert_eq!(findings("--gpu vega10", &none)[0]["origin"]["source"], Value::Null);
}

#[test]
fn alignment_counts_as_the_nops_that_it_may_be() {
    let kind = |alignment: &str| {
        let text = format!("v_readfirstlane_b32 s4, v0\n{alignment}\nbuffer_load_dword v1, off, s[0:3], s4\ns_endpgm");
        findings("--gpu vega10", &text)[0]["kind"].clone()
    };
    let alignments = [".p2align 5", ".balign 32", ".p2align 4", ".p2align 5,,8"];
    assert_eq!(alignments.map(kind), ["possible", "possible", "missing", "missing"]);
    let jump = "s_cbranch_scc1 3\n.p2align 4\ns_endpgm";
    assert!(wavelens("run - --gpu vega10", jump).stdout.contains(".Lline3:\n\ts_endpgm"));
}

#[test]
fn any_label_that_the_assembler_takes_is_one() {
    for (label, name) in [("a :", "a"), ("\"a b\":", "\"a b\""), ("a?b:", "a?b"), ("x: a:", "a")] {
        let text = format!("s_mov_b32 s4, 0\n{label}\nv_mov_b32 v2, v1\n{LOAD}\ns_cbranch_scc0 {name}\ns_endpgm");
        assert_eq!(wavelens("check - --gpu vega10", &text).status, 1, "{label}");
        assert!(wavelens("run - --gpu vega10", &text).stdout.contains(&format!("\n{name}:\n")), "{label}");
    }
}

#[test]
fn a_distance_between_labels_is_printed_with_what_it_needs() {
    let text = ".set size, end-start\ns_mov_b32 s0, size\nstart:\nv_mov_b32 v0, 0\nend:\ns_endpgm\n";
    assert_eq!(wavelens("run - --gpu vega10", text).stdout.replace('\t', ""), text);
    assert_eq!(wavelens("check - --gpu vega10", text).status, 0);
}

#[test]
fn what_a_block_comment_says_splits_nothing() {
    let text = format!("{LOAD}\n/*\nSubject to these conditions:\n*/\nv_mov_b32 v2, v1\ns_endpgm");
    assert_eq!(wavelens("check - --gpu vega10", text).status, 1);
}

#[test]
fn an_expansion_without_end_is_refused() {
    let empty = ".rept 10000\n.rept 10000\n.rept 10000\n.endr\n.endr\n.endr\ns_endpgm";
    let own = ".include \"a\"\ns_endpgm\n;;#FILE \"a\"\n.include \"a\"\n.include \"a\"";
    for (text, words) in [(empty, "limit of 8000000 lines"), (own, "limit of 100 macros")] {
        let outcome = wavelens("check - --gpu vega10", text);
        assert!(outcome.status == 2 && outcome.stderr.contains(words), "{}", outcome.stderr);
    }
}

#[test]
fn why_takes_the_line_of_a_use() {
    let text = format!(".macro add\nv_add_f32 v2, v1, v2\n.endm\n{LOAD}\nadd");
    assert!(wavelens("why - --gpu vega10 --line 5", text).stdout.starts_with("line 5: v_add_f32"));
}

#[test]
fn a_suggestion_for_one_copy_of_a_line_says_so() {
    let text = format!(
        "; gpu: gfx942\n{LOAD}\nglobal_load_dword v2, v0, s[0:1]\n.set n, 1\n.rept 2\ns_waitcnt vmcnt(3-n)\n\
         v_mov_b32 v9, v[n]\n.set n, n+1\n.endr\ns_endpgm"
    );
    let said = wavelens("check - --all", &text).stdout;
    for (has, needs) in [(2, 1), (1, 0)] {
        assert!(said.contains(&format!("Replace only this copy of line 6: s_waitcnt vmcnt({needs})")), "{said}");
        assert!(said.contains(&format!("has `vmcnt({has})` and needs `s_waitcnt vmcnt({needs})`")), "{said}");
    }
    let (document, options) = (Document::read(&text).unwrap(), Options::default());
    let refusal = document.repair(0, &options, &document.check(0, &options).unwrap().findings[0]).unwrap_err();
    assert!(refusal.to_string().starts_with("That line is assembled 2 times"), "{refusal}");
}
