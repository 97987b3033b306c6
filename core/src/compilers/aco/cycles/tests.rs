use super::*;
use crate::compilers::Model;
use crate::compilers::aco::statistics::Counts;
use crate::compilers::aco::timing::Resource;
use crate::ir::{Counter, InstrId, Program, Reg};
use crate::target::{Target, WaveSize};
use crate::testing::{aco, target};

/// The clk column, the latency and the inverse throughput.
fn figures(text: &str, gpu: &str, lanes: u32) -> (Vec<u32>, f64, f64) {
    let estimate = estimate(text, &target(gpu, lanes));
    (estimate.clk, estimate.latency.round(), estimate.inverse_throughput.round())
}

/// With four waves of a workgroup on a SIMD.
fn setting<'a>(program: &Program, target: Target, model: &'a Model) -> Setting<'a> {
    Setting { nesting: Nesting::of(program, None, model), waves: target.gpu.wave_cap, group_waves: 4, target, model }
}

fn estimate(text: &str, target: &Target) -> Estimate {
    estimate_in("25.0", text, target)
}

fn estimate_in(release: &str, text: &str, target: &Target) -> Estimate {
    let program = aco(text);
    Estimate::of(&program, &setting(&program, target.clone(), Model::mesa(release)))
}

fn stalls(text: &str, block: usize) -> Vec<(u32, Cause)> {
    stalls_in("25.0", text, block)
}

fn stalls_in(release: &str, text: &str, block: usize) -> Vec<(u32, Cause)> {
    let (program, model) = (aco(text), Model::mesa(release));
    let played = play(&program, &setting(&program, target("navi21", 32), model)).nth(block).unwrap();
    let segments = played.instrs.into_iter().flat_map(|row| row.segments);
    segments.filter(|part| !matches!(part.cause, Cause::Issue(_))).map(|part| (part.cycles, part.cause)).collect()
}

const ARITHMETIC: &str = "v1 = v_rcp_f32 v0
    v2 = v_sqrt_f32 v0
    v3 = v_mul_f32 v1, v2
    v4 = v_add_u32 v0, v0
    s_endpgm";

#[test]
fn arithmetic_on_each_kind_of_machine() {
    assert_eq!(figures(ARITHMETIC, "navi21", 32), (vec![1, 4, 10, 1, 5], 21.0, 16.0));
    assert_eq!(figures(ARITHMETIC, "navi21", 64), (vec![5, 8, 11, 2, 5], 31.0, 16.0));
    assert_eq!(figures(ARITHMETIC, "navi31", 64), (vec![5, 8, 10, 2, 5], 30.0, 16.0));
    assert_eq!(figures(ARITHMETIC, "vega10", 64), (vec![16, 16, 4, 4, 4], 44.0, 40.0));
    assert_eq!(estimate(ARITHMETIC, &target("navi21", 32)).bottleneck, Some(Resource::Complex));
}

#[test]
fn a_small_workgroup_needs_no_second_pass() {
    let workgroup_size = workgroup_size_for(0.5, WaveSize::Wave64);
    assert_eq!(workgroup_size, Some(32));
    assert_eq!(estimate(ARITHMETIC, &Target { workgroup_size, ..target("navi21", 64) }).clk, [1, 4, 10, 1, 5]);
}

#[test]
fn each_stall_has_its_cause() {
    let expected = [
        (3, Cause::Unit { unit: Resource::Complex, holder: InstrId(0) }),
        (9, Cause::Register { reg: Reg::vgpr(2), writer: InstrId(1), latency: 10 }),
        (4, Cause::Register { reg: Reg::vgpr(4), writer: InstrId(3), latency: 5 }),
    ];
    assert_eq!(stalls(ARITHMETIC, 0), expected);
}

#[test]
fn memory_on_each_kind_of_machine() {
    let text = "v1 = buffer_load_dword s[0-3], v0, 0 offen
        v2 = buffer_load_dword s[4-7], v0, 0 offen
        v3 = buffer_load_dword s[0-3], v0, 0 offset:4 offen
        s_waitcnt vmcnt(2)
        v1 = v_mul_f32 v1, v1
        s_waitcnt vmcnt(0)
        v1 = v_fma_f32 v1, v2, v3
        buffer_store_dword s[0-3], v0, 0, v1 offen
        s_endpgm";
    assert_eq!(figures(text, "navi21", 32), (vec![1, 1, 1, 319, 1, 1, 4, 5, 321], 654.0, 82.0));
    assert_eq!(figures(text, "vega10", 64), (vec![4, 4, 4, 316, 4, 4, 4, 4, 324], 668.0, 67.0));
    assert_eq!(figures(text, "polaris10", 64), (vec![4, 4, 4, 316, 4, 4, 16, 4, 324], 680.0, 85.0));
    let counts = Counts::of(&aco(text), &Model::default());
    assert_eq!((counts.vmem, counts.vmem_clauses), (4, 3));
}

