use super::context::Context;
use super::{Half, TooTangled, follow};
use crate::effort::Effort;
use crate::testing::{aco, target};

#[test]
fn a_check_that_runs_out_of_effort_gives_no_verdict() {
    let program =
        aco("BB0\nv2 = v_mov_b32 v1\nv1 = global_load_dword v0, s[0-1]\ns_cbranch_scc1 block:BB0\nBB1\ns_endpgm");
    let target = target("navi21", 64);
    let gaps = |steps| {
        let mut context = Context::new(&program, &target);
        context.effort = Effort::of(steps);
        follow(&mut context, &[Half::Waits, Half::Hazards]).map(|ledger| ledger.unmet.len())
    };
    assert_eq!([5, 500].map(gaps), [Err(TooTangled), Ok(1)]);
}
