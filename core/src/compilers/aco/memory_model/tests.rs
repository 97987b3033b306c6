use super::*;
use crate::testing::aco;

const LOAD: &str = "v1: %5 = buffer_load_dword %1, %2, 0 storage:buffer";
const LDS: &str = "ds_write_b32 %2, %2 storage:shared";
const ACQUIRE: &str = "p_barrier storage:buffer semantics:acquire";
const RELEASE: &str = "p_barrier storage:buffer semantics:release";
const FENCE: &str = "p_barrier storage:image";
const CONTROL: &str = "p_barrier exec_scope:workgroup";
const SCALAR: &str = "s1: %6 = s_buffer_load_dword %1, 0 semantics:reorder";

fn conflict(generation: Generation, earlier: &str, later: &str) -> Option<&'static str> {
    let program = aco(&format!("s4: %1, v1: %2 = p_startpgm\n{earlier}\n{later}"));
    let model = MemoryModel::plain(generation, true);
    let all: Vec<_> = program.instrs().map(|(_, instr)| model.properties(instr)).collect();
    all[1].conflict(all[2]).map(|conflict| conflict.rule.rule().id)
}

#[test]
fn each_rule_fires_and_has_a_near_miss() {
    for (earlier, later, rule) in [
        (CONTROL, ACQUIRE, Some("hz-acquire-after-sync")),
        ("ds_add_u32 %2, %2 storage:shared semantics:atomic", ACQUIRE, Some("hz-acquire-after-sync")),
        (ACQUIRE, CONTROL, None),
        (ACQUIRE, FENCE, Some("hz-acquire-then-barrier")),
        (ACQUIRE, LOAD, Some("hz-acquire-then-access")),
        (ACQUIRE, LDS, None),
        (LOAD, ACQUIRE, None),
        (RELEASE, CONTROL, Some("hz-release-before-sync")),
        (CONTROL, RELEASE, None),
        (FENCE, RELEASE, Some("hz-barrier-then-release")),
        (LOAD, RELEASE, Some("hz-access-then-release")),
        (RELEASE, LOAD, None),
        (FENCE, FENCE, Some("hz-barrier-barrier")),
        (CONTROL, LDS, Some("hz-control-then-access")),
        (CONTROL, "scratch_store_dword %2, %2 storage:scratch", None),
        (LDS, CONTROL, None),
        ("p_barrier_signal", "p_barrier_wait", Some("hz-barrier-halves")),
        ("p_barrier_wait", "p_barrier_signal", Some("hz-barrier-halves")),
        ("p_barrier_signal", LDS, Some("hz-control-then-access")),
        ("p_barrier_signal", CONTROL, None),
        (LDS, LDS, Some("hz-alias-lds")),
        (LOAD, LOAD, Some("hz-alias-mem")),
        (LOAD, "image_store %1, %2 storage:image", Some("hz-alias-mem")),
        (LOAD, "v1: %7 = buffer_load_dword %1, %2, 0 storage:buffer semantics:reorder", None),
        (SCALAR, SCALAR, Some("hz-alias-mem")),
        (SCALAR, LOAD, None),
        (ACQUIRE, SCALAR, None),
        ("s_wait_event wait_export_ready", LOAD, Some("hz-acquire-then-access")),
        (LOAD, "p_pops_gfx9_ordered_section_done", Some("hz-access-then-release")),
    ] {
        assert_eq!(conflict(Generation::Gfx10_3, earlier, later), rule, "{earlier} / {later}");
    }
}

#[test]
fn what_launches_waves_counts_as_control() {
    let fires = Some("hz-release-before-sync");
    for export in ["exp %2, %2, %2, %2 pos0", "exp %2, %2, %2, %2 done"] {
        assert_eq!(conflict(Generation::Gfx10, RELEASE, export), fires);
        assert_eq!(conflict(Generation::Gfx9, RELEASE, export), None);
    }
    assert_eq!(conflict(Generation::Gfx10, RELEASE, "exp %2, %2, %2, %2 param0"), None);
    assert_eq!(conflict(Generation::Gfx10_3, RELEASE, "s_sendmsg sendmsg(gs_done, 0)"), fires);
    assert_eq!(conflict(Generation::Gfx11, RELEASE, "s_sendmsg sendmsg(gs_done, 0)"), None);
}
