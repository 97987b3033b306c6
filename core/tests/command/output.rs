//! What `run` prints is never less safe than what it was given, and it says how its result stands.

use wavelens::view::Standing;
use wavelens::{Document, Options, Pass};

use crate::generated::{as_assembly, cases, program};
use crate::harness::{data, wavelens};

fn code(text: &str) -> Vec<&str> {
    let lines = text.lines().filter_map(|line| line.split(';').next()).map(str::trim);
    lines.filter(|line| line.contains('_') && !line.starts_with('.') && !line.ends_with(':')).collect()
}

#[test]
fn padding_and_order_on_cdna_stay_and_only_llvm_derives_the_padding() {
    let text = data("asm/matrix.gfx942.s");
    let given = code(&text).join("\n");
    for passes in ["", "--pass ilp", "--pass ilp,waits,hazards,delays --set existing=rederive"] {
        for compiler in ["llvm", "mesa-26.2"] {
            let outcome = wavelens(&format!("run - {passes} --set compiler={compiler}"), &text);
            let printed = code(&outcome.stdout).join("\n");
            assert!(printed.contains("s_nop") && given.contains(&printed), "{passes}:\n{printed}");
            assert_eq!(outcome.stderr.contains("kept as written"), compiler != "llvm", "{}", outcome.stderr);
        }
    }
}

#[test]
fn a_mitigation_goes_only_if_one_as_strong_is_derived_in_its_place() {
    let dpp = "v_mov_b32_dpp v2, v1 row_shr:1";
    for (gpu, text, is_kept) in [
        ("vega10", format!("v_mov_b32 v1, v0\ns_nop 1\n{dpp}"), false),
        ("vega10", format!("v_mov_b32 v1, v0\ns_nop 4\n{dpp}"), true),
        ("vega10", format!("v_mov_b32 v1, v0\ns_nop 0\ns_nop 0\n{dpp}"), true),
        ("navi31", "v_rcp_f32 v1, v0\ns_waitcnt_depctr depctr_va_vdst(0)\nv_mov_b32 v2, v1".into(), false),
        ("navi31", "v_rcp_f32 v1, v0\ns_waitcnt_depctr 0xffe\nv_mov_b32 v2, v1".into(), true),
        ("navi21", "v_mov_b32 v1, v0\nv_nop\nv_mov_b32 v2, v1".into(), true),
        ("navi21", "global_atomic_fmax v0, v1, s[2:3]\ns_nop 2\ns_denorm_mode 12".into(), true),
    ] {
        let text = format!("{text}\ns_endpgm");
        let outcome = wavelens(&format!("run - --gpu {gpu} --set compiler=mesa-25.0"), &text);
        let mut printed = code(&outcome.stdout);
        printed.retain(|line| !line.starts_with("s_delay_alu"));
        assert_eq!((printed, outcome.stderr.contains("kept as written")), (code(&text), is_kept), "{text}");
    }
}

#[test]
fn a_barriers_wait_for_stores_survives() {
    let text = "global_store_dword v0, v1, s[0:1]\nds_write_b32 v0, v1\ns_waitcnt lgkmcnt(0)\ns_waitcnt_vscnt null, 0x0\ns_barrier\ns_endpgm";
    assert_eq!(code(&wavelens("run - --gpu navi10", text).stdout), code(text));
    // Only the sum needs this wait, but it also finishes the store, which a new order puts after the sum.
    let text = "s_load_dword s4, s[0:1], 0\nv_rcp_f32 v1, v1\nds_write_b32 v0, v1\ns_waitcnt lgkmcnt(0)\ns_add_u32 s5, s4, 1\ns_barrier\ns_endpgm";
    let printed = wavelens("run - --gpu navi21 --pass ilp", text).stdout;
    assert!(code(&printed).ends_with(&["s_waitcnt lgkmcnt(0)", "s_barrier", "s_endpgm"]), "{printed}");
}

#[test]
fn a_forced_wait_before_a_barriers_wait_is_derived_again() {
    let text = "global_store_dword v0, v1, s[0:1]\ns_waitcnt_vscnt null, 0x0\ns_barrier\ns_endpgm";
    let forced = |text: &str| wavelens("run - --gpu navi10 --set force-waitdeps=on", text);
    let once = forced(text).stdout;
    let twice = forced(&once);
    assert_eq!(code(&twice.stdout), code(&once));
    assert!(!twice.stderr.contains("kept as written"), "{}", twice.stderr);
}

