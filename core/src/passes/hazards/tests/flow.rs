//! Loops, and control flow that is out to be expensive.

use super::{check, forced, program};
use crate::compilers::Model;
use crate::ir::Dialect;
use crate::passes::hazards::run;
use crate::testing::{self, target};
use crate::trace::{GaveUp, Trace};

#[test]
fn a_loop_without_an_exit_mark_ends_at_its_last_break() {
    let forced_waits_in_bb3 = |kind| {
        let text = format!(
            "BB0 after top-level; s_nop; BB1 after 0 2 loop-header
            BB2 after 1; v1 = v_rcp_f32 v0; BB3 after 1 {kind}; s_nop; BB5 after 3 top-level; s_endpgm"
        );
        // An empty header passes on what the back edge brings, so the whole loop is visited again.
        let input = program(&text, false);
        testing::run(run, &input, &target("navi31", 32), &forced()).0.blocks[3].instrs.len() - 1
    };
    assert_eq!([forced_waits_in_bb3("break"), forced_waits_in_bb3("")], [3, 1]);
}

#[test]
fn assembly_is_visited_until_nothing_new_arrives() {
    // The result of BB3 gets to BB1 by two backward branches.
    let text = "BB0 after; s_branch block:BB3; BB1 after 2 loop-header; v2 = v_mov_b32 v1; s_endpgm
        BB2 after 4; s_branch block:BB1; BB3 after 0; v1 = v_rcp_f32 v0; BB4 after 3; s_branch block:BB2";
    let added = |dialect| {
        let mut code = program(text, false);
        code.dialect = dialect;
        run(&mut code, &target("navi31", 32), &Model::default(), &mut Trace::new(false));
        code.blocks[1].instrs.len() - 2
    };
    assert_eq!(added(Dialect::Assembly), 1);
    assert_eq!(added(Dialect::AcoRegisters), 0, "ACO's own walk never meets such code, and would miss it");
}

#[test]
fn a_second_visit_puts_a_forced_wait_before_each_forced_wait() {
    let input = program("BB0 after; s_nop; BB1 after 0 1 loop-header; s_nop; BB2 after 1 loop-exit; s_endpgm", false);
    let (output, _) = testing::run(run, &input, &target("navi31", 32), &forced());
    assert_eq!(output.blocks.iter().map(|block| block.instrs.len()).collect::<Vec<_>>(), [2, 4, 2]);
}

#[test]
fn forced_waits_in_a_deep_nest_are_given_up() {
    // Each loop's latch arms something that its header lets through, so that every round visits all inner loops.
    let depth = 40;
    let headers = (1..=depth).map(|n| format!("BB{n} after {} {} loop-header; s_nop;", n - 1, 2 * depth + 1 - n));
    let latches =
        (depth + 1..=2 * depth).map(|n| format!("BB{n} after {}; v0 = v_mov_b32 s{};", n - 1, 2 * (n - depth)));
    let mut nest =
        program(&format!("BB0 after; s_nop; {} s_endpgm", headers.chain(latches).collect::<String>()), false);
    let mut trace = Trace::new(false);
    run(&mut nest, &target("gfx1201", 32), &forced(), &mut trace);
    assert_eq!(trace.gave_up(), Some(GaveUp::Growth));
}

#[test]
fn searches_survive_countless_paths_and_empty_cycles() {
    // Every block follows each of the eight before it, and the first two are a cycle with no loop header.
    let preds = |n: usize| (n.saturating_sub(8)..n).map(|pred| format!("{pred} ")).collect::<String>();
    let maze: String = (2..100).map(|n| format!("BB{n} after {};", preds(n))).collect();
    let text = |end| format!("BB0 after 1; BB1 after 0; {maze} {end}; s_endpgm");
    check(&target("navi31", 64), &text("v2 = v_add_f32 v0, v1; v3 = lds_param_load m0 attr0.x"));
    check(&target("vega10", 64), &text("v2 = v_mov_b32 v0 row_shr:1"));
}
