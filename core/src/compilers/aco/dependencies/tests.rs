use super::*;
use crate::compilers::aco::hazard_query::Traits;
use crate::compilers::aco::memory_model::Conflict;
use crate::ir::Instr;
use crate::target::Generation;
use crate::testing;

const MODEL: MemoryModel = MemoryModel::plain(Generation::Gfx11, true);

fn graph(text: &str, phase: Phase, model: MemoryModel) -> (Program, Dependencies) {
    let mut program = testing::aco(text);
    program.phase = phase;
    let model = Model::changed(|changed| changed.pre_ra.pops_rules = model.pops_rules);
    let graph = of(&program, BlockId(0), &testing::target("navi31", 64), &model);
    (program, graph)
}

/// Each edge as `line>line cause`, sorted.
fn edges(text: &str, phase: Phase, model: MemoryModel) -> Vec<String> {
    let (program, graph) = graph(text, phase, model);
    let line = |node: u32| program[graph.instrs[node as usize]].line.unwrap();
    let cause = |cause| match cause {
        Cause::Value(temp) => format!("%{}", program.temp_name(temp)),
        Cause::Register(range) => range.to_string(),
        Cause::Reuse(range) => format!("Reuse {range}"),
        Cause::Memory(Conflict { rule, storage }) => format!("{rule:?} {storage}"),
        other => format!("{other:?}"),
    };
    let mut edges = graph.edges.clone();
    edges.sort_by_key(|edge| (edge.from, edge.to));
    edges.iter().map(|edge| format!("{}>{} {}", line(edge.from), line(edge.to), cause(edge.cause))).collect()
}

#[test]
fn a_barrier_holds_accesses_of_its_storage_and_nothing_else() {
    let text = "v1: %1 = v_mov_b32 0
        ds_write_b32 %1, %1 storage:shared
        p_barrier storage:shared semantics:acquire,release scope:workgroup
        v1: %2 = global_load_dword %8, %9 storage:buffer
        v1: %3 = ds_read_b32 %1 storage:shared";
    assert_eq!(
        edges(text, Phase::Ssa, MODEL),
        ["1>2 %1", "1>5 %1", "2>3 AccessThenRelease shared", "3>5 AcquireThenAccess shared"]
    );
}

#[test]
fn exec_edges_touch_only_the_ends_of_a_chain() {
    let text = "s2: %0:exec = p_parallelcopy -1
        p_logical_start
        v1: %1 = v_mov_b32 0
        v1: %2 = v_mov_b32 %1
        s1: %3 = s_mov_b32 0
        s2: %0:exec = p_parallelcopy 0";
    assert_eq!(edges(text, Phase::Ssa, MODEL), ["1>3 Exec", "3>4 %1", "4>6 Exec"]);
}

#[test]
fn an_interlock_orders_accesses_only_under_its_rules() {
    let text = "s_wait_event wait_export_ready
        v1: %2 = global_load_dword %8, %9 storage:buffer";
    assert_eq!(edges(text, Phase::Ssa, MODEL), ["1>2 AcquireThenAccess buffer"]);
    assert_eq!(edges(text, Phase::Ssa, MemoryModel::plain(Generation::Gfx11, false)), [""; 0]);
}

#[test]
fn exports_keep_their_order_but_arithmetic_may_cross_them() {
    let text = "exp %1, %1, %1, %1 mrt0
        v1: %2 = v_mov_b32 0
        exp %1, %1, %1, %1 mrt1";
    assert_eq!(edges(text, Phase::Ssa, MODEL), ["1>3 Exports"]);
}

#[test]
fn hardware_code_has_reuse_a_queue_and_fences() {
    let text = "v0 = ds_read_b32 v1
        s[0-1] = s_load_dwordx2 s[2-3], 0
        s_waitcnt lgkmcnt(0)
        v1 = v_mov_b32 s1
        v2 = v_mov_b32 0
        s_barrier
        v3 = v_mov_b32 0
        ds_write_b32 v4, v4";
    assert_eq!(
        edges(text, Phase::Hardware, MODEL),
        ["1>2 Queue", "2>4 s1", "4>6 Barrier", "5>6 Barrier", "6>8 Barrier", "7>8 Fence"]
    );
    assert_eq!(edges("v0 = v_mov_b32 v1\nv1 = v_mov_b32 0", Phase::Hardware, MODEL), ["1>2 Reuse v1"]);
}

