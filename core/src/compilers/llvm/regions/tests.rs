use super::DependenceKind::{self, *};
use super::{Region, regions};
use crate::target::Generation;
use crate::testing::{aco, mir};

fn edges(region: &Region) -> Vec<(usize, usize, DependenceKind)> {
    let lists = region.dag.successors.iter().enumerate();
    lists.flat_map(|(from, edges)| edges.iter().map(move |edge| (from, edge.node, edge.kind))).collect()
}

fn of_mir(lines: &[&str]) -> Vec<Region> {
    regions(&mir(&format!("bb.0:\n{}", lines.join("\n"))), Generation::Gfx10_3).unwrap()
}

#[test]
fn boundaries_split_a_block_and_single_instructions_are_no_region() {
    let found = of_mir(&[
        "S_NOP 0",
        "SCHED_BARRIER 0",
        "DBG_VALUE $vgpr0",
        "S_NOP 1",
        "DBG_VALUE $vgpr0",
        "S_NOP 2",
        "%1:sreg_32 = COPY $exec_lo, implicit-def $exec_lo",
        "S_NOP 3",
        "S_NOP 4",
    ]);
    let extents: Vec<_> =
        found.iter().map(|region| (region.start, region.dag.size(), region.dag.nodes[0].debug_lines)).collect();
    assert_eq!(extents, [(3, 2, 1), (7, 2, 0)]);
}

#[test]
fn a_virtual_register_counts_as_a_whole() {
    let found = of_mir(&[
        "undef %1.sub0:vreg_64 = V_MOV_B32_e32 0",
        "%2:vgpr_32 = COPY %1.sub0",
        "%3:vgpr_32 = COPY undef %1.sub1",
        "%1.sub1:vreg_64 = V_MOV_B32_e32 1",
    ]);
    assert_eq!(edges(&found[0]), [(0, 1, Data), (0, 3, Output), (1, 3, Anti)]);
}

#[test]
fn dead_physical_writes_are_not_ordered_among_themselves() {
    let found = of_mir(&[
        "S_CMP_EQ_U32 0, 0, implicit-def $scc",
        "%1:sreg_32 = S_CSELECT_B32 0, 1, implicit $scc",
        "%2:sreg_32 = S_NOT_B32 0, implicit-def dead $scc",
        "%3:sreg_32 = S_NOT_B32 1, implicit-def dead $scc",
    ]);
    assert_eq!(edges(&found[0]), [(0, 3, Output), (0, 2, Output), (0, 1, Data), (1, 3, Anti), (1, 2, Anti)]);
}

#[test]
fn accesses_are_ordered_unless_a_test_separates_them() {
    let lds = "DS_WRITE_B32 $vgpr0, $vgpr1, 0, 0 :: (store (s32))";
    let global = "GLOBAL_STORE_DWORD $vgpr2_vgpr3, $vgpr1, 0, 0 :: (store (s32) into %ir.p)";
    let buffer = "BUFFER_STORE_DWORD_OFFEN $vgpr1, $vgpr0, $sgpr0_sgpr1_sgpr2_sgpr3, 4, 0 :: (store (s32))";
    let cases = [
        (lds, global, None),
        (
            "GLOBAL_STORE_DWORD_SADDR $vgpr0, $vgpr1, $sgpr0_sgpr1, 0, 0 :: (store (s32))",
            "GLOBAL_LOAD_DWORD_SADDR $sgpr0_sgpr1, $vgpr0, 4, 0 :: (load (s32))",
            None,
        ),
        (global, lds, Some(Memory)),
        (lds, "DS_READ2_B32 $vgpr0, 1, 2, 0 :: (load (s64))", None),
        (lds, "DS_READ2_B32 $vgpr0, 1, 3, 0 :: (load (s64))", Some(Memory)),
        (global, "GLOBAL_LOAD_DWORD $vgpr2_vgpr3, 4, 0 :: (load (s32))", None),
        (global, "GLOBAL_LOAD_DWORD $vgpr2_vgpr3, 3, 0 :: (load (s32))", Some(Memory)),
        (global, "GLOBAL_LOAD_DWORD $vgpr4_vgpr5, 4, 0 :: (load (s32))", Some(Memory)),
        (global, "GLOBAL_LOAD_DWORD $vgpr4_vgpr5, 0, 0 :: (load (s32) from %ir.p + 4)", None),
        (global, "SCRATCH_LOAD_DWORD $vgpr0, 0, 0 :: (load (s32))", None),
        (global, "S_LOAD_DWORD_IMM $sgpr0_sgpr1, 0, 0 :: (dereferenceable invariant load (s32))", None),
        (global, "S_LOAD_DWORD_IMM $sgpr0_sgpr1, 0, 0 :: (invariant load (s32))", Some(Memory)),
        (buffer, "BUFFER_LOAD_DWORD_OFFEN $vgpr0, $sgpr0_sgpr1_sgpr2_sgpr3, 0, 8 :: (load (s32))", None),
        (buffer, "BUFFER_LOAD_DWORD_OFFEN $vgpr0, $sgpr0_sgpr1_sgpr2_sgpr3, 0, 4 :: (load (s32))", Some(Memory)),
        (lds, "GLOBAL_LOAD_DWORD $vgpr4_vgpr5, 0, 0", Some(Barrier)),
        ("S_BARRIER", lds, Some(Barrier)),
    ];
    for (earlier, later, expected) in cases {
        let found = edges(&of_mir(&[earlier, later])[0]);
        assert_eq!(found.first().map(|edge| edge.2), expected, "{earlier} then {later}");
    }
}

