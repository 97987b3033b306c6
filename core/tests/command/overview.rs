//! `overview`, and the loops that it and `stats` count.

use serde_json::Value;

use crate::harness::wavelens;

const EXAMPLES: &str = "../../../static/examples";

fn json(arguments: &str, input: &str) -> Value {
    wavelens(&format!("{arguments} --format json"), input).json()
}

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/{EXAMPLES}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn findings(arguments: &str, input: &str) -> Vec<Value> {
    json(&format!("overview - {arguments}"), input)["shaders"][0]["findings"].as_array().unwrap().clone()
}

fn latency(arguments: &str, input: &str) -> u64 {
    json(&format!("stats - --gpu navi31 {arguments}"), input)["latency"].as_u64().unwrap()
}

fn log() -> String {
    ["pbr-forward.log", "matmul-tiled.log"].map(example).concat()
}

/// The wait on line 3 is the longer one, and that on line 7 the costlier.
const LOOP: &str = "; gpu: navi31 wave: 32
global_load_b32 v1, v0, s[0:1]
s_waitcnt vmcnt(0)
.Lloop:
s_load_b32 s4, s[0:1], s5
s_add_u32 s5, s5, 4
s_waitcnt lgkmcnt(0)
ds_load_b32 v2, v1
s_waitcnt lgkmcnt(0)
v_add_f32 v1, s4, v2
s_cmp_lt_u32 s5, s6
s_cbranch_scc1 .Lloop
s_endpgm
";

#[test]
fn the_table_has_the_figures_of_stats_with_the_slowest_shader_first() {
    let (log, mut latencies) = (log(), Vec::new());
    for shader in json("overview -", &log)["shaders"].as_array().unwrap() {
        let stats = json(&format!("stats - --shader {}", shader["shader"]), &log);
        for figure in ["latency", "waves", "vgprs"] {
            assert!(shader[figure].is_u64() && shader[figure] == stats[figure], "{figure} of {}", shader["shader"]);
        }
        assert_eq!((&shader["check"], &shader["compiler"]), (&"safe".into(), &"matches".into()));
        let shares: Vec<f64> =
            shader["findings"].as_array().unwrap().iter().map(|it| it["share"].as_f64().unwrap()).collect();
        assert!(shares.is_sorted_by(|a, b| a >= b) && (0.1..=1.0).contains(&shares.iter().sum()), "{shares:?}");
        latencies.push(shader["latency"].as_u64().unwrap());
    }
    assert!(latencies.len() == 3 && latencies.is_sorted_by(|a, b| a >= b));
    let table = wavelens("overview -", &log).stdout;
    assert!(table.lines().nth(1).unwrap().trim_start().starts_with("3 ") && !table.contains("What stands out"));
}

#[test]
fn a_shader_that_a_log_repeats_has_the_findings_of_a_run_of_its_own() {
    let first = example("matmul-tiled.log");
    let log = [first.clone(), first.replace("LDS size: ", "LDS size: 1"), first].concat();
    let all = json("overview -", &log);
    for shader in all["shaders"].as_array().unwrap() {
        assert_eq!(shader, &json(&format!("overview - --shader {}", shader["shader"]), &log)["shaders"][0]);
    }
    assert_eq!(all["shaders"].as_array().unwrap().len(), 3);
}

#[test]
fn the_table_gives_no_tick_to_a_log_that_differs_or_lacks_a_wait() {
    let log = example("matmul-tiled.log");
    let wait = log.lines().find(|line| line.contains("clk)") && line.contains("s_waitcnt vmcnt")).unwrap();
    let shader = &json("overview - --gpu navi31", &log.replacen(&format!("{wait}\n"), "", 1))["shaders"][0];
    assert_eq!((&shader["check"], &shader["compiler"]), (&"missing".into(), &"differs".into()));
    let accepted = "; gpu: navi31\nglobal_load_b32 v1, v0, s[0:1]\nv_mov_b32 v2, v1 ; wavelens: accept\ns_endpgm";
    assert_eq!(json("overview -", accepted)["shaders"][0]["check"], json("check -", accepted)["standing"]);
}

#[test]
fn a_finding_names_the_step_that_caused_its_stall() {
    let log = example("matmul-tiled.log");
    let (first, trace) = (&findings("", &log)[0], json("trace -", &log));
    let step = &trace["passes"][0]["steps"][first["decision"]["step"].as_u64().unwrap() as usize - 1];
    assert_eq!((&first["decision"]["pass"], &step["rule"]), (&"pre-ra".into(), &"hz-access-then-release".into()));
    assert!(first["text"].as_str().unwrap().contains("a barrier was in the way"));
    assert!(log.lines().nth(first["line"].as_u64().unwrap() as usize - 1).unwrap().contains("s_waitcnt vmcnt"));
}

