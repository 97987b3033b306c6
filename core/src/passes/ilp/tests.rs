use super::*;
use crate::compilers::aco::mobility;
use crate::explain::{Explain, Scene};
use crate::ir::InstrId;
use crate::testing::{self, aco, listing, target};
use crate::trace::Decision;
use crate::trace::ilp::{Kind, Reason, Standing};
use crate::view::{Evidence, PanelBody, WindowRow};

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
        Event::Fill { .. } | Event::Unrecovered => None,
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
        "The next pinned instruction, `buffer_store_dword` (line 7), is too unlike these to share their clause. ilp-clause-mates",
    ];
    assert_eq!(words(&panels[1].body), clause);
}

#[test]
fn the_window_has_the_ready_apart_from_the_blocked_each_with_its_blocker_and_its_stall() {
    let window = evidence(&aco(CLAUSE), &Model::default(), 2).window.unwrap();
    let row = |row: &WindowRow| format!("{} {} ({})", row.position, row.remark, row.cycles);
    let sections: Vec<Vec<_>> = window.sections.iter().map(|section| section.rows.iter().map(row).collect()).collect();
    let ready = [
        "1 Put off: the next load does not need it (0)",
        "2 The next load, held back for its clause (5)",
        "3 Picked: its operands have been ready for 1 cycle (0)",
    ];
    let blocked = [
        "4 Reads `v2` from `v_add_u32` (line 4) (5)",
        "5 Reads `v6` from `buffer_load_dword` (line 3) (+2) (320)",
        "6 Is a fence, so it follows `v_add_f32` (line 6) (+4) (5)",
        "7 Is a fence, so it follows `v_add_f32` (line 6) (+4) (0)",
    ];
    assert_eq!(sections, [&ready[..], &blocked]);
}

#[test]
fn what_the_assembler_put_around_a_loop_takes_no_slot() {
    let additions: String = (2..=16).map(|k| format!("v{k} = v_add_f32 v1, v1\n")).collect();
    let text = format!("s0 = s_mov_b32 0\nv1 = v_rcp_f32 v0\n{additions}");
    let framed = order(&format!("s_inst_prefetch imm:2\n{text}s_inst_prefetch imm:1"));
    assert_eq!(framed[1..18], order(&format!("\n{text}")));
    assert_eq!([framed[0], framed[18]], [1, 19]);
}

#[test]
fn a_restored_barrier_says_where_it_comes_from() {
    let mut program = aco("s_barrier");
    infer_barriers(&mut program, &Model::default());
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
        (None, None, [1, 3, 4, 2, 5, 6], "30 cycles, ACO's figure"),
        (Some("legacy"), None, [1, 3, 2, 4, 5, 6], "5 cycles, the legacy figure"),
        (None, Some("5"), [1, 3, 2, 4, 5, 6], "5 cycles, your figure"),
        (Some("legacy"), Some("65535"), [1, 3, 4, 2, 5, 6], "32767 cycles, your figure"),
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
        infer_barriers(&mut program, Model::mesa(release));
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
