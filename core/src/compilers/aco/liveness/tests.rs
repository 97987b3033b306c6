use super::*;
use crate::testing::{aco, target};

fn demands(text: &str, gpu: &str) -> Vec<(u32, u32)> {
    let program = aco(text);
    let liveness = Liveness::of(&program, &target(gpu, 64));
    let all = program.block_ids().flat_map(|block| liveness.block_demand(&program, block));
    all.map(|demand| (demand.vgpr, demand.sgpr)).collect()
}

#[test]
fn late_kills_copies_and_repeated_operands() {
    let text = "s1: %1:s[0], v1: %2:v[0], v1: %3:v[1], s1: %4:m0 = p_startpgm
        p_logical_start
        s2: %5 = v_cmp_lt_f32 %1, %2
        v1: %6 = v_interp_p2_f32 %3, %4:m0, %2 attr0.x
        v1: %7 = v_cndmask_b32 %6, %6, %5
        exp %7, %2, v1: undef, v1: undef en:rg** mrt0
        p_logical_end";
    assert_eq!(demands(text, "navi21"), [(2, 2), (2, 2), (2, 4), (3, 3), (2, 2), (2, 0), (0, 0)]);
    assert_eq!(demands(text, "vega10")[2], (2, 3));
}

#[test]
fn a_dead_result_and_a_value_fixed_twice_need_room() {
    let text = "s1: %1:s[0] = p_startpgm
        v2: %2 = p_create_vector 0, 0
        p_end_with_regs %1:s[0], %1:s[1]";
    assert_eq!(demands(text, "navi21"), [(0, 1), (2, 1), (0, 2)]);
}

#[test]
fn scalars_follow_linear_edges_and_dead_phis_keep_nothing_alive() {
    let program = aco("BB0
        /* logical preds: / linear preds: / kind: */
        s1: %1:s[0], v1: %2:v[0], v1: %3:v[1], v1: %4:v[2] = p_startpgm
        BB1
        /* logical preds: / linear preds: BB0, / kind: */
        p_branch BB2
        BB2
        /* logical preds: BB0, BB2, / linear preds: BB1, BB2, / kind: */
        v1: %5 = p_phi %3, %5
        v1: %6 = p_phi %4, %7
        v1: %7 = v_fma_f32 %1, %2, %6");
    let liveness = Liveness::of(&program, &target("navi21", 64));
    let names = |temps: &[Temp]| temps.iter().map(|&temp| program.temp_name(temp)).collect::<Vec<_>>().join(" ");
    assert_eq!(names(liveness.live_out(BlockId(0))), "1 2 4");
    assert_eq!(names(liveness.live_in(BlockId(1))), "1");
    assert_eq!(names(liveness.live_in(BlockId(2))), "1 2");
    assert_eq!(names(liveness.live_out(BlockId(2))), "1 2 7");
    assert_eq!(liveness.block_demand(&program, BlockId(2)), [Demand { vgpr: 2, sgpr: 1 }; 3]);
    assert_eq!(liveness.peak(&program), Demand { vgpr: 3, sgpr: 1 });
}
