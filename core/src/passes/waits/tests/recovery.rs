use super::*;

/// Returns the waits that were kept, after checking that the pass rebuilds the listing from them.
fn kept(gpu: &str, text: &str) -> Vec<String> {
    let (original, target) = (aco(text), target(gpu));
    let mut input = original.clone();
    strip(&mut input, &target, &Model::default());
    let (output, trace) = testing::run(run, &input, &target, &Model::default());
    assert_eq!(listing(&output), listing(&original));
    let headlines =
        explanations(&input, &target, &trace).into_iter().map(|(headline, _)| headline.sentence.to_string());
    let guessed = headlines
        .filter(|sentence| sentence.contains("kept from the listing: it probably comes from a barrier"))
        .count();
    input.retain(|_, instr| crate::ir::WaitCounts::of(instr).is_some());
    assert_eq!(guessed, input.instr_count());
    listing(&input)
}

#[test]
fn only_the_counts_that_no_register_needs_are_kept() {
    let found = kept(
        "navi21",
        "v1 = global_load_dword v0, s[0-1]
         ds_write_b32 v0, v0 storage:shared
         s_waitcnt lgkmcnt(0) vmcnt(0)
         v2 = v_mov_b32 v1",
    );
    assert_eq!(found, ["s_waitcnt lgkmcnt(0)"]);
}

#[test]
fn a_wait_before_a_clause_is_derived_again() {
    let text = "v1 = global_load_dword v0, s[0-1]
         v2 = global_load_dword v0, s[0-1] offset:4
         s_waitcnt vmcnt(0)
         v3 = ds_read_b32 v1
         v4 = ds_read_b32 v2";
    assert_eq!(kept("navi31", text), [""; 0]);
    assert_eq!(kept("navi31", &text.replace("ds_read_b32 v2", "v_mov_b32 v2")), ["s_waitcnt vmcnt(0)"]);
}

#[test]
fn an_interpolation_s_own_wait_is_treated_alike() {
    let with = |count: u8| {
        format!(
            "v2 = lds_param_load m0 attr0.x
             v3 = lds_param_load m0 attr0.y
             v4 = v_interp_p10_f32_inreg v2, v0, v2 wait_exp:{count}"
        )
    };
    assert_eq!(kept("navi31", &with(1)), [""; 0]);
    assert_eq!(kept("navi31", &with(0)), ["s_waitcnt expcnt(0)"]);
}

#[test]
fn on_gfx10_a_store_wait_is_kept_wherever_it_stands() {
    let count = |text: &str| {
        let mut program = aco(text);
        strip(&mut program, &target("navi10"), &Model::default());
        program.instrs().filter(|(_, instr)| instr.name() == "s_waitcnt_vscnt").count()
    };
    let (store, wait) = ("global_store_dword v0, s[0-1], v1", "s_waitcnt_vscnt null imm:0\ns_barrier");
    assert_eq!(count(&format!("{store}\n{wait}")), 1);
    assert_eq!(count(&format!("{store}\ns_waitcnt lgkmcnt(0)\n{wait}")), 1);
    assert_eq!(count(wait), 1);
}

#[test]
fn a_missing_wait_is_supplied() {
    let mut program = aco("s4 = s_load_dword s[0-1], 0\ns_waitcnt lgkmcnt(1)\nv1 = v_mov_b32 s4");
    strip(&mut program, &target("navi21"), &Model::default());
    let (output, _) = testing::run(run, &program, &target("navi21"), &Model::default());
    assert_eq!(listing(&output)[1], "s_waitcnt lgkmcnt(0)");
}