#[test]
fn a_switch_is_not_blamed_for_a_stall_of_the_compilers_code() {
    let log = example("matmul-tiled.log");
    let [own, switched] = ["", "--set vmem.window=0"].map(|switch| findings(switch, &log));
    assert!(own[0]["decision"].is_object() && switched.iter().all(|finding| finding["decision"].is_null()));
    assert_eq!(own[0]["cycles"], switched[0]["cycles"]);
    assert!(wavelens("overview - --set vmem.window=0", &log).stdout.contains("which no switch changes"));
}

#[test]
fn a_refusal_that_holds_little_is_not_the_cause_where_data_holds_the_rest() {
    let code = |dependent: u32| {
        let chain: String =
            (0..dependent).map(|n| format!("v1: %{} = v_mul_f32 %{1}, %{1}\n", n + 11, n + 10)).collect();
        format!(
            "; gpu: navi31\ns4: %1:s[0-3], v1: %2:v[0] = p_startpgm\nv1: %10 = buffer_load_dword %1, %2, 0 offen storage:buffer\n{chain}\
             buffer_store_dword %1, %2, 0, %{} offen storage:buffer\nbuffer_store_dword %1, %2, 4, %2 offen storage:buffer\ns_endpgm",
            dependent + 10
        )
    };
    let cause = |dependent| {
        let all = findings("", &code(dependent));
        all.iter().find(|it| it["decision"]["pass"] == "pre-ra").unwrap()["decision"]["rule"].clone()
    };
    assert_eq!([cause(1), cause(20)], ["hz-alias-mem", "up-search"]);
}

#[test]
fn the_switch_that_a_finding_offers_lifts_its_refusal() {
    let whole = example("pbr-forward.log");
    // Without final code, the findings follow the switches.
    let ssa = whole.split("After RA").next().unwrap().to_owned();
    for (log, limit) in [(whole, ""), (ssa, "--gpu navi31 --set vgpr-limit=34")] {
        let offers: Vec<_> =
            findings(&format!("--shader 1 {limit}"), &log).into_iter().filter(|it| it["switch"].is_string()).collect();
        assert!(!offers.is_empty());
        // Later scans may have another start, so only the earliest decision must be the same step.
        let first = offers.iter().min_by_key(|offer| offer["decision"]["step"].as_u64()).unwrap();
        let scans =
            |switch: &str| json(&format!("trace - --pass pre-ra {limit} {switch}"), &log)["passes"][0]["steps"].clone();
        let (before, after) = (scans(""), scans(&format!("--set {}", first["switch"].as_str().unwrap())));
        let at = first["decision"]["step"].as_u64().unwrap() as usize - 1;
        assert_eq!(before[at]["rule"], first["decision"]["rule"]);
        let is_same = |step: &Value| ["rule", "subject", "anchor"].iter().all(|key| step[key] == before[at][key]);
        assert!(!after.as_array().unwrap().iter().any(is_same), "{first}");
    }
}

#[test]
fn a_loop_of_assembly_counts_as_often_as_its_trips() {
    let with = |trips: u32| latency(&format!("--set trips..Lloop={trips}"), LOOP);
    let trip = with(2) - with(1);
    assert!(trip > 50);
    assert_eq!([latency("", LOOP), with(100)], [with(1) + 7 * trip, with(1) + 99 * trip]);
    assert_eq!(
        [findings("--set trips..Lloop=1", LOOP), findings("--set trips..Lloop=50", LOOP)]
            .map(|all| all[0]["line"].clone()),
        [3, 7]
    );
    assert!(wavelens("overview -", LOOP).stdout.contains(&format!("loop: {trip} cycles a trip · 8 trips")));
    assert!(wavelens("stats - --set trips.BB9=3", LOOP).stderr.contains("No loop starts at `BB9`"));
    assert_eq!(wavelens("stats - --set trips..Lloop=0", LOOP).status, 2);
}

#[test]
fn a_trip_count_can_be_for_one_shader_of_a_log() {
    let log = example("matmul-tiled.log").repeat(2);
    let shaders = &json("overview - --set trips.BB1@2=80", &log)["shaders"];
    assert_eq!((&shaders[0]["shader"], &shaders[0]["compiler"]), (&2.into(), &"matches".into()));
    assert_eq!(shaders[1]["latency"], json("stats -", &log)["latency"]);
    assert!(shaders[0]["latency"].as_u64().unwrap() > 8 * shaders[1]["latency"].as_u64().unwrap());
}

