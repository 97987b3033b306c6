//! The decisions of `vopd` and `ilp` from an ordinary log, and the question why two instructions did not pair.

use serde_json::Value;

use crate::harness::{data, wavelens};

/// Made with `RADV_DEBUG` alone, so that its listing is a disassembly.
const PLAIN: &str = include_str!("../../../static/examples/dual-issue.log");

/// As a user has it, without the comments that name the GPU and the release.
fn plain() -> String {
    PLAIN.lines().map(|line| if line.starts_with("; ") { "\n".into() } else { format!("{line}\n") }).collect()
}

/// The last line that has all of `words`.
fn line(text: &str, words: &[&str]) -> usize {
    text.lines().enumerate().filter(|(_, line)| words.iter().all(|word| line.contains(word))).last().unwrap().0 + 1
}

fn verdicts(document: &Value) -> Vec<String> {
    let passes = document["passes"].as_array().unwrap().iter();
    passes.map(|pass| format!("{} {}", pass["pass"].as_str().unwrap(), pass["matches_compiler"])).collect()
}

/// Without labels, comments and encodings.
fn disassembly(text: &str) -> Vec<String> {
    let code = text.rsplit("disasm:").next().unwrap().lines().filter(|line| line.starts_with('\t'));
    code.map(|line| line.split(';').next().unwrap().trim().into()).collect()
}

#[test]
fn both_schedulers_join_the_usual_passes_of_a_log_and_give_its_listing() {
    let late = ["vopd true", "ilp true", "waits true", "hazards true", "delays true"];
    for release in ["25.0", "26.1", "26.2"] {
        let outcome = wavelens(&format!("run logs/mesa-{release}.tiny-barrier.gfx1201.log --format json"), "");
        assert_eq!(verdicts(&outcome.json())[1..], late);
        assert!(outcome.stderr.contains("an order that gives this listing"), "{}", outcome.stderr);
    }
    let document = wavelens("run - --format json", plain()).json();
    assert_eq!(verdicts(&document), late);
    let opcodes = |text: &str| -> Vec<_> {
        disassembly(text).iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
    };
    assert_eq!(opcodes(document["program"].as_str().unwrap()), opcodes(PLAIN));
    let pairs = |text: &str| -> Vec<_> { disassembly(text).into_iter().filter(|line| line.contains("::")).collect() };
    assert_eq!(pairs(document["program"].as_str().unwrap()), pairs(PLAIN));
}

#[test]
fn a_listing_made_without_the_scheduler_is_told_by_trying() {
    let log = data("tiny-barrier.navi31.w32.unscheduled.log").replace("listing=unscheduled", "");
    let usual = wavelens("run - --gpu navi31 --wave 32 --workgroup-size 128 --format json", &log).json();
    assert!(!verdicts(&usual).iter().any(|verdict| verdict.starts_with("ilp") || verdict.ends_with("false")));
    let asked = wavelens("trace - --gpu navi31 --wave 32 --pass ilp", &log);
    assert!(asked.stderr.contains("decisions that it would have made"), "{}", asked.stderr);
}

#[test]
fn legacy_latencies_act_on_an_ordinary_log() {
    let log = include_str!("../../../static/examples/pbr-forward.log");
    let report = wavelens("compare - --shader 1 --set latencies=legacy --format json", log).json();
    let latency = &report["totals"]["latency"];
    assert_eq!(latency["before"], wavelens("stats - --shader 1 --format json", log).json()["latency"]);
    assert_ne!(latency["after"], latency["before"]);
    assert!(!report["notes"].to_string().contains("fresh"), "{}", report["notes"]);
}

#[test]
fn a_wait_that_no_pass_gives_back_stays_and_its_block_is_marked() {
    let edited = plain().replacen("\tv_dual_", "\ts_waitcnt_vscnt null, 0x3\n\tv_dual_", 1);
    for passes in ["", "--pass ilp"] {
        let outcome = wavelens(&format!("run - --gpu navi31 --format json {passes}"), &edited);
        assert!(
            outcome.json()["program"].as_str().unwrap().contains("s_waitcnt_vscnt null, 0x3"),
            "{}",
            outcome.stdout
        );
        assert!(outcome.stderr.contains("None was found for BB0"), "{}", outcome.stderr);
        assert!(verdicts(&outcome.json()).contains(&"ilp null".into()));
    }
}

