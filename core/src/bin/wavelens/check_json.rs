//! What `check` found, as JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use wavelens::view::{Accepted, Finding, FindingKind, Fix, GenerationCheck, Omission, Standing, Tally};
use wavelens::{JSON_VERSION, Options};

use crate::checked::Checked;
use crate::room::{Entry, Full, Room};

#[derive(Default, Serialize)]
pub struct Document {
    accepted: Vec<Entry>,
    covered: Vec<Entry>,
    findings: Vec<Entry>,
    needed: Vec<Entry>,
    shaders: Vec<Entry>,
    #[serde(skip)]
    room: Room,
}

impl Document {
    pub fn add(&mut self, checked: &Checked, options: &Options) -> Result<(), Full> {
        let (report, input) = (&checked.report, checked.input);
        let known: Vec<_> = report.findings.iter().chain(report.accepted.iter().map(|it| &it.finding)).collect();
        if known.iter().any(|finding| finding.kind == FindingKind::Missing) {
            // If these cannot be worked out, neither can a check with a baseline, and that one says so.
            for finding in input.document.covered(checked.number - 1, options, &known).unwrap_or_default() {
                let fingerprint = input.document.fingerprint(&finding);
                let entry = json!({ "file": input.name, "function": checked.name, "fingerprint": fingerprint });
                self.covered.push(self.room.admit(&entry)?);
            }
        }
        for finding in &report.findings {
            let list = if finding.kind == FindingKind::Needed { &mut self.needed } else { &mut self.findings };
            list.push(self.room.admit(&finding_json(finding, checked))?);
        }
        for Accepted { finding, by } in &report.accepted {
            let mut entry = finding_json(finding, checked);
            entry["by"] = json!(by);
            self.accepted.push(self.room.admit(&entry)?);
        }
        let generation = |check: &GenerationCheck| {
            let gaps: Vec<Value> = check.gaps.iter().flatten().map(|gap| finding_json(gap, checked)).collect();
            json!({ "generation": check.generation, "gpu": check.gpu, "standing": check.tally.standing, "findings": gaps })
        };
        let omission =
            |omission: &Omission| json!({ "lines": omission.lines, "message": omission.sentence.to_string() });
        let mut shader = json!({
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
            "accepted": report.tally.accepted,
            "caveats": Value::from_iter(report.caveats.iter().map(ToString::to_string)),
            "diagnostics": report.diagnostics,
        });
        checked.input.places.in_json(&mut shader);
        shader["generations"] = Value::from_iter(report.candidates.iter().map(generation));
        self.shaders.push(self.room.admit(&shader)?);
        Ok(())
    }

    pub fn write(self, total: Tally, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Whole {
            #[serde(flatten)]
            lists: Document,
            standing: Standing,
            version: u32,
        }
        serde_json::to_writer(&mut *out, &Whole { lists: self, standing: total.standing, version: JSON_VERSION })?;
        writeln!(out)
    }
}

fn finding_json(finding: &Finding, checked: &Checked) -> Value {
    let parts = finding.parts.iter();
    let parts = parts.map(|part| json!({ "line": part.line, "does": part.label.to_string(), "origin": part.origin }));
    let mut entry = json!({
        "file": checked.input.name,
        "shader": checked.number,
        "function": checked.name,
        "fingerprint": checked.input.document.fingerprint(finding),
        "kind": finding.kind,
        "rule": finding.rule,
        "line": finding.line,
        "origin": finding.origin,
        "message": finding.title.to_string(),
        "notes": Value::from_iter(finding.notes.iter().map(ToString::to_string)),
        "instructions": Value::from_iter(parts),
        "path": finding.path,
        "fix": finding.fix.as_ref().filter(|fix| fix.side_effect.is_none()).map(fix_json),
        "suggestion": finding.fix.as_ref().filter(|fix| fix.side_effect.is_some()).map(fix_json),
    });
    checked.input.places.in_json(&mut entry);
    entry
}

fn fix_json(Fix { action, line, code, side_effect, .. }: &Fix) -> Value {
    let mut fix = json!({ "action": action, "line": line, "code": code });
    side_effect.iter().for_each(|words| fix["but"] = words.to_string().into());
    fix
}