#[test]
fn a_full_counter_stalls_the_next_request() {
    let exports = "exp v0, v0, v0, v0 param0\n".repeat(8);
    let full = Cause::Counter { counter: Counter::Exp, limit: Limit::Full, request: InstrId(0), memory_time: 16 };
    assert_eq!(stalls(&exports, 0), [(10, full)]);
}

#[test]
fn a_join_takes_the_slowest_way_in() {
    let text = "BB0
        /* logical preds: / linear preds: / kind: top-level, branch, */
        v1 = ds_read_b32 v0
        exec_lo = v_cmpx_lt_u32 4, v0
        s_cbranch_execz block:BB6
        BB1
        /* logical preds: BB0, / linear preds: BB0, / kind: uniform, */
        v2 = v_rcp_f32 v0
        BB6
        /* logical preds: BB1, BB0, / linear preds: BB1, BB0, / kind: uniform, top-level, merge, */
        exec_lo = s_mov_b32 -1
        v2 = v_mul_f32 v2, v2
        s_waitcnt lgkmcnt(0)
        s_endpgm";
    assert_eq!(figures(text, "navi21", 32), (vec![1, 1, 1, 1, 1, 9, 9, 1], 24.0, 6.0));
    assert_eq!(estimate(text, &target("navi21", 32)).latency, 23.75);
    let read =
        Cause::Counter { counter: Counter::Lgkm, limit: Limit::Explicit(0), request: InstrId(0), memory_time: 20 };
    assert_eq!(stalls(text, 2)[1], (8, read));

    // The arm runs three times in four, so of the 9 cycles that v2 still needs, 6 count.
    assert_eq!(estimate_in("26.1", text, &target("navi21", 32)).clk, [1, 1, 1, 1, 1, 6, 12, 1]);
}

#[test]
fn mesa_26_counts_memory_time_only_at_waits() {
    let clk = |release| estimate_in(release, "v1 = ds_read_b32 v0\nv2 = v_mov_b32 v1", &target("navi21", 32)).clk;
    assert_eq!((clk("25.0"), clk("26.1")), (vec![1, 20], vec![1, 1]));
}

#[test]
fn mesa_26_counts_flat_accesses_as_vmem() {
    let vmem = |release| Counts::of(&aco("v2 = flat_load_dword v[0-1], s1: undef"), Model::mesa(release)).vmem;
    assert_eq!((vmem("25.0"), vmem("26.1")), (0, 1));
}

#[test]
fn a_matrix_result_comes_later_in_mesa_26_but_sooner_on_gfx12() {
    let text = "v[0-7] = v_wmma_f32_16x16x16_f16 v[8-15], v[16-23], v[0-7]\nv24 = v_mov_b32 v0";
    let reader = |release, gpu| estimate_in(release, text, &target(gpu, 32)).clk[1];
    assert_eq!([reader("25.0", "gfx1201"), reader("26.1", "navi31"), reader("26.1", "gfx1201")], [32, 36, 20]);
}

const SLOW_WORK: &str = "v1 = v_rcp_f32 v0\nv2 = v_sqrt_f32 v0\nv3 = v_rsq_f32 v0";

#[test]
fn a_barrier_waits_for_the_other_waves_from_mesa_26_2() {
    let text = format!("{SLOW_WORK}\ns_barrier\ns_endpgm");
    let clk = |release| estimate_in(release, &text, &target("navi21", 32)).clk;
    assert_eq!((clk("26.1"), clk("26.2")), (vec![1, 4, 4, 1, 9], vec![1, 4, 4, 39, 1]));
    assert_eq!(stalls_in("26.2", &text, 0).last(), Some(&(38, Cause::Barrier { waves: 4, since: 10 })));
}

#[test]
fn work_between_the_halves_of_a_split_barrier_shortens_its_stall() {
    let text =
        format!("{SLOW_WORK}\ns_barrier_signal -1\nv4 = v_mov_b32 0\nv5 = v_mov_b32 0\ns_barrier_wait imm:65535");
    assert_eq!(estimate_in("26.2", &text, &target("gfx1201", 32)).clk, [1, 4, 4, 1, 1, 1, 36]);
}

fn blocks(kinds: &[(u32, &str)]) -> Program {
    let block =
        |(number, kind): &(u32, &str)| format!("BB{number}\n/* logical preds: / linear preds: / kind: {kind}, */\n");
    aco(&kinds.iter().map(block).collect::<String>())
}

