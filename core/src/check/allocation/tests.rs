use super::{Fault, check};
use crate::analysis::register_use::RegisterUse;
use crate::compilers::Model;
use crate::ir::{Edit, Instr, InstrId, Program, Reg, RegRange, Value};
use crate::passes::allocate;
use crate::target::Target;
use crate::testing::{self, aco, listing, target};
use crate::trace::Trace;

/// A divergent loop that swaps two values, with a scalar counter, a saved `scc`, a tied operand and a linear VGPR.
const LOOP: &str = "BB0
    /* logical preds: / linear preds: / kind: top-level, */
    v1: %1:v[0], v1: %2:v[1], s1: %3:s[0] = p_startpgm
    lv1: %20 = p_start_linear_vgpr
    s2: %21 = p_parallelcopy %0:exec
    s1: %22:scc = s_cmp_eq_u32 %3, 0
    p_branch BB1
    BB1
    /* logical preds: BB0, BB1, / linear preds: BB0, BB2, / kind: loop-header, */
    v1: %4 = p_phi %1, %5
    v1: %5 = p_phi %2, %4
    s1: %6 = p_linear_phi 9, %7
    s1: %7, s1: %8:scc = s_sub_u32 %6, 1
    v1: %9 = v_fmac_f32 %4, %4, %5
    ds_write_b32 %9, %1
    p_logical_end
    s2: %0:exec, s1: %10:scc = s_andn2_b64 %0:exec, 1
    p_cbranch_z %0:exec BB3, BB2
    BB2
    /* logical preds: / linear preds: BB1, / kind: uniform, */
    p_branch BB1
    BB3
    /* logical preds: BB1, / linear preds: BB1, / kind: loop-exit, */
    s2: %0:exec = p_parallelcopy %21
    s1: %11 = s_cselect_b32 %7, 0, %22:scc
    v2: %12 = p_create_vector %5, %11
    ds_write_b64 %4, %12
    p_end_linear_vgpr %20
    s_endpgm";

fn allocated(ssa: &Program, target: &Target) -> Program {
    let (mut output, mut trace) = (ssa.clone(), Trace::new(false));
    allocate::run(&mut output, target, &Model::default(), &mut trace);
    assert_eq!(trace.gave_up(), None);
    output
}

fn checked_loop() -> (Program, Program) {
    let ssa = aco(LOOP);
    let output = allocated(&ssa, &target("navi31", 64));
    assert_eq!(check(&ssa, &output), Ok(14), "{:#?}", listing(&output));
    (ssa, output)
}

fn find(program: &Program, name: &str) -> InstrId {
    program.instrs().find(|(_, instr)| instr.name() == name).unwrap().0
}

fn shift(reg: &mut Option<RegRange>) {
    *reg = reg.map(|reg| RegRange { first: Reg(reg.first.0 + 2), ..reg });
}

#[test]
fn leaving_out_any_move_is_caught() {
    let (ssa, output) = checked_loop();
    let moves: Vec<_> = output.instrs().filter(|(_, it)| it.line.is_none() && !it.definitions.is_empty()).collect();
    assert!(moves.len() >= 10);
    for (missing, instr) in moves {
        let mut faulty = output.clone();
        faulty.retain(|id, _| id != missing);
        assert!(matches!(check(&ssa, &faulty), Err(Fault::WrongValue { .. })), "{instr:?}");
    }
}

#[test]
fn reading_any_other_register_is_caught() {
    let (ssa, output) = checked_loop();
    for (id, instr) in output.instrs() {
        for index in (0..instr.operands.len()).filter(|&index| instr.operand_reg(index).is_some()) {
            let mut faulty = output.clone();
            let Value::Place(place) = &mut faulty.instr_mut(id).operands[index].value else { unreachable!() };
            shift(&mut place.reg);
            assert!(check(&ssa, &faulty).is_err(), "operand {index} of {instr:?}");
        }
    }
}

