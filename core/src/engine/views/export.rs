//! A session's traces and results as text and as JSON. The JSON has its own types, since its fields are a promise.

use std::io::{self, Write};

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::engine::run::{Session, Stage};
use crate::ir::InstrId;
use crate::pass::Pass;
use crate::text::{Diagnostic, print};
use crate::trace::Outcome;
use crate::view::{Agreement, Source, Verdict};

/// Of every JSON document. Fields may be added without raising it.
pub const JSON_VERSION: u32 = 1;

impl Session {
    /// Writes each decision on a line of its own: pass, step, block, rule and sentence.
    pub fn write_trace(&self, out: &mut dyn Write) -> io::Result<()> {
        for stage in &self.stages {
            for (step, gist) in stage.gists().enumerate() {
                let headline = stage.headline(step, &self.subject);
                let (pass, block, rule) = (stage.pass, stage.input[stage.narrative.block(step)].name(), gist.rule.id);
                writeln!(out, "{pass} {} {block} [{rule}] {}. {}", step + 1, headline.badge, headline.sentence)?;
            }
        }
        Ok(())
    }

    /// Writes the target, the verdicts and every decision as one JSON document.
    pub fn write_trace_json(&self, out: &mut dyn Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, &self.report(true))?)
    }

    /// Writes the target, the verdicts and the resulting program as one JSON document.
    #[doc(hidden)]
    pub fn write_output_json(&self, out: &mut dyn Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, &self.report(false))?)
    }

    fn report(&self, with_trace: bool) -> Report<'_> {
        let known = self.subject.facts.iter().filter(|fact| !fact.value.is_empty());
        let settings = known.map(|fact| SettingReport {
            key: &fact.key,
            value: &fact.value,
            source: fact.source,
            line: fact.line,
            reason: &fact.reason,
        });
        let passes = self.stages.iter().map(|stage| {
            let verdict = self.verdict(stage);
            let checked = stage.checked(&self.subject);
            PassReport {
                pass: stage.pass,
                matches_compiler: holds(&verdict),
                verdict: verdict.detail.to_string(),
                passes_check: checked.and_then(holds),
                check: checked.map(|checked| checked.detail.to_string()),
                notes: stage.notes.iter().map(ToString::to_string).collect(),
                instructions: with_trace.then(|| instructions(stage)),
                steps: with_trace.then_some(Steps { session: self, stage }),
            }
        });
        let (settings, passes) = (settings.collect(), passes.collect());
        Report { version: JSON_VERSION, settings, diagnostics: self.diagnostics(), passes, program: self.output() }
    }
}

fn holds(verdict: &Verdict) -> Option<bool> {
    (verdict.result != Agreement::Unknown).then_some(verdict.result == Agreement::Holds)
}

/// Every instruction that the stage's events can name, as the pass left it.
fn instructions(stage: &Stage) -> Vec<InstructionReport> {
    let program = &stage.output;
    let report = |id| InstructionReport { id, line: program[id].line, text: print::instruction(program, &program[id]) };
    (0..program.id_count() as u32).map(InstrId).map(report).collect()
}

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    settings: Vec<SettingReport<'a>>,
    diagnostics: &'a [Diagnostic],
    passes: Vec<PassReport<'a>>,
    program: String,
}

#[derive(Serialize)]
struct SettingReport<'a> {
    key: &'a str,
    value: &'a str,
    source: Source,
    line: Option<u32>,
    reason: &'a str,
}

#[derive(Serialize)]
struct PassReport<'a> {
    pass: Pass,
    matches_compiler: Option<bool>,
    verdict: String,
    passes_check: Option<bool>,
    check: Option<String>,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<Vec<InstructionReport>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Steps<'a>>,
}

#[derive(Serialize)]
struct InstructionReport {
    id: InstrId,
    line: Option<u32>,
    text: String,
}

#[derive(Serialize)]
struct StepReport {
    step: usize,
    block: String,
    rule: &'static str,
    outcome: Outcome,
    subject: Option<InstrId>,
    culprit: Option<InstrId>,
    anchor: Option<InstrId>,
    text: String,
    evidence: Box<RawValue>,
}

/// Worded one at a time as they are written, since there can be millions.
struct Steps<'a> {
    session: &'a Session,
    stage: &'a Stage,
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { session, stage } = self;
        let mut steps = serializer.serialize_seq(Some(stage.step_count()))?;
        for (step, gist) in stage.gists().enumerate() {
            let headline = stage.headline(step, &session.subject);
            steps.serialize_element(&StepReport {
                step: step + 1,
                block: stage.input[stage.narrative.block(step)].name(),
                rule: gist.rule.id,
                outcome: gist.outcome,
                subject: gist.subject,
                culprit: gist.culprit,
                anchor: gist.anchor,
                text: headline.sentence.to_string(),
                evidence: stage.narrative.event_json(step).map_err(S::Error::custom)?,
            })?;
        }
        steps.end()
    }
}
