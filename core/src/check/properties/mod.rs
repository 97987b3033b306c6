//! Seeded random programs go through each pass and then its checker, and planted faults must be found.

mod hardware;
mod skeleton;
mod ssa;

use fastrand::Rng;

use super::code::{self, Cause};
use super::schedule::{self, Fault, Tie};
use crate::compilers::{Grouping, Model};
use crate::ir::{Instr, InstrId, Program, WaitCounts};
use crate::passes::{delays, hazards, ilp, pre_ra, si_blocks, waits};
use crate::target::Target;
use crate::testing::{self, aco, explanations, listing};
use crate::text::print;
use crate::trace::Trace;

const GPUS: [&str; 7] = ["polaris10", "vega10", "navi10", "navi21", "navi31", "gfx1150", "gfx1201"];
const SEEDS: u64 = 105;

struct Case {
    seed: u64,
    rng: Rng,
    target: Target,
    program: Program,
}

fn cases(generate: fn(&mut Rng, &Target) -> String) -> impl Iterator<Item = Case> {
    (0..SEEDS).zip(GPUS.iter().cycle()).map(move |(seed, gpu)| {
        let (mut rng, target) = (Rng::with_seed(seed), testing::target(gpu, 64));
        Case { seed, program: aco(&generate(&mut rng, &target)), rng, target }
    })
}

fn ssa_cases() -> impl Iterator<Item = Case> {
    cases(|rng, _| ssa::generate(rng))
}

fn hardware_cases() -> impl Iterator<Item = Case> {
    cases(|rng, target| hardware::generate(rng, target.generation()))
}

type Pass<Event> = fn(&mut Program, &Target, &Model, &mut Trace<Event>);

impl Case {
    fn after<Event>(mut self, pass: Pass<Event>) -> Self {
        pass(&mut self.program, &self.target, &Model::default(), &mut Trace::new(false));
        self
    }

    fn finished(self) -> Self {
        self.after(ilp::run).after(waits::run).after(hazards::run).after(delays::run)
    }

    /// What the checker of pasted code finds missing in `program`.
    fn missing(&self, program: &Program) -> Vec<code::Need> {
        code::check(program, &self.target, code::Tolerated::None)
            .unwrap()
            .missing()
            .map(|gap| gap.need.clone())
            .collect()
    }

    fn pick(&mut self, accepts: impl Fn(&Instr) -> bool) -> Option<InstrId> {
        let candidates: Vec<_> = self.program.instrs().filter(|(_, instr)| accepts(instr)).map(|(id, _)| id).collect();
        self.rng.choice(candidates)
    }

    fn show(&self) -> String {
        format!("seed {} on {}:\n{}", self.seed, self.target.gpu.name, print::program(&self.program))
    }
}

/// Also makes sure that the scheduler has something to do in most cases.
fn assert_schedules_hold<Event>(cases: impl Iterator<Item = Case>, pass: Pass<Event>, other: Model) {
    let mut changed = 0;
    for case in cases {
        let model = if case.seed % 3 == 0 { &other } else { &Model::default() };
        let (output, _) = testing::run(pass, &case.program, &case.target, model);
        assert_eq!(schedule::check(&case.program, &output), [], "{}", case.show());
        changed += u64::from(output.blocks != case.program.blocks);
    }
    assert!(changed > SEEDS / 2, "only {changed} programs were reordered");
}

#[test]
fn pre_ra_keeps_every_order() {
    assert_schedules_hold(ssa_cases(), pre_ra::run, Model::changed(|model| model.pre_ra.barriers_stop_scans = true));
}

#[test]
fn si_blocks_keeps_every_order() {
    assert_schedules_hold(
        ssa_cases(),
        si_blocks::run,
        Model::changed(|model| model.si_blocks.grouping = Grouping::Order),
    );
}

#[test]
fn ilp_keeps_every_order() {
    assert_schedules_hold(
        hardware_cases(),
        ilp::run,
        Model::default().switched(&|key| (key == "latencies").then_some("legacy")),
    );
}

#[test]
fn without_its_interlock_rules_pre_ra_breaks_interlocks_and_nothing_else() {
    let mut broken = 0;
    for case in ssa_cases() {
        let model = Model::changed(|model| model.pre_ra.pops_rules = false);
        let (output, _) = testing::run(pre_ra::run, &case.program, &case.target, &model);
        for fault in schedule::check(&case.program, &output) {
            assert!(
                matches!(fault, Fault::Swapped { tie: Tie::SectionStart | Tie::SectionEnd, .. }),
                "{fault:?} in {}",
                case.show()
            );
            broken += 1;
        }
    }
    assert!(broken > 0);
}

