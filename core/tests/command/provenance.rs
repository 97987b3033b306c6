//! Which release wrote a text and for which chip, on real logs of each release.

use serde_json::Value;

use crate::harness::{data, wavelens};

const RELEASES: [&str; 3] = ["mesa-25.0", "mesa-26.1", "mesa-26.2"];

fn log(release: &str, name: &str) -> String {
    data(&format!("logs/{release}.{name}.log"))
}

fn run(options: &str, text: &str) -> Value {
    wavelens(&format!("run - --format json {options}"), text).json()
}

fn fact<'a>(report: &'a Value, key: &str) -> &'a Value {
    report["settings"].as_array().unwrap().iter().find(|fact| fact["key"] == key).unwrap()
}

fn matches(report: &Value) -> bool {
    report["passes"].as_array().unwrap().iter().all(|pass| pass["matches_compiler"] == true)
}

#[test]
fn a_log_of_each_release_matches_with_no_options() {
    for release in RELEASES {
        for name in ["tiny-barrier.gfx1201", "scalar-loads.renoir"] {
            let report = run("", &log(release, name));
            let compiler = fact(&report, "compiler");
            assert_eq!((&compiler["value"], &compiler["source"]), (&release.into(), &"text".into()), "{name}");
            assert!(matches(&report), "{release} {name}: {}", report["passes"]);
        }
    }
}

#[test]
fn padding_shows_an_apu_only_in_a_release_that_pads() {
    let gpu = |release| fact(&run("", &log(release, "scalar-loads.renoir")), "gpu")["value"].clone();
    assert_eq!(RELEASES.map(gpu), ["renoir", "vega10", "vega10"]);
}

#[test]
fn the_register_file_is_found_by_trying_and_holds_for_the_whole_log() {
    let text = log("mesa-26.2", "many-registers.navi33");
    let bare: String = text.lines().filter(|line| !line.starts_with("VGPRs:")).flat_map(|line| [line, "\n"]).collect();
    let report = run("", &bare);
    assert!(matches(&report) && !matches(&run("--gpu navi31", &bare)));
    assert_eq!(fact(&report, "gpu")["value"], "navi33");
    assert!(fact(&report, "gpu")["reason"].as_str().unwrap().contains("reproduces the compiler's own dumps"));

    let small = log("mesa-26.2", "tiny-hide-load.navi33");
    let small: String =
        small.lines().filter(|line| !line.starts_with("VGPRs:")).flat_map(|line| [line, "\n"]).collect();
    let alone = run("", &small);
    assert_eq!(fact(&alone, "gpu")["value"], "navi31");
    assert!(fact(&alone, "gpu")["reason"].as_str().unwrap().contains("It may also be for navi33"));
    assert_eq!(fact(&run("--shader 1", &(small + &bare)), "gpu")["value"], "navi33");
}

#[test]
fn logs_of_two_drivers_in_one_text_are_each_judged_alone() {
    let text = log("mesa-25.0", "scalar-loads.renoir") + &log("mesa-26.2", "tiny-barrier.gfx1201");
    for (shader, gpu, release) in [(1, "renoir", "mesa-25.0"), (2, "gfx1201", "mesa-26.2")] {
        let report = run(&format!("--shader {shader}"), &text);
        assert_eq!([&fact(&report, "gpu")["value"], &fact(&report, "compiler")["value"]], [gpu, release]);
        assert!(matches(&report));
    }
}

#[test]
fn check_needs_no_gpu_for_a_log() {
    for release in RELEASES {
        let outcome = wavelens("check - --format json", log(release, "scalar-loads.renoir"));
        assert_eq!((outcome.status, &outcome.json()["standing"]), (0, &"safe".into()), "{release}");
    }
}

#[test]
fn text_with_no_sign_takes_the_newest_and_a_comment_or_an_option_wins() {
    let compiler = |options, text| fact(&run(options, text), "compiler")["value"].clone();
    assert_eq!(compiler("--gpu navi31", "s_endpgm"), "mesa-26.2");
    assert_eq!(compiler("--gpu navi31", "; compiler: mesa-26.1\ns_endpgm"), "mesa-26.1");
    assert_eq!(compiler("--gpu navi31 --set compiler=mesa-25.0", "; compiler: mesa-26.1\ns_endpgm"), "mesa-25.0");
    assert_eq!(wavelens("run - --gpu navi31", "; compiler: clang 19\ns_endpgm").status, 0);
}

#[test]
fn a_release_that_is_not_modelled_is_named_with_the_nearest() {
    let old = "After RA:\nACO shader stage: compute_cs\nBB0\nv0 = v_mov_b32 1\ns_endpgm\n";
    let said = wavelens("run - --gpu navi21", old).stderr;
    assert!(said.contains("Mesa 23.2 or older, which is not modelled. The nearest release is Mesa 25.0"), "{said}");
}

#[test]
fn printed_code_keeps_its_release() {
    for release in RELEASES {
        let printed = wavelens("run -", log(release, "tiny-barrier.gfx1201")).stdout;
        assert_eq!(fact(&run("", &printed), "compiler")["value"], release, "{printed}");
    }
}