#[test]
fn loops_multiply_a_blocks_weight() {
    let program = blocks(&[
        (0, "uniform, top-level, loop-preheader"),
        (1, "uniform, loop-header, loop-preheader"),
        (2, "uniform, loop-header, continue"),
        (3, "uniform, loop-exit, continue"),
        (4, "uniform, top-level, loop-exit"),
    ]);
    for (earlier, source) in [(Some(&program), NestingSource::Known), (None, NestingSource::Guessed)] {
        let nesting = Nesting::of(&program, earlier, &Model::default());
        assert_eq!([0, 1, 2, 3, 4].map(|number| nesting.weight(number)), [1.0, 8.0, 32.0, 8.0, 1.0]);
        assert_eq!(nesting.source, source);
    }
}

fn guessed_weights(program: &Program, release: &str) -> Vec<f64> {
    let nesting = Nesting::of(program, None, Model::mesa(release));
    assert_eq!(nesting.source, NestingSource::Guessed);
    program.blocks.iter().map(|block| nesting.weight(block.number)).collect()
}

#[test]
fn an_arm_that_breaks_has_no_else_in_mesa_26_whichever_model_reads_it() {
    let program = blocks(&[
        (0, "uniform, top-level, loop-preheader"),
        (1, "loop-header, branch"),
        (2, "break"),
        (6, "uniform, merge"),
        (7, "uniform, top-level, loop-exit"),
    ]);
    for release in ["26.1", "25.0"] {
        assert_eq!(guessed_weights(&program, release), [1.0, 8.0, 6.0, 8.0, 1.0]);
    }
}

/// Thirty uniform `if`s around a loop, whose else-arms and ends are all empty, and so are not printed.
#[test]
fn a_deep_nest_is_found_though_most_of_its_blocks_are_gone() {
    let block = |number: u32, preds: &str, kind: &str, code: &str| {
        format!("BB{number}\n/* logical preds: {preds} / linear preds: {preds} / kind: uniform, {kind} */\n{code}\n")
    };
    let leave = "s_cbranch_scc0 block:BB94";
    let mut text = block(0, "", "top-level,", leave);
    text.extend((1..30).map(|number| block(number, &format!("BB{},", number - 1), "", leave)));
    text += &block(30, "BB29,", "loop-preheader,", "");
    text += &block(31, "BB30, BB33,", "loop-header,", leave);
    text += &block(33, "BB31,", "", "s_branch block:BB31");
    text += &block(94, &(0..30).chain([31]).map(|pred| format!("BB{pred}, ")).collect::<String>(), "top-level,", "");
    let in_loop = 8.0 * 0.5f64.powi(30);
    assert_eq!(guessed_weights(&aco(&text), "26.2")[31..], [in_loop, in_loop, 1.0]);
}

#[test]
fn an_if_after_a_loops_break_keeps_its_weight() {
    let block = |number: u32, preds: &str, kind: &str, code: &str| {
        format!("BB{number}\n/* logical preds: {preds} / linear preds: {preds} / kind: {kind} */\n{code}\n")
    };
    let text = [
        block(0, "", "uniform, top-level, loop-preheader,", ""),
        block(1, "BB0, BB12,", "uniform, loop-header,", "s_cbranch_scc1 block:BB13"),
        block(3, "BB1,", "uniform,", "s_cbranch_scc0 block:BB12"),
        block(4, "BB3,", "branch,", "s_cbranch_execz block:BB10"),
        block(5, "BB4,", "uniform,", ""),
        block(10, "BB5, BB4,", "uniform, merge,", ""),
        block(12, "BB10, BB3,", "uniform,", "s_branch block:BB1"),
        block(13, "BB1,", "uniform, top-level, loop-exit,", ""),
    ];
    assert_eq!(guessed_weights(&aco(&text.concat()), "26.2"), [1.0, 8.0, 8.0, 4.0, 3.0, 4.0, 8.0, 1.0]);
}

#[test]
fn a_ray_tracing_shader_resumes_at_the_top_level() {
    let program = blocks(&[
        (0, "uniform, top-level"),
        (1, "top-level, branch, resume"),
        (2, "uniform"),
        (7, "uniform, top-level, merge"),
    ]);
    assert_eq!(guessed_weights(&program, "25.0"), [1.0, 1.0, 0.75, 1.0]);
}

#[test]
fn the_search_for_a_nesting_gives_up_on_absurd_block_numbers() {
    let program = blocks(&[(0, "top-level, branch"), (u32::MAX, "top-level, merge")]);
    assert_eq!(Nesting::of(&program, None, &Model::default()).source, NestingSource::Branches);
}
