//! The command `compare`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use wavelens::view::{Change, Metric, ShaderChange, Totals};
use wavelens::{JSON_VERSION, Options, Pass, Plan, Severity};

use crate::arguments::{CompareArguments, Format, Shared};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::report::{self, Progress};

struct Compared {
    file: String,
    /// From 1.
    shader: usize,
    name: String,
    change: ShaderChange,
}

/// The two sides, and the earliest pass that they can differ in.
struct Sides {
    options: [Options; 2],
    pass: Option<Pass>,
}

pub fn files(arguments: &CompareArguments, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let sides = sides(shared)?;
    let plan = Plan { also: sides.pass.into_iter().collect(), record: false, ..Plan::of(&arguments.passes) };
    let (mut compared, mut status, mut progress) = (Vec::new(), Status::Fine, Progress::new());
    let mut complain = |failure: Failure| {
        report::message("error", failure);
        status = Status::NoAnswer;
    };
    for (done, path) in arguments.files.iter().enumerate() {
        let Ok(input) = Input::read(path).map_err(&mut complain) else { continue };
        let shaders = input.document.shaders();
        let chosen = shared.shader.map_or(0..shaders.len(), |number| number.get() - 1..number.get());
        for shader in chosen {
            progress.show(format_args!(
                "file {} of {}, shader {} of {}",
                done + 1,
                arguments.files.len(),
                shader + 1,
                shaders.len()
            ));
            let Ok(change) = compare(&input, shader, &plan, &sides).map_err(&mut complain) else { continue };
            compared.push(Compared {
                file: input.name.clone(),
                shader: shader + 1,
                name: shaders[shader].name.clone(),
                change,
            });
        }
    }
    compared.sort_by(|a, b| a.change.by_impact(&b.change));
    let totals = Totals::of(compared.iter().map(|shader| &shader.change));
    totals.notes.iter().for_each(|note| report::message("note", note));
    match shared.format {
        Format::Text => write_text(&totals, &compared, out)?,
        Format::Json => writeln!(out, "{}", to_json(&totals, &compared))?,
    }
    Ok(status)
}

/// The switches among `--set` are what is compared. Facts hold on both sides, unless there is nothing else.
fn sides(shared: &Shared) -> Result<Sides, Failure> {
    if shared.set.is_empty() {
        return Err(Failure::Usage("compare needs a setting to compare, as in --set latencies=legacy".into()));
    }
    let settings = wavelens::settings();
    let pass_of =
        |assignment: &str| settings.iter().find(|setting| assignment.split('=').next() == Some(&setting.key))?.pass;
    let pass = shared.set.iter().filter_map(|assignment| pass_of(assignment)).min();
    let common = shared.set.iter().filter(|assignment| pass.is_some() && pass_of(assignment).is_none());
    let options = [shared.options_with(common, [])?, shared.options_with([], &shared.set)?];
    Ok(Sides { options, pass })
}

fn compare(input: &Input, shader: usize, plan: &Plan, sides: &Sides) -> Result<ShaderChange, Failure> {
    let failure = |cause: &dyn std::fmt::Display| input.failure(format_args!("shader {}: {cause}", shader + 1));
    let [before, after] = sides.options.each_ref().map(|options| input.document.run_plan(shader, plan, options));
    let (before, after) = (before.map_err(|error| failure(&error))?, after.map_err(|error| failure(&error))?);
    report::diagnostics(input, after.diagnostics());
    if after.diagnostics().iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Err(failure(&"it has lines that could not be read, and is left out"));
    }
    match sides.pass.filter(|pass| !after.passes().contains(pass)) {
        Some(pass) => Err(failure(&format_args!("the pass {pass} does not run on it, so it is left out"))),
        None => Ok(before.change_to(&after, sides.pass)),
    }
}

fn write_text(totals: &Totals, compared: &[Compared], out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{totals}")?;
    for Compared { file, shader, name, change } in compared.iter().filter(|shader| shader.change.is_affected()) {
        writeln!(out, "\n{file}, shader {shader} ({name}): {}", change.summary())?;
        for (metric, change) in change.figures.iter().filter(|(_, change)| change.is_change()) {
            writeln!(out, "  {}: {change}", metric.label())?;
        }
    }
    Ok(())
}

fn to_json(totals: &Totals, compared: &[Compared]) -> Value {
    let figures = |figures: &BTreeMap<Metric, Change>| {
        let figure =
            |change: &Change| json!({ "before": change.before, "after": change.after, "percent": change.percent() });
        json!(figures.iter().map(|(metric, change)| (metric, figure(change))).collect::<BTreeMap<_, _>>())
    };
    let shader = |Compared { file, shader, name, change }: &Compared| {
        json!({
            "file": file,
            "shader": shader,
            "name": name,
            "affected": change.is_affected(),
            "instructions_changed": change.instructions_changed,
            "figures": figures(&change.figures),
        })
    };
    json!({
        "version": JSON_VERSION,
        "compared": totals.shaders,
        "affected": totals.affected,
        "totals": figures(&totals.figures),
        "shaders": compared.iter().map(shader).collect::<Value>(),
        "notes": totals.notes,
    })
}
