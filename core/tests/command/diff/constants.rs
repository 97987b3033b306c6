//! The pre-RA scheduler's constants as switches, and the cycles that a change of them costs.

use serde_json::json;
use wavelens::{Document, Options, Pass};

use crate::harness::{data, wavelens};

const PBR: &str = include_str!("../../../../static/examples/pbr-forward.log");
const HIDE_LOAD: &str = include_str!("../../../../static/examples/hide-load.aco");
const LOAD_CLAUSE: &str = include_str!("../../../../static/examples/load-clause.aco");
const MATMUL: &str = include_str!("../../../../static/examples/matmul-tiled.log");
const SPLIT_BARRIER: &str = include_str!("../../../../static/examples/matmul-split-barrier.log");

fn scheduled(text: &str, set: &[(&str, String)]) -> wavelens::Session {
    let mut options = Options::default();
    set.iter().for_each(|(key, value)| options.set(key, value).unwrap());
    Document::read(text).unwrap().run(0, &[Pass::PreRa], &options).unwrap()
}

/// The first step.
fn limits(text: &str, flags: &str) -> String {
    let trace = wavelens(&format!("trace - --pass pre-ra {flags}"), text).stdout;
    trace.lines().find(|line| line.contains("Unscheduled")).unwrap().into()
}

#[test]
fn the_value_shown_as_the_compilers_own_gives_the_compilers_order() {
    for text in [PBR, MATMUL, SPLIT_BARRIER] {
        let usual = scheduled(text, &[]);
        // From Mesa 26 on, a set N also sets the register limit, which the compiler's own N does not.
        let own = usual.own_values().into_iter().filter(|own| own.key != "waves");
        let own: Vec<_> = own.filter_map(|own| Some((own.key, own.value?.to_string()))).collect();
        assert!(own.len() >= 19, "{own:?}");
        let set: Vec<_> = own.iter().map(|(key, value)| (key.as_str(), value.clone())).collect();
        assert_eq!(scheduled(text, &set).output(), usual.output());
    }
}

#[test]
fn each_window_and_budget_reaches_its_scan() {
    for (text, keys) in [
        (PBR, &["smem.window", "smem.moves", "vmem.window", "vmem.moves", "lds.direct-moves"][..]),
        (LOAD_CLAUSE, &["vmem.clause-window"]),
        (MATMUL, &["lds.window", "lds.moves"]),
        (SPLIT_BARRIER, &["barrier.window"]),
    ] {
        let trace = |set: &[(&str, String)]| {
            let mut trace = Vec::new();
            scheduled(text, set).write_trace(&mut trace).unwrap();
            // The first step names the switch in any case.
            String::from_utf8(trace).unwrap().lines().filter(|line| !line.contains("Unscheduled")).collect::<String>()
        };
        keys.iter().for_each(|key| assert!(trace(&[(key, "0".into())]) != trace(&[]), "{key}"));
    }
    let trace = wavelens("trace - --pass pre-ra --set vmem.window=2", HIDE_LOAD).stdout;
    assert!(
        trace.contains("You set “VMEM window” to 2.") && trace.contains("no further than 2 instructions"),
        "{trace}"
    );
}

#[test]
fn a_step_that_a_set_constant_decides_says_that_the_user_set_it() {
    let trace = |flags| wavelens(&format!("trace - --shader 1 --pass pre-ra {flags}"), PBR).stdout;
    assert!(!trace("").contains("You set"));
    let trace = trace("--set vmem.moves=3 --set smem.window=4");
    assert!(trace.contains("all that its budget allows. You set “VMEM moves” to 3."));
    assert!(trace.contains("no further than 4 instructions. You set “SMEM window” to 4."));
}

#[test]
fn a_constant_that_the_release_or_the_gpu_lacks_says_so() {
    let old = wavelens("run - --pass pre-ra --set barrier.window=1", MATMUL);
    assert!(
        old.stderr.contains("`barrier.window` changes nothing here: Mesa 25.0 has no such constant"),
        "{}",
        old.stderr
    );
    let early = wavelens("compare logs/mesa-26.2.scalar-loads.renoir.log --set store.clause-window=1", "");
    assert!(early.stderr.contains("no scan uses it before GFX11"), "{}", early.stderr);
}

#[test]
fn waves_is_the_factor_and_target_waves_the_count() {
    let has = |flags, words: &str| {
        let step = limits(PBR, flags);
        assert!(step.contains(words), "{step}");
    };
    has("--set waves=4", "With “Factor N” set, the plan is for 12 waves per SIMD, so moves may use up to 58 VGPRs");
    has("--set target-waves=4", "the plan is for 4 waves per SIMD, so moves may use up to 190 VGPRs");
    has("--set target-waves=20", "set to 20, the plan is for 16 waves");
    let factor = |waves: &str| {
        let own = scheduled(PBR, &[("target-waves", waves.into())]).own_values();
        own.into_iter().find(|own| own.key == "waves").unwrap().value
    };
    assert_eq!([factor("12"), factor("7")], [Some(4), Some(2)]);
}

#[test]
fn a_pre_ra_change_in_a_log_has_the_cycles_of_both_sides_after_allocate() {
    let report = wavelens("compare - --shader 1 --set vmem.moves=0 --format json", PBR).json();
    let latency = |set: &str| {
        let command = format!("stats - --shader 1 --pass pre-ra,allocate,ilp,waits,hazards,delays --format json {set}");
        wavelens(&command, PBR).json()["latency"].take()
    };
    let change = &report["totals"]["latency"];
    assert_eq!([&change["before"], &change["after"]], [&latency(""), &latency("--set vmem.moves=0")]);
    assert!(change["percent"].as_f64().unwrap() > 0.0 && report["estimated"] == json!(true));
    assert!(report["notes"].to_string().contains("`allocate`"));

    let text = wavelens("compare - --set vmem.moves=0", PBR).stdout;
    assert!(text.lines().any(|line| line.starts_with("Latency: ") && line.ends_with(", estimated")), "{text}");
    assert_eq!(wavelens("compare - --set latencies=legacy --format json", PBR).json()["estimated"], json!(false));
}

#[test]
fn compare_lists_ten_shaders_unless_all_are_asked_for() {
    let log = data("logs/mesa-26.2.tiny-hide-load.navi33.log").repeat(12);
    let text = |flags| wavelens(&format!("compare - --set vmem.moves=0 {flags}"), &log).stdout;
    assert_eq!([text("").matches(", shader ").count(), text("--all").matches(", shader ").count()], [10, 12]);
    assert!(text("").contains("And 2 more affected shaders."));
}
