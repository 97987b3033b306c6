//! Puts the examples of every row to every walker.
//!
//! `static/examples/hazards/ID.txt` has a row's cases, each under a line `== hit` or `== miss` that may go on with a
//! remark. In a hit, `+` marks the lines that the cure adds, and `-` those that it replaces. In a miss, `~` marks the one
//! line without which it would be a hit. A first line such as `not in: mesa-25.0` names the compilers that lack the row.
//! A case under `== hit from mesa-26.1` is a miss for the releases before, and the other way round. A heading such
//! as `== hit, differs` names the kind of `check`'s finding, and `== hit, asked by AMD` a difference that LLVM leaves alone.

use super::{Backing, HazardRule, Kind};
use crate::check::code::{self, Half};
use crate::compilers::{MODELS, Model};
use crate::ir::Program;
use crate::passes::hazards::{llvm, run, strip};
use crate::target::{Stage, Target};
use crate::testing::{self, aco, explanations_in, listing};
use crate::trace::{Decision, Outcome};
use crate::view::{Finding, FindingKind, Role};
use crate::{Document, Options};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples/hazards");

struct Example {
    rule: HazardRule,
    /// For a failure's message.
    name: String,
    not_in: String,
    /// Earlier releases get it wrong.
    since: String,
    text: String,
    is_hit: bool,
    cured: Option<String>,
}

fn examples(rule: HazardRule) -> Vec<Example> {
    let file = std::fs::read_to_string(format!("{FOLDER}/{rule:?}.txt")).unwrap_or_default();
    let (not_in, cases) = file.split_once("== ").unwrap_or_default();
    let mut examples = Vec::new();
    for (heading, case) in cases.split("\n== ").filter_map(|case| case.split_once('\n')) {
        let without = |mark: char| -> String {
            let lines = case.lines().filter(|line| !line.starts_with(mark));
            lines.flat_map(|line| [line.trim_start_matches(['+', '-', '~']), "\n"]).collect()
        };
        let name = format!("{rule:?}, {heading}");
        let since =
            heading.split([' ', ':']).skip(2).take(1).find(|word| word.starts_with("mesa-")).unwrap_or_default();
        let example = |text, is_hit, cured, since: &str| Example {
            rule,
            name: name.clone(),
            not_in: not_in.into(),
            since: since.into(),
            text,
            is_hit,
            cured,
        };
        let is_hit = heading.starts_with("hit");
        examples.push(example(without('+'), is_hit, is_hit.then(|| without('-')), since));
        examples.extend(case.contains("\n~").then(|| example(without('~'), true, None, "")));
    }
    examples
}

/// The first line gives the GPU and the wave size.
fn read(text: &str) -> (Program, Target) {
    let header: Vec<_> = text.split_whitespace().collect();
    let program = aco(&text.lines().filter(|line| !line.starts_with(';')).collect::<Vec<_>>().join("\n"));
    let stage = program.stage.unwrap_or(Stage::COMPUTE);
    let continues = text.contains("options: continues=yes");
    (program, Target { stage, continues, ..testing::target(header[2], header[4].parse().unwrap()) })
}

#[test]
fn every_row_has_a_file_with_a_hit_a_cure_and_an_edge_and_every_file_has_a_row() {
    for rule in HazardRule::all().filter(|rule| !matches!(rule.row().kind, Kind::Habit)) {
        let has = |wanted: fn(&Example) -> bool| examples(rule).iter().any(wanted);
        assert!(has(|it| it.cured.is_some()) && has(|it| !it.is_hit), "{rule:?}.txt needs a hit and a miss");
        let has_window = matches!(rule.row().kind, Kind::Pair(_) | Kind::Spaced | Kind::Staged(_))
            && rule != HazardRule::ValuReadSgprEntry;
        assert!(!has_window || has(|it| it.is_hit && it.cured.is_none()), "{rule:?}.txt needs a miss with a `~` line");
    }
    for file in std::fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().file_name()) {
        assert!(HazardRule::all().any(|rule| file == *format!("{rule:?}.txt")), "{file:?} has no row");
    }
}

