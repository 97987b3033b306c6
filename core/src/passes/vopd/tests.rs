use super::*;
use crate::check::pairs::{self, Fault, Flaw};
use crate::explain::Scene;
use crate::ir::Instr;
use crate::testing::{self, aco, target};
use crate::text::print;
use crate::trace::Decision;
use crate::view::PairingOutcome;

fn paired_on(gpu: &str, release: &str, text: &str) -> Vec<String> {
    let (input, target) = (aco(text), target(gpu, 32));
    let (output, _) = testing::run(run, &input, &target, Model::mesa(release));
    assert_eq!(pairs::check(&input, &output, target.generation()), Ok(()));
    output.instrs().map(|(_, instr)| print::compact(&output, instr)).collect()
}

fn paired(text: &str) -> Vec<String> {
    paired_on("navi31", "26.1", text)
}

const EXAMPLE: &str = "v4 = v_mul_f32 v0, v1\nv6 = v_rcp_f32 v0\nv5 = v_add_f32 v2, v3";

#[test]
fn what_cannot_pair_sinks_and_the_later_half_is_x() {
    assert_eq!(paired(EXAMPLE), ["v5 = v_dual_add_f32 v2, v3 :: v4 = v_dual_mul_f32 v0, v1", "v6 = v_rcp_f32 v0"]);
    let (_, trace) = testing::run(run, &aco(EXAMPLE), &target("navi31", 32), Model::mesa("26.1"));
    let rules: Vec<_> = trace.steps().iter().map(|step| step.event.gist().rule.id).collect();
    assert_eq!(rules, ["vopd-unfit-first", "vopd-pick", "vopd-pair"]);
}

#[test]
fn a_step_cites_the_rules_that_ruled_out_a_partner() {
    let input = aco("v4 = v_mul_f32 v0, v1\nv6 = v_add_f32 v2, v3");
    let (_, trace) = testing::run(run, &input, &target("navi31", 32), Model::mesa("26.1"));
    let cited = |id| trace.steps().iter().map(|step| step.event.gist().cites(id)).collect::<Vec<_>>();
    assert_eq!([cited("vopd-parity"), cited("vopd-banks")], [[false, true], [false, false]]);
}

#[test]
fn wave64_and_older_chips_are_left_alone() {
    for target in [target("navi31", 64), target("navi21", 32)] {
        let (output, trace) = testing::run(run, &aco(EXAMPLE), &target, Model::mesa("26.1"));
        assert_eq!((output.instr_count(), trace.left_alone()), (3, Some(LeftAlone::NoPairs)));
    }
}

#[test]
fn a_swap_ends_a_conflict_and_keeps_the_meaning() {
    for (text, pair) in [
        ("v4 = v_mul_f32 v0, v1\nv5 = v_sub_f32 v8, v2", "v5 = v_dual_subrev_f32 v2, v8 :: v4 = v_dual_mul_f32 v0, v1"),
        ("v4 = v_mov_b32 v0\nv5 = v_mov_b32 v8", "v5 = v_dual_mov_b32 v8 :: v4 = v_dual_add_nc_u32 0, v0"),
        ("v4 = v_mul_f32 v0, v1\nv5 = v_mov_b32 v8", "v5 = v_dual_mov_b32 v8 :: v4 = v_dual_mul_f32 v1, v0"),
        (
            "v4 = v_cndmask_b32 v0, v2, vcc_lo\nv5 = v_mov_b32 v8",
            "v4 = v_dual_cndmask_b32 v0, v2, vcc_lo :: v5 = v_dual_add_nc_u32 0, v8",
        ),
    ] {
        assert_eq!(paired(text), [pair]);
    }
}

#[test]
fn constants_become_the_literal() {
    for (single, half) in [
        ("v_bfrev_b32 1", "v_dual_mov_b32 0x80000000"),
        ("v_fma_f32 v0, 2.0, -1.0", "v_dual_fmaak_f32 2.0, v0, 0xbf800000"),
        ("v_fma_f32 2.0, v0, v1", "v_dual_fmamk_f32 v0, v1, 0x40000000"),
        ("v_dot2c_f32_f16 1.0, v1, v5", "v_dual_dot2acc_f32_f16 0x3c00, v1, v5"),
        ("v_dot2_f32_f16 v1, 0.5.yx, v5", "v_dual_dot2acc_f32_f16 0x38000000, v1, v5"),
        ("v_dot2_f32_f16 v1, 2.0.xx*[1,-1], v5", "v_dual_dot2acc_f32_f16 0xc0004000, v1, v5"),
        ("v_dot2_f32_f16 v1, 1.0.xx, v5", "v_dual_dot2acc_f32_f16 1.0, v1, v5"),
        ("v_dot2_f32_bf16 1.0.yy, v1, v5", "v_dual_dot2acc_f32_bf16 1.0, v1, v5"),
        ("v_dot2_f32_bf16 v1, s2, v5", "v_dual_dot2acc_f32_bf16 s2, v1, v5"),
    ] {
        assert_eq!(
            paired(&format!("v4 = v_mov_b32 0\nv5 = {single}")),
            [format!("v5 = {half} :: v4 = v_dual_mov_b32 0")]
        );
    }
}

