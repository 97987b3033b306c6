use std::path::Path;

use super::*;
use crate::compilers::Model;
use crate::compilers::aco::cycles::Nesting;
use crate::compilers::aco::mobility::{self, Kind};
use crate::ir::Instr;
use crate::target::Generation;
use crate::testing::{aco, target};
use crate::trace::Trace;
use crate::{Document, Options, Pass, passes};

fn bound(text: &str, gpu: &str, lanes: u32) -> Bound {
    let (program, model, target) = (aco(text), Model::mesa("25.0"), target(gpu, lanes));
    let setting = Setting { nesting: Nesting::of(&program, None, model), waves: 8, group_waves: 4, target, model };
    of(&program, BlockId(0), &setting)
}

/// The cycles played alone, the path's, the issue cycles and the bound.
fn figures(bound: &Bound) -> [i64; 4] {
    [bound.alone.cycles, bound.path_cycles, bound.issue_cycles, bound.lower_bound]
}

fn path(bound: &Bound) -> Vec<u32> {
    bound.path.iter().map(|step| step.instr.0).collect()
}

#[test]
fn the_path_runs_through_the_load_and_not_through_its_wait() {
    let text = "v1 = buffer_load_dword s[0-3], v0, 0 offen
        s_waitcnt vmcnt(0)
        v2 = v_rcp_f32 v1
        v5 = v_mov_b32 0
        v3 = v_mul_f32 v2, v2";
    let bound = bound(text, "navi21", 32);
    assert_eq!((path(&bound), figures(&bound)), (vec![0, 2, 4], [333, 332, 4, 332]));
    let ties: Vec<_> = bound.path.iter().filter_map(|step| Some(step.link?.tie)).collect();
    assert_eq!(ties, [Tie::Memory { time: 320 }, Tie::Result { latency: 10 }]);
}

#[test]
fn a_load_that_the_block_never_waits_for_costs_only_its_issue() {
    let bound = bound("v1 = buffer_load_dword s[0-3], v0, 0 offen\nv2 = v_mov_b32 v1", "vega10", 64);
    assert_eq!(figures(&bound), [8, 8, 8, 8]);
}

#[test]
fn a_unit_need_not_finish_with_the_last_instruction() {
    let bound = bound("v1 = v_rcp_f32 v0\nv2 = v_rcp_f32 v0\nv3 = v_rcp_f32 v0", "navi21", 32);
    assert_eq!((figures(&bound), bound.busiest), ([9, 1, 9, 9], Some(Resource::Complex)));
}

#[test]
fn a_store_starts_only_when_all_that_it_needs_has_issued() {
    let moves: String = (1..5).map(|reg| format!("v{reg} = v_mov_b32 0\n")).collect();
    let bound = bound(&format!("{moves}buffer_store_dwordx4 s[0-3], v0, 0, v[1-4] offen\ns_endpgm"), "vega10", 64);
    assert_eq!(figures(&bound), [344, 332, 24, 344]);
}

#[test]
fn a_wait_at_a_barrier_holds_the_barrier_back() {
    let bound = bound("ds_write_b32 v0, v1\ns_waitcnt lgkmcnt(0)\ns_barrier\nv2 = v_mov_b32 0", "navi21", 32);
    assert_eq!((path(&bound), figures(&bound)), (vec![0, 2, 3], [24, 23, 3, 23]));
}

#[test]
fn a_block_of_waits_and_markers_has_no_path() {
    let bound = bound("s_waitcnt vmcnt(0)\np_debug_info", "navi21", 32);
    assert_eq!((path(&bound), bound.lower_bound), (vec![], 0));
}

/// The rule for allowed orders, stated for a pair and apart from `Chains`.
fn may_swap(earlier: &Instr, later: &Instr, generation: Generation) -> bool {
    let is_fence = |instr: &Instr| mobility::kind(instr) == Kind::Fence && !mobility::is_memory(instr);
    let is_tied = mobility::tie(earlier, later, generation).is_some();
    !(is_fence(earlier) || is_fence(later) || (mobility::is_memory(earlier) && mobility::is_memory(later)) || is_tied)
}