#[test]
fn a_wait_that_no_pass_gives_back_stays_under_another_release_or_chip() {
    let edited = PLAIN.replacen("\tv_dual_", "\ts_waitcnt_vscnt null, 0x3\n\tv_dual_", 1);
    for what_if in ["--set compiler=mesa-25.0", "--set compiler=mesa-26.1", "--gpu gfx1150"] {
        let output = wavelens(&format!("run - {what_if}"), &edited).stdout;
        assert!(output.contains("s_waitcnt_vscnt null, 0x3"), "{what_if}\n{output}");
        let unedited = wavelens(&format!("run - {what_if}"), PLAIN).stderr;
        assert!(!unedited.contains("None was found"), "{what_if}\n{unedited}");
    }
}

#[test]
fn one_story_runs_from_ssa_through_every_pass() {
    let log = include_str!("../../../static/examples/matmul-split-barrier.log");
    let pair = line(log, &["clk)", "v_dual_fmac_f32", "::"]);
    let chapters = |line: usize| {
        let story = wavelens(&format!("why - --line {line} --format json"), log).json();
        assert!(story["passes"].as_array().unwrap().iter().all(|pass| pass["identified"] == true), "{story}");
        story["passes"].as_array().unwrap().clone()
    };
    let paired = |chapters: &[Value]| {
        chapters[1]["steps"].as_array().unwrap().iter().find(|step| step["rule"] == "vopd-pair").cloned()
    };
    assert!(paired(&chapters(pair)).is_some());
    let ssa = log.lines().take_while(|line| !line.starts_with("After RA")).zip(1..);
    let sums: Vec<_> =
        ssa.filter(|(line, _)| line.contains("= v_fma_f32")).map(|(_, number)| chapters(number)).take(12).collect();
    assert!(sums.iter().all(|chapters| chapters[2]["pass"] == "ilp" && chapters[2]["steps"][0].is_object()));
    assert!(sums.iter().any(|chapters| paired(chapters).is_some()));
}

#[test]
fn why_takes_two_lines_and_says_whether_they_paired() {
    let log = plain();
    let ask = |[a, b]: [usize; 2]| {
        wavelens(&format!("why - --line {a} --line {b} --format json"), &log).json()["pairings"].clone()
    };
    let (pair, store) = (line(&log, &["v_dual_"]), line(&log, &["\timage_store", ";"]));
    assert_eq!(ask([pair, pair])[0]["outcome"], "paired");
    let outcomes: Vec<_> =
        ask([store, pair]).as_array().unwrap().iter().map(|answer| answer["outcome"].clone()).collect();
    assert_eq!(outcomes, ["opcode", "opcode"], "each half gets an answer");
    let same = wavelens(&format!("why - --line {store} --line {store}"), &log);
    assert!(same.status == 2 && same.stderr.contains("one and the same"), "{}", same.stderr);
}

#[test]
fn without_a_dump_why_gives_the_rules_and_no_decision() {
    let text = "v_mul_f32 v4, v0, v1\nv_add_f32 v5, v2, v3\nv_add_f32 v6, v2, v3\ns_endpgm";
    let ask = |options: &str| wavelens(&format!("why - --gpu navi31 --line 1 {options}"), text).stdout;
    assert!(ask("--wave 32 --line 2").contains("No rule keeps them apart"));
    assert!(ask("--wave 32 --line 3").contains("no  [vopd-parity] The results `v4` and `v6` are both even"));
    assert!(ask("--wave 64 --line 2").contains("only in wave32"));
}

#[test]
fn pairs_that_are_made_of_assembly_are_printed_as_assembly() {
    let text = "v_fmac_f32 v4, v0, v1\nv_fma_f32 v5, 2.0, v2, v3\nv_cndmask_b32 v6, v4, v5, vcc_lo\nv_mul_f32 v7, 0.15915494, v4\ns_endpgm";
    let output = wavelens("run - --gpu navi31 --wave 32 --pass vopd", text).stdout;
    let expected = [
        "v_dual_fmamk_f32 v5, v2, 0x40000000, v3 :: v_dual_fmac_f32 v4, v1, v0",
        "v_dual_mul_f32 v7, 0.15915494, v4 :: v_dual_cndmask_b32 v6, v4, v5",
        "s_endpgm",
    ];
    assert_eq!(disassembly(&output), expected);
}