#[test]
fn the_pass_cures_and_explains_each_hit_under_its_own_rule_and_leaves_each_miss() {
    for (release, example) in MODELS.iter().flat_map(|it| HazardRule::all().flat_map(examples).map(move |ex| (it, ex)))
    {
        let Example { rule, name, .. } = &example;
        if example.not_in.split_whitespace().any(|id| id == release.id) {
            assert!(!release.has(rule.rule()), "{name}: {} has the row after all", release.id);
            continue;
        }
        let ((input, target), mut model) = (read(&example.text), release.clone());
        model.hazards.force_waitdeps = example.text.contains("options: force-waitdeps");
        let (output, trace) = testing::run(run, &input, &target, &model);
        let is_right = *release.id >= *example.since;
        assert!(release.has(rule.rule()), "{name}: is it in the set of {}?", release.id);
        assert_eq!(listing(&output) != listing(&input), example.is_hit == is_right, "{name}, in {}", release.id);
        if let Some((mut cured, _)) = example.cured.as_deref().filter(|_| is_right).map(read) {
            assert_eq!(listing(&output), listing(&cured), "{name}");
            strip(&mut cured, &target, &model);
            assert_eq!(listing(&cured), listing(&input), "{name}");
            assert!(trace.steps().iter().any(|step| step.event.rule == *rule), "{name} is not cited");
        }
        // A habit shows itself only with some hazard.
        let fires = if matches!(rule.row().kind, Kind::Habit) { HazardRule::ValuTransUse } else { *rule };
        for (step, (headline, evidence)) in trace.steps().iter().zip(explanations_in(&model, &input, &target, &trace)) {
            let (sentence, changes) = (headline.sentence.to_string(), step.event.gist().outcome == Outcome::Changed);
            assert!(!changes || step.event.rule == fires, "{name}");
            assert!(sentence.ends_with('.') && !sentence.contains(" .") && !sentence.contains('{'), "{sentence}");
            assert!(!evidence.detail.to_string().contains('{'), "{name}");
            assert_eq!(evidence.marks.iter().any(|mark| mark.role == Role::Changed), changes, "{name}");
        }
    }
}

#[test]
fn llvms_pass_cures_each_hit_on_cdna_under_its_own_rule_and_leaves_the_rest() {
    let mut tried = 0;
    for Example { rule, name, text, is_hit, cured, .. } in HazardRule::all().flat_map(examples) {
        let subject = |text: &str| Document::read(text).unwrap().subject(0, &Options::default()).unwrap();
        let (input, model) = (subject(&text), Model::named("llvm").unwrap());
        if input.target.gpu.cdna().is_none() {
            continue;
        }
        let program = input.listing().unwrap();
        let (output, trace) = testing::run(llvm::run, program, &input.target, model);
        let is_cured = is_hit && model.has(rule.rule()) && !name.contains("asked by AMD");
        assert_eq!(output.instr_count() > program.instr_count(), is_cured, "{name}");
        if let Some(cured) = cured.filter(|_| is_cured).as_deref().map(subject) {
            let pairs = output.instrs().zip(cured.listing().unwrap().instrs());
            assert!({ pairs }.all(|((_, got), (_, wanted))| got.same_as(wanted)), "{name}");
            assert!(trace.steps().iter().any(|step| step.event.gist().rule == rule.rule()), "{name} is not cited");
            tried += 1;
        }
    }
    assert!(tried > 40);
}

/// Only this release's driver turns XNACK on.
fn options() -> Options {
    let mut options = Options::default();
    options.set("compiler", "mesa-25.0").unwrap();
    options
}

/// The examples leave out memory waits.
fn findings(text: &str) -> Vec<Finding> {
    let report = Document::read(text).unwrap().check(0, &options()).unwrap();
    let is_memory_wait = |id: &str| id.starts_with("wait-") && id != HazardRule::WaitXcnt.rule().id;
    report.findings.into_iter().filter(|finding| !is_memory_wait(&finding.rule)).collect()
}