#[test]
fn a_value_that_the_next_iteration_needs_must_not_be_overwritten() {
    let (ssa, mut faulty) = checked_loop();
    // `%1` is read in every iteration, but not after this point of the listing.
    let (store, latch) = (find(&faulty, "ds_write_b32"), crate::ir::BlockId(1));
    assert_eq!(faulty[store].operand_reg(1), Some(RegRange::single(Reg::vgpr(0))));
    let id = faulty.add(Instr::clone(aco("v0 = v_mov_b32 0").instrs().next().unwrap().1));
    faulty.apply(Edit::Insert { block: latch, at: faulty[latch].instrs.len() - 1, id });
    assert!(matches!(check(&ssa, &faulty), Err(Fault::WrongValue { reader, .. }) if reader == store));
}

#[test]
fn a_missing_instruction_and_an_inverted_branch_are_caught() {
    let (ssa, output) = checked_loop();
    let (mut faulty, store) = (output.clone(), find(&output, "ds_write_b32"));
    faulty.retain(|id, _| id != store);
    assert_eq!(check(&ssa, &faulty), Err(Fault::Malformed(store)));
    let (mut faulty, branch) = (output.clone(), find(&output, "s_cbranch_execz"));
    faulty.instr_mut(branch).opcode = crate::ir::Op::S_CBRANCH_EXECNZ.into();
    assert_eq!(check(&ssa, &faulty), Err(Fault::Malformed(branch)));
}

#[test]
fn a_linear_vgpr_must_have_its_register_to_itself() {
    let ssa = aco("v1: %1 = v_mov_b32 0\nlv1: %2 = p_start_linear_vgpr");
    let mut faulty = allocated(&ssa, &target("navi31", 64));
    assert_eq!(check(&ssa, &faulty), Ok(0));
    faulty.instr_mut(InstrId(1)).definitions[0].place.reg = Some(RegRange::single(Reg::vgpr(0)));
    assert_eq!(check(&ssa, &faulty), Err(Fault::SharesLinearVgpr(InstrId(0))));
}

/// A loop of copies and arithmetic on values of all sizes, whose phis shuffle them.
fn random_ssa(random: &mut fastrand::Rng) -> String {
    const CLASSES: [(&str, u16); 7] = [("s1", 4), ("s2", 8), ("v1b", 1), ("v2b", 2), ("v1", 4), ("v6b", 6), ("v2", 8)];
    let mut values: Vec<(&str, u16)> = CLASSES.repeat(2);
    let mut text: String =
        (1..).zip(&values).map(|(n, (class, _))| format!("{class}: %{n} = p_unit_test\n")).collect::<Vec<_>>().concat();
    let pick = |random: &mut fastrand::Rng, values: &[(&str, u16)], class: &str| {
        let candidates: Vec<_> = (1..).zip(values).filter(|(_, value)| value.0 == class).map(|(n, _)| n).collect();
        candidates[random.usize(..candidates.len())]
    };
    values.extend(CLASSES.repeat(2));
    let mut body = String::new();
    for _ in 0..25 {
        let (class, bytes) = CLASSES[random.usize(..CLASSES.len())];
        let mut any = |class| format!("%{}", pick(random, &values, class));
        let operations = match class {
            "s1" => [format!("p_extract_vector {}, 1", any("s2")), format!("s_cselect_b32 1, 0, {}:scc", any("s1"))],
            "s2" => [format!("p_create_vector {}, {}", any("s1"), any("s1")), "p_parallelcopy -2.0".into()],
            "v1b" => [format!("p_extract_vector {}, 5", any("v6b")), format!("p_parallelcopy {}", any("v1b"))],
            "v2b" => [
                format!("p_create_vector {}, {}", any("v1b"), any("v1b")),
                format!("p_extract_vector {}, 3", any("s2")),
            ],
            "v1" => [
                format!("v_fmac_f32 {}, {}, {}", any("v1"), any("v1"), any("s1")),
                format!("p_create_vector {}, 1.0", any("v2b")),
            ],
            "v6b" => [
                format!("p_create_vector {}, {}, 0x7f", any("v1b"), any("v1")),
                format!("p_extract_vector {}, 0", any("v2")),
            ],
            _ => [
                format!("p_create_vector {}, {}", any("v1"), any("v1")),
                format!("p_create_vector {}, {}", any("v2b"), any("v6b")),
            ],
        };
        values.push((class, bytes));
        body += &format!("{class}: %{} = {}\n", values.len(), operations[random.usize(..2)]);
        body += &format!("p_unit_test %{}\n", random.usize(1..=values.len()));
    }
    // The back edge leaves from the block that also exits, or from one of its own.
    let latch = random.u32(1..=2);
    text +=
        &format!("BB1\n/* logical preds: BB0, BB{latch}, / linear preds: BB0, BB{latch}, / kind: loop-header, */\n");
    for (n, (class, _)) in (15..).zip(CLASSES.repeat(2)) {
        let phi = if class.starts_with('s') { "p_linear_phi" } else { "p_phi" };
        text += &format!(
            "{class}: %{n} = {phi} %{}, %{}\n",
            pick(random, &values[..14], class),
            pick(random, &values, class)
        );
    }
    let after_body = |n| format!("BB{n}\n/* logical preds: BB1, / linear preds: BB1, / kind: uniform, */\n");
    let last_read = random.usize(1..=values.len());
    format!("BB0\n{text}{body}{}{}p_unit_test %{last_read}", after_body(2), after_body(3))
}