#[test]
fn loops_are_cycles_of_the_flow_and_not_backward_jumps() {
    let loops = |code: &str| wavelens("overview - --gpu navi31", code).stdout.matches("cycles a trip").count();
    assert_eq!(loops("s_cbranch_scc1 rare\nback:\ns_endpgm\nrare:\nv_mov_b32 v0, 0\ns_branch back"), 0);
    assert_eq!(
        loops("s_branch head\nlatch:\ns_add_u32 s0, s0, 1\nhead:\nv_mov_b32 v0, 0\ns_cbranch_scc1 latch\ns_endpgm"),
        1
    );
    assert_eq!(
        loops("s_call_b64 s[0:1], f\ns_call_b64 s[0:1], f\ns_endpgm\nf:\nv_mov_b32 v0, 0\ns_setpc_b64 s[0:1]"),
        0
    );
    assert_eq!(loops("s_cbranch_scc0 b\na:\nv_mov_b32 v0, 0\nb:\nv_mov_b32 v1, 0\ns_cbranch_scc1 a\ns_endpgm"), 1);
    let nested =
        "outer:\ns_mov_b32 s0, 0\ninner:\ns_mov_b32 s1, 0\ns_cbranch_scc1 inner\ns_cbranch_vccz outer\ns_endpgm";
    let with = |trips: u32| latency(&format!("--set trips.inner={trips}"), nested);
    assert_eq!((loops(nested), latency("", nested)), (2, with(4)));
    assert_eq!((with(5) - with(4)) % 8, 0);
}

#[test]
fn a_wait_in_a_loop_for_a_load_from_before_it_counts_once() {
    let code = "; gpu: navi31 compiler: mesa-25.0\nglobal_load_b32 v1, v0, s[0:1]\nagain:\ns_waitcnt vmcnt(0)\nv_mov_b32 v2, v1\ns_cbranch_scc1 again\ns_endpgm";
    let first = &findings("", code)[0];
    assert_eq!((&first["line"], &first["cycles"]), (&4.into(), &320.into()));
}

#[test]
fn the_limit_on_waves_is_named_with_what_would_give_the_next_step() {
    let why = |vgprs: u32, more: &str| {
        let code = format!("; gpu: navi31 wave: 64\nv_mov_b32 v{}, 0\nv_mov_b32 v0, v{0}\ns_endpgm", vgprs - 1);
        wavelens(&format!("overview - {more}"), code).stdout
    };
    assert!(why(96, "").contains("Why 8 waves") && why(96, "").contains("With 12 fewer VGPRs, 9 waves would fit"));
    assert!(why(84, "").contains("Why 9 waves") && why(85, "").contains("With 1 fewer VGPR, 9 waves"));
    assert!(why(8, "").contains("the most that a SIMD of this GPU holds") && why(8, "").contains("could use up to 48"));
    let by_lds = why(8, "--workgroup-size 256 --lds 32768");
    assert!(by_lds.contains("LDS is the limit") && by_lds.contains("Its 8 VGPRs would allow 16"), "{by_lds}");
    let saved: u32 = by_lds.split("With ").nth(1).unwrap().split(' ').next().unwrap().replace(',', "").parse().unwrap();
    let waves = |lds: u32| {
        json(&format!("stats - --gpu navi31 --wave 64 --workgroup-size 256 --lds {lds}"), "s_endpgm")["waves"].as_u64()
    };
    assert!(waves(32768 - saved) > waves(32768) && waves(32769 - saved) == waves(32768));
}

#[test]
fn eleven_hundred_blocks_are_folded_round_the_costly_one() {
    let branch = |n: u32| {
        let load = if n == 300 { "global_load_b32 v1, v0, s[0:1]\ns_waitcnt vmcnt(0)\n" } else { "" };
        format!("s_cbranch_scc1 skip{n}\nbody{n}:\n{load}v_mov_b32 v2, 0\nskip{n}:\n")
    };
    let text = wavelens("overview - --gpu navi31", (0..550).map(branch).collect::<String>() + "s_endpgm").stdout;
    let rows: Vec<_> =
        text.split("Where the time goes\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty()).collect();
    assert!((10..30).contains(&rows.len()) && rows.iter().any(|row| row.contains(" body300: ")), "{text}");
}

#[test]
fn without_final_code_the_time_is_marked_as_an_illustration() {
    let ssa = example("hide-load.aco");
    let ssa = ssa.split("After RA").next().unwrap();
    let shader = &json("overview -", ssa)["shaders"][0];
    assert!(shader["latency"].is_null() && shader["illustrated_latency"].is_u64() && shader["check"].is_null());
    assert_eq!(shader["waves"], json("stats -", ssa)["waves"]);
    assert!(wavelens("overview -", ssa).stdout.contains("illustration and not ACO's"));
}

#[test]
fn a_finding_names_its_source_line() {
    let code = "; gpu: navi31\n.file 1 \"/src/blur.hip\"\n.loc 1 12 0\nglobal_load_b32 v1, v0, s[0:1]\n.loc 1 13 0\ns_waitcnt vmcnt(0)\nv_mov_b32 v2, v1\ns_endpgm";
    assert_eq!(findings("", code)[0]["source"], "blur.hip:12");
}