/// Carries some instructions of each block up or down, as far as they may go.
fn shuffle(program: &mut Program, generation: Generation, random: &mut fastrand::Rng) {
    for block in program.block_ids() {
        let mut order = program[block].instrs.clone();
        for _ in 0..order.len().saturating_sub(1) {
            let (mut at, is_down) = (random.usize(..order.len() - 1), random.bool());
            for _ in 0..random.usize(..64) {
                if at + 1 >= order.len() || !may_swap(&program[order[at]], &program[order[at + 1]], generation) {
                    break;
                }
                order.swap(at, at + 1);
                at = if is_down { at + 1 } else { at.saturating_sub(1) };
            }
        }
        program.blocks[block.index()].instrs = order;
    }
}

/// Holds each block's bound against the block itself, and against `tries` other orders with their waits derived anew.
/// Gives how many blocks there were, and how many orders beat the compiler's.
fn assert_true_bounds(name: &str, text: &str, tries: u64) -> (usize, usize) {
    let session = Document::read(text).unwrap().run(0, &[Pass::Waits], &Options::default()).unwrap();
    let (subject, stage) = (&session.subject, &session.stages[0]);
    let listing = subject.listing().unwrap();
    let setting = subject.setting(listing, true);
    let bounds: Vec<_> = listing.block_ids().map(|block| of(listing, block, &setting)).collect();
    for (block, bound) in bounds.iter().enumerate() {
        let [cycles, path, issue, least] = figures(bound);
        assert!(path.max(issue) <= least && least <= cycles, "{name}, block {block}: {:?}", figures(bound));
    }
    let mut faster = 0;
    for seed in 0..tries {
        let mut other = stage.input.clone();
        shuffle(&mut other, subject.target.generation(), &mut fastrand::Rng::with_seed(seed));
        passes::waits::run(&mut other, &subject.target, &subject.model, &mut Trace::new(false));
        for (block, bound) in other.block_ids().zip(&bounds) {
            let cycles = play_alone(&other, block, &setting).cycles;
            assert!(bound.lower_bound <= cycles, "{name}, {block:?}, seed {seed}: {cycles}, {:?}", figures(bound));
            faster += usize::from(cycles < bound.alone.cycles);
        }
    }
    (bounds.len(), faster)
}

#[test]
fn no_allowed_order_of_the_samples_beats_the_bound() {
    let samples = [
        "../static/examples/matmul-tiled.log",
        "../static/examples/matmul-split-barrier.log",
        "../static/examples/pbr-forward.log",
        "../static/examples/dual-issue.log",
        "../static/examples/matrix-attention.s",
        "tests/data/tiny-barrier.navi31.w32.final.aco",
        "tests/data/tiny-late-passes.navi21.w64.final.aco",
    ];
    let read = |name| std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap();
    let faster: usize = samples.map(|name| assert_true_bounds(name, &read(name), 6).1).iter().sum();
    assert!(faster > 0, "the orders tried must be a challenge");
}

#[test]
#[ignore = "needs CASES, a folder of folders named NAME.GPU.wWAVE that each hold a final.aco"]
fn no_allowed_order_of_a_corpus_beats_the_bound() {
    let (mut cases, mut blocks, mut failed) = (0, 0, 0);
    for case in std::fs::read_dir(std::env::var("CASES").unwrap()).unwrap().map(|case| case.unwrap().path()) {
        let Ok(listing) = std::fs::read_to_string(case.join("final.aco")) else { continue };
        let name = case.file_name().unwrap().to_string_lossy().into_owned();
        let [wave, gpu, ..] = name.rsplit('.').collect::<Vec<_>>()[..] else { continue };
        let text = format!("; gpu: {gpu} wave: {}\n{listing}", &wave[1..]);
        match std::panic::catch_unwind(|| assert_true_bounds(&name, &text, 2).0) {
            Ok(count) => (cases, blocks) = (cases + 1, blocks + count),
            Err(_) => failed += 1,
        }
    }
    println!("The bound held for {blocks} blocks of {cases} cases.");
    assert!(cases > 0 && failed == 0, "{failed} cases failed");
}
