//! The command `compare`.

use std::io::{self, Write};

use serde_json::{Value, json};
use wavelens::view::{Fork, ShaderChange, Totals, release_name};
use wavelens::{Options, Pass, Plan, Severity};

use super::totals;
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
    releases: Option<Releases>,
}

/// For sides that are two releases: their ids, and where they part.
struct Releases {
    ids: [String; 2],
    forks: Vec<Fork>,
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
    let files = arguments.files.iter().enumerate();
    for (done, input) in files.flat_map(|(done, path)| Input::all(path, shared).map(move |input| (done, input))) {
        let Ok(input) = input.map_err(&mut complain) else { continue };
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
            let Ok((change, releases)) = compare(&input, shader, &plan, &sides).map_err(&mut complain) else {
                continue;
            };
            compared.push(Compared {
                file: input.name.clone(),
                shader: shader + 1,
                name: shaders[shader].name.clone(),
                change,
                releases,
            });
        }
    }
    compared.sort_by(|a, b| a.change.by_impact(&b.change));
    let totals = Totals::of(compared.iter().map(|shader| &shader.change));
    totals.notes.iter().for_each(|note| report::message("note", note));
    match shared.format {
        Format::Text => write_text(&totals, &compared, arguments.all, out)?,
        Format::Json | Format::Sarif => writeln!(out, "{}", to_json(&totals, &compared))?,
    }
    Ok(status)
}

/// The switches among `--set` are what is compared. Facts hold on both sides, unless there is nothing else. Of a key
/// that is set twice, the first value is the side before.
fn sides(shared: &Shared) -> Result<Sides, Failure> {
    if shared.set.is_empty() {
        return Err(Failure::Usage("compare needs a setting to compare, as in --set latencies=legacy".into()));
    }
    let settings = wavelens::settings();
    let pass_of =
        |assignment: &str| settings.iter().find(|setting| assignment.split('=').next() == Some(&setting.key))?.pass;
    let pass = shared.set.iter().filter_map(|assignment| pass_of(assignment)).min();
    let key = |assignment: &str| assignment.split('=').next().unwrap_or_default().to_owned();
    let is_set_again = |at: usize| shared.set[at + 1..].iter().any(|later| key(later) == key(&shared.set[at]));
    let (first, last): (Vec<_>, Vec<_>) = (0..shared.set.len()).partition(|&at| is_set_again(at));
    let is_compared = |assignment: &str| match &first[..] {
        [] => pass.is_none() || pass_of(assignment).is_some(),
        first => first.iter().any(|&at| key(&shared.set[at]) == key(assignment)),
    };
    let common = last.iter().map(|&at| &shared.set[at]).filter(|assignment| !is_compared(assignment));
    let first = first.iter().map(|&at| &shared.set[at]);
    let pass = shared.set.iter().filter(|it| is_compared(it)).filter_map(|assignment| pass_of(assignment)).min();
    let options = [shared.options_with(common, first)?, shared.options_with([], &shared.set)?];
    Ok(Sides { options, pass })
}

fn compare(
    input: &Input,
    shader: usize,
    plan: &Plan,
    sides: &Sides,
) -> Result<(ShaderChange, Option<Releases>), Failure> {
    let failure = |cause: &dyn std::fmt::Display| input.failure(format_args!("shader {}: {cause}", shader + 1));
    let [before, after] =
        sides.options.each_ref().map(|options| input.document.run_side(shader, plan, sides.pass, options));
    let (before, after) = (before.map_err(|error| failure(&error))?, after.map_err(|error| failure(&error))?);
    report::diagnostics(input, after.diagnostics());
    if after.diagnostics().iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Err(failure(&"it has lines that could not be read, and is left out"));
    }
    match sides.pass.filter(|pass| !after.passes().contains(pass)) {
        Some(pass) => Err(failure(&format_args!("the pass {pass} does not run on it, so it is left out"))),
        None => {
            let change = before.change_to(&after, sides.pass);
            let has_forks = change.instructions_changed > 0 && before.is_other_release(&after);
            let releases = has_forks.then(|| releases(input, shader, plan, sides)).transpose();
            Ok((change, releases.map_err(|error| failure(&error))?))
        }
    }
}

/// Only shaders that differ are run again with their decisions recorded.
fn releases(input: &Input, shader: usize, plan: &Plan, sides: &Sides) -> Result<Releases, wavelens::Error> {
    let plan = Plan { record: true, ..plan.clone() };
    let [before, after] = sides.options.each_ref().map(|options| input.document.run_plan(shader, &plan, options));
    let (before, after) = (before?, after?);
    let ids = [&before, &after].map(|session| session.compiler().into());
    Ok(Releases { ids, forks: before.release_forks(&after) })
}

fn sentence(fork: &Fork, side: usize) -> String {
    fork.headlines[side].as_ref().map_or("The pass is over by then.".into(), |headline| headline.sentence.to_string())
}

fn write_forks(Releases { ids, forks }: &Releases, out: &mut dyn Write) -> io::Result<()> {
    for fork in forks {
        writeln!(out, "  The first decision of {} that differs:", fork.pass)?;
        for (side, id) in ids.iter().enumerate() {
            writeln!(out, "    {}, step {}: {}", release_name(id), fork.steps[side] + 1, sentence(fork, side))?;
        }
        if let Some(rule) = &fork.changed {
            writeln!(out, "    {}: {} [{}]", rule.heading(), rule.title, rule.id)?;
            rule.changes
                .iter()
                .try_for_each(|it| writeln!(out, "      {}: {}", release_name(&it.compiler), it.what))?;
        }
    }
    Ok(())
}

fn forks_json(Releases { ids, forks }: &Releases) -> Value {
    let fork = |fork: &Fork| {
        let side = |at: usize| json!({ "compiler": ids[at], "step": fork.steps[at] + 1, "text": sentence(fork, at) });
        let rule = fork.changed.as_ref();
        json!({
            "pass": fork.pass,
            "before": side(0),
            "after": side(1),
            "rule": rule.map(|rule| &rule.id),
            "is_earlier": rule.map(|rule| !rule.is_cited_here),
            "changes": rule.map_or(&[][..], |rule| &rule.changes),
        })
    };
    forks.iter().map(fork).collect()
}

fn write_text(totals: &Totals, compared: &[Compared], all: bool, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{totals}")?;
    let affected: Vec<_> = compared.iter().filter(|shader| shader.change.is_affected()).collect();
    totals::write_some(&affected, all, "affected", out, |Compared { file, shader, name, change, releases }, out| {
        writeln!(out, "\n{file}, shader {shader} ({name}): {}", change.summary())?;
        totals::write_figures(change, out)?;
        releases.iter().try_for_each(|releases| write_forks(releases, out))
    })
}

fn to_json(totals: &Totals, compared: &[Compared]) -> Value {
    let shader = |Compared { file, shader, name, change, releases }: &Compared| {
        totals::shader_json(file, *shader, name, change, releases.as_ref().map_or(json!([]), forks_json))
    };
    totals::report_json(totals, compared.iter().map(shader).collect())
}