#[test]
fn a_reader_put_before_its_writer_is_found() {
    let mut planted = 0;
    for mut case in ssa_cases().chain(hardware_cases()) {
        let feeds = |writer: &Instr, reader: &Instr| {
            reader.temps_read().any(|temp| writer.temps_defined().any(|written| written == temp))
                || reader
                    .reads()
                    .any(|reg| writer.temps_defined().count() == 0 && writer.writes().any(|written| written == reg))
        };
        let block = case.rng.usize(..case.program.blocks.len());
        let ids = &case.program.blocks[block].instrs;
        let pairs = (0..ids.len()).flat_map(|reader| (0..reader).map(move |writer| (writer, reader)));
        let pairs: Vec<_> =
            pairs.filter(|&(writer, reader)| feeds(&case.program[ids[writer]], &case.program[ids[reader]])).collect();
        let Some((writer, reader)) = case.rng.choice(pairs) else { continue };
        let mut output = case.program.clone();
        output.blocks[block].instrs[writer..=reader].rotate_right(1);
        let faults = schedule::check(&case.program, &output);
        assert!(
            matches!(faults[..], [Fault::Swapped { later, .. }] if later == ids[reader]),
            "{faults:?} in {}",
            case.show()
        );
        planted += 1;
    }
    assert!(planted > SEEDS);
}

#[test]
fn finished_code_lacks_no_wait_and_no_mitigation() {
    for case in hardware_cases().map(Case::finished) {
        let missing = case.missing(&case.program);
        assert!(missing.is_empty(), "{missing:?} in {}", case.show());
    }
}

#[test]
fn code_from_which_a_pass_was_left_out_is_faulted() {
    let lacking = |case: Case, is_wait: bool| {
        case.missing(&case.program).iter().any(|need| matches!(need.cause, Cause::Wait(..)) == is_wait)
    };
    let without_waits =
        hardware_cases().map(|case| lacking(case.after(hazards::run), true)).filter(|&lacks| lacks).count();
    let without_hazards =
        hardware_cases().map(|case| lacking(case.after(waits::run), false)).filter(|&lacks| lacks).count();
    assert!(without_waits as u64 > SEEDS / 2, "{without_waits}");
    // Hazards are rarer.
    assert!(without_hazards as u64 > SEEDS / 4, "{without_hazards}");
}

#[test]
fn a_deleted_wait_for_a_scalar_load_is_found() {
    let mut planted = 0;
    for mut case in hardware_cases() {
        // With no other operation on the counter and no loop, each of the pass's waits is the only thing that helps.
        case.program.blocks.truncate(1);
        case.program.retain(|_, instr| instr.is_smem() || instr.is_salu() || instr.is_valu());
        let mut case = case.after(waits::run);
        let Some(wait) = case.pick(|instr| WaitCounts::of(instr).is_some()) else { continue };
        case.program.retain(|id, _| id != wait);
        assert!(
            case.missing(&case.program).iter().any(|need| matches!(need.cause, Cause::Wait(..))),
            "{}",
            case.show()
        );
        planted += 1;
    }
    assert!(planted > 5, "only {planted} faults were planted");
}

#[test]
fn recovered_waits_are_rebuilt_exactly() {
    // On GFX10 recovery leaves some store waits to the hazard pass.
    for case in hardware_cases().filter(|case| case.target.gpu.name != "navi10").map(|case| case.after(waits::run)) {
        let mut input = case.program.clone();
        waits::strip(&mut input, &case.target, &Model::default());
        let (output, trace) = testing::run(waits::run, &input, &case.target, &Model::default());
        assert_eq!(listing(&output), listing(&case.program), "{}", case.show());
        assert!(explanations(&input, &case.target, &trace).iter().all(|(headline, _)| !headline.sentence.is_empty()));
    }
}

#[test]
fn delays_only_add_hints_and_a_second_run_adds_none() {
    for case in hardware_cases().map(|case| case.after(waits::run)) {
        let (hinted, trace) = testing::run(delays::run, &case.program, &case.target, &Model::default());
        assert!(
            explanations(&case.program, &case.target, &trace).iter().all(|(headline, _)| !headline.sentence.is_empty())
        );
        let (mut again, _) = testing::run(delays::run, &hinted, &case.target, &Model::default());
        assert_eq!(listing(&again), listing(&hinted), "{}", case.show());
        delays::strip(&mut again);
        assert_eq!(again.blocks, case.program.blocks);
    }
}
