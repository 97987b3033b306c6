//! The command `overview`.

mod json;
mod surveyed;
mod text;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Write;
use std::rc::Rc;

use wavelens::view::{Profile, ShaderRow, TimeRow};
use wavelens::{Options, Plan};

use self::surveyed::Surveyed;
use crate::arguments::{Format, OverviewArguments, Shared};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::places::Places;
use crate::report::{self, Progress};

pub fn files(arguments: &OverviewArguments, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let (options, mut progress) = (shared.options()?, Progress::new());
    let (mut all, mut status) = (Vec::<Surveyed>::new(), Status::Fine);
    let mut fail = |failure: Failure| {
        report::message("error", &failure);
        status = Status::NoAnswer;
    };
    for input in arguments.files.iter().flat_map(|path| Input::all(path, shared)) {
        let Ok(input) = input.map_err(&mut fail) else { continue };
        let (name, files) = (input.name.clone(), input.document.files());
        let (summaries, places) = (input.document.shaders(), Rc::new(Places { main: name, files }));
        let chosen = shared.shader.map_or(0..summaries.len(), |number| number.get() - 1..number.get());
        let is_alone = chosen.len() == 1 && (shared.shader.is_some() || arguments.files.len() == 1);
        let mut done = HashMap::<usize, usize>::new();
        for shader in chosen {
            progress.show(format_args!("{}: shader {} of {}", input.name, shader + 1, summaries.len()));
            let original = (!is_alone).then(|| input.document.original_of(shader, &options)).flatten();
            let found = match original.and_then(|original| all.get(*done.get(&original)?)) {
                Some(original) => Ok(copy(original, summaries[shader].line)),
                None => survey(&input, shader, &options, is_alone, shared.format == Format::Json),
            };
            let Ok((row, profile, time_map)) = found.map_err(&mut fail) else { continue };
            done.extend((!row.has_unread_lines).then_some((shader, all.len())));
            let summary = summaries[shader].clone();
            all.push(Surveyed { places: Rc::clone(&places), number: shader + 1, summary, row, profile, time_map });
        }
    }
    all.sort_by_key(|shader| (shader.row.is_illustration, Reverse(shader.row.cycles())));
    match shared.format {
        Format::Text if all.is_empty() => {}
        Format::Text => text::write(&all, out)?,
        Format::Json | Format::Sarif => json::write(&all, out)?,
    }
    Ok(if all.iter().any(|shader| shader.row.has_unread_lines) { Status::NoAnswer } else { status })
}

type Found = (ShaderRow, Option<Profile>, Vec<TimeRow>);

/// For the same shader again, whose code starts on `line`.
fn copy(original: &Surveyed, line: u32) -> Found {
    let mut profile = original.profile.clone();
    for finding in profile.iter_mut().flat_map(|profile| &mut profile.findings) {
        *finding = finding.shifted(line - original.summary.line);
    }
    (original.row.clone(), profile, Vec::new())
}

fn survey(input: &Input, shader: usize, options: &Options, is_alone: bool, is_json: bool) -> Result<Found, Failure> {
    let (document, record) = (&input.document, is_alone || is_json);
    let session = document.run_plan(shader, &Plan { record, ..Plan::of(&[]) }, options);
    let named = |error| if is_alone { format!("{error}") } else { format!("shader {}: {error}", shader + 1) };
    let session = session.map_err(|error| input.failure(named(error)))?;
    let profile = record.then(|| document.profile(shader, options, &session));
    let row = profile.as_ref().map_or_else(|| document.row(shader, options, &session), |profile| profile.row.clone());
    if is_alone || row.has_unread_lines {
        report::diagnostics(input, session.diagnostics());
    }
    Ok((row, profile, if is_alone { session.time_map(&[]) } else { Vec::new() }))
}