#[test]
fn what_the_codes_own_gpu_needs_is_not_carried_to_another() {
    let text = "; gpu: navi31\nv_rcp_f32 v1, v0\ns_waitcnt_depctr 0xfff\nv_mov_b32 v2, v1\ns_endpgm";
    assert!(!wavelens("run - --gpu navi21", text).stdout.contains("depctr"));
}

#[test]
fn an_address_that_counts_from_the_program_counter_stays_right() {
    let text = "s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, f@rel32@lo+4\ns_addc_u32 s1, s1, f@rel32@hi+12\ns_endpgm";
    let printed = wavelens("run - --gpu navi31 --pass hazards --set force-waitdeps=on", text).stdout;
    assert!(printed.contains("f@rel32@lo+8") && printed.contains("f@rel32@hi+20"), "{printed}");
}

#[test]
fn a_line_that_may_use_a_macro_is_printed() {
    let text = ".macro .drain\ns_nop 0\n.endm\nv_mov_b32 v0, 0\nfetch 4\n.drain\n.quad 7\ns_endpgm";
    assert!(wavelens("run - --gpu navi21", text).stdout.contains("\tfetch 4\n\ts_nop 0\n\t.quad 7\n"));
}

#[test]
fn what_is_not_expanded_is_printed_with_all_that_it_depends_on() {
    for text in [
        ".set CAREFUL, SLOW\nv_mov_b32 v0, 0\n.if CAREFUL\ns_nop 3\n.endif",
        ".rept ROUNDS\nv_mov_b32 v0, 0\n.endr",
        "#ifdef SLOW\n.macro .pad n\ns_nop \\n\n.endm\n#endif\nv_mov_b32 v0, 0\n.pad 2",
        "#ifdef FAST\nv_mov_b32 v1, 1\n#else\nv_mov_b32 v1, 2\n#endif",
        "#ifdef FAST\n#  define N 1\nv_mov_b32 v1, 1\n# else\nv_mov_b32 v1, 2\n# endif",
        "# if FAST\nv_mov_b32 v1, 1\n# else\nv_mov_b32 v1, 2\n# endif",
        "v_mov_b32 v0, 0\n# define N 1\n# if N\nv_mov_b32 v1, 1\n# endif",
        ".include \"more.inc\"\n.ifndef r\nr = 4\n.endif\nv_mov_b32 v[r], 0\nr = r + 1\nv_mov_b32 v[r], 0",
        ".set i, 0\n.rept ROUNDS\n.set i, i + 1\nv_mov_b32 v[i], 0\n.endr",
    ] {
        let text = format!("{text}\ns_endpgm\n");
        assert_eq!(wavelens("run - --gpu navi21", &text).stdout.replace('\t', ""), text);
    }
    let two = ".macro pad\ns_nop 0\n.endm\nf:\ns_endpgm\ng:\n.drain\ns_endpgm\n";
    let printed = wavelens("run - --gpu navi21 --shader 2", two).stdout;
    assert_eq!(printed.replace('\t', ""), two.replace("f:\ns_endpgm\n", ""));
}

#[test]
fn what_ssa_becomes_is_checked_with_no_options() {
    for example in ["barrier", "dpp", "trans-use", "interlock"] {
        let printed = wavelens(&format!("run ../../../static/examples/{example}.aco"), "").stdout;
        let outcome = wavelens("check -", &printed);
        assert_eq!(outcome.status, 0, "{}{}{printed}", outcome.stdout, outcome.stderr);
    }
}

#[test]
fn a_disassembly_keeps_the_stage_that_its_log_names() {
    let log = format!("Pixel Shader:\ndisasm:\n{}", data("asm/bindless.navi31.s"));
    let printed = wavelens("run - --gpu navi31", log).stdout;
    assert!(printed.starts_with("; stage: pixel\n"), "{printed}");
    assert_eq!(wavelens("check - --gpu navi31", printed).status, 0);
}

