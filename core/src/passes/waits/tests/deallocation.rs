use super::*;

const MESSAGE: &str = "+ s_sendmsg sendmsg(dealloc_vgprs)";
const STORE: &str = "global_store_dword v0, s[0-1], v48 storage:buffer";
const SCRATCH: &str = "scratch_store_dword v0, s1: undef, v1 storage:scratch semantics:private";

fn ending(lines: &[&str]) -> Vec<String> {
    check_in("26.1", &target("navi31"), &format!("{}\ns_endpgm", lines.join("\n")))
}

#[test]
fn a_wave_with_many_vgprs_frees_them_while_it_stores() {
    assert_says(&ending(&[STORE, MESSAGE]), "frees the wave's 49 VGPRs");
    assert_says(&ending(&[&STORE.replace("v48", "v47")]), "with 48 or fewer");
    assert_says(&ending(&["v48 = v_mov_b32 0"]), "no store is unfinished");
    assert_says(&ending(&[STORE, "exp v4, v5, v6, v7 mrt0"]), "may not have read its registers yet");
    check("navi31", &format!("{STORE}\ns_endpgm"));
}

#[test]
fn scratch_stores_finish_first() {
    ending(&[SCRATCH, STORE, "+ s_waitcnt_vscnt null imm:1", MESSAGE]);
    assert_says(&ending(&[STORE, SCRATCH]), "first, and then nothing is gained");
}

#[test]
fn the_message_of_a_listing_is_derived_again() {
    let text = [SCRATCH, STORE, "s_waitcnt_vscnt null imm:1", &MESSAGE[2..], "s_endpgm"].join("\n");
    let (original, target, model) = (aco(&text), target("navi31"), Model::mesa("26.2"));
    let mut input = original.clone();
    strip(&mut input, &target, model);
    assert_eq!(input.instr_count(), 3);
    assert_eq!(listing(&testing::run(run, &input, &target, model).0), listing(&original));
}
