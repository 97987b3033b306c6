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
fn a_branch_that_went_and_one_that_came_elsewhere_are_no_move() {
    let with_branch_before = |opcode: &str| CODE.replace(opcode, &format!("s_branch next\nnext:\n{opcode}"));
    let found = differences(&pair(&with_branch_before("v_add"), &with_branch_before("s_endpgm")));
    assert!(found.contains("gone") && found.contains("added") && !found.contains("moved"), "{found}");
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

#[test]
fn equal_text_stays_side_by_side_after_a_shift_and_other_block_numbers() {
    let before = include_str!("../../../../static/examples/matmul-tiled.log");
    let (start, code) = before.split_at(before.rfind("After lowering to hw").unwrap());
    let code = code.replacen("\nBB1\n", "\n\ts20 = s_mov_b32 77\n\ts21 = s_mov_b32 78\nBB1\n", 1).replace("BB4", "BB3");
    let after = format!("{start}{code}");
    assert!(before.contains("\nBB4\n"));
    for (found, expected) in [(pair(before, &after), "added added"), (pair(&after, before), "gone gone")] {
        let all = differences(&found);
        assert_eq!(all.replace("same", "").trim(), expected, "{all}");
        assert_eq!(found["instructions_changed"], 2);
        let rows = found["listing"].as_array().unwrap().iter();
        let mut same = rows.filter(|row| row["difference"] == "same" && row["before"]["line"].is_u64());
        assert!(same.clone().count() > 100 && same.all(|row| row["before"]["text"] == row["after"]["text"]));
    }
}

#[test]
fn equal_text_is_the_same_even_if_other_instructions_feed_it() {
    let stretch = "v_rcp_f32 v4, v2\nv_rcp_f32 v5, v3\nv_sqrt_f32 v6, v4\nv_sqrt_f32 v7, v5\ns_endpgm\n";
    let [before, after] = [[2, 3], [3, 2]].map(|[sum, product]| {
        format!("; gpu: navi31\nv_add_f32 v{sum}, 1.0, v0\nv_mul_f32 v{product}, 2.0, v0\n{stretch}")
    });
    assert_eq!(differences(&pair(&before, &after)), "same changed changed same same same same same");
}

#[test]
fn one_instruction_moves_past_several_that_compute_the_same() {
    let (one, several) = ("s_mov_b32 s0, 0\n", "v_mov_b32 v4, 0\nv_mov_b32 v5, 0\n");
    let [before, after] =
        [[several, one], [one, several]].map(|code| format!("; gpu: navi31\n{}s_endpgm\n", code.concat()));
    assert_eq!(differences(&pair(&before, &after)), "same moved same same moved same");
}

#[test]
fn equal_texts_are_said_to_be_so() {
    assert_eq!(diff(CODE, CODE, "").stdout, "Nothing differs in the one shader compared.\n");
    let json = diff(CODE, CODE, "--format json").json();
    assert_eq!((&json["compared"], &json["affected"]), (&json!(1), &json!(0)));
}
