use super::*;
use crate::compilers::Model;
use crate::passes::{ilp, vopd};
use crate::testing::{self, aco, listing, target};

/// On navi31, with Mesa 26.1.
fn recovered(dump: &Program, listing: Program, lanes: u32, is_scheduled: Option<bool>) -> Recovery {
    let makers = [Maker { target: &target("navi31", lanes), model: Model::mesa("26.1") }];
    recover(Request { listing, dump, makers: &makers, is_scheduled, repairs: true })
}

/// What the two passes make of `lowered`. No listing shows a barrier.
fn compiled(lowered: &Program, lanes: u32, history: History) -> Program {
    let (target, model, mut program) = (target("navi31", lanes), Model::mesa("26.1"), lowered.clone());
    if history.is_paired {
        program = testing::run(vopd::run, &program, &target, model).0;
    }
    if history.is_scheduled {
        program = testing::run(ilp::run, &program, &target, model).0;
    }
    program.retain(|_, instr| !instr.is_memory_barrier());
    aco(&listing(&program).join("\n"))
}

const USUAL: History = History::ALL[0];

#[track_caller]
fn assert_recovers(dump: &str, lowered: &str) {
    let (lowered, lanes) = (aco(lowered), 64);
    let listed = compiled(&lowered, lanes, USUAL);
    assert_ne!(listing(&listed), listing(&lowered), "the scheduler must change something");
    let recovery = recovered(&aco(dump), listed, lanes, None);
    assert_eq!(listing(&recovery.lowered), listing(&lowered));
    assert_eq!(recovery.lowered.unrecovered_blocks().count(), 0);
}

fn random_program(random: &mut fastrand::Rng) -> Program {
    let line = |_| {
        let [a, b, c] = [(); 3].map(|()| random.u8(..12));
        match random.u8(..16) {
            0 => format!("v{a} = buffer_load_dword s[0-3], v{b}, 0 offen"),
            1 => format!("buffer_store_dword s[0-3], v{a}, 0, v{b} offen"),
            2 => "p_barrier storage:buffer semantics:release scope:device".into(),
            3 => format!("v{a} = v_rcp_f32 v{b}"),
            4 => format!("v{a} = v_fma_f32 2.0, v{b}, v{c}"),
            5 | 6 => format!("v{a} = v_mov_b32 v{b}"),
            7 | 8 => format!("v{a} = v_sub_f32 v{b}, v{c}"),
            9 => format!("v{a} = v_add_u32 v{b}, v{c}"),
            _ => format!("v{a} = v_mul_f32 v{b}, v{c}"),
        }
    };
    aco(&(0..60).map(line).collect::<Vec<_>>().join("\n"))
}

#[test]
fn code_that_needs_no_lowering_comes_back_exactly_whichever_passes_ran() {
    let mut random = fastrand::Rng::with_seed(16);
    for history in History::ALL.into_iter().cycle().take(40) {
        let dump = random_program(&mut random);
        let recovery = recovered(&dump, compiled(&dump, 32, history), 32, None);
        assert_eq!((recovery.history, listing(&recovery.lowered)), (history, listing(&dump)));
        let origins = recovery.lowered.instrs().map(|(id, _)| recovery.origins[id.index()]);
        assert!(origins.eq(dump.instrs().map(|(id, _)| Some(id))));
    }
}

#[test]
fn a_copy_goes_lowest_destination_first_and_its_exchanges_last() {
    assert_recovers(
        "v0 = v_rcp_f32 v9
        v1, v2, v5, v3, s4 = p_parallelcopy v2, v1, v8, v0, 7
        v6 = ds_read_b32 v5",
        "v0 = v_rcp_f32 v9
        s4 = s_mov_b32 7
        v3 = v_mov_b32 v0
        v5 = v_mov_b32 v8
        v1, v2 = v_swap_b32 v2, v1
        v6 = ds_read_b32 v5",
    );
}

#[test]
fn two_neighbours_are_copied_together() {
    assert_recovers(
        "v9, v[1-2] = p_parallelcopy v1, v[32-33]\nv6 = ds_read_b32 v7",
        "v9 = v_mov_b32 v1\nv1 = v_mov_b32 v32\nv2 = v_mov_b32 v33\nv6 = ds_read_b32 v7",
    );
}

