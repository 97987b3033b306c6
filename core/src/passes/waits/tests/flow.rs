use super::*;

fn block(number: usize, logical: &str, linear: &str, kind: &str) -> String {
    format!("BB{number}\n/* logical preds: {logical} / linear preds: {linear} / kind: {kind} */")
}

#[test]
fn the_sides_of_an_if_share_a_register_only_before_gfx11() {
    let with = |in_else: &str, at_merge: &str| {
        [
            &block(0, "", "", "top-level, branch,"),
            "s_cbranch_execz block:BB2",
            &block(1, "BB0,", "BB0,", "uniform,"),
            "v1 = global_load_dword v0, s[0-1]",
            &block(2, "", "BB0, BB1,", "invert,"),
            "exec, scc = s_andn2_b64 s[4-5], exec",
            &block(3, "BB0,", "BB2,", "uniform,"),
            in_else,
            "v1 = v_mov_b32 0",
            &block(4, "BB1, BB3,", "BB3,", "uniform, top-level, merge,"),
            "exec = s_mov_b64 s[4-5]",
            at_merge,
            "v2 = v_mov_b32 v1",
        ]
        .join("\n")
    };
    assert_says(&check("navi21", &with("", "+ s_waitcnt vmcnt(0)")), "the lanes that ran it do not go on into `BB2`");
    check("navi31", &with("+ s_waitcnt vmcnt(0)", ""));
}

#[test]
fn the_shorter_path_sets_the_count() {
    let said = check(
        "navi21",
        "BB0
         v1 = global_load_dword v0, s[0-1]
         s_cbranch_scc1 block:BB2
         BB1
         v2 = global_load_dword v0, s[0-1]
         BB2
       + s_waitcnt vmcnt(0)
         v3 = v_mov_b32 v1",
    );
    assert_says(&said, "No other vector load comes after that one on the way through `BB0`");
}

#[test]
fn a_second_walk_tightens_a_loop() {
    let said = check(
        "navi21",
        "BB0
         v1 = global_load_dword v0, s[0-1]
         v2 = global_load_dword v0, s[2-3]
         BB1
       + s_waitcnt vmcnt(0)
         v3 = v_add_f32 v1, v3
         v1 = global_load_dword v3, s[0-1]
         s_cbranch_scc1 block:BB1",
    );
    assert_says(&said, "`vmcnt(1)` becomes `vmcnt(0)`");
    assert_says(&said, "on the way round the loop");
}

#[test]
fn a_wait_of_the_first_walk_stays_although_it_became_needless() {
    check(
        "navi21",
        "BB0
         v1 = global_load_dword v0, s[0-1]
         BB1
       + s_waitcnt vmcnt(0)
         v3 = v_mov_b32 v2
       + s_waitcnt vmcnt(0)
         v4 = v_mov_b32 v1
         v2 = global_load_dword v0, s[0-1]
         s_cbranch_scc1 block:BB1",
    );
}

#[test]
fn a_barrier_misses_what_comes_round_the_back_edge() {
    check(
        "navi21",
        "BB0
       - p_barrier storage:shared semantics:release scope:workgroup
         ds_write_b32 v0, v1 storage:shared
         s_cbranch_scc1 block:BB0",
    );
}

#[test]
fn a_loop_may_be_entered_in_its_middle() {
    check(
        "navi31",
        "BB0
         v1 = global_load_dword v0, s[0-1]
         s_branch block:BB2
         BB1
       + s_waitcnt vmcnt(0)
         v2 = v_mov_b32 v1
         BB2
         s_cbranch_scc1 block:BB1",
    );
}

#[test]
fn everything_is_drained_before_another_shader_part() {
    let accesses = "v1 = global_load_dword v0, s[0-1]\nds_write_b32 v0, v0\n+ s_waitcnt lgkmcnt(0) vmcnt(0)";
    check("navi21", &format!("{accesses}\ns_setpc_b64 s[2-3]"));
    check("navi21", &format!("{}\n{accesses}", block(0, "", "", "end_with_regs,")));
}

#[test]
fn the_early_exit_block_is_left_alone() {
    let exit = block(1, "", "BB0,", "discard_early_exit,");
    let text = format!("BB0\nv1 = global_load_dword v0, s[0-1]\n{exit}\ns_waitcnt lgkmcnt(0)\nv2 = v_mov_b32 v1");
    check("navi21", &text);
    let mut program = aco(&text);
    assert!(program.blocks[1].kind.contains(BlockKind::DISCARD_EARLY_EXIT));
    strip(&mut program, &target("navi21"), &Model::default());
    assert!(program.instrs().all(|(_, instr)| !instr.recovered) && program.instr_count() == 3);
}

/// Loops within loops, each with a read at its top and a load at its end.
fn nest(depth: usize, register: fn(usize) -> usize) -> Program {
    let headers = (0..depth).map(|n| format!("BB{n}\nv2 = v_mov_b32 v{}\n", register(n)));
    let latches = (0..depth).map(|n| {
        let (number, header) = (depth + n, depth - 1 - n);
        format!("BB{number}\nv{} = global_load_dword v0, s[0-1]\ns_cbranch_scc1 block:BB{header}\n", register(n))
    });
    aco(&headers.chain(latches).collect::<String>())
}

#[test]
fn a_deep_nest_takes_few_walks() {
    const DEPTH: usize = 500;
    let input = nest(DEPTH, |_| 1);
    let (output, trace) = testing::run(run, &input, &target("navi21"), &Model::default());
    assert_eq!(output.instr_count(), input.instr_count() + DEPTH);
    assert!(trace.steps().len() < 10 * DEPTH, "{} steps", trace.steps().len());
}

#[test]
fn a_nest_too_deep_for_its_effort_is_given_up() {
    let gives_up = |depth: usize| {
        let (mut program, mut trace) = (nest(depth, |level| 3 + level), Trace::new(true));
        run_within(&Effort::of(10_000), &mut program, &target("navi31"), &Model::default(), &mut trace);
        trace.gave_up()
    };
    assert_eq!([3, 100].map(gives_up), [None, Some(GaveUp::Effort)]);
}
