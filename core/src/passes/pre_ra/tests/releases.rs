//! Small programs that Mesa 25.0 and Mesa 26 schedule differently.

use super::*;
use crate::compilers::aco::memory_model::MemoryModel;
use crate::ir::InstrId;

const START: &str = "s4: %1:s[0-3], v1: %2:v[0], v1: %3:v[1], v1: %20:v[2] = p_startpgm\np_logical_start";

fn load(result: u32, address: u32) -> String {
    format!("v1: %{result} = buffer_load_dword %1, %{address}, 0 offen")
}

fn store(data: u32) -> String {
    format!("buffer_store_dword %1, %2, 0, %{data} offen storage:buffer")
}

fn both(gpu: &str, lines: &[&str]) -> [Scheduled; 2] {
    ["25.0", "26.1"].map(|release| schedule_in(release, gpu, &format!("{START}\n{}", lines.join("\n"))))
}

/// Instructions that no scan moves.
fn exports(count: usize) -> String {
    vec!["exp 0, 0, 0, 0 mrt0"; count].join("\n")
}

#[test]
fn a_clause_becomes_the_last_reader_of_one_value() {
    let [old, new] = both("navi21", &[&load(4, 2), &load(5, 2), "v1: %6 = v_add_u32 64, (kill)%2", &load(7, 6)]);
    assert_eq!([old.order(), new.order()], ["0 1 2 3 4 5", "0 1 4 2 3 5"]);
    assert_eq!(new.firings("clause-takes-kill"), [(3, None)]);
    assert!(new.sentence("clause-takes-kill").contains("The last reader of `%2` is now `buffer_load_dword` (line 6)"));
    let killers = new.output.instrs().filter(|(_, instr)| instr.operands.iter().any(|read| read.is_flagged_killed()));
    assert_eq!(killers.map(|(id, _)| id.0).collect::<Vec<_>>(), [3]);
}

#[test]
fn a_clause_stays_whole_if_any_member_is_refused() {
    let after = |between| {
        let [_, new] = both("navi21", &[&load(4, 2), &load(5, 3), between, &load(7, 6)]);
        new
    };
    assert_eq!(after("v1: %6 = v_add_u32 64, %20").order(), "0 1 4 2 3 5");
    for (between, rule) in [("v1: %6 = v_add_u32 %2, %3", "move-rar"), ("v1: %6 = v_add_u32 64, %4", "clause-run")] {
        let run = after(between);
        assert_eq!(run.order(), "0 1 2 3 4 5");
        assert!(run.firings(rule).contains(&(3, Some(4))), "{rule}");
    }
}

#[test]
fn only_the_lowest_member_is_put_to_the_query() {
    let (ordered, free) = (format!("{} storage:buffer", load(4, 2)), load(5, 3));
    let fence = "p_barrier storage:buffer semantics:acquire,release";
    let anchor = format!("{} storage:buffer", load(7, 20));
    let order = |first: &str, second: &str| both("navi21", &[first, second, fence, &anchor])[1].order();
    assert_eq!([order(&ordered, &free), order(&free, &ordered)], ["0 1 4 2 3 5", "0 1 2 3 4 5"]);
}

#[test]
fn a_mate_that_is_too_far_up_ends_the_part() {
    // N is 7, so the reach is 14.
    let far = |between| both("navi21", &[&load(4, 2), &exports(between), &load(5, 3)]);
    let [[_, near], [old, new]] = [far(12), far(13)];
    assert_eq!(near.firings("vmem-clause"), [(2, None)]);
    assert_eq!([old.firings("vmem-down-load"), new.firings("vmem-clause-far")], [[(2, None)]; 2]);
}

#[test]
fn the_stall_guard_lets_a_mate_pass() {
    let scalar = "s2: %8 = p_create_vector 0, 0\ns1: %9 = s_load_dword %8, 0";
    let [old, new] = both("navi21", &[scalar, &load(4, 2), &load(5, 3), "v1: %6 = v_add_f32 %9, %5"]);
    assert_eq!([old.firings("vmem-clause").len(), new.firings("vmem-clause").len()], [0, 1]);
    assert_eq!([old.firings("smem-stall-guard").len(), new.firings("smem-stall-guard").len()], [2, 1]);
}

#[test]
fn typed_and_untyped_buffer_loads_are_mates() {
    let typed = "v1: %5 = tbuffer_load_format_x %1, %3, 0 offen";
    let [old, new] = both("navi21", &[&load(4, 2), &exports(1), typed]);
    assert_eq!([old.order(), new.order()], ["0 1 2 3 4", "0 1 3 2 4"]);
}