#[test]
fn the_output_reads_back_and_is_safe_if_the_input_was() {
    use Pass::{Delays, Hazards, Ilp, Waits};
    let plans: [&[Pass]; 8] =
        [&[], &[Ilp], &[Waits], &[Hazards], &[Delays], &[Ilp, Hazards], &[Waits, Ilp], &[Ilp, Delays, Waits]];
    let run = |text: &str, passes, existing| {
        let mut options = Options::default();
        options.set("existing", existing).unwrap();
        Document::read(text).unwrap().run(0, passes, &options).unwrap().output()
    };
    let judged = |text: &str| Document::read(text).unwrap().check(0, &Options::default()).unwrap();
    let mut safe_inputs = 0;
    for (target, mut random) in cases(48) {
        let is_wild = random.bool();
        let aco = program(&mut random, is_wild);
        for code in [as_assembly(&aco), aco] {
            let text = run(&format!("; gpu: {}\n{code}", target.replace(' ', " wave: ")), &[Waits, Hazards], "keep");
            let before = judged(&text);
            safe_inputs += usize::from(before.tally.standing == Standing::Safe);
            for passes in plans {
                let printed = run(&text, passes, if random.bool() { "keep" } else { "rederive" });
                let after = judged(&printed);
                assert_eq!((&after.gpu, after.wave), (&before.gpu, before.wave));
                assert_eq!(after.diagnostics.len(), before.diagnostics.len(), "{printed}");
                assert!(after.tally.standing <= before.tally.standing, "{passes:?}\n{text}\n{printed}");
            }
        }
    }
    assert!(safe_inputs > 60, "only {safe_inputs} inputs were safe");
}

#[test]
fn only_acos_own_output_is_compared_with_the_compiler() {
    let listing = data("tiny-barrier.navi31.w32.final.aco");
    let verdicts = |text: &str| {
        let document = wavelens("run - --gpu navi31 --format json", text).json();
        document["passes"].as_array().unwrap().iter().map(|pass| pass["matches_compiler"].as_bool()).collect::<Vec<_>>()
    };
    assert_eq!(verdicts(&listing), [Some(true); 3]);
    assert_eq!(
        verdicts("After lowering to hw instructions:\nBB0\nv1 = v_rcp_f32 v0\nv2 = v_mul_f32 v1, v3"),
        [None; 3]
    );
    let lesson = wavelens("run ../../../static/lessons/code/scalar-loads.s --format json", "").json();
    assert!(lesson["passes"][0]["verdict"].as_str().unwrap().contains("The text lacks something"), "{lesson}");

    let by_hand = wavelens("run - --gpu vega10 --format json", "v_mov_b32 v1, v0\ns_nop 6\ns_endpgm").json();
    assert!(
        by_hand["passes"]
            .as_array()
            .unwrap()
            .iter()
            .all(|pass| pass["verdict"].as_str().unwrap().contains("Every instruction stands"))
    );

    // What is only kept is not derived, and so is no match.
    let padded = listing.replacen("s_barrier", "s_nop\n\ts_barrier", 1);
    assert_eq!(verdicts(&padded), [Some(true), Some(false), Some(false)]);
    for command in ["run", "trace"] {
        let said = |text: &str| wavelens(&format!("{command} - --gpu navi31"), text).stderr;
        assert!(said(&padded).contains("hazards: Differs from the compiler") && !said(&listing).contains("Differs"));
    }
}

#[test]
fn every_command_tells_of_a_region_past_the_limit() {
    let text = format!("bb.0:\n{}", "$vgpr0 = COPY $vgpr1\n".repeat(16_385));
    for command in ["run", "trace", "stats --pass si-blocks", "compare", "why --line 2"] {
        let said = wavelens(&format!("{command} - --gpu gfx900 --set grouping=order"), &text).stderr;
        assert!(said.contains("limit of 16384 instructions") && !said.contains("same order"), "{command}: {said}");
    }
}

#[test]
fn half_a_barrier_is_no_sign_of_a_single_wave() {
    let text = "ds_write_b32 v0, v1 storage:shared\np_barrier_signal storage:shared semantics:release scope:workgroup exec_scope:workgroup";
    assert!(wavelens("run - --gpu navi21 --pass waits --set compiler=mesa-26.2", text).stdout.contains("vm_vsrc(0)"));
}
