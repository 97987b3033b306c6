//! The JSON of `overview`.

use std::io::{self, Write};

use serde_json::{Value, json};
use wavelens::JSON_VERSION;
use wavelens::view::{Standout, Time};

use super::surveyed::Surveyed;

pub fn write(all: &[Surveyed], out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(
        &mut *out,
        &json!({ "version": JSON_VERSION, "shaders": Value::from_iter(all.iter().map(shader)) }),
    )?;
    writeln!(out)
}

fn shader(Surveyed { places, number, summary, row, profile, .. }: &Surveyed) -> Value {
    let finding = |finding: &Standout| {
        let place = finding.line.map(|line| places.of(line));
        json!({
            "share": finding.share,
            "cycles": finding.cycles,
            "line": place.as_ref().map(|(_, line)| line),
            "file": place.as_ref().and_then(|(file, _)| file.as_ref()),
            "block": finding.block,
            "source": finding.source,
            "text": places.in_words(&finding.text.to_string()),
            "decision": finding.decision.as_ref().map(|(at, rule)| json!({ "pass": at.pass, "step": at.step + 1, "rule": rule })),
            "switch": finding.experiment.as_ref().map(|it| format!("{}={}", it.key, it.value)),
        })
    };
    let time = row.time.filter(|_| !row.is_illustration);
    json!({
        "file": places.main,
        "shader": number,
        "name": summary.name,
        "title": summary.title,
        "stage": summary.stage,
        "latency": time.map(Time::cycles),
        "work": time.map(Time::work_cycles),
        "stall": time.map(Time::stall_cycles),
        "illustrated_latency": row.cycles().filter(|_| row.is_illustration),
        "waves": row.waves,
        "vgprs": row.vgprs,
        "sgprs": row.sgprs,
        "check": row.check.map(|tally| tally.standing),
        "compiler": row.fidelity,
        "findings": Value::from_iter(profile.iter().flat_map(|profile| &profile.findings).map(finding)),
        "notes": Value::from_iter(profile.iter().flat_map(|profile| profile.caveat.iter().chain(&profile.notes)).map(ToString::to_string)),
    })
}