#[test]
fn a_new_mask_that_goes_straight_to_exec_is_not_taken_for_a_dead_write() {
    assert_recovers(
        "exec = p_parallelcopy -1
        s5, scc = s_bcnt1_i32_b64 s[0-1]
        s[14-15] = p_create_vector 1, 0
        exec = p_parallelcopy s[14-15]
        s6 = s_load_dword s[2-3], 0",
        "s5, scc = s_bcnt1_i32_b64 s[0-1]\nexec = s_mov_b64 1\ns6 = s_load_dword s[2-3], 0",
    );
}

#[test]
fn a_block_that_no_order_gives_stays_as_listed_and_the_others_are_recovered() {
    let block = "v1 = v_rcp_f32 v0\nv2 = v_add_f32 v1, v1\nv3 = v_mul_f32 v0, v0\nv4 = v_sqrt_f32 v0";
    let (scheduled, impossible) = (listing(&compiled(&aco(block), 64, USUAL)).join("\n"), [3, 2, 0, 1]);
    let impossible = impossible.map(|at| block.lines().nth(at).unwrap()).join("\n");
    let blocks = |[first, second]: [&str; 2]| aco(&format!("BB0\n{first}\ns_branch block:BB1\nBB1\n{second}"));
    let recovery = recovered(&blocks([block, block]), blocks([&impossible, &scheduled]), 64, Some(true));
    assert_eq!(listing(&recovery.paired), listing(&blocks([&impossible, block])));
    let marks: Vec<_> = recovery.paired.blocks.iter().map(|block| block.unrecovered).collect();
    assert_eq!(marks, [Some(Unrecovered::Scheduled), None]);
    let (output, _) = testing::run(ilp::run, &recovery.paired, &target("navi31", 64), Model::mesa("26.1"));
    assert_eq!(listing(&output), listing(&blocks([&impossible, &scheduled])));
}

#[test]
fn a_lowered_instruction_is_moved_until_the_passes_give_the_listing() {
    let dump = aco("v1, v2 = p_parallelcopy v8, v9\nv3 = v_rcp_f32 v0\nv6 = ds_read_b32 v7");
    let lowered = aco("v2 = v_mov_b32 v9\nv1 = v_mov_b32 v8\nv3 = v_rcp_f32 v0\nv6 = ds_read_b32 v7");
    let makers = [Maker { target: &target("navi31", 64), model: Model::mesa("26.1") }];
    let unrecovered = [false, true].map(|repairs| {
        let listing = compiled(&lowered, 64, USUAL);
        recover(Request { listing, dump: &dump, makers: &makers, is_scheduled: Some(true), repairs })
            .lowered
            .unrecovered_blocks()
            .count()
    });
    assert_eq!(unrecovered, [1, 0]);
}

#[test]
fn the_order_is_confirmed_with_the_release_that_wrote_the_listing() {
    let dump = aco("v4 = v_mul_f32 v0, v1\nv5 = v_add_f32 v2, v3");
    let target = target("navi31", 32);
    let makers = ["26.2", "26.1"].map(|release| Maker { target: &target, model: Model::mesa(release) });
    let listing = compiled(&dump, 32, USUAL);
    let recovery = recover(Request { listing, dump: &dump, makers: &makers, is_scheduled: None, repairs: true });
    assert_eq!((recovery.maker, recovery.lowered.unrecovered_blocks().count()), (1, 0));
}

