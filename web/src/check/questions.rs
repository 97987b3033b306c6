//! What the Check tab asks the engine.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{
    CheckReport, Diagnostic, Finding, GenerationCheck, PairAnswer, Position, Prose, Repair, Severity, Tally,
};

use crate::engine::{Desk, Question};

/// Trying a fix means reading the text again. Up to this size, the first findings' fixes come tried with the report.
const SMALL_TEXT_LINES: u32 = 400;
const MOST_TRIED_AT_ONCE: usize = 25;
/// About how many lines one answer judges, so that other questions get their turn.
const LINES_PER_TURN: u32 = 10_000;
const LINES_AT_A_GLANCE: u32 = 5_000;

/// The edit that makes a fix, or why it is left to the user.
pub type Tried = Result<Repair, Prose>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Findings;

#[derive(Serialize, Deserialize)]
pub struct Examined {
    pub report: CheckReport,
    /// For the editor.
    pub marks: Rc<Vec<Diagnostic>>,
    /// For the first findings, or for none.
    pub tried: Vec<Tried>,
}

impl Question for Findings {
    type Answer = Examined;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let (document, shader, options) = (desk.document()?, desk.shader()?, desk.options()?);
        let report = document.check(shader, &options)?;
        let is_small = document.shaders().iter().all(|shader| shader.line + shader.lines <= SMALL_TEXT_LINES);
        let first = report.findings.iter().take(if is_small { MOST_TRIED_AT_ONCE } else { 0 });
        let tried = first.map(|finding| document.repair(shader, &options, finding)).collect();
        Ok(Examined { marks: document.check_marks(&report).into(), report, tried })
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RepairOf(pub Finding);

impl Question for RepairOf {
    type Answer = Tried;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.document()?.repair(desk.shader()?, &desk.options()?, &self.0))
    }
}

/// The verdicts on some shaders, starting with this one. There are none past the last.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct VerdictsFrom(pub u32);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub tally: Tally,
    /// Those that bear on the verdict.
    pub marks: Rc<Vec<Diagnostic>>,
}

impl Question for VerdictsFrom {
    type Answer = Vec<Judged>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let (document, options) = (desk.document()?, desk.options()?);
        let mut lines = 0;
        let shaders = document.shaders().into_iter().enumerate().skip(self.0 as usize);
        let this_turn = shaders.take_while(|(_, shader)| {
            lines += shader.lines;
            lines - shader.lines < LINES_PER_TURN
        });
        let judge = |(index, _)| match document.check(index, &options) {
            Ok(report) => {
                let mut marks = document.check_marks(&report);
                marks.retain(|mark| mark.severity != Severity::Note && !report.tally.earns_tick());
                Judged { tally: report.tally, marks: marks.into() }
            }
            Err(_) => Judged { tally: Tally::UNCHECKED, marks: Rc::default() },
        };
        Ok(this_turn.map(judge).collect())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct EveryGeneration;

impl Question for EveryGeneration {
    type Answer = Vec<GenerationCheck>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        desk.document()?.check_everywhere(desk.shader()?, &desk.options()?)
    }
}

/// The first and the last selected line.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Between(pub (u32, u32));

impl Question for Between {
    type Answer = PairAnswer;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        desk.document()?.check_pair(desk.shader()?, &desk.options()?, self.0)
    }
}

/// The step at which a pass adds what a finding lacks.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MendingStep {
    pub line: u32,
    pub rule: String,
}

impl Question for MendingStep {
    type Answer = Option<Position>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.step_that_mends(self.line, &self.rule))
    }
}

/// How much is missing in the chosen function, if that is quick to tell. Nobody has asked, so nobody should wait for it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MissingAtAGlance;

impl Question for MissingAtAGlance {
    type Answer = u32;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let (document, shader) = (desk.document()?, desk.shader()?);
        let is_quick = document.shaders()[shader].lines <= LINES_AT_A_GLANCE;
        Ok(if is_quick { document.check(shader, &desk.options()?)?.tally.missing } else { 0 })
    }
}