#[test]
fn a_line_of_the_dump_is_one_half_and_its_answers_name_the_true_obstacle() {
    let why = |lines: &str| wavelens(&format!("why - {lines}"), PLAIN).stdout;
    assert!(why("--line 229").starts_with("line 229: v_mul_f32"), "{}", why("--line 229"));
    assert_eq!(why("--line 229 --line 230").matches("No pair:").count(), 1);
    // Line 341 writes the register again.
    assert!(why("--line 339 --line 342").contains("(line 341) has to stay between them"));
    let banks = why("--line 304 --line 306");
    assert!(banks.contains("`v2` and `v8`, are both even, which this release avoids"), "{banks}");
}

/// Mesa 26.2 makes these halves of the same instructions.
#[test]
fn a_dot_products_constant_keeps_its_two_numbers_in_assembly() {
    for (single, half) in [
        ("v_dot2_f32_f16 v9, v4, 1.0, v9", "lit(0x3c00), v4"),
        ("v_dot2_f32_f16 v9, v4, 1.0, v9 op_sel_hi:[1,0,1]", "1.0, v4"),
        ("v_dot2_f32_f16 v9, 2.0, v4, v9 op_sel_hi:[0,1,1] neg_hi:[1,0,0]", "0xc0004000, v4"),
    ] {
        let output = wavelens("run - --gpu gfx1201 --wave 32 --pass vopd", format!("v_mov_b32 v2, 0\n{single}")).stdout;
        assert_eq!(disassembly(&output), [format!("v_dual_dot2acc_f32_f16 v9, {half} :: v_dual_mov_b32 v2, 0")]);
    }
}

#[test]
fn a_barriers_wait_that_also_ends_a_hazard_is_no_mismatch() {
    let blocks = |first: &str| {
        format!(
            "ACO shader stage: SW (CS), HW (COMPUTE_SHADER)
BB0
/* logical preds: / linear preds: / kind: uniform, top-level, */
\tbuffer_store_dword s[0-3], v0, 0, v1 offen storage:buffer
\tds_write_b32 v0, v1 storage:shared
\ts_cbranch_scc1 block:BB1
BB1
/* logical preds: BB0, / linear preds: BB0, / kind: uniform, top-level, */
\t{first}
\tbuffer_store_dword s[0-3], v2, 0, v1 offen storage:buffer semantics:atomic
\ts_endpgm
"
        )
    };
    let dump = blocks("p_logical_start\n\tp_barrier storage:buffer semantics:release scope:device");
    let listing = blocks("s_waitcnt_vscnt null imm:0");
    let log = format!("After RA:\n{dump}After lowering to hw instructions:\n{listing}");
    let document = wavelens("run - --gpu navi10 --wave 32 --set compiler=mesa-25.0 --format json", log).json();
    assert!(verdicts(&document).contains(&"waits true".into()), "{}", document["passes"]);
}

/// An older disassembler shows only the first register of a GFX12 image's address.
#[test]
fn the_rest_of_an_address_comes_from_the_dump() {
    let log = "After RA:
ACO shader stage: SW (CS), HW (COMPUTE_SHADER)
BB0
\tp_logical_start
\t v1: %1:v[2] = global_load_dword %9:v[8-9],  s1: undef storage:buffer
\timage_store %8:s[0-7],  s4: undef, %7:v[4], %6:v[1], %5:v[0] dmask:x 2d unrm storage:image
\ts_endpgm
disasm:
BB0:
\tglobal_load_b32 v2, v[8:9], off
\timage_store v4, v1, s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
\ts_endpgm";
    let output = wavelens("run - --gpu gfx1201 --wave 32", log);
    assert!(output.stderr.contains("an order that gives") && !output.stdout.contains("loadcnt"), "{}", output.stdout);
}
