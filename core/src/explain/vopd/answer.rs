//! Words for why two given instructions did or did not pair.

use super::placing::with_result;
use super::reasons::{self, NO_PAIRS};
use crate::compilers::aco::pairing::{Clash, Half};
use crate::explain::{Scene, code, count, prose};
use crate::ir::InstrId;
use crate::rules::VopdRule;
use crate::text::print;
use crate::trace::ilp::WINDOW;
use crate::trace::vopd::{Course, Inquiry};
use crate::view::{Check, CheckVerdict, Pairing, PairingOutcome, Prose, Span};

/// One condition of a pair: what it comes to if it fails, how it stands, and a clause that says so.
struct Condition {
    rule: VopdRule,
    outcome: PairingOutcome,
    verdict: CheckVerdict,
    words: Prose,
}

pub fn answer_without_pairs(scene: &Scene, ids: [InstrId; 2]) -> Pairing {
    let wave = scene.target.wave.lanes();
    let sentence = format!("{NO_PAIRS} This code is wave{wave} on {}.", scene.target.generation()).into();
    Pairing { instrs: texts(scene, ids), outcome: PairingOutcome::Target, sentence, checks: Vec::new(), step: None }
}

/// `step` is the step of the whole trace that settled it.
pub fn answer(scene: &Scene, inquiry: &Inquiry, step: Option<usize>) -> Pairing {
    let names = inquiry.instrs.map(|id| name(scene, id));
    let mut conditions = opcodes(scene, inquiry, &names);
    conditions.extend(fit(scene, inquiry, &names));
    let is_open = conditions.iter().all(|condition| condition.verdict == CheckVerdict::Passed);
    if let Some(course) = course(scene, inquiry.course, &names, is_open) {
        conditions.retain(|condition| condition.rule != course.rule);
        conditions.push(course);
    }
    // A chain through other instructions is the least plain of reasons.
    let is_chain = |condition: &&Condition| condition.rule == VopdRule::Dependence && inquiry.middle.is_some();
    let obstacle = conditions.iter().filter(|condition| condition.verdict == CheckVerdict::Failed).min_by_key(is_chain);
    let (outcome, sentence) = match (inquiry.course, obstacle) {
        (Course::Paired, None) => (PairingOutcome::Paired, prose!["They are a pair, since they meet every condition."]),
        (Course::Paired, Some(obstacle)) => {
            let release = scene.model.aco().name;
            (
                PairingOutcome::Paired,
                prose![
                    format!("They are a pair in the text, but {release} would not have joined them: "),
                    obstacle.words.clone(),
                    "."
                ],
            )
        }
        (_, Some(obstacle)) => (obstacle.outcome, prose!["They are not a pair, since ", obstacle.words.clone(), "."]),
        (_, None) => (
            PairingOutcome::Unknown,
            prose![
                "No rule keeps them apart. Why they are not a pair depends on the order in which the compiler met them, which this text does not show."
            ],
        ),
    };
    let check = |Condition { rule, verdict, words, .. }| Check {
        rule: rule.rule().id.into(),
        text: prose![words, "."].capitalised(),
        verdict,
    };
    let (checks, step) =
        (conditions.into_iter().map(check).collect(), step.filter(|_| is_open).map(|step| step as u32));
    Pairing { instrs: texts(scene, inquiry.instrs), outcome, sentence, checks, step }
}

fn texts(scene: &Scene, ids: [InstrId; 2]) -> [(String, Option<u32>); 2] {
    ids.map(|id| (print::compact(scene.program, &scene.program[id]), scene.program[id].line))
}

fn name(scene: &Scene, id: InstrId) -> Span {
    with_result(scene, id, &scene.program[id])
}

fn condition(rule: VopdRule, outcome: PairingOutcome, state: Result<Prose, Prose>) -> Condition {
    let verdict = if state.is_ok() { CheckVerdict::Passed } else { CheckVerdict::Failed };
    Condition { rule, outcome, verdict, words: state.unwrap_or_else(|words| words) }
}

fn opcodes(scene: &Scene, inquiry: &Inquiry, names: &[Span; 2]) -> Vec<Condition> {
    let unfit = |side: usize| {
        let why = reasons::unfit(&scene.program[inquiry.instrs[side]], inquiry.halves[side].err()?);
        Some(Err(prose![names[side].clone(), " ", why]))
    };
    let mut states: Vec<_> = (0..2).filter_map(unfit).collect();
    states.extend(states.is_empty().then(|| Ok("each can be half of a pair".into())));
    states.into_iter().map(|state| condition(VopdRule::Half, PairingOutcome::Opcode, state)).collect()
}

