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

fn estimate(text: &str, target: &Target) -> Estimate {
    let program = aco(text);
    Estimate::of(&program, target, &Model::default(), &Nesting::of(&program, None), target.gpu.wave_cap)
}

fn stalls(text: &str, block: usize) -> Vec<(u32, Cause)> {
    let played = play(&aco(text), &target("navi21", 32), &Model::default()).nth(block).unwrap();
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
        let nesting = Nesting::of(&program, earlier);
        assert_eq!([0, 1, 2, 3, 4].map(|number| nesting.depth(number).weight()), [1.0, 8.0, 32.0, 8.0, 1.0]);
        assert_eq!(nesting.source, source);
    }
}

#[test]
fn the_search_for_a_nesting_gives_up_on_absurd_block_numbers() {
    let program = blocks(&[(0, "top-level, branch"), (u32::MAX, "top-level, merge")]);
    assert_eq!(Nesting::of(&program, None).source, NestingSource::Unknown);
}