#[test]
fn nothing_crosses_a_pinned_instruction() {
    let below = |pinned| both("navi21", &[&load(4, 2), pinned, "v1: %6 = v_mov_b32 %4", "v1: %7 = v_rcp_f32 %3"]);
    let [old, new] = below("s1: %5 = s_getreg_b32 imm:28");
    assert_eq!([old.order(), new.order()], ["0 1 2 3 5 4", "0 1 2 3 4 5"]);
    assert_eq!(new.firings("stop-pinned"), [(3, None)]);
    for call in ["p_call", "p_reload_preserved"] {
        assert_eq!(below(call)[1].firings("stop-pinned"), [(3, None)], "{call}");
    }
    let [old, new] = both("navi31", &[&store(3), "s_setprio imm:1", &store(20)]);
    assert_eq!([old.order(), new.order()], ["0 1 3 2 4", "0 1 2 3 4"]);
}

#[test]
fn a_store_is_scanned_only_shortly_after_another() {
    // N is 8, so the reach is 32. These take positions, but cost nothing of the budget.
    let apart = |between: u32| {
        let free: Vec<_> = (30..30 + between).map(|temp| format!("v1: %{temp} = p_split_vector %20")).collect();
        let [_, new] = both("navi31", &[&store(3), &free.join("\n"), &store(3)]);
        (new.firings("scan-stores").len(), new.firings("store-near"))
    };
    assert_eq!([apart(31), apart(32)], [(1, vec![]), (0, vec![(35, Some(2))])]);
}

#[test]
fn other_vector_memory_ends_a_store_scan() {
    let [old, new] = both("navi31", &[&store(3), "global_store_dword %20, %1, %20", &store(3)]);
    assert_eq!([old.order(), new.order()], ["0 1 3 2 4", "0 1 2 3 4"]);
    assert_eq!(new.firings("store-stop-memory"), [(2, None), (3, None)]);
}

#[test]
fn an_acquire_stays_below_the_start_of_an_interlock() {
    let code = format!(
        "{START}\n{}\nv1: %5 = v_mov_b32 %4\ns1: %6 = p_pops_gfx9_add_exiting_wave_id %5
        p_barrier storage:buffer semantics:acquire",
        load(4, 2)
    );
    let holds = |release: &str, pops_rules| {
        let mut model = Model::mesa(release).clone();
        model.pre_ra.pops_rules = pops_rules;
        let run = schedule_with("vega10", &code, model);
        let memory = MemoryModel::of(&run.input, &run.target, &run.model);
        let [entry, fence] = [4, 5].map(|id| memory.properties(&run.input[InstrId(id)]));
        entry.conflict(fence).map(|conflict| conflict.rule.rule().id)
    };
    assert_eq!(holds("26.1", true), Some("hz-acquire-after-sync"));
    assert_eq!([holds("25.0", true), holds("26.1", false)], [None; 2]);
}

#[test]
fn a_release_stays_above_the_export_that_may_end_an_interlock() {
    let code = |entry| {
        let fence = "p_barrier storage:shared semantics:release";
        format!("{START}\n{entry}\n{fence}\n{}\n{}", exports(1), load(4, 2))
    };
    let [inside, outside] = ["s_wait_event wait_export_ready", "s_nop"].map(code);
    let held = |run: Scheduled| run.firings("hz-release-before-sync");
    let new = schedule_in("26.1", "navi31", &inside);
    assert!(new.sentence("hz-release-before-sync").ends_with("which may end the interlock section."));
    assert_eq!(held(new), [(3, Some(4))]);
    assert_eq!([held(schedule_in("25.0", "navi31", &inside)), held(schedule_in("26.1", "navi31", &outside))], [[]; 2]);

    let mut model = Model::mesa("26.1").clone();
    model.pre_ra.pops_rules = false;
    let off = schedule_with("navi31", &inside, model);
    assert!(off.warnings()[0].contains("may end the interlock section"));
    assert_eq!(held(off), []);
}

#[test]
fn a_jump_depends_on_exec() {
    let user = "s2: %0:exec, s1: %6:scc = s_and_b64 %4, -1";
    let runs = both("navi21", &["s2: %8 = p_create_vector 0, 0\ns2: %4 = s_load_dwordx2 %8, 0", user, "s_setpc_b64 0"]);
    assert_eq!(runs.map(|run| run.firings("hz-exec-use").len()), [0, 1]);
}
