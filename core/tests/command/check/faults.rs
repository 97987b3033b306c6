//! The known faults of Mesa, on the inputs that `docs/check.md` gives for them.

use crate::harness::wavelens;

const ALL: [&str; 3] = ["25.0", "26.1", "26.2"];

/// The findings of `check` that are gaps of a hazard.
fn gaps(text: &str) -> Vec<serde_json::Value> {
    let report = wavelens("check - --format json --set compiler=mesa-26.2", text).json();
    let is_gap = |finding: &&serde_json::Value| {
        ["missing", "differs"].iter().any(|kind| finding["kind"] == *kind)
            && !finding["rule"].as_str().unwrap().starts_with("wait-")
    };
    report["findings"].as_array().unwrap().iter().filter(is_gap).cloned().collect()
}

#[test]
fn each_documented_input_shows_its_fault_in_the_releases_that_the_finding_names() {
    let (_, section) = include_str!("../../../../docs/check.md").split_once("## Known faults of Mesa").unwrap();
    let inputs: Vec<_> = section.split("```text\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let faults = [
        ("valu-mask-write-valu", &ALL[1..], "Mesa 26.1 and Mesa 26.2 are known", "transform feedback"),
        // Mesa 25.0 makes no latch, but its pass would be misled by one too.
        ("export-priority", &ALL[..], "\"Mesa 26.1 and Mesa 26.2 are known", "the end of a loop"),
        ("valu-read-sgpr-valu", &ALL[..1], "Mesa 25.0 is known", "carry-out"),
        ("lds-direct-valu", &ALL[..], "Mesa 25.0, Mesa 26.1 and Mesa 26.2 are known", "over to the others"),
        ("lds-direct-valu", &ALL[..], "Mesa 25.0, Mesa 26.1 and Mesa 26.2 are known", "first block only once"),
        ("valu-partial-forwarding", &ALL[..], "Mesa 25.0, Mesa 26.1 and Mesa 26.2 are known", "first block only once"),
    ];
    assert_eq!(inputs.len(), faults.len());
    for (input, (rule, faulty, who, why)) in inputs.into_iter().zip(faults) {
        for release in ALL {
            let run = wavelens(&format!("run - --pass hazards --set compiler=mesa-{release}"), input);
            assert_eq!(run.status, 0, "{}", run.stderr);
            let gaps = gaps(&run.stdout);
            assert_eq!(gaps.len(), usize::from(faulty.contains(&release)), "{release}: {}{gaps:?}", run.stdout);
            for gap in gaps {
                let notes = gap["notes"].to_string();
                assert!(gap["rule"] == rule && notes.contains(who) && notes.contains(why), "{gap}");
                if gap["kind"] == "missing" && who.contains(release) {
                    assert!(run.stderr.contains("the compiler's own result is unsafe"), "{}", run.stderr);
                }
            }
        }
    }
}

#[test]
fn mesa_is_blamed_neither_for_other_compilers_code_nor_for_a_gap_that_it_would_close() {
    for text in [
        "; gpu: gfx1201 wave: 32\nv_mov_b32 v0, s0\nv_add_co_u32 v1, s0, v2, v3\nv_mov_b32 v4, s0\ns_endpgm",
        "; gpu: gfx1201 wave: 32\nv0 = v_mov_b32 s0\ns0 = v_readfirstlane_b32 v2\nv1 = v_mov_b32 s0\ns_endpgm",
        "; gpu: navi31 wave: 64\nv2 = v_cndmask_b32 v0, v1, vcc\nvcc = v_cmp_lt_f32 v3, v4\nv5 = v_mov_b32 vcc_lo\ns_endpgm",
        "; gpu: navi31 wave: 32\nv2 = v_mul_f32 v1, v0\nBB1\nv1 = lds_param_load m0 attr0.x\ns_cbranch_scc1 block:BB1\nBB2\ns_endpgm",
    ] {
        let gaps = gaps(text);
        assert!(
            gaps.len() == 1 && !gaps[0].to_string().contains("is known") && !gaps[0].to_string().contains("are known"),
            "{gaps:?}"
        );
    }
}