/// Compares with the rule applied to every pair: the same order results, and only uses of values are redundant.
fn assert_exact(text: &str, phase: Phase, is_ordered: impl Fn(&Instr, &Instr) -> bool) {
    let (program, graph) = graph(text, phase, MODEL);
    let (mut wanted, mut drawn): (Vec<u64>, Vec<u64>) = (Vec::new(), Vec::new());
    for (node, &id) in graph.instrs.iter().enumerate() {
        let earlier = (0..node).filter(|&earlier| is_ordered(&program[graph.instrs[earlier]], &program[id]));
        wanted.push(earlier.fold(0, |all, earlier| all | wanted[earlier] | 1 << earlier));
        let incoming = graph.edges.iter().filter(|edge| edge.to as usize == node);
        let implied = incoming.clone().fold(0, |all, edge| all | drawn[edge.from as usize]);
        for edge in incoming.clone().filter(|edge| !matches!(edge.cause, Cause::Value(_) | Cause::Register(_))) {
            assert_eq!(implied & 1 << edge.from, 0, "{edge:?} is implied in\n{text}");
        }
        drawn.push(incoming.fold(implied, |all, edge| all | 1 << edge.from));
    }
    assert_eq!(drawn, wanted, "{text}");
}

/// `@` stands for the line's number, and each `#` for a number from `pick`.
fn random_block(seed: u64, forms: &[&str], pick: fn(&mut fastrand::Rng, u32) -> u32) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut text = String::new();
    for line in 2..50 {
        for character in forms[random.usize(..forms.len())].chars().chain(['\n']) {
            match character {
                '@' => text += &line.to_string(),
                '#' => text += &pick(&mut random, line).to_string(),
                other => text.push(other),
            }
        }
    }
    text
}

#[test]
fn random_ssa_gets_exactly_the_order_of_the_pairwise_rules() {
    let forms = [
        "v1: %@ = v_add_f32 %#, %#",
        "v1: %@ = v_mov_b32 0",
        "v1: %@ = ds_read_b32 %# storage:shared",
        "v1: %@ = global_load_dword %#, %# storage:buffer semantics:reorder",
        "v1: %@ = global_atomic_add %#, %# storage:image semantics:atomic",
        "p_barrier storage:buffer semantics:release",
        "p_barrier storage:shared semantics:acquire exec_scope:workgroup",
        "p_barrier exec_scope:workgroup",
        "s2: %0:exec = p_parallelcopy -1",
        "exp %#, %#, %#, %# pos0",
    ];
    for seed in 0..40 {
        assert_exact(&random_block(seed, &forms, |random, line| random.u32(1..line)), Phase::Ssa, |a, b| {
            a.temps_defined().any(|temp| b.temps_read().any(|read| read == temp))
                || ssa::cause(Traits::of(a, MODEL), Traits::of(b, MODEL)).is_some()
        });
    }
}

#[test]
fn random_hardware_code_gets_exactly_the_order_of_the_pairwise_rules() {
    let forms = [
        "v# = v_add_f32 v#, s#",
        "v# = v_mov_b32 0",
        "s# = s_mov_b32 s#",
        "v# = ds_read_b32 v#",
        "ds_write_b32 v#, v#",
        "exec_lo = s_mov_b32 s#",
        "exec_hi = s_mov_b32 0",
        "s_barrier",
    ];
    let meets = |a: &Instr, b: &Instr| a.writes().any(|reg| b.reads().chain(b.writes()).any(|other| other == reg));
    for seed in 0..40 {
        assert_exact(&random_block(seed, &forms, |random, _| random.u32(0..6)), Phase::Hardware, |a, b| {
            meets(a, b) || meets(b, a) || hardware::cause(hardware::Traits::of(a), hardware::Traits::of(b)).is_some()
        });
    }
}

#[test]
fn a_block_in_which_all_pairs_conflict_stays_linear() {
    let loads =
        (3..1003).map(|temp| format!("v1: %{temp} = global_load_dword %1, %2 storage:buffer semantics:reorder\n"));
    let text = "p_barrier exec_scope:workgroup\n".repeat(1000) + &loads.collect::<String>();
    let (_, graph) = graph(&text, Phase::Ssa, MODEL);
    assert!((1000..200_000).contains(&graph.edges.len()), "{} of a million pairs", graph.edges.len());
}