#[test]
fn a_dot_product_must_add_plain_factors_to_its_own_result() {
    for operands in ["v1, v2, v6", "v1.yx, v2, v5", "v1, -v2, v5", "s1, 1.0, v5", "v1, v2, v5 clamp"] {
        assert_eq!(paired(&format!("v4 = v_mov_b32 0\nv5 = v_dot2_f32_f16 {operands}")).len(), 2, "{operands}");
    }
}

#[test]
fn the_releases_differ_in_their_banks() {
    let one_register = "v4 = v_mul_f32 v0, v0\nv5 = v_add_f32 v0, v0";
    let counts = [("gfx1201", "25.0"), ("gfx1201", "26.1"), ("navi31", "26.1")];
    assert_eq!(counts.map(|(gpu, release)| paired_on(gpu, release, one_register).len()), [2, 1, 2]);
    assert_eq!(paired_on("navi31", "26.2", EXAMPLE)[0], "v5 = v_dual_add_f32 v3, v2 :: v4 = v_dual_mul_f32 v0, v1");
    assert_eq!(paired_on("gfx1201", "26.2", EXAMPLE)[0], paired(EXAMPLE)[0]);
}

#[test]
fn on_gfx12_only_the_second_half_may_overwrite_the_others_operand() {
    let text = "v4 = v_mul_f32 v5, v2\nv5 = v_add_f32 v0, v3";
    assert_eq!(paired_on("gfx1201", "26.1", text), ["v4 = v_dual_mul_f32 v5, v2 :: v5 = v_dual_add_f32 v0, v3"]);
    let y_only = text.replace("v_mul_f32", "v_and_b32");
    assert_eq!([paired_on("gfx1201", "26.1", &y_only).len(), paired(&y_only).len()], [2, 1]);
}

/// Why the first and the last line are a pair or are not.
fn why(text: &str) -> (PairingOutcome, String) {
    let (input, target, model) = (aco(text), target("navi31", 32), Model::mesa("26.1"));
    let (_, trace) = testing::run(run, &input, &target, model);
    let (ids, rules) = ([0, input.instr_count() as u32 - 1].map(InstrId), Rules::of(&target, model).unwrap());
    let inquiry = inquire(&input, ids, rules, target.generation(), trace.steps()).unwrap();
    let scene = Scene { program: &input, block: BlockId(0), target: &target, model };
    let answer = crate::explain::vopd::answer(&scene, &inquiry, inquiry.step);
    (answer.outcome, answer.sentence.to_string())
}

#[test]
fn each_reason_for_no_pair_is_named() {
    use PairingOutcome::*;
    let far: String = (10..30).map(|to| format!("v{} = v_mov_b32 0\n", 2 * to + 1)).collect();
    let pair = |between: &str| format!("v4 = v_mul_f32 v0, v1\n{between}v5 = v_add_f32 v2, v3");
    for (text, outcome, words) in [
        (pair(""), Paired, "every condition"),
        (pair("").replace("v_add_f32 v2, v3", "v_rcp_f32 v2"), Opcode, "an opcode that no pair can hold"),
        (pair("").replace("v2, v3", "-v2, v3"), Opcode, "has a modifier"),
        (pair("").replace("v2, v3", "v2, s3"), Opcode, "second operand that is not a VGPR"),
        (
            pair("").replace("v_add_f32", "v_and_b32").replace("v_mul_f32", "v_add_u32"),
            Opcode,
            "only be the second half",
        ),
        (pair("").replace("v5", "v6"), Parity, "`v4` and `v6` are both even"),
        (pair("").replace("v0, v1", "v0, v0").replace("v2, v3", "v8, v8"), Bank, "`v0` and `v8`, compete for one bank"),
        (pair("").replace("v0,", "0x100,").replace("v2,", "0x200,"), Literal, "`0x100` and `0x200`"),
        (pair("").replace("v2, v3", "v2, v4"), Dependence, "reads `v4`"),
        (pair("v3 = v_rcp_f32 v4\n"), Dependence, "`v3 = v_rcp_f32` (line 2) has to stay between"),
        (pair("v9 = ds_read_b32 v8\n"), Distance, "`v9 = ds_read_b32` (line 2) stood between them"),
        (pair(&far), Distance, "20 instructions lay between them"),
        (pair("BB1\n"), Distance, "different blocks"),
        (pair("v6 = v_mov_b32 0\nv7 = v_mov_b32 v5\n"), Taken, "fitted too and stood further down"),
    ] {
        let (found, sentence) = why(&text);
        assert!(found == outcome && sentence.contains(words), "{text}\n{found:?}: {sentence}");
    }
}