fn fit(scene: &Scene, inquiry: &Inquiry, names: &[Span; 2]) -> Vec<Condition> {
    let ([Ok(earlier), Ok(later)], Some(fit)) = (inquiry.halves, &inquiry.fit) else { return Vec::new() };
    let results = [earlier, later].map(|half: Half| half.result);
    let clashes: &[Clash] = fit.as_ref().err().map_or(&[], |clashes| clashes);
    let swap = fit.as_ref().ok().and_then(|form| form.swapped);
    let banks = swap.map_or(
        "their operands do not compete for one of the four banks that VGPRs are stored in".into(),
        |(_, both)| prose![reasons::conflict(both), ", but a swap of operands ends that"],
    );
    let literal = if earlier.literal.or(later.literal).is_some() {
        "they need only one literal (a 32-bit constant stored in the instruction)"
    } else {
        "they need no literal (a 32-bit constant stored in the instruction)"
    };
    let [first, second] = results.map(|result| prose![code(result), " is ", reasons::parity(result)]);
    let chain = inquiry.middle.map(|middle| {
        prose![
            name(scene, middle),
            " has to stay between them, as it shares registers with both, directly or through others"
        ]
    });
    let judge = |(rule, outcome, fine): (VopdRule, PairingOutcome, Prose)| {
        let clash = clashes
            .iter()
            .find(|clash| clash.rule() == rule && !(inquiry.is_overwritten && matches!(clash, Clash::Reads { .. })))
            .map(|&clash| reasons::clash(clash, names.clone(), results));
        let obstacle = clash.or(chain.clone().filter(|_| rule == VopdRule::Dependence));
        condition(rule, outcome, obstacle.map_or(Ok(fine), Err))
    };
    [
        (VopdRule::Places, PairingOutcome::Opcode, "at least one has an opcode that may be the first half".into()),
        (VopdRule::Dependence, PairingOutcome::Dependence, "neither needs the other's result".into()),
        (VopdRule::Parity, PairingOutcome::Parity, prose!["of the results, ", first, " and ", second]),
        (VopdRule::Banks, PairingOutcome::Bank, banks),
        (VopdRule::Literal, PairingOutcome::Literal, literal.into()),
    ]
    .map(judge)
    .into()
}

/// `is_open` says that nothing else keeps them apart. Otherwise, what the pass did with them is beside the point.
fn course(scene: &Scene, course: Course, names: &[Span; 2], is_open: bool) -> Option<Condition> {
    let waited = |lower: usize| prose![" when ", names[lower].clone(), " looked for a partner"];
    let (rule, outcome, words) = match course {
        Course::OtherBlocks => (VopdRule::Window, PairingOutcome::Distance, prose!["they are in different blocks"]),
        Course::PinnedBetween(pinned) => {
            let words =
                prose![name(scene, pinned), " stood between them, and pairing moves instructions only past arithmetic"];
            (VopdRule::Pinned, PairingOutcome::Distance, words)
        }
        Course::Unknown => return None,
        Course::Paired => {
            return Some(condition(
                VopdRule::Pair,
                PairingOutcome::Paired,
                Ok("they were placed one after the other".into()),
            ));
        }
        _ if !is_open => return None,
        Course::Taken { lower, partner } => {
            let words = prose![
                names[lower].clone(),
                " was placed first, and paired with ",
                name(scene, partner),
                ", which was waiting for a partner"
            ];
            (VopdRule::Pair, PairingOutcome::Taken, words)
        }
        Course::OutOfView { lower, between } => {
            let gap = format!("{} lay between them", count(between, "instruction"));
            (
                VopdRule::Window,
                PairingOutcome::Distance,
                prose![gap, waited(lower), format!(", and the pass sees only {WINDOW} at a time")],
            )
        }
        Course::Blocked { lower, by } => {
            let words = prose![names[1 - lower].clone(), " still had to stay above ", name(scene, by), waited(lower)];
            (VopdRule::Dependence, PairingOutcome::Dependence, words)
        }
        Course::PassedOver { lower, winner } => (
            VopdRule::Pair,
            PairingOutcome::Taken,
            prose![name(scene, winner), " fitted too and stood further down", waited(lower)],
        ),
    };
    Some(condition(rule, outcome, Err(words)))
}
