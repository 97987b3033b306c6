//! Puts the pass to a sample of llc's own results, which has each rule and each quirk of the search at least once.

use crate::compilers::LLVM;
use crate::ir::Program;
use crate::passes::hazards::strip;
use crate::target::Target;
use crate::testing::{self, explanations_in, listing};
use crate::trace::llvm_hazards::{Quirk, Spacing, Usage, What};
use crate::trace::{Decision, Outcome};
use crate::view::Role;
use crate::{Document, Options};

const SAMPLE: &str = include_str!("../../../../tests/data/llvm/hazards.txt");

fn read(text: &str) -> (Program, Target) {
    let subject = Document::read(text).unwrap().subject(0, &Options::default()).unwrap();
    (subject.listing().unwrap().clone(), subject.target)
}

/// In `diff`, `+` starts the lines that the pass must add, and `-` those that it must replace.
fn sides(diff: &str) -> [(Program, Target); 2] {
    let without = |sign| diff.lines().filter(move |line| !line.starts_with(sign));
    ['+', '-'].map(|sign| {
        read(&without(sign).flat_map(|line| [line.trim_start_matches(['+', '-']), "\n"]).collect::<String>())
    })
}

fn spelt(program: &Program) -> Vec<String> {
    let plain = |line: &str| line.replace("_e32", "").replace(" wait_vdst:0", "").replace(" wait_va_vdst:0", "");
    let line = |((_, instr), text): ((_, &crate::ir::Instr), String)| match crate::ir::Depctr::of(instr) {
        Some(wait) => format!("{wait:?}"),
        None => plain(&text),
    };
    program.instrs().zip(listing(program)).map(line).collect()
}

/// The main reason for each run of `s_nop`, and each miss.
#[track_caller]
fn spacings(gpu: &str, diff: &str) -> Vec<Spacing> {
    let [(input, target), (expected, _)] =
        sides(&format!(".amdgcn_target \"amdgcn-amd-amdhsa--{gpu}\"\n{diff}\ns_endpgm"));
    let (output, trace) = testing::run(super::run, &input, &target, &LLVM);
    assert_eq!(spelt(&output), spelt(&expected));
    let main = trace.steps().iter().filter_map(|step| match &step.event.what {
        What::Padded { spacings, .. } => spacings.first(),
        What::Overlooked { spacing } => Some(spacing),
        _ => None,
    });
    main.cloned().collect()
}

#[test]
fn it_gives_what_llc_gives_and_explains_each_step() {
    let cases: Vec<_> = SAMPLE.split("\n== ").skip(1).filter_map(|case| case.split_once('\n')).collect();
    assert!(cases.len() > 50);
    for (name, diff) in cases {
        let [(input, target), (expected, _)] = sides(diff);
        let (output, trace) = testing::run(super::run, &input, &target, &LLVM);
        assert_eq!(spelt(&output), spelt(&expected), "{name}");
        for (step, (headline, evidence)) in trace.steps().iter().zip(explanations_in(&LLVM, &input, &target, &trace)) {
            let (sentence, changes) = (headline.sentence.to_string(), step.event.gist().outcome == Outcome::Changed);
            assert!(sentence.ends_with('.') && !sentence.contains(" .") && !sentence.contains('{'), "{sentence}");
            assert_eq!(evidence.marks.iter().any(|mark| mark.role == Role::Changed), changes, "{name}");
            assert!(LLVM.has(step.event.rule.rule()), "{name}");
        }

        let mut stripped = expected.clone();
        strip(&mut stripped, &target, &LLVM);
        let idle = |program: &Program| {
            program.instrs().filter_map(|(_, it)| it.nop_states(target.generation())).map(u32::from).sum::<u32>()
        };
        let again = testing::run(super::run, &stripped, &target, &LLVM).0;
        assert!(
            idle(&again) >= idle(&expected) && again.instr_count() >= expected.instr_count(),
            "{name} lost a mitigation"
        );
    }
}

