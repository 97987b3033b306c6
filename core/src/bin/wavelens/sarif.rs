//! What `check` found, as SARIF 2.1.0 for code scanning.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};
use wavelens::view::{Acceptance, Accepted, Finding, FindingKind, RuleEntry, Standing, Tally};

use crate::checked::Checked;
use crate::failure::Failure;
use crate::room::{Entry, Full, Room};

/// Viewers show little but results, so what was left out is one too.
const NOT_CHECKED: &str = "not-checked";
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Default)]
pub struct Log {
    results: Vec<Entry>,
    room: Room,
    rules: BTreeSet<String>,
}

#[derive(Serialize)]
struct Whole {
    #[serde(rename = "$schema")]
    schema: &'static str,
    runs: [Run; 1],
    version: &'static str,
}

#[derive(Serialize)]
struct Run {
    #[serde(flatten)]
    about: Value,
    results: Vec<Entry>,
}

impl Log {
    /// Accepted findings are left out unless `all` asks for them, since not every service heeds a suppression.
    pub fn add(&mut self, checked: &Checked, path: &Path, all: bool) -> Result<(), Full> {
        let (report, uri) = (&checked.report, uri(path));
        let last_kind = if all { FindingKind::Unneeded } else { FindingKind::Differs };
        for finding in report.findings.iter().filter(|finding| finding.kind <= last_kind) {
            self.push(result(finding, checked, &uri))?;
        }
        for Accepted { finding, by } in report.accepted.iter().filter(|_| all) {
            let mut result = result(finding, checked, &uri);
            result["suppressions"] =
                json!([{ "kind": if *by == Acceptance::Comment { "inSource" } else { "external" } }]);
            self.push(result)?;
        }
        for omission in &report.omissions {
            self.push(json!({
                "ruleId": NOT_CHECKED,
                "level": "error",
                "message": message(&checked.input.places.in_words(&format!("Not checked in {}. {}", checked.name, omission.sentence))),
                "locations": [location(checked, &uri, omission.lines.first().copied().unwrap_or(1))],
            }))?;
        }
        Ok(())
    }

    fn push(&mut self, result: Value) -> Result<(), Full> {
        self.rules.extend(result["ruleId"].as_str().map(String::from));
        self.results.push(self.room.admit(&result)?);
        Ok(())
    }

    pub fn write(self, total: Tally, failures: &[Failure], out: &mut dyn Write) -> io::Result<()> {
        let catalogue = wavelens::catalogue(None);
        let rules = self.rules.iter().map(|id| rule(id, catalogue.iter().find(|rule| rule.id == *id)));
        let notices =
            failures.iter().map(|failure| json!({ "level": "error", "message": message(&failure.to_string()) }));
        let about = json!({
            "tool": { "driver": { "name": "Wavelens", "version": env!("CARGO_PKG_VERSION"), "rules": Value::from_iter(rules) } },
            "invocations": [{
                "executionSuccessful": failures.is_empty() && total.standing != Standing::Incomplete,
                "toolExecutionNotifications": Value::from_iter(notices),
            }],
            "properties": { "standing": total.standing, "verdict": total.headline(), "accepted": total.accepted },
        });
        let schema = "https://json.schemastore.org/sarif-2.1.0.json";
        let whole = Whole { schema, runs: [Run { about, results: self.results }], version: "2.1.0" };
        serde_json::to_writer(&mut *out, &whole)?;
        writeln!(out)
    }
}

fn rule(id: &str, entry: Option<&RuleEntry>) -> Value {
    let Some(RuleEntry { title, when, effect, why, .. }) = entry else {
        let title = if id == NOT_CHECKED { "Code that could not be checked" } else { id };
        return json!({ "id": id, "shortDescription": message(title) });
    };
    json!({
        "id": id,
        "shortDescription": message(title),
        "fullDescription": message(when),
        "help": message(&format!("When: {when}\nThen: {effect}\nWhy: {why}")),
    })
}

fn result(finding: &Finding, checked: &Checked, uri: &str) -> Value {
    let level = match finding.kind {
        FindingKind::Missing => "error",
        FindingKind::Possible => "warning",
        _ => "note",
    };
    let mut sentences = vec![format!("{}.", finding.title)];
    sentences.extend(finding.notes.iter().map(ToString::to_string));
    if let Some(fix) = &finding.fix {
        sentences.push(format!("{}: `{}`.", fix.caption(), fix.code.join("`, `")));
        sentences.extend(fix.side_effect.iter().map(|words| format!("But {words}")));
    }
    let related = finding.parts.iter().enumerate().map(|(id, part)| {
        let mut place = location(checked, uri, part.line);
        (place["id"], place["message"]) = (id.into(), message(&part.label.to_string()));
        place
    });
    json!({
        "ruleId": finding.rule,
        "level": level,
        "message": message(&checked.input.places.in_words(&sentences.join(" "))),
        "locations": [location(checked, uri, finding.line)],
        "relatedLocations": Value::from_iter(related),
        "properties": { "kind": finding.kind, "function": checked.name },
    })
}

/// Even in plain text, SARIF takes `[a](b)` for a link and `{0}` for an argument. Pasted names must become neither.
fn message(text: &str) -> Value {
    json!({ "text": text.replace("](", "] (").replace('{', "{{").replace('}', "}}") })
}

fn location(checked: &Checked, main: &str, line: u32) -> Value {
    let (file, line) = checked.input.places.of(line);
    let uri = file.map_or_else(|| main.into(), |file| uri(Path::new(&file)));
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": { "startLine": line } } })
}

/// Code scanning finds a file by its path from the repository's root, where the command is run.
fn uri(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(&here).or_else(|_| path.strip_prefix(".")).unwrap_or(path);
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let scheme = if path.has_root() { "file://" } else { "" };
    format!("{scheme}{}", utf8_percent_encode(&text, ESCAPED_IN_PATHS))
}
