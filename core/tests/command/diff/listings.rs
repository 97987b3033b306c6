//! How `diff` lines up one pair.

use serde_json::{Value, json};

use super::texts::{body, diff};

const CODE: &str = "; gpu: navi31 wave: 32
v_mul_f32 v1, 2.0, v0
v_add_f32 v2, 1.0, v1
global_load_b32 v3, v0, s[0:1]
s_waitcnt vmcnt(0)
v_sub_f32 v4, v3, v2
global_store_b32 v0, v4, s[0:1]
s_endpgm
";

fn pair(before: &str, after: &str) -> Value {
    diff(before, after, "--with 1 --format json").json()["shaders"][0].take()
}

fn differences(pair: &Value) -> String {
    let rows = pair["listing"].as_array().unwrap().iter();
    rows.map(|row| row["difference"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_moved_load_is_found_under_other_registers() {
    let load = "global_load_b32 v3, v0, s[0:1]\n";
    let after =
        CODE.replace(load, "").replace("v_mul", &format!("{load}v_mul")).replace("v3", "v9").replace("v1", "v3");
    let found = pair(CODE, &after);
    assert_eq!(differences(&found), "same moved changed changed moved same changed same same");
    let parting = &found["first_differences"][0];
    assert_eq!((&parting["kind"], &found["instructions_changed"]), (&json!("order"), &json!(4)));
    assert_eq!(parting["before"], json!({ "line": 2, "text": "v_mul_f32 v1, 2.0, v0" }));
    assert_eq!(parting["after"], json!({ "line": 2, "text": "global_load_b32 v9, v0, s[0:1]" }));

    let text = diff(CODE, &after, "").stdout;
    assert!(text.contains("The orders first part here:\n    <stdin>:2: v_mul_f32"), "{text}");
    assert!(text.lines().any(|line| line.contains("global_load_b32 v3") && line.ends_with('<')), "{text}");
}

#[test]
fn other_registers_or_waits_are_no_other_order() {
    let first = |after: String| pair(CODE, &after)["first_differences"][0].take();
    let renamed = first(CODE.replace("v2", "v7"));
    assert_eq!((&renamed["kind"], &renamed["after"]["line"]), (&json!("operands"), &json!(3)));
    let padded = first(CODE.replace("v_sub", "s_nop 0\nv_sub"));
    assert_eq!(
        (&padded["kind"], &padded["before"], &padded["after"]["line"]),
        (&json!("waits"), &Value::Null, &json!(6))
    );
}

#[test]
fn two_alike_instructions_that_change_places_are_known_by_their_operands() {
    let lines = ["v_rcp_f32 v2, v0\n", "v_rcp_f32 v3, v1\n"];
    let [before, after] =
        [[0, 1], [1, 0]].map(|order| format!("; gpu: navi31\n{}s_endpgm\n", order.map(|at| lines[at]).concat()));
    let found = pair(&before, &after);
    assert_eq!((&found["first_differences"][0]["kind"], &found["instructions_changed"]), (&json!("order"), &json!(1)));
}

#[test]
fn every_row_of_both_sides_is_listed_once_and_in_order() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let before = format!("; gpu: navi31\n{}", body(seed, 1).repeat(if seed < 2 { 60 } else { 2 }));
        let mut lines: Vec<&str> = before.lines().skip(1).filter(|_| random.u8(..8) > 0).collect();
        for label in ["one:", "two:", "s_nop 0"] {
            let (count, [a, b]) = (lines.len(), [(); 2].map(|()| random.usize(..lines.len())));
            lines.swap(a, b);
            lines.insert(random.usize(..count), label);
        }
        let after = format!("; gpu: navi31\n{}\n", lines.join("\n"));
        let found = pair(&before, &after);
        for (side, text) in [("before", &before), ("after", &after)] {
            let listed = found["listing"].as_array().unwrap().iter().filter_map(|row| row[side]["line"].as_u64());
            let code = text.lines().zip(1..).filter(|(line, _)| line.starts_with(['v', 's']));
            assert!(listed.eq(code.map(|(_, number)| number)), "seed {seed}, {side}");
        }
    }
}