#[test]
fn the_checker_rejects_each_kind_of_wrong_pair() {
    let flaw = |input: &str, pair: &str| {
        let (input, pair) = (aco(input), aco(pair));
        let mut output = input.clone();
        *output.instr_mut(InstrId(0)) = Instr::clone(&pair[InstrId(0)]);
        output.retain(|id, _| id != InstrId(input.instr_count() as u32 - 1));
        pairs::check(&input, &output, target("navi31", 32).generation())
    };
    let plainly = |a: &str, b: &str| flaw(&format!("{a}\n{b}"), &format!("{a} :: {b}").replace("v_", "v_dual_"));
    let wrong = |flaw| Err(Fault::Pair(InstrId(0), flaw));
    assert_eq!(plainly("v4 = v_mul_f32 v0, v1", "v5 = v_add_f32 v2, v3"), Ok(()));
    assert_eq!(plainly("v4 = v_mul_f32 v0, v1", "v6 = v_add_f32 v2, v3"), wrong(Flaw::Parity));
    assert_eq!(plainly("v4 = v_mul_f32 v0, v1", "v5 = v_add_f32 v8, v3"), wrong(Flaw::Banks));
    assert_eq!(plainly("v4 = v_and_b32 v0, v1", "v5 = v_add_f32 v2, v3"), wrong(Flaw::Encoding));
    assert_eq!(plainly("v4 = v_mul_f32 0x100, v1", "v5 = v_add_f32 0x200, v3"), wrong(Flaw::Scalars));
    assert_eq!(plainly("v4 = v_mul_f32 v0, v1", "v5 = v_add_f32 v2, v4"), wrong(Flaw::Dependence));
    let swapped = "v4 = v_dual_mul_f32 v0, v1 :: v5 = v_dual_sub_f32 v3, v2";
    assert_eq!(flaw("v4 = v_mul_f32 v0, v1\nv5 = v_sub_f32 v2, v3", swapped), wrong(Flaw::Meaning));
    let crossing = flaw("v4 = v_mul_f32 v0, v1\nv2 = v_rcp_f32 v9\nv5 = v_sub_f32 v3, v2", swapped);
    assert!(matches!(crossing, Err(Fault::Order(_))), "{crossing:?}");
}

#[test]
fn random_code_gets_only_pairs_that_the_checker_accepts_and_every_step_has_words() {
    let mut random = fastrand::Rng::with_seed(16);
    for (gpu, release) in [("navi31", "25.0"), ("navi31", "26.2"), ("gfx1201", "25.0"), ("gfx1201", "26.2")].repeat(10)
    {
        let line = |_| {
            let [a, b, c] = [(); 3].map(|()| random.u8(..10));
            let first = [format!("v{b}"), format!("v{b}"), format!("s{b}"), "2.0".into(), format!("0x10{}", b % 2)];
            let first = &first[random.usize(..first.len())];
            match random.u8(..12) {
                0 => format!("v{a} = ds_read_b32 v{b}"),
                1 => format!("exec_lo = s_mov_b32 s{b}"),
                2 => format!("v{a} = v_cndmask_b32 {first}, v{c}, vcc_lo"),
                3 => format!("v{a} = v_fmac_f32 {first}, v{c}, v{a}"),
                4 => format!("v{a} = v_fma_f32 {first}, v{c}, v{b}"),
                5 | 6 => format!("v{a} = v_mov_b32 {first}"),
                kind => format!(
                    "v{a} = {} {first}, v{c}",
                    ["v_sub_f32", "v_lshlrev_b32", "v_max_f32"][usize::from(kind % 3)]
                ),
            }
        };
        let text = (0..60).map(line).collect::<Vec<_>>().join("\n");
        assert!(paired_on(gpu, release, &text).len() < 60);
        let (input, target, model) = (aco(&text), target(gpu, 32), Model::mesa(release));
        let (_, trace) = testing::run(run, &input, &target, model);
        for (headline, evidence) in testing::explanations_in(model, &input, &target, &trace) {
            let rows = evidence.window.unwrap().sections.into_iter().flat_map(|section| section.rows);
            assert_eq!(rows.filter(|row| row.is_chosen).count(), 1, "{}", headline.sentence);
        }
    }
}
