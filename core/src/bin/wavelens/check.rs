//! The command `check`.

use std::io::{self, Write};

use serde_json::{Value, json};
use wavelens::view::{CheckReport, Finding, FindingKind, GenerationCheck};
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
    /// Empty unless the GPU is a guess.
    pub generations: Vec<GenerationCheck>,
}

impl Checked<'_> {
    /// Whether it passes on some of the generations that it may be for, and fails on others.
    pub fn depends_on_gpu(&self) -> bool {
        let fails = |check: &GenerationCheck| check.count(FindingKind::Missing) > 0;
        self.generations.iter().any(fails) && !self.generations.iter().all(fails)
    }

    fn status(&self) -> Status {
        let unread = self.report.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        match self.report.count(FindingKind::Missing) {
            _ if unread || self.depends_on_gpu() => Status::BadInput,
            0 => Status::Fine,
            _ => Status::Missing,
        }
    }
}

pub fn files(arguments: &CheckArguments, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let options = shared.options()?;
    let (mut status, mut document) = (Status::Fine, Document::default());
    let mut fail = |failure: Failure| {
        report::message("error", failure);
        Status::BadInput
    };
    let mut written = Ok(());
    for path in &arguments.files {
        let input = match Input::read(path) {
            Ok(input) => input,
            Err(failure) => {
                status = fail(failure);
                continue;
            }
        };
        for checked in shaders(&input, &options, shared) {
            let checked = checked.map_err(&mut fail);
            status = status.max(checked.as_ref().map_or_else(|&status| status, Checked::status));
            let Ok(checked) = checked else { continue };
            report::diagnostics(&input, &checked.report.diagnostics);
            match shared.format {
                Format::Text => written = written.and_then(|()| findings::write(&checked, arguments.all, out)),
                Format::Json => document.add(&checked),
            }
            if checked.depends_on_gpu() {
                let cause = format!("{}: the verdict depends on the GPU, which is a guess; give --gpu", checked.name);
                fail(input.failure(cause));
            }
        }
    }
    if shared.format == Format::Json {
        written = document.write(out);
    }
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
        let generations = report.gpu_is_guess.then(|| input.document.check_candidates(shader, options)).transpose();
        let generations = generations.map_err(|error| input.failure(error))?.unwrap_or_default();
        Ok(Checked { input, number: shader + 1, name: summaries[shader].name.clone(), report, generations })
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
            json!({ "generation": check.generation, "gpu": check.gpu, "findings": gaps })
        };
        self.shaders.push(json!({
            "file": checked.input.name,
            "shader": checked.number,
            "name": checked.name,
            "gpu": report.gpu,
            "wave": report.wave,
            "instructions": report.instructions,
            "verdict": report.verdict,
            "depends_on_gpu": checked.depends_on_gpu(),
            "totals": Value::from_iter(FindingKind::ALL.map(|kind| (kind.name(), report.count(kind)))),
            "caveats": Value::from_iter(report.caveats.iter().map(ToString::to_string)),
            "diagnostics": report.diagnostics,
            "generations": Value::from_iter(checked.generations.iter().map(generation)),
        }));
    }

    fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let Self { findings, needed, shaders } = self;
        let lists = [("findings", findings), ("needed", needed), ("shaders", shaders)];
        let fields = lists.into_iter().map(|(name, list)| (name, Value::Array(list)));
        writeln!(out, "{}", Value::from_iter(fields.chain([("version", JSON_VERSION.into())])))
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
        "fix": finding.fix,
    })
}