fn gaps(text: &str) -> Vec<Finding> {
    findings(text).into_iter().filter(|finding| finding.kind <= FindingKind::Differs).collect()
}

#[test]
fn check_finds_and_repairs_each_hit_and_accepts_each_cure_and_each_miss() {
    let hazards = HazardRule::all().filter(|rule| !matches!(rule.row().kind, Kind::Habit | Kind::ForcedWait));
    for Example { rule, name, mut text, is_hit, cured, .. } in hazards.flat_map(examples) {
        let (id, found) = (rule.rule().id, gaps(&text));
        let kind = match (rule.row().kind, rule.row().backing) {
            _ if name.contains("hit, differs") || name.contains("hit, asked by AMD") => FindingKind::Differs,
            _ if name.contains("hit, possible") || rule == HazardRule::Shift64LastVgpr => FindingKind::Possible,
            (Kind::Exit, _) | (_, Backing::WindowUnknown) => FindingKind::Possible,
            _ if rule == HazardRule::ValuReadSgprEntry => FindingKind::Differs,
            (_, Backing::AcoAlone) if !Model::default().hazards.lists(rule) => FindingKind::Possible,
            _ => FindingKind::Missing,
        };
        let is_disputed =
            rule.row().spacings.iter().all(|it| it.dispute.is_some()) && matches!(rule.row().kind, Kind::Spaced);
        let kind = if is_disputed { FindingKind::Differs } else { kind };
        assert_eq!(found.first().map(|gap| (gap.kind, &*gap.rule)), is_hit.then_some((kind, id)), "{name}");
        assert!(found.iter().flat_map(|gap| &gap.parts).all(|part| !part.label.is_empty()), "{name} lacks verbs");
        if rule == HazardRule::Shift64LastVgpr {
            // No wait helps, so there is no fix to make and nothing to credit.
            assert!(found.iter().all(|gap| gap.fix.is_none()) && cured.is_none_or(|it| gaps(&it).is_empty()), "{name}");
            continue;
        }
        for _ in found {
            let Some(gap) = gaps(&text).into_iter().next() else { break };
            text = Document::read(&text).unwrap().repair(0, &options(), &gap).expect(&name).apply(&text);
        }
        assert_eq!(gaps(&text), [], "{name}");
        if let Some(cured) = cured {
            assert_eq!(gaps(&cured), [], "{name}");
            assert!(findings(&cured).iter().any(|it| it.kind == FindingKind::Needed && it.rule == id), "{name}");
        }
    }
}

#[test]
fn in_shuffled_examples_the_pass_leaves_nothing_for_check_or_a_second_run() {
    let mut random = fastrand::Rng::with_seed(1);
    let targets = ["raven", "navi10", "navi21", "navi31", "gfx1201"].map(|gpu| testing::target(gpu, 64));
    for (model, target) in
        ["25.0", "26.2"].map(Model::mesa).into_iter().flat_map(|it| targets.clone().map(|on| (it, on)))
    {
        let known = HazardRule::all().filter(|&rule| rule.applies_to(&target) && model.hazards.lists(rule));
        let mut lines: Vec<_> = known.flat_map(examples).flat_map(|example| listing(&read(&example.text).0)).collect();
        lines.retain(|line| !["s_cbranch", "s_setpc", "s_swappc", "s_endpgm"].iter().any(|jump| line.contains(jump)));
        lines.sort();
        lines.dedup();
        for _ in (0..50).filter(|_| !lines.is_empty()) {
            let text: String = (0..30).flat_map(|_| [&lines[random.usize(..lines.len())], "\n"]).collect();
            let (once, _) = testing::run(run, &aco(&format!("{text}s_endpgm")), &target, model);
            assert_eq!(listing(&testing::run(run, &once, &target, model).0), listing(&once), "{text}");
            let report = code::gaps(&once, &target, &[Half::Hazards]).unwrap();
            let missed = report.missing().find(|gap| !gap.fault.is_some_and(|fault| fault.is_in(model)));
            assert!(missed.is_none(), "{missed:?} in {text}");
        }
    }
}