#[test]
fn the_evidence_has_the_passes_the_role_the_distance_and_the_path() {
    let found = spacings(
        "gfx942",
        "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]\ns_nop 1\ns_cbranch_scc0 .LBB0_1\n; %bb.1:\ns_endpgm\n\
         .LBB0_1:\n+s_nop 7\nv_mfma_f32_16x16x16_f16 v[4:7], v[0:1], a[2:3], 0",
    );
    let [Spacing { passes: Some(8), role: Usage::Factor, needed: 11, present: 3, counted, path, quirk: None, .. }] =
        &found[..]
    else {
        panic!("{found:?}")
    };
    assert_eq!((counted.len(), path.iter().map(|block| block.0).collect::<Vec<_>>()), (2, vec![0, 2]));
}

#[test]
fn on_gfx950_the_search_ends_one_short_and_says_so() {
    let found = spacings(
        "gfx950",
        "v_mfma_f32_32x32x1_2b_f32 a[0:31], v0, v1, 0\n+s_nop 15\n+s_nop 1\nv_accvgpr_read_b32 v2, a0",
    );
    assert_eq!(found[0].quirk, None);
    let found = spacings(
        "gfx950",
        "v_mfma_f32_32x32x4_2b_f16 a[0:31], v[0:1], v[2:3], 0\ns_nop 15\ns_nop 2\nv_accvgpr_read_b32 v2, a0",
    );
    assert_eq!(found[0].quirk, Some(Quirk::Limit { owed: 1 }));
}

#[test]
fn inline_assembly_lasts_no_time_and_gets_nothing_inside() {
    let found = spacings(
        "gfx942",
        "v_readfirstlane_b32 s4, v0\n;;#ASMSTART\ns_nop 7\nv_exp_f32 v1, v0\nv_mov_b32 v2, v1\n;;#ASMEND\n+s_nop 4\n\
         global_load_dword v3, v0, s[4:5]",
    );
    assert_eq!((found[0].present, found[0].quirk), (0, Some(Quirk::InlineAssembly)));
}

#[test]
fn a_shift_whose_result_holds_its_amount_borrows_a_pair() {
    spacings(
        "gfx90a",
        "-v_lshlrev_b64 v[6:7], v7, v[6:7]\n+s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)\n+v_swap_b32 v0, v6\n+v_swap_b32 v1, v7\n\
         +v_lshlrev_b64 v[0:1], v1, v[0:1]\n+v_swap_b32 v6, v0\n+v_swap_b32 v7, v1",
    );
}

#[test]
fn a_long_branch_is_the_plain_one_that_llvm_saw() {
    let jump = "s_getpc_b64 s[8:9]\n.Lpost_getpc0:\ns_add_u32 s8, s8, (.LBB0_2-.Lpost_getpc0)&4294967295\n\
        s_addc_u32 s9, s9, (.LBB0_2-.Lpost_getpc0)>>32\ns_setpc_b64 s[8:9]\n.LBB0_1:\ns_endpgm\n.LBB0_2:";
    for before in ["", "s_cbranch_scc0 .LBB0_1\n; %bb.3:\n"] {
        let code = format!("v_readfirstlane_b32 s4, v0\n{before}{jump}\n+s_nop 3\nglobal_load_dword v3, v0, s[4:5]");
        assert_eq!(spacings("gfx942", &code)[0].present, 1);
    }
}

#[test]
fn on_gfx12_a_trap_register_passes_for_s0() {
    let wait = "+s_wait_alu depctr_sa_sdst(0)";
    spacings("gfx1201", &format!("v_mov_b32 v0, ttmp9\ns_mov_b32 s1, 0\n{wait}\nv_mov_b32 v0, s1"));
    spacings(
        "gfx1201",
        &format!(
            "v_mov_b32 v0, s0\ns_mov_b32 s1, 0\nv_mov_b32 v0, ttmp7\ns_mov_b32 s0, 0\n{wait}\nv_mov_b32 v0, ttmp7"
        ),
    );
}

#[test]
fn enough_ds_nops_make_gfx12_forget_what_was_read() {
    let program =
        |nops, wait| format!("v_mov_b32 v0, s0\n{}s_mov_b32 s0, 0\n{wait}v_mov_b32 v1, s0", "ds_nop\n".repeat(nops));
    spacings("gfx1201", &program(3, "+s_wait_alu depctr_sa_sdst(0)\n"));
    spacings("gfx1201", &program(4, ""));
}
