//! Whole runs, on MIR and on ACO's SSA.

use super::super::layout::Plan;
use super::super::sink::Sink;
use super::super::{run, run_within, topological};
use crate::compilers::llvm::regions::regions;
use crate::compilers::{Colouring, Grouping, Model, Picking, Variant};
use crate::effort::Effort;
use crate::ir::Program;
use crate::limits;
use crate::target::Generation;
use crate::testing::{self, aco, listing, mir, target};
use crate::trace::si_blocks::{Event, Obstacle};
use crate::trace::{GaveUp, Trace};

fn forced(colouring: Colouring, picking: Picking, grouping: Grouping) -> Model {
    Model::changed(|model| {
        model.si_blocks.variant = Some(Variant { colouring, picking });
        model.si_blocks.grouping = grouping;
    })
}

fn schedule(input: &Program, model: &Model) -> (Program, Vec<Event>) {
    let (output, trace) = testing::run(run, input, &target("gfx900", 64), model);
    (output, trace.steps().iter().map(|step| step.event.clone()).collect())
}

fn order(program: &Program) -> Vec<u32> {
    program.instrs().map(|(id, _)| id.0).collect()
}

#[test]
fn a_whole_run_step_by_step() {
    let input = mir(include_str!("../../../../tests/data/mir/store_between.gfx900.mir"));
    let region = &regions(&input, Generation::Gfx9).unwrap()[0];
    assert_eq!(topological::of_nodes(&region.dag), [0, 3, 9, 10, 6, 1, 4, 2, 5, 7, 8, 11, 12, 13, 14]);
    let blocks = Plan::new(region, Colouring::Alone, Grouping::Data, &mut Sink::silent()).unwrap().blocks;
    let nodes: Vec<_> = blocks.all.iter().map(|block| block.nodes.as_slice()).collect();
    assert_eq!(nodes, [&[0][..], &[1, 2, 4], &[3], &[5], &[6], &[7], &[8], &[9, 10, 11, 12], &[13], &[14]]);
    assert_eq!(blocks.all.iter().map(|block| block.height).collect::<Vec<_>>(), [12, 9, 9, 8, 8, 7, 6, 2, 1, 0]);
    assert_eq!(blocks.top_down, [0, 2, 4, 1, 3, 5, 6, 7, 8, 9]);
    let (output, events) = schedule(&input, &Model::default());
    assert_eq!(order(&output), [0, 3, 2, 1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    assert!(matches!(events.last(), Some(Event::Done { peak: 4, displaced: 2, same_as_llc: None })));
}

#[test]
fn other_variants_are_tried_only_above_the_thresholds() {
    for (held, tried) in [(180, 1), (181, 4), (200, 4), (201, 9)] {
        let reads: String = (0..held).map(|number| format!(", implicit %{number}:vgpr_32")).collect();
        let (_, events) = schedule(&mir(&format!("S_NOP 0\nS_NOP 1{reads}")), &Model::default());
        let Event::Variant { trials, used, .. } = &events[1] else { panic!("the variant comes second") };
        assert_eq!(trials.iter().filter(|trial| trial.tried_by_llc).count(), tried);
        assert_eq!(used.to_string(), "alone-latency", "a tie keeps the first");
    }
}

#[test]
fn equal_graphs_get_equal_blocks_in_both_dialects() {
    let from_mir = mir("%1:vgpr_32 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 0, 0 :: (load (s32))
        %2:vgpr_32 = V_MOV_B32_e32 0
        GLOBAL_STORE_DWORD $vgpr2_vgpr3, %2, 0, 0 :: (store (s32))
        %3:vgpr_32 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 4, 0 :: (load (s32))
        %4:vgpr_32 = V_ADD_U32_e32 %1, %3");
    let from_aco = aco("v1: %1 = global_load_dword %8, s1: undef storage:buffer
        v1: %2 = v_mov_b32 0
        global_store_dword %9, s1: undef, %2 storage:buffer
        v1: %3 = global_load_dword %8, s1: undef offset:4 storage:buffer
        v1: %4 = v_add_u32 %1, %3");
    for (grouping, count) in [(Grouping::Data, 2), (Grouping::Order, 3)] {
        let [ours, theirs] = [&from_mir, &from_aco].map(|program| {
            let (_, events) = schedule(program, &forced(Colouring::Grouped, Picking::Latency, grouping));
            let blocks = events
                .into_iter()
                .find_map(|event| if let Event::Blocks { blocks } = event { Some(blocks) } else { None });
            blocks.unwrap().iter().map(|block| (block.colour, block.nodes.clone())).collect::<Vec<_>>()
        });
        assert_eq!((ours.len(), &ours), (count, &theirs));
    }
}

#[test]
fn debug_lines_follow_their_instruction() {
    let input = mir(
        "%1:vgpr_32 = V_MOV_B32_e32 0\nDBG_VALUE %1\n%2:sgpr_32 = S_LOAD_DWORD_IMM $sgpr0_sgpr1, 0, 0\nDBG_VALUE %2",
    );
    assert_eq!(order(&schedule(&input, &Model::default()).0), [2, 3, 0, 1]);
}

#[test]
fn an_oversized_region_is_left_alone() {
    let input = mir(&"$vgpr0 = COPY $vgpr1\n".repeat(limits::REGION_INSTRUCTIONS + 1));
    assert!(matches!(schedule(&input, &Model::default()).1[..], [_, Event::Abandoned { rule: Obstacle::TooLarge }]));
}

#[test]
fn ready_lists_too_long_for_the_effort_are_given_up() {
    let gives_up = |count: usize| {
        let mut program = mir(&(0..count).map(|n| format!("%{n}:vgpr_32 = V_MOV_B32_e32 0\n")).collect::<String>());
        let mut trace = Trace::new(true);
        run_within(&Effort::of(10_000), &mut program, &target("gfx900", 64), &Model::default(), &mut trace);
        trace.gave_up()
    };
    assert_eq!([20, 200].map(gives_up), [None, Some(GaveUp::Choices)]);
}

fn random_body(random: &mut fastrand::Rng) -> String {
    let mut line = |_| {
        let [a, b, c] = [(); 3].map(|()| random.u32(..12));
        let volatile = if random.u32(..4) == 0 { "volatile " } else { "" };
        match random.u32(..16) {
            0..4 => format!("%{a}:vgpr_32 = GLOBAL_LOAD_DWORD %{b}:vgpr_32, {c}, 0 :: ({volatile}load (s32))\n"),
            4..6 => format!("GLOBAL_STORE_DWORD %{a}:vgpr_32, %{b}:vgpr_32, {c}, 0 :: ({volatile}store (s32))\n"),
            6 | 7 => format!("%s{a}:sgpr_32 = S_LOAD_DWORD_IMM %s{b}:sgpr_32, {c}, 0 :: (load (s32))\n"),
            8 => format!("%s{a}:sgpr_32 = COPY $sgpr{b}\nDBG_VALUE %s{a}\n"),
            9 => format!("%s{a}:sgpr_32 = S_NOT_B32 %s{b}:sgpr_32, implicit-def dead $scc\n"),
            10 if c < 3 => "SCHED_BARRIER 0\n".to_owned(),
            10 => format!("EXP 0, %{a}:vgpr_32\n"),
            _ => format!("%{a}:vgpr_32 = V_ADD_U32_e32 %s{b}:sgpr_32, %{c}:vgpr_32\n"),
        }
    };
    (0..40).map(&mut line).collect()
}

#[test]
fn every_variant_gives_a_permutation_that_keeps_every_edge() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut inputs: Vec<Program> = (0..60).map(|_| mir(&random_body(&mut random))).collect();
    let log = include_str!("../../../../tests/data/tiny-interlock.navi31.w64.log");
    inputs.extend(std::iter::repeat_n(testing::first_program(log), 6));
    let mut reordered = 0;
    for (number, input) in inputs.iter().enumerate() {
        let colouring = [Colouring::Alone, Colouring::Grouped, Colouring::Consecutive][number % 3];
        let picking = [Picking::Latency, Picking::Registers, Picking::RegistersOnly][number / 3 % 3];
        let (output, _) = schedule(input, &forced(colouring, picking, [Grouping::Data, Grouping::Order][number % 2]));
        let mut sorted = order(&output);
        sorted.sort_unstable();
        assert_eq!(sorted, order(input));
        for region in regions(input, Generation::Gfx9).unwrap() {
            let place = |node: usize| output.locate(region.dag.nodes[node].instr);
            for (from, edges) in region.dag.successors.iter().enumerate() {
                assert!(edges.iter().all(|edge| place(from) < place(edge.node)), "{:#?}", listing(input));
            }
        }
        reordered += usize::from(order(&output) != order(input));
    }
    assert!(reordered > 50);
}
