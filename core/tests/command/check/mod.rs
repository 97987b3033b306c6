//! `check`: through the command where its output matters, and through the engine where many cases do.

mod accepting;
mod cases;
mod examples;
mod faults;
mod fixes;
mod gfx12;
mod output;
mod pairs;
mod properties;
mod standing;

use wavelens::view::{CheckReport, Finding, FindingKind};
use wavelens::{Document, Options};

/// `target` is a GPU and a wave size, or empty.
fn options(target: &str) -> Options {
    let mut options = Options::default();
    for (key, value) in ["gpu", "wave"].into_iter().zip(target.split_whitespace()) {
        options.set(key, value).unwrap();
    }
    options
}

fn report(target: &str, text: &str) -> CheckReport {
    Document::read(text).unwrap().check(0, &options(target)).unwrap()
}

/// Every finding but those of what is needed, as "kind rule line".
fn findings(target: &str, text: &str) -> Vec<String> {
    let findings = report(target, text).findings.into_iter().filter(|finding| finding.kind != FindingKind::Needed);
    findings.map(|finding| format!("{} {} {}", finding.kind.name(), finding.rule, finding.line)).collect()
}

fn first(target: &str, text: &str) -> Finding {
    report(target, text).findings.swap_remove(0)
}

/// The text with the fix of `finding` made, or why none is offered.
fn repaired(target: &str, text: &str, finding: &Finding) -> Result<String, String> {
    let repair = Document::read(text).unwrap().repair(0, &options(target), finding);
    repair.map(|repair| repair.apply(text)).map_err(|why| why.to_string())
}

fn with_first_fix(target: &str, text: &str) -> String {
    repaired(target, text, &first(target, text)).unwrap()
}

const NOTHING: [&str; 0] = [];