#[test]
fn a_run_with_another_release_says_that_this_may_be_why_it_differs() {
    let said = wavelens("run - --set compiler=mesa-25.0", log("mesa-26.2", "tiny-barrier.gfx1201")).stderr;
    assert!(said.contains("The text looks like Mesa 26.2, and another release is set"), "{said}");
}

#[test]
fn an_instruction_that_the_allocator_rewrites_is_still_the_same() {
    let text = "After Spilling:\nBB0\np_logical_start\ns1: %2, s1: %3:scc = s_or_b32 %1, 0x400000\n\n\
                After RA:\nBB0\np_logical_start\ns1: %2:s[1] = s_bitset1_b32 22, %1:s[1]\n";
    assert!(matches(&run("--gpu navi31 --pass pre-ra", text)));
    assert!(!matches(&run("--gpu navi31 --pass pre-ra", &text.replace("%2:s", "%4:s"))));
}

#[test]
fn chips_go_by_the_names_of_both_compilers() {
    let names = "strix1 strix_halo krackan1 phoenix2 gfx1013 vegam fiji tonga iceland mi100 mi200 mi250 MI300 mi350 \
        gfx802 gfx805 \
                 gfx9-generic gfx9-4-generic gfx10-1-generic gfx10-3-generic gfx11-generic gfx12-generic";
    for name in names.split_whitespace() {
        assert_eq!(wavelens(&format!("run - --gpu {name}"), "s_endpgm").status, 0, "{name}");
    }
    for triple in ["amdgcn-amd-amdhsa--", "amdgcn-amd-amdhsa-unknown-", "amdgpu11.00-amd-amdhsa-unknown-"] {
        let report = run("", &format!(".amdgcn_target \"{triple}gfx1100\"\ns_endpgm"));
        assert_eq!(fact(&report, "gpu")["value"], "navi31");
    }
}

#[test]
fn code_for_a_chip_with_unconfirmed_rules_is_never_safe() {
    assert_eq!(wavelens("check - --gpu gfx1150", "s_endpgm").status, 0);
    assert_eq!(wavelens("check - --gpu gfx1170", "s_endpgm").status, 2);
}

#[test]
fn waves_are_those_of_the_smallest_file_and_of_the_scalar_registers() {
    let waves = |gpu, text| wavelens(&format!("stats - --format json --gpu {gpu}"), text).json()["waves"].clone();
    assert_eq!(waves("gfx11-generic", "v_mov_b32 v95, 0"), 10);
    assert_eq!(waves("gfx900", "s_mov_b32 s100, 0"), 7);
    assert_eq!(waves("gfx900", "s_mov_b32 s79, 0"), 10);
    assert_eq!(waves("gfx900", "s_mov_b32 s79, vcc_lo"), 8);
    assert_eq!(waves("gfx1010", "s_mov_b32 s100, 0"), 20);
}

#[test]
fn compare_names_the_rule_at_which_two_releases_part() {
    let text = include_str!("../../../static/examples/matmul-split-barrier.log");
    let report = wavelens("compare - --format json --set compiler=mesa-26.1", text).json();
    let fork = &report["shaders"][0]["first_differences"][0];
    assert_eq!([&fork["before"]["compiler"], &fork["after"]["compiler"]], ["mesa-26.2", "mesa-26.1"]);
    assert!(
        fork["pass"] == "pre-ra" && ["scan-signal", "scan-wait"].iter().any(|rule| fork["rule"] == *rule),
        "{fork}"
    );

    let outcome = wavelens("compare - --set compiler=mesa-26.1 --set compiler=mesa-26.2", text);
    let said = outcome.stdout + &outcome.stderr;
    assert!(said.contains("The rule that changed") && said.contains("Mesa 26.2: A GFX12 barrier is split"), "{said}");
    assert!(said.contains("do not show what the other pre-RA order would cost"), "{said}");
    let same = wavelens("compare - --format json --set compiler=mesa-26.2", text).json();
    assert_eq!(same["affected"], 0);
}

#[test]
fn what_one_release_derives_and_the_other_keeps_is_no_difference_but_their_estimates_are_noted() {
    let command = "compare - --gpu navi21 --format json";
    let log = data("tiny-late-passes.navi21.w64.unscheduled.log");
    let report = wavelens(&format!("{command} --set compiler=mesa-25.0 --set compiler=mesa-26.2"), log).json();
    assert_eq!(report["shaders"][0]["instructions_changed"], 0);
    assert!(report["notes"].to_string().contains("estimate cycles differently"), "{report}");
}

#[test]
fn each_example_names_the_release_that_its_text_gives() {
    let examples: Vec<Value> = serde_json::from_str(include_str!("../../../static/examples/index.json")).unwrap();
    assert_eq!(examples[0]["compiler"], "mesa-26.2");
    for example in &examples {
        let file = example["file"].as_str().unwrap();
        if file.ends_with(".aco") || file.ends_with(".log") {
            let report = run("", &data(&format!("../../../static/examples/{file}")));
            assert_eq!(fact(&report, "compiler")["value"], example["compiler"], "{file}");
            assert!(
                report["passes"].as_array().unwrap().iter().all(|pass| pass["matches_compiler"] != false),
                "{file}"
            );
        }
    }
}
