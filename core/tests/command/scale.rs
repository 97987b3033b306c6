//! Large but ordinary code gets an answer. How soon is for the benchmark.

use crate::harness::wavelens;

const BRANCHES: usize = 3000;

/// A loop in which each of many pieces of code can be branched over.
fn guarded(count: usize, piece: impl Fn(usize) -> String) -> String {
    let guard = |n| format!("s_bitcmp1_b32 s4, {}\ns_cbranch_scc1 .L{n}\n{}\n.L{n}:\n", n % 32, piece(n));
    format!(
        "; gpu: navi31 wave: 64\n.Ltop:\n{}s_cbranch_scc0 .Ltop\ns_endpgm\n",
        (0..count).map(guard).collect::<String>()
    )
}

fn masked(n: usize) -> String {
    let mask = format!("s[{}:{}]", 8 + n % 40 * 2, 9 + n % 40 * 2);
    format!("v_cmp_lt_f32 {mask}, v1, v8\nv_cndmask_b32 v8, v1, v2, {mask}")
}

#[test]
fn acos_hazard_pass_follows_thousands_of_guarded_stores() {
    let text = guarded(BRANCHES, |n| format!("global_store_b32 v0, v{}, s[0:1]", 8 + n % 200));
    let outcome = wavelens("run - --pass hazards", text);
    assert_eq!(outcome.stdout.matches("global_store_b32").count(), BRANCHES, "{}", outcome.stderr);
}

#[test]
fn llvms_hazard_pass_follows_thousands_of_guarded_valus() {
    let sum = |n| format!("v_fma_f32 v{}, v{}, v{}, s8", 8 + n % 100, 8 + n * 3 % 100, 8 + n * 7 % 100);
    for (text, waits) in [(guarded(BRANCHES, sum), 0), (guarded(BRANCHES, masked), BRANCHES)] {
        let outcome = wavelens("run - --pass hazards --set compiler=llvm", text);
        assert_eq!(
            (outcome.status, outcome.stdout.matches("s_waitcnt_depctr").count()),
            (0, waits),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn check_judges_the_wait_in_each_of_thousands_of_branches() {
    let loaded =
        |n| format!("global_load_b32 v{0}, v0, s[0:1]\ns_waitcnt vmcnt(0)\nv_add_f32 v1, v1, v{0}", 8 + n % 200);
    let outcome = wavelens("check -", guarded(BRANCHES, loaded));
    assert!(outcome.stdout.contains(&format!("Waits and mitigations: {BRANCHES} needed.")), "{}", outcome.stdout);
}

#[test]
fn each_function_of_a_mir_file_finds_its_own_arguments_in_the_module() {
    let define = |name, promise| {
        format!("  define void @{name}(ptr addrspace(1) {promise} %a, ptr addrspace(1) {promise} %b) {{\n  }}\n")
    };
    let body = |name| {
        format!(
            "---\nname: {name}\nbody: |\n  bb.0:\n    %0:sgpr_64 = COPY $sgpr0_sgpr1\n    %1:vgpr_32 = COPY $vgpr0\n    \
             %2:sgpr_64 = COPY $sgpr2_sgpr3\n    \
             GLOBAL_STORE_DWORD_SADDR %1, %1, %0, 0, 0, implicit $exec :: (store (s32) into %ir.a, addrspace 1)\n    \
             %3:vgpr_32 = GLOBAL_LOAD_DWORD_SADDR %2, %1, 0, 0, implicit $exec :: (load (s32) from %ir.b, addrspace 1)\n    \
             S_ENDPGM 0, implicit %3\n...\n"
        )
    };
    let (module, bodies) =
        (define("tied", "") + &define("\"set apart\"", "noalias"), body("tied") + &body("'set apart'"));
    let loads_first = |shader| {
        let output =
            wavelens(&format!("run - --gpu gfx900 --shader {shader}"), format!("--- |\n{module}...\n{bodies}")).stdout;
        output.find("GLOBAL_LOAD").unwrap() < output.find("GLOBAL_STORE").unwrap()
    };
    assert_eq!([1, 2].map(loads_first), [false, true]);
}
