use super::*;
use crate::compilers::aco::mobility;
use crate::explain::{Explain, Scene};
use crate::ir::InstrId;
use crate::testing::{self, aco, listing, target};
use crate::trace::Decision;
use crate::trace::ilp::{Kind, Reason, Standing};
use crate::view::{EdgeKind, Evidence, PanelBody};

fn scheduled(text: &str, gpu: &str, model: &Model) -> (Vec<u32>, Trace<Event>) {
    let (output, trace) = testing::run(run, &aco(text), &target(gpu, 32), model);
    (output.instrs().filter_map(|(_, instr)| instr.line).collect(), trace)
}

/// The input's line numbers in scheduled order.
fn order(text: &str) -> Vec<u32> {
    scheduled(text, "navi21", &Model::default()).0
}

fn picks(trace: &Trace<Event>) -> Vec<&Pick> {
    let picks = trace.steps().iter().filter_map(|step| match &step.event {
        Event::Pick(pick) => Some(&**pick),
        Event::Fill { .. } => None,
    });
    picks.collect()
}

fn evidence(input: &Program, model: &Model, step: usize) -> Evidence {
    let target = &target("navi21", 32);
    let (output, trace) = testing::run(run, input, target, model);
    let scene = Scene { program: &output, block: BlockId(0), target, model };
    trace.steps()[step].event.evidence(&scene, &trace.steps()[..step])
}

