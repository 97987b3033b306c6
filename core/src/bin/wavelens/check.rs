//! The command `check`.

use std::io::{self, Write};

use serde_json::{Value, json};
use wavelens::view::{CheckReport, Finding, FindingKind, Fix, GenerationCheck, Omission, Standing, Tally};
use wavelens::{JSON_VERSION, Options, Severity};

use crate::arguments::{CheckArguments, Format, Shared};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::{findings, report};

/// One shader or function, checked.
pub struct Checked<'a> {
    pub input: &'a Input,
    /// From 1.
    pub number: usize,
    pub name: String,
    pub report: CheckReport,
}

pub fn files(arguments: &CheckArguments, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let options = shared.options()?;
    let (mut is_bad_input, mut tallies, mut document) = (false, Vec::new(), Document::default());
    let mut fail = |failure: Failure| {
        report::message("error", failure);
        is_bad_input = true;
    };
    let (mut has_unread_lines, mut written) = (false, Ok(()));
    for path in &arguments.files {
        let Ok(input) = Input::read(path).map_err(&mut fail) else { continue };
        for checked in shaders(&input, &options, shared) {
            let Ok(checked) = checked.map_err(&mut fail) else { continue };
            tallies.push(checked.report.tally);
            has_unread_lines |= checked.report.diagnostics.iter().any(|found| found.severity == Severity::Error);
            report::diagnostics(&input, &checked.report.diagnostics);
            match shared.format {
                Format::Text => written = written.and_then(|()| findings::write(&checked, arguments.all, out)),
                Format::Json => document.add(&checked),
            }
            if checked.report.depends_on_gpu() {
                let cause = format!("{}: the verdict depends on the GPU, which is a guess; give --gpu", checked.name);
                fail(input.failure(cause));
            }
        }
    }
    let (checked, total) =
        (tallies.len(), tallies.into_iter().chain(is_bad_input.then_some(Tally::UNCHECKED)).sum::<Tally>());
    written = match shared.format {
        Format::Json => document.write(total, out),
        Format::Text if checked > 1 => written.and_then(|()| writeln!(out, "In all: {}.", total.headline())),
        Format::Text => written,
    };
    let status = match total.standing {
        _ if is_bad_input || has_unread_lines => Status::NoAnswer,
        Standing::Safe => Status::Fine,
        Standing::Incomplete => Status::NoAnswer,
        Standing::Missing => Status::Missing,
    };
    match written.and_then(|()| out.flush()) {
        // A reader that stops early must not turn a failed check into a pass.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(status as i32),
        result => Ok(result.map(|()| status)?),
    }
}

fn shaders<'a>(
    input: &'a Input,
    options: &'a Options,
    shared: &Shared,
) -> impl Iterator<Item = Result<Checked<'a>, Failure>> {
    let summaries = input.document.shaders();
    let chosen = shared.shader.map_or(0..summaries.len(), |number| number.get() - 1..number.get());
    chosen.map(move |shader| {
        let report = input.document.check(shader, options).map_err(|error| input.failure(error))?;
        Ok(Checked { input, number: shader + 1, name: summaries[shader].name.clone(), report })
    })
}

#[derive(Default)]
struct Document {
    findings: Vec<Value>,
    needed: Vec<Value>,
    shaders: Vec<Value>,
}

impl Document {
    fn add(&mut self, checked: &Checked) {
        let report = &checked.report;
        for finding in &report.findings {
            let list = if finding.kind == FindingKind::Needed { &mut self.needed } else { &mut self.findings };
            list.push(finding_json(finding, checked));
        }
        let generation = |check: &GenerationCheck| {
            let gaps: Vec<Value> = check.gaps.iter().flatten().map(|gap| finding_json(gap, checked)).collect();
            json!({ "generation": check.generation, "gpu": check.gpu, "standing": check.tally.standing, "findings": gaps })
        };
        let omission =
            |omission: &Omission| json!({ "lines": omission.lines, "message": omission.sentence.to_string() });
        self.shaders.push(json!({
            "file": checked.input.name,
            "shader": checked.number,
            "name": checked.name,
            "gpu": report.gpu,
            "wave": report.wave,
            "instructions": report.instructions,
            "standing": report.tally.standing,
            "verdict": report.tally.headline(),
            "left_out": Value::from_iter(report.omissions.iter().map(omission)),
            "depends_on_gpu": report.depends_on_gpu(),
            "totals": Value::from_iter(FindingKind::ALL.map(|kind| (kind.name(), report.count(kind)))),
            "caveats": Value::from_iter(report.caveats.iter().map(ToString::to_string)),
            "diagnostics": report.diagnostics,
            "generations": Value::from_iter(report.candidates.iter().map(generation)),
        }));
    }

    fn write(self, total: Tally, out: &mut dyn Write) -> io::Result<()> {
        let Self { findings, needed, shaders } = self;
        let lists = [("findings", findings), ("needed", needed), ("shaders", shaders)];
        let fields = lists.into_iter().map(|(name, list)| (name, Value::Array(list)));
        writeln!(
            out,
            "{}",
            Value::from_iter(fields.chain([("standing", json!(total.standing)), ("version", JSON_VERSION.into())]))
        )
    }
}

fn finding_json(finding: &Finding, checked: &Checked) -> Value {
    let parts = finding.parts.iter().map(|part| json!({ "line": part.line, "does": part.label.to_string() }));
    json!({
        "file": checked.input.name,
        "shader": checked.number,
        "kind": finding.kind,
        "rule": finding.rule,
        "line": finding.line,
        "message": finding.title.to_string(),
        "notes": Value::from_iter(finding.notes.iter().map(ToString::to_string)),
        "instructions": Value::from_iter(parts),
        "path": finding.path,
        "fix": finding.fix.as_ref().filter(|fix| fix.side_effect.is_none()).map(fix_json),
        "suggestion": finding.fix.as_ref().filter(|fix| fix.side_effect.is_some()).map(fix_json),
    })
}

fn fix_json(Fix { action, line, code, side_effect }: &Fix) -> Value {
    let mut fix = json!({ "action": action, "line": line, "code": code });
    side_effect.iter().for_each(|words| fix["but"] = words.to_string().into());
    fix
}
