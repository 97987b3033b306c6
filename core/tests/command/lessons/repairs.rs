//! A repair counts only if the code is safe and still does what it did.

use super::page::{Page, pages};
use super::proof::{fault_as_repair, file};
use super::{names, read};

type Replacements<'a> = &'a [(&'a str, &'a str)];

fn with_repair(lesson: &str, test: impl Fn(&Page, &str)) {
    let text = read(&format!("lessons/{lesson}")).unwrap();
    for page in pages(&text).iter().filter(|page| page.get("solution").is_some()) {
        test(page, &read(page.get("solution").unwrap()).unwrap());
    }
}

#[test]
fn every_repair_rejects_another_program_or_gpu() {
    for lesson in names() {
        with_repair(&lesson, |page, solution| {
            let rejects = |text: String, words: &str| {
                let fault = fault_as_repair(page, &text).unwrap_or_else(Some).unwrap_or_default();
                assert!(!fault.is_empty() && fault.contains(words), "{lesson}: {fault:?} for\n{text}");
            };
            let (original, gpu) = (file(page).unwrap(), solution.lines().next().unwrap());
            rejects(original.clone(), "Not safe yet");
            rejects(solution.replace(gpu, "; gpu: navi21 wave: 64"), "no longer for");
            rejects(solution.replace("s_endpgm", "v_mov_b32 v99, 1\ns_endpgm"), "is new");
            rejects(solution.replace(gpu, &format!("{gpu}\ns_endpgm")), "");
            let is_work = |line: &&str| line.contains(',') && !line.starts_with(';');
            for line in original.lines().filter(is_work) {
                rejects(solution.replacen(line, &format!("; {line}"), 1), "");
                rejects(solution.replacen(&format!("{line}\n"), "", 1) + line, "");
                rejects(solution.replacen(line, &format!("{line}\n{line}"), 1), "");
            }
            let first_vgpr = original.split([' ', ',']).find(|word| word.len() == 2 && word.starts_with('v')).unwrap();
            rejects(solution.replace(&format!("{first_vgpr},"), "v77,"), "used to be");
        });
    }
}

#[test]
fn a_wrong_repair_is_told_what_changed_and_other_right_ones_count() {
    let multiply = "v_mul_f32 v0, v0, v4\n";
    let to_top = [(multiply, ""), ("v_rsq", "v_mul_f32 v0, v0, v4\nv_rsq")];
    let cases: [(&str, Replacements, &str); 17] = [
        (
            "transcendentals",
            &to_top,
            "`v_mul_f32` on line 2 now comes before `v_rsq_f32` on line 3, which makes its input `v4`",
        ),
        ("transcendentals", &[(multiply, "; v_mul_f32 v0, v0, v4\n")], "`v_mul_f32 v0, v0, v4` is gone"),
        ("transcendentals", &[(multiply, "v_mul_f32 v0, v0, v40\n")], "used to be `v_mul_f32 v0, v0, v4`"),
        ("transcendentals", &[("v_mul", "v_nop\nv_mul")], "you have added `v_nop` on line 8"),
        (
            "transcendentals",
            &[("v_mov_b32 v15, 0\n", ""), ("v_mov_b32 v10", "V_MOV_B32_e32 v15,0 ; up\nv_mov_b32 v10")],
            "",
        ),
        ("wait-states", &[("buffer", "s_nop 4\nbuffer")], "line 4 waits for more than it has to"),
        ("wait-states", &[("buffer", "s_nop 2\nbuffer")], "Not safe yet"),
        ("wait-states", &[("v_mov", "s_nop 3\nv_mov")], ""),
        ("depctr", &[("0xfffe", "0")], "waits for more than it has to"),
        ("depctr", &[("0xfffe", "depctr_va_vdst(0)")], ""),
        (
            "loops",
            &[("again:\n", ""), ("s_sub", "again:\ns_sub")],
            "`s_cbranch_scc1` on line 7 now lands somewhere else",
        ),
        (
            "loops",
            &[("v_add_f32 v2, v2, v1\n", ""), ("again:", "v_add_f32 v2, v2, v1\nagain:")],
            "lands somewhere else",
        ),
        ("loops", &[("again", "top"), ("s_sub", "s_waitcnt_depctr 0xfff\nunused:\ns_sub")], ""),
        (
            "gfx10",
            &[("s_add_u32 s4, s4, 64\n", ""), ("buffer", "s_add_u32 s4, s4, 64\nbuffer")],
            "overwrites `s4` before",
        ),
        ("gfx10", &[("s_add", "v_nop\ns_add")], ""),
        ("lane-masks", &[("wave: 64", "wave: 32")], "no longer for navi31 in wave64"),
        ("out-of-order", &[("lgkmcnt(1)", "lgkmcnt(")], "Line 4 is not understood"),
    ];
    for (lesson, edits, words) in cases {
        let name = names().into_iter().find(|name| name.ends_with(&format!("-{lesson}.md"))).unwrap();
        with_repair(&name, |page, _| {
            let text = edits.iter().fold(file(page).unwrap(), |text, (old, new)| text.replace(old, new));
            let fault = fault_as_repair(page, &text).unwrap().unwrap_or_default();
            assert!(fault.contains(words) && fault.is_empty() == words.is_empty(), "{fault:?} for\n{text}");
        });
    }
}