#[test]
fn random_programs_are_allocated_rightly() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let text = random_ssa(&mut random);
        let ssa = aco(&text);
        let output = allocated(&ssa, &target("navi31", 64));
        assert!(output.instrs().all(|(_, instr)| !instr.is_pseudo() || instr.name() == "p_unit_test"), "{text}");
        assert!(check(&ssa, &output).is_ok(), "{:?}\n{text}\n{:#?}", check(&ssa, &output), listing(&output));
    }
}

#[test]
fn damaged_ssa_gets_an_answer_with_registers_that_exist() {
    const WORDS: [&str; 18] = [
        "v8:",
        "s3:",
        "v3b:",
        "lv2:",
        "%4",
        "%9,",
        "%99",
        "%0:m0",
        "%6:vcc",
        "%5:a[255]",
        "%7:v[3][16:32]",
        "-1",
        "0.5,",
        "p_split_vector",
        "p_create_vector",
        "p_phi",
        "v_fmac_f32",
        "BB7",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    let mut refused = 0;
    for _ in 0..300 {
        let mut words: Vec<_> = LOOP.split(' ').filter(|word| !word.is_empty()).collect();
        for _ in 0..12 {
            let at = random.usize(..words.len());
            let like = |word: &&str| {
                word.ends_with(':') == words[at].ends_with(':') && word.contains('_') == words[at].contains('_')
            };
            if !words[at].ends_with('\n') && words[at] != "=" {
                words[at] = random.choice(WORDS.into_iter().filter(like).collect::<Vec<_>>()).unwrap_or(words[at]);
            }
        }
        let ssa = testing::first_program(&words.join(" "));
        let (mut output, mut trace) = (ssa.clone(), Trace::new(true));
        allocate::run(&mut output, &target("navi31", 64), &Model::default(), &mut trace);
        assert!(output.instrs().flat_map(|(_, it)| it.reads().chain(it.writes())).all(|reg| reg.index() < Reg::COUNT));
        refused += usize::from(check(&ssa, &output).is_err());
    }
    assert!((1..300).contains(&refused), "{refused}");
}

#[test]
#[ignore = "needs a folder of compiled shaders in WAVELENS_CASES"]
fn every_compiled_shader_is_allocated_rightly() {
    let folder = std::env::var("WAVELENS_CASES").unwrap();
    let (mut shaders, mut reads, mut too_many_registers, mut wrong) = (0, 0, 0, Vec::new());
    for case in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let Ok(text) = std::fs::read_to_string(case.join("spilled.aco")) else { continue };
        let facts: serde_json::Value = serde_json::from_slice(&std::fs::read(case.join("case.json")).unwrap()).unwrap();
        let target = target(facts["gpu"].as_str().unwrap(), facts["wave"].as_u64().unwrap() as u32);
        let ssa = testing::first_program(&text);
        let output = allocated(&ssa, &target);
        shaders += 1;
        too_many_registers += usize::from(RegisterUse::of(&output).exceeds(&target));
        match check(&ssa, &output) {
            Ok(count) => reads += count,
            Err(fault) => wrong.push((case, fault)),
        }
    }
    println!("{shaders} shaders, {reads} operands checked, {too_many_registers} past the hardware's registers");
    assert!(shaders > 0 && wrong.is_empty(), "{} wrong: {wrong:?}", wrong.len());
}
