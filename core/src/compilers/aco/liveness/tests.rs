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

/// The VGPR demand of `instr`, which may read `%1` and `%2`, with `below` after it.
fn vgprs(instr: &str, below: &str) -> u32 {
    demands(&format!("v1: %1:v[0], v1: %2:v[1] = p_startpgm\n{instr}\n{below}"), "gfx1201")[1].0
}

#[test]
fn a_vector_outlasts_the_results_and_needs_a_register_for_each_place() {
    let load = |address| vgprs(&format!("v4: %3 = image_load s8: undef, s4: undef, v1: undef, {address} 2d"), "");
    assert_eq!(["%1, %2", "(%1, %2)", "(%1, %1, %2)", "%1, %1, %2"].map(load), [4, 6, 7, 4]);
}

#[test]
fn a_tied_vector_is_copied_whole_and_a_value_that_is_tied_twice_once_more() {
    let ray = |tied: &str, below| {
        let untied = ["v1: undef"; 4].join(", ");
        let results = "v1: %3, v1: %4, v1: %5";
        vgprs(&format!("{results} = image_bvh8_intersect_ray s4: undef, s4: undef, v1: undef, {untied}, {tied}"), below)
    };
    let (apart, twice) = ("(%1, %2, v1: undef), v1: undef", "(%1, %1, %2), (%1, %2, %2)");
    assert_eq!([ray(apart, ""), ray(apart, "ds_write_b32 %1, %2")], [3, 5]);
    assert_eq!(ray(twice, ""), 7);
}

#[test]
fn the_masks_of_an_atomic_do_not_hide_its_tied_operand() {
    let tied = |text: &str| liveness::tied_operands(aco(text).instrs().next().unwrap().1);
    let masks = "s2: undef, s2: undef offen disable_wqm";
    assert_eq!(tied(&format!("v1: %3 = buffer_atomic_add %4, %1, 0, %2, {masks}")), [3]);
    assert_eq!(tied(&format!("v1: %3 = buffer_load_dword %4, %1, 0, {masks}")), [0; 0]);
    assert_eq!([tied("s1: %3 = s_bitset1_b32 4, %1"), tied("v1: %3 = v_dot2c_f32_f16 %1, %1, %2")], [[1], [2]]);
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
