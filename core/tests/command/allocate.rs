//! SSA that is pasted alone.

use crate::harness::wavelens;

const SSA: &str = "s4: %1:s[0-3], v1: %2:v[0] = p_startpgm
    v1: %3 = buffer_load_dword %1, %2, 0 offen
    v1: %4 = v_rcp_f32 %3
    v1: %5 = v_mul_f32 %4, %4
    s1: %6 = p_some_novelty %5
    s_endpgm";

#[test]
fn ssa_flows_through_the_hardware_passes_and_is_called_an_illustration() {
    let outcome = wavelens("run - --gpu navi31 --wave 32", SSA);
    for line in ["s_waitcnt vmcnt(0)", "s_waitcnt_depctr va_vdst(0)", "v0 = v_mul_f32 v0, v0", "s0 = p_some_novelty v0"]
    {
        assert!(outcome.stdout.contains(line), "{line} is not in\n{}{}", outcome.stdout, outcome.stderr);
    }
    assert!(outcome.stderr.contains("not ACO's allocation"), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("1 pseudo-instruction stayed unexpanded (`p_some_novelty`)"), "{}", outcome.stderr);
}
