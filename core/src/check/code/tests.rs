use super::context::Context;
use super::{Cause, Certainty, Half, TooTangled, check, follow};
use crate::effort::Effort;
use crate::rules::HazardRule;
use crate::testing::{aco, target};

#[test]
fn a_check_that_runs_out_of_effort_gives_no_verdict() {
    let program =
        aco("BB0\nv2 = v_mov_b32 v1\nv1 = global_load_dword v0, s[0-1]\ns_cbranch_scc1 block:BB0\nBB1\ns_endpgm");
    let target = target("navi21", 64);
    let gaps = |steps| {
        let mut context = Context::new(&program, &target);
        context.effort = Effort::of(steps);
        follow(&context, &[Half::Waits, Half::Hazards]).map(|ledger| ledger.unmet.len())
    };
    assert_eq!([5, 500].map(gaps), [Err(TooTangled), Ok(1)]);
}

#[test]
fn partial_forwarding_is_followed_twice_through_a_loop_header() {
    let program = aco("BB0
        v0 = v_mov_b32 1.0
        exec = s_mov_b64 s[0-1]
        BB1
        s_cbranch_scc1 block:BB3
        BB2
        v1 = v_add_f32 v0, v1
        s_branch block:BB1
        BB3
        s_endpgm");
    let report = check(&program, &target("navi31", 64)).unwrap();
    let found: Vec<_> = report.gaps.iter().map(|gap| (gap.need.cause, gap.certainty)).collect();
    assert_eq!(found, [(Cause::Hazard(HazardRule::ValuPartialForwarding), Certainty::Missing)]);
}