#[test]
fn the_select_of_a_reduction_is_no_half() {
    let dump = aco("v1: %1:v[4] = v_mul_f32 %9:v[0], %8:v[1]
        s1: %2:s[0],  s1: %3:vcc_lo,  s1: %4:scc = p_reduce %7:v[6], %5:v[9], %6:v[10] op:fadd32 cluster_size:32");
    let listing = "v4 = v_mul_f32 v0, v1\nv9 = v_cndmask_b32 0, v6, vcc_lo";
    let recovery = recovered(&dump, aco(listing), 32, None);
    assert_eq!((recovery.history, recovery.lowered.unrecovered_blocks().count()), (USUAL, 0));
}

/// Where in `listing`, which has not been scheduled, the dump's first barrier goes.
fn barrier_place(dump: &str, listing: &str) -> Option<usize> {
    let recovery = recovered(&aco(dump), aco(listing), 64, Some(false));
    recovery.listed.instrs().position(|(_, instr)| instr.recovered)
}

#[test]
fn barriers_go_back_where_the_dump_had_them() {
    let dump = aco("v1: %1:v[1] = v_mul_f32 %9:v[0], %9:v[0]
        v1: %2:v[2] = p_parallelcopy %1:v[1]
        p_barrier storage:shared semantics:release scope:subgroup
        v1: %3:v[3] = v_add_f32 %9:v[0], 1.0
        v1: %4:v[4] = ds_read_b32 %3:v[3]
        p_barrier storage:shared semantics:acquire scope:workgroup exec_scope:workgroup");
    let text = "v1 = v_mul_f32 v0, v0\nv2 = v_mov_b32 v1\nv3 = v_add_f32 v0, 1.0\nv4 = ds_read_b32 v3\ns_barrier";
    let listed = recovered(&dump, aco(text), 64, None).listed;
    let barriers = listed.instrs().enumerate().filter(|(_, (_, instr))| instr.recovered);
    assert!(barriers.map(|(at, (_, barrier))| (at, barrier.line)).eq([(2, Some(3)), (5, Some(6))]));
}

#[test]
fn a_barrier_stays_above_the_next_access_even_if_the_listing_contradicts_the_dump() {
    let dump = "v1 = v_rcp_f32 v0\nds_write_b32 v2, v2\np_barrier\nv4 = ds_read_b32 v3";
    assert_eq!(barrier_place(dump, "ds_write_b32 v2, v2\nv4 = ds_read_b32 v3\nv1 = v_rcp_f32 v0"), Some(1));
}

#[test]
fn a_copy_stays_on_its_side_though_its_register_is_written_on_both() {
    let dump = "v1: %2:v[2] = p_parallelcopy %1:v[1]
        p_barrier
        v1: %3:v[2] = v_add_f32 %2:v[2], 1.0
        v1: %4:v[2] = p_parallelcopy %9:v[0]";
    assert_eq!(barrier_place(dump, "v2 = v_mov_b32 v1\nv2 = v_add_f32 v2, 1.0\nv2 = v_mov_b32 v0"), Some(1));
}

#[test]
fn a_spill_counts_once_for_each_sgpr() {
    let dump = "p_spill %1:v[7], 0, %2:s[0-1]\np_barrier\np_spill %1:v[7], 2, %3:s[2]";
    let listing = [0, 1, 2].map(|lane| format!("v7 = v_writelane_b32_e64 s{lane}, {lane}, v7")).join("\n");
    assert_eq!(barrier_place(dump, &listing), Some(2));
}

#[test]
fn half_a_register_is_copied_though_its_other_half_is_in_place() {
    let dump =
        "v1: %3:v[4] = p_create_vector %1:v[5][16:32], %2:v[4][16:32]\np_barrier\ns1: %4:s[9] = p_parallelcopy 7";
    assert_eq!(barrier_place(dump, "v4[0:16] = v_mov_b16 hi(v5[16:32])\ns9 = s_mov_b32 7"), Some(1));
}

#[test]
fn a_part_that_moves_within_its_vector_is_copied() {
    let dump = "v3: %4:v[52-54] = p_create_vector %1:v[46], %2:v[52], %3:v[53]
        p_barrier
        v1: %6:v[54] = p_parallelcopy %5:v[9]";
    let listing = "v54 = v_mov_b32 v53\nv53 = v_mov_b32 v52\nv52 = v_mov_b32 v46\nv54 = v_mov_b32 v9";
    assert_eq!(barrier_place(dump, listing), Some(3));
    let (dump, listing) = (dump.replace("%1:v[46], %2:v[52]", "%2:v[53], %1:v[52]"), "v53, v52 = v_swap_b32 v52, v53");
    assert_eq!(barrier_place(&dump.replace("%3:v[53]", "%3:v[54]"), listing), Some(1));
}

#[test]
fn the_copy_for_a_phi_comes_after_the_barrier() {
    let dump = "BB0
        s1: %2:s[2] = p_reload %1:v[7], 0
        p_barrier
        BB1
        /* logical preds: BB0, / linear preds: BB0, / kind: uniform, */
        s1: %4:s[2] = p_linear_phi %3:s[6]";
    assert_eq!(barrier_place(dump, "BB0\ns2 = v_readlane_b32_e64 v7, 0\ns2 = s_mov_b32 s6"), Some(1));
}

#[test]
fn a_barrier_stays_after_the_end_of_an_interlock() {
    let dump = "p_pops_gfx9_ordered_section_done\np_barrier\nv1: %3:v[2] = v_add_f32 %2:v[2], 1.0";
    assert_eq!(barrier_place(dump, "s_sendmsg sendmsg(ordered_ps_done)\nv2 = v_add_f32 v2, 1.0"), Some(1));
}

#[test]
fn a_barrier_stays_after_a_discard() {
    let dump = "BB0\np_exit_early_if_not %0:exec\np_barrier\nv1: %3:v[2] = v_add_f32 %2:v[2], 1.0";
    let listing = "BB0
        s_cbranch_execz block:BB1
        v2 = v_add_f32 v2, 1.0
        s_endpgm
        BB1
        /* logical preds: / linear preds: BB0, / kind: discard_early_exit, */
        s_endpgm";
    assert_eq!(barrier_place(dump, listing), Some(1));
}

const MARKED: &str = "buffer_store_dword s[4-7], v0, 0, v1, s[8-9], s[2-3] offen disable_wqm storage:buffer";
const STORE: &str = "buffer_store_dword s[4-7], v0, 0, v1 offen storage:buffer";

fn unswitched(dump: &str, switched: &str, lanes: u32) -> Vec<String> {
    listing(&recovered(&aco(dump), aco(switched), lanes, Some(false)).paired)
}

#[test]
fn the_dump_undoes_both_forms_of_switches() {
    let plain = format!("exec = s_mov_b64 s[8-9]\n{STORE}\nexec = s_mov_b64 s[2-3]");
    assert_eq!(unswitched(MARKED, &plain, 64), [MARKED]);
    let other_mask = plain.replace("s[8-9]", "s[10-11]");
    assert_eq!(unswitched(MARKED, &other_mask, 64), listing(&aco(&other_mask)), "the dump does not call for these");

    let (and, work) = ("s[8-9], scc = s_and_b64 s[0-1], exec", "v1 = v_add_f32 v0, v0");
    let folded = format!(
        "s[2-3], scc, exec = s_and_saveexec_b64 s[0-1], exec\n{STORE}\ns[8-9], scc, exec = s_or_saveexec_b64 s[2-3], exec"
    );
    let dump = format!("s[2-3] = p_parallelcopy exec\n{and}\n{work}\n{MARKED}");
    assert_eq!(unswitched(&dump, &format!("{work}\n{folded}"), 64), ["s[2-3] = s_mov_b64 exec", and, work, MARKED]);
    assert_eq!(unswitched(&format!("{and}\n{MARKED}"), &folded, 64), [and, MARKED], "the copy is in another block");
}

#[test]
fn pairing_sinks_an_absorbed_and_as_soon_as_it_is_in_view() {
    let place = |opcode: &str, count: u32| {
        let work: String = (1..=count).map(|to| format!("v{} = {opcode} v0\n", 2 * to)).collect();
        let dump = format!("s8, scc = s_and_b32 s0, exec_lo\n{work}exp v0, v1, v2, v3, s8, s2 mrt0");
        let switched = format!(
            "{work}s2, scc, exec_lo = s_and_saveexec_b32 s0, exec_lo
            exp v0, v1, v2, v3 mrt0
            s8, scc, exec_lo = s_or_saveexec_b32 s2, exec_lo"
        );
        unswitched(&dump, &switched, 32).iter().position(|line| line.contains("s_and_b32"))
    };
    assert_eq!([place("v_mov_b32", 3), place("v_mov_b32", 18), place("v_rcp_f32", 3)], [Some(3), Some(15), Some(0)]);
}