#[test]
fn exit_edges_come_from_the_boundary_live_ins_and_unused_results() {
    let found = of_mir(&[
        "%1:sreg_32 = S_MOV_B32 0",
        "S_CMP_EQ_U32 %1, 0, implicit-def $scc",
        "$vgpr0 = V_MOV_B32_e32 0",
        "$vgpr1 = V_MOV_B32_e32 0",
        "%2:vgpr_32 = V_MOV_B32_e32 0",
        "%3:vgpr_32 = IMPLICIT_DEF",
        "S_CBRANCH_SCC0 %bb.1, implicit $scc\nbb.1:\nliveins: $vgpr0",
    ]);
    let feeds: Vec<_> = found[0].dag.nodes.iter().map(|node| node.feeds_exit).collect();
    assert_eq!(feeds, [false, true, true, false, true, false]);
}

#[test]
fn a_register_read_around_a_loop_stays_live() {
    let found = of_mir(&[
        "%1:vreg_64 = IMPLICIT_DEF\nbb.1:",
        "%2:vgpr_32 = COPY %1.sub0",
        "%3:av_32 = COPY %2",
        "S_BRANCH %bb.1",
    ]);
    let tracked: Vec<_> = found[0].usage.tracked.iter().map(|it| (it.weight.vgprs, it.live_in, it.live_out)).collect();
    assert_eq!(tracked, [(2, true, true), (1, false, false)]);
}

#[test]
fn a_thousand_accesses_in_a_row_are_coarsened() {
    let load = "GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 0, 0 :: (load (s32))";
    assert_eq!([1000, 1001].map(|count| of_mir(&vec![load; count])[0].dag.coarsened), [false, true]);
}

#[test]
fn aco_accesses_conflict_by_storage_class_and_fixed_values_by_register() {
    let program = aco("buffer_store_dword %1, %2, 0, %3 storage:buffer
        v1: %4 = image_load %1, s4: undef, v1: undef, %2 storage:image
        v1: %5 = ds_read_b32 %2 storage:shared
        v1: %6 = buffer_load_dword %1, %2, 0 storage:buffer semantics:reorder
        s1: %7:scc = s_cmp_eq_u32 0, 1
        s1: %8 = s_cselect_b32 0, 1, %7:scc
        s1: %9, s1: %10:scc = s_not_b32 0");
    let found = edges(&regions(&program, Generation::Gfx11).unwrap()[0]);
    assert_eq!(found, [(0, 1, Memory), (4, 5, Data), (4, 6, Output), (4, 5, Data), (5, 6, Anti)]);
}

#[test]
fn liveness_ends_when_its_effort_is_spent() {
    let lines = |line: fn(usize) -> String| (0..100).map(line).collect::<String>();
    let values = lines(|n| format!("%{n}:vgpr_32 = V_MOV_B32_e32 0\n"));
    let (blocks, uses) = (lines(|n| format!("bb.{}:\n", n + 1)), lines(|n| format!("S_NOP 0, implicit %{n}\n")));
    let program = mir(&format!("bb.0:\n{values}{blocks}{uses}"));
    let within =
        |steps| super::regions_within(&crate::effort::Effort::of(steps), usize::MAX, &program, Generation::Gfx9);
    assert!(within(5_000).is_none() && within(20_000).is_some());
}

#[test]
fn a_region_too_large_to_schedule_has_no_edges() {
    let program = mir("bb.0:\n$vgpr0 = COPY $vgpr1\n$vgpr2 = COPY $vgpr0");
    let shape = |most_nodes| {
        let effort = crate::effort::Effort::of(100);
        let dag = &super::regions_within(&effort, most_nodes, &program, Generation::Gfx9).unwrap()[0].dag;
        (dag.size(), dag.successors[0].len())
    };
    assert_eq!([1, 2].map(shape), [(2, 0), (2, 1)]);
}