fn words(body: &PanelBody) -> Vec<String> {
    match body {
        PanelBody::Lines(lines) => lines.iter().map(ToString::to_string).collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn independent_work_fills_a_gap() {
    let text = "v1 = v_mul_f32 v0, v0
        v2 = v_add_f32 v1, v1
        v3 = v_rcp_f32 v0
        v4 = v_mul_f32 v3, v2
        s2 = s_mov_b32 0
        s_endpgm";
    let (order, trace) = scheduled(text, "navi21", &Model::default());
    assert_eq!(order, [1, 3, 5, 2, 4, 6]);
    let picks = picks(&trace);
    assert_eq!(picks.iter().map(|pick| pick.picked.wait).collect::<Vec<_>>(), [0, -1, -5, 0, 8, -16]);
    assert_eq!(picks[0].reason, Reason::LowerSlot { runner_up: 2 });
    assert_eq!(trace.steps()[5].event.gist().culprit, Some(InstrId(2)), "the multiplication stalls for the reciprocal");
}

const CLAUSE: &str = "v5 = v_mul_f32 v4, v4
    v1 = v_lshlrev_b32 2, v0
    v6 = buffer_load_dword s[0-3], v1, 0 offen
    v2 = v_add_u32 64, v0
    v7 = buffer_load_dword s[0-3], v2, 0 offen
    v6 = v_add_f32 v6, v7
    buffer_store_dword s[0-3], v1, 0, v6 offen
    s_endpgm";

#[test]
fn mates_issue_together() {
    let (order, trace) = scheduled(CLAUSE, "navi21", &Model::default());
    assert_eq!(order, [2, 4, 3, 5, 1, 6, 7, 8]);
    let rules: Vec<_> = trace.steps()[1..5].iter().map(|step| step.event.gist().rule.id).collect();
    assert_eq!(rules, ["ilp-tie-slot", "ilp-candidates-clause", "ilp-issue-head", "ilp-continue-clause"]);
    let standings: Vec<_> = picks(&trace)[1].window.iter().map(|&(_, standing)| standing).collect();
    assert_eq!(standings[..4], [Standing::NotCandidate, Standing::HeldBack, Standing::Picked, Standing::Blocked]);
}

#[test]
fn every_other_ready_instruction_is_told_why_it_lost() {
    let panels = evidence(&aco(CLAUSE), &Model::default(), 2).panels;
    let losers = [
        "`v_mul_f32` (line 1): The planned clause does not need it.",
        "`buffer_load_dword` (line 3): Its clause is not ready yet.",
    ];
    assert_eq!(words(&panels[0].body), losers);
    let clause = [
        "`buffer_load_dword` (line 3) and `buffer_load_dword` (line 5), as both use the descriptor `s[0-3]`.",
        "The next pinned instruction, `buffer_store_dword` (line 7), is not a mate. ilp-clause-mates",
    ];
    assert_eq!(words(&panels[1].body), clause);
}

#[test]
fn the_diagram_has_what_is_left_of_the_window() {
    let diagram = evidence(&aco(CLAUSE), &Model::default(), 2).diagram.unwrap();
    let notes: Vec<_> = diagram.nodes.iter().map(|node| (node.note.as_str(), node.group)).collect();
    let expected = [
        ("slot 0 · wait -1", None),
        ("slot 2 · load · wait 5", Some(1)),
        ("slot 3 · wait -1", None),
        ("slot 4 · load · blocked", Some(1)),
    ];
    assert_eq!(notes[..4], expected);
    let edges: Vec<_> = diagram.edges.iter().map(|edge| (edge.from, edge.to, edge.kind)).collect();
    use EdgeKind::{Barrier, Data, Order};
    let to_the_addition = [(1, 3, Order), (2, 3, Data), (1, 4, Data), (3, 4, Data)];
    let to_the_fences = [(0, 5, Barrier), (3, 5, Order), (4, 5, Barrier), (5, 6, Order)];
    assert_eq!(edges, [to_the_addition, to_the_fences].concat());
}

#[test]
fn a_restored_barrier_says_where_it_comes_from() {
    let mut program = aco("s_barrier");
    restore_barriers(&mut program, None, &Model::default());
    assert!(
        evidence(&program, &Model::default(), 1).warning.to_string().contains("inferred from the `s_barrier` after it")
    );
    assert!(evidence(&program, &Model::default(), 2).warning.is_empty());
}

#[test]
fn loads_through_different_descriptors_are_not_mates() {
    assert_eq!(order(&CLAUSE.replace("s[0-3], v2", "s[4-7], v2")), [2, 3, 4, 5, 1, 6, 7, 8]);
}

#[test]
fn memory_latencies_decide_what_goes_before_a_loads_user() {
    let text = "s4 = s_load_dword s[0-1], 0
        v1 = v_mul_f32 s4, v0
        v2 = v_rcp_f32 v0
        v3 = v_sqrt_f32 v2
        v1 = v_add_f32 v1, v3
        s_endpgm";
    for (latencies, cached, expected, words) in [
        (None, None, [1, 3, 4, 2, 5, 6], "30, ACO's figure"),
        (Some("legacy"), None, [1, 3, 2, 4, 5, 6], "5, the legacy figure"),
        (None, Some("5"), [1, 3, 2, 4, 5, 6], "5, your figure"),
        (Some("legacy"), Some("65535"), [1, 3, 4, 2, 5, 6], "32767, your figure"),
    ] {
        let set = [("latencies", latencies), ("latency.smem-cached", cached)];
        let model = Model::default().switched(&|key| set.iter().find(|switch| switch.0 == key)?.1);
        assert_eq!(scheduled(text, "navi21", &model).0, expected);
        assert!(evidence(&aco(text), &model, 1).detail.to_string().contains(words), "{words}");
    }
}

#[test]
fn a_load_passes_arithmetic_but_no_fence() {
    let around =
        |fence: &str| format!("v1 = v_mul_f32 v0, v0\n{fence}\nv3 = ds_read_b32 v2\nv3 = v_add_f32 v3, v1\ns_endpgm");
    assert_eq!(order(&around("")), [3, 1, 4, 5]);
    for fence in ["p_barrier", "// 0x10 blur.comp:3:1", "s0 = s_getreg_b32 imm:1", "s0 = s_mov_b32 s239"] {
        assert_eq!(order(&around(fence)), [1, 2, 3, 4, 5], "{fence}");
    }
}

#[test]
fn a_tie_goes_to_the_lower_slot_and_not_to_the_older() {
    let additions: String = (2..=16).map(|k| format!("v{k} = v_add_f32 v1, v1\n")).collect();
    let expected: Vec<u32> = [1, 2, 17].into_iter().chain(3..=16).collect();
    assert_eq!(order(&format!("s0 = s_mov_b32 0\nv1 = v_rcp_f32 v0\n{additions}")), expected);
}

#[test]
fn a_wide_operand_takes_its_latency_from_the_wrong_slot() {
    let text = "v9 = v_rcp_f32 v8
        v5 = v_mov_b32 0
        v[6-7] = v_lshlrev_b64 1, v[4-5]
        v10 = v_add_f32 v5, v5";
    let (order, trace) = scheduled(text, "navi21", &Model::default());
    assert_eq!(order, [1, 2, 4, 3]);
    let misfeed = trace.steps()[0].event.entries()[2].misfeed.unwrap();
    assert_eq!((misfeed.writer, misfeed.credited), (InstrId(1), Some(InstrId(0))));
}

#[test]
fn interpolations_stay_together() {
    let text = "v2 = v_interp_p1_f32 v0, m0 attr0.x
        v9 = v_mov_b32 0
        v3 = v_interp_p1_f32 v0, m0 attr0.y";
    let (order, trace) = scheduled(text, "navi21", &Model::default());
    assert_eq!(order, [1, 3, 2]);
    assert_eq!(picks(&trace)[1].reason, Reason::KeepsInterpolating { displaced: 1 });
}

#[test]
fn latencies_carry_over_unless_the_block_jumps_away() {
    let blocks = |end: &str| format!("BB0\nv1 = ds_read_b32 v0\n{end}\nBB1\nv2 = v_mov_b32 v1\nv3 = v_mov_b32 0");
    assert_eq!(order(&blocks("")), [2, 6, 5]);
    assert_eq!(order(&blocks("s_branch block:BB1")), [2, 3, 5, 6]);
}

#[test]
fn from_26_1_a_quick_write_does_not_end_the_wait_for_a_slow_one() {
    let text = "BB0
        v1 = buffer_load_dword s[0-3], v0, 0 offen
        BB1
        /* logical preds: BB0, / linear preds: BB0, / kind: uniform, */
        v1 = v_mov_b32 0
        v4 = v_rcp_f32 v0
        BB2
        /* logical preds: BB1, / linear preds: BB1, / kind: uniform, */
        v2 = v_add_f32 v1, v1
        v3 = v_mul_f32 v4, v4";
    assert_eq!(order(text), [2, 5, 6, 9, 10]);
    let (order, trace) = scheduled(text, "navi21", Model::mesa("26.1"));
    assert_eq!(order, [2, 5, 6, 10, 9]);
    assert_eq!(Event::Pick(Box::new(picks(&trace)[3].clone())).gist().rule.id, "ilp-result-latency");
}

#[test]
fn from_26_1_typed_and_untyped_buffer_loads_are_mates() {
    let text = CLAUSE.replace("v7 = buffer_load_dword", "v7 = tbuffer_load_format_x");
    assert_eq!(order(&text), [2, 3, 4, 5, 1, 6, 7, 8]);
    assert_eq!(scheduled(&text, "navi21", Model::mesa("26.1")).0, [2, 4, 3, 5, 1, 6, 7, 8]);
}

#[test]
fn from_26_2_each_half_of_a_barrier_is_restored() {
    let restored = |release| {
        let mut program = aco("s_barrier_signal -1\nv0 = v_mov_b32 0\ns_barrier_wait imm:-1");
        restore_barriers(&mut program, None, Model::mesa(release));
        let barriers = program.instrs().enumerate().filter(|(_, (_, instr))| instr.recovered);
        barriers.map(|(at, (_, barrier))| format!("{at} {}", barrier.name())).collect::<Vec<_>>()
    };
    assert_eq!(restored("26.1"), ["0 p_barrier"]);
    assert_eq!(restored("26.2"), ["0 p_barrier_signal", "3 p_barrier_wait"]);
}

#[test]
fn scratch_reads_its_base_only_on_gcn() {
    let text = "s102 = s_mov_b32 0\nv1 = scratch_load_dword v0\ns_endpgm";
    assert_eq!(scheduled(text, "vega10", &Model::default()).0, [1, 2, 3]);
    assert_eq!(order(text), [2, 1, 3]);
}

#[test]
fn waits_in_one_place_share_a_slot_with_their_barrier() {
    let text = "s_waitcnt_vscnt null imm:0\ns_waitcnt lgkmcnt(0)\np_barrier\ns_barrier";
    let (order, trace) = scheduled(text, "navi21", &Model::default());
    assert_eq!(order, [1, 2, 3, 4]);
    assert_eq!(trace.steps()[0].event.entries().iter().map(|entry| entry.riders).collect::<Vec<_>>(), [2, 0]);
}

#[test]
fn stripping_takes_out_memory_waits_but_those_of_a_discard() {
    let mut program = aco("BB0
        s_wait_loadcnt_dscnt dscnt(0) loadcnt(0)
        s_nop imm:7
        v1 = v_interp_p10_f32_inreg v2, v0, v2 wait_exp:0
        BB1
        /* logical preds: / linear preds: BB0, / kind: discard_early_exit, */
        s_waitcnt vmcnt(0)");
    strip(&mut program, &Model::default());
    assert_eq!(listing(&program), ["s_nop imm:7", "v1 = v_interp_p10_f32_inreg v2, v0, v2", "s_waitcnt vmcnt(0)"]);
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
    let restored = |dump| {
        let mut program = aco(text);
        let counts = restore_barriers(&mut program, dump, &Model::default());
        let barriers = program.instrs().enumerate().filter(|(_, (_, instr))| instr.recovered);
        (barriers.map(|(at, (_, barrier))| (at, barrier.line)).collect::<Vec<_>>(), counts)
    };
    assert_eq!(restored(Some(&dump)), (vec![(2, Some(3)), (5, Some(6))], Restored { certain: 1, voted: 1 }));
    assert_eq!(restored(None), (vec![(4, None)], Restored { certain: 1, voted: 0 }));
}

/// Where in `listing` the dump's one barrier goes.
fn barrier_place(dump: &str, listing: &str) -> Option<usize> {
    let mut program = aco(listing);
    restore_barriers(&mut program, Some(&aco(dump)), &Model::default());
    program.instrs().position(|(_, instr)| instr.recovered)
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

fn random_line(random: &mut fastrand::Rng) -> String {
    let [a, b, c] = [(); 3].map(|()| random.u8(..8));
    match random.u8(..12) {
        0 => format!("v{a} = buffer_load_dword s[0-3], v{b}, 0 offen"),
        1 => format!("v[{a}-{}] = ds_read_b64 v{b}", a + 1),
        2 => format!("buffer_store_dword s[0-3], v{a}, 0, v{b} offen"),
        3 => format!("s{a} = s_load_dword s[0-1], 0"),
        4 => format!("v[{a}-{}] = v_lshlrev_b64 s{c}, v[{b}-{}]", a + 1, b + 1),
        5 => format!("exec_lo = s_mov_b32 s{a}"),
        _ => format!("v{a} = v_add_f32 v{b}, v{c}"),
    }
}

#[test]
fn no_dependency_is_ever_reversed_and_nothing_crosses_an_unreadable_line() {
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..60 {
        let mut input = aco(&(0..60).map(|_| random_line(&mut random) + "\n").collect::<String>());
        *input.instr_mut(InstrId(random.u32(..60))) = Instr::unreadable("?", 1);
        let (output, _) = testing::run(run, &input, &target("navi31", 32), &Model::default());
        let output: Vec<_> = output.instrs().collect();
        assert_eq!(output.len(), 60);
        let clobbers = |writer: &Instr, other: &Instr| {
            let touched = || other.reads().chain(other.writes());
            writer.writes().any(|reg| touched().any(|it| it == reg)) || (writer.writes_exec() && other.needs_exec())
        };
        for (at, &(first_id, first)) in output.iter().enumerate() {
            for &(_, overtaken) in output[at..].iter().filter(|(id, _)| *id < first_id) {
                assert!(!clobbers(first, overtaken) && !clobbers(overtaken, first), "{first:?} passed {overtaken:?}");
                assert!(!first.is_opaque() && !overtaken.is_opaque());
                assert!(mobility::kind(first) == Kind::Free || mobility::kind(overtaken) == Kind::Free);
                assert_ne!(mobility::kind(first), Kind::Fence);
            }
        }
    }
}
