//! The hit and the near miss that the reference page of each rule shows.

use std::path::Path;

use super::super::{run, strip};
use crate::compilers::Model;
use crate::explain::{Explain, Scene};
use crate::ir::Program;
use crate::target::Target;
use crate::testing::{self, aco, listing};
use crate::trace::{Decision, Outcome};
use crate::view::{PanelBody, Role};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples/hazards");

fn rules_with_examples() -> Vec<String> {
    let names = std::fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let rules: Vec<_> = names.filter_map(|name| Some(name.strip_suffix(".hit.aco")?.to_owned())).collect();
    assert!(rules.len() >= 39);
    rules
}

fn example(name: &str) -> (Program, Target, Model) {
    let text = std::fs::read_to_string(Path::new(FOLDER).join(format!("{name}.aco"))).unwrap();
    let header: Vec<_> = text.lines().next().unwrap().split(' ').collect();
    let program = aco(&text.lines().filter(|line| !line.starts_with(';')).collect::<Vec<_>>().join("\n"));
    let target = Target { stage: program.stage.unwrap(), ..testing::target(header[2], header[4].parse().unwrap()) };
    (program, target, Model::changed(|model| model.hazards.force_waitdeps = text.contains("options: force-waitdeps")))
}

#[test]
fn every_hit_is_mitigated_under_its_own_rule() {
    for rule in rules_with_examples() {
        let (input, target, model) = example(&format!("{rule}.hit"));
        let (output, trace) = testing::run(run, &input, &target, &model);
        assert_eq!(listing(&output), listing(&example(&format!("{rule}.hit.expected")).0), "{rule}");
        let events = || trace.steps().iter().map(|step| &step.event);
        assert!(events().any(|event| event.rule().id == rule), "{rule} is not cited");
        let fires = if matches!(&*rule, "join-predecessors" | "loop-second-visit") { "valu-trans-use" } else { &rule };
        assert!(events().all(|event| event.outcome() != Outcome::Changed || event.rule().id == fires), "{rule}");
    }
}

#[test]
fn every_near_miss_is_left_alone() {
    for rule in rules_with_examples() {
        let (input, target, model) = example(&format!("{rule}.miss"));
        assert_eq!(listing(&testing::run(run, &input, &target, &model).0), listing(&input), "{rule}");
    }
}

#[test]
fn stripping_a_result_gives_its_input() {
    for rule in rules_with_examples() {
        let (mut result, target, model) = example(&format!("{rule}.hit.expected"));
        strip(&mut result, &target, &model);
        assert_eq!(listing(&result), listing(&example(&format!("{rule}.hit")).0), "{rule}");
    }
}

#[test]
fn every_step_has_a_sentence_and_every_change_is_marked() {
    for name in rules_with_examples().iter().flat_map(|rule| [format!("{rule}.hit"), format!("{rule}.miss")]) {
        let (input, target, model) = example(&name);
        let (program, trace) = testing::run(run, &input, &target, &model);
        for step in trace.steps() {
            let scene = Scene { program: &program, block: step.block, target: &target, model: &model };
            assert!(step.event.headline(&scene).sentence.to_string().ends_with('.'), "{name}");
            let is_marked = step.event.evidence(&scene, &[]).marks.iter().any(|mark| mark.role == Role::Changed);
            assert_eq!(is_marked, step.event.outcome() == Outcome::Changed, "{name}");
        }
    }
}

#[test]
fn a_mitigation_shows_its_cause_its_distance_and_its_immediate() {
    let (target, model) = (testing::target("navi31", 32), Model::default());
    let input = aco("v8 = v_log_f32 v8\nv9 = v_log_f32 v9\nv1 = v_mov_b32 0\nv8 = v_mul_f32 s2, v8\ns_endpgm");
    let (program, trace) = testing::run(run, &input, &target, &model);
    let step = trace.steps().iter().find(|step| step.event.outcome() == Outcome::Changed).unwrap();
    let scene = Scene { program: &program, block: step.block, target: &target, model: &model };
    let evidence = step.event.evidence(&scene, &[]);
    let marks: Vec<_> = evidence.marks.iter().map(|mark| (program[mark.instr].line, &*mark.label)).collect();
    assert_eq!(
        marks,
        [
            (None, "inserted"),
            (Some(4), "triggers it"),
            (Some(1), "armed it"),
            (Some(2), "VALU 1 · trans 1"),
            (Some(3), "VALU 2")
        ]
    );
    let titles: Vec<_> = evidence.panels.iter().map(|panel| &*panel.title).collect();
    assert_eq!(titles, ["Distance", "s_waitcnt_depctr 0x0fff", "Armed at this step"]);
    let PanelBody::Table { rows, .. } = &evidence.panels[2].body else { panic!("not a table") };
    let ages: Vec<_> = rows.iter().map(|row| row[2].text.to_string()).collect();
    assert_eq!(ages, ["2 of 6 VALUs, 1 of 2 trans", "1 of 6 VALUs, 0 of 2 trans"]);
}
