//! What `compare` and `diff` print alike.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use wavelens::view::{Change, Metric, ShaderChange, Totals};
use wavelens::{JSON_VERSION, count};

/// Text output lists no more shaders than this, unless all are asked for.
const MOST_LISTED: usize = 10;

/// Writes the first few of `shaders`, and says how many others of this `kind` there are.
pub fn write_some<T>(
    shaders: &[T],
    all: bool,
    kind: &str,
    out: &mut dyn Write,
    write: impl Fn(&T, &mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let (listed, others) = shaders.split_at(if all { shaders.len() } else { shaders.len().min(MOST_LISTED) });
    listed.iter().try_for_each(|shader| write(shader, out))?;
    if !others.is_empty() {
        let others = count(others.len(), &format!("more {kind} shader"));
        writeln!(out, "\nAnd {others}. --all or --format json lists every one.")?;
    }
    Ok(())
}

pub fn write_figures(change: &ShaderChange, out: &mut dyn Write) -> io::Result<()> {
    let mut changed = change.figures.iter().filter(|(_, figure)| figure.is_change());
    changed.try_for_each(|(&metric, figure)| writeln!(out, "  {}", figure.line(metric, change.estimated.is_some())))
}

fn figures_json(figures: &BTreeMap<Metric, Change>) -> Value {
    let figure =
        |change: &Change| json!({ "before": change.before, "after": change.after, "percent": change.percent() });
    json!(figures.iter().map(|(metric, change)| (metric, figure(change))).collect::<BTreeMap<_, _>>())
}

/// `shader` counts from 1.
pub fn shader_json(file: &str, shader: usize, name: &str, change: &ShaderChange, first_differences: Value) -> Value {
    json!({
        "file": file,
        "shader": shader,
        "name": name,
        "affected": change.is_affected(),
        "instructions_changed": change.instructions_changed,
        "figures": figures_json(&change.figures),
        "estimated": change.estimated.is_some(),
        "first_differences": first_differences,
    })
}

pub fn report_json(totals: &Totals, shaders: Value) -> Value {
    json!({
        "version": JSON_VERSION,
        "compared": totals.shaders,
        "affected": totals.affected,
        "totals": figures_json(&totals.figures),
        "estimated": totals.is_estimate,
        "shaders": shaders,
        "notes": totals.notes,
    })
}
