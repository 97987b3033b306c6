//! The command `check`.

use std::io::{self, Write};

use wavelens::view::{Standing, Tally};
use wavelens::{Options, Severity};

use crate::arguments::{CheckArguments, Format, Shared};
use crate::baseline::KnownFindings;
use crate::checked::Checked;
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::{check_json, findings, report, sarif};

pub fn files(arguments: &CheckArguments, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let options = shared.options()?;
    let known = arguments.baseline.as_deref().map(KnownFindings::read).transpose()?.unwrap_or_default();
    let (mut document, mut log) = (check_json::Document::default(), sarif::Log::default());
    let (mut failures, mut tallies) = (Vec::new(), Vec::new());
    let mut fail = |failure: Failure| {
        report::message("error", &failure);
        failures.push(failure);
    };
    let (mut has_unread_lines, mut written) = (false, Ok(()));
    'files: for (path, input) in
        arguments.files.iter().flat_map(|path| Input::all(path, shared).map(move |input| (path, input)))
    {
        let Ok(input) = input.map_err(&mut fail) else { continue };
        for checked in shaders(&input, &options, &known, shared) {
            let Ok(checked) = checked.map_err(&mut fail) else { continue };
            tallies.push(checked.report.tally);
            has_unread_lines |= checked.report.diagnostics.iter().any(|found| found.severity == Severity::Error);
            report::diagnostics(&input, &checked.report.diagnostics);
            let added = match shared.format {
                Format::Text => {
                    written = written.and_then(|()| {
                        input.places.write(out, false, &|out| findings::write(&checked, arguments.all, out))
                    });
                    Ok(())
                }
                Format::Json => document.add(&checked, &options),
                Format::Sarif => log.add(&checked, path, arguments.all),
            };
            if let Err(full) = added {
                fail(input.failure(full));
                break 'files;
            }
            if checked.report.depends_on_gpu() {
                let cause = format!("{}: the verdict depends on the GPU, which is a guess; give --gpu", checked.name);
                fail(input.failure(cause));
            }
        }
    }
    let is_bad_input = !failures.is_empty();
    let (checked, total) =
        (tallies.len(), tallies.into_iter().chain(is_bad_input.then_some(Tally::UNCHECKED)).sum::<Tally>());
    written = match shared.format {
        Format::Json => document.write(total, out),
        Format::Sarif => log.write(total, &failures, out),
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
    known: &'a KnownFindings,
    shared: &Shared,
) -> impl Iterator<Item = Result<Checked<'a>, Failure>> {
    let summaries = input.document.shaders();
    let chosen = shared.shader.map_or(0..summaries.len(), |number| number.get() - 1..number.get());
    chosen.map(move |shader| {
        let name = summaries.get(shader).map(|summary| summary.name.clone()).unwrap_or_default();
        let report = input.document.check_against(shader, options, &known.of(&input.name, &name));
        Ok(Checked { input, number: shader + 1, name, report: report.map_err(|error| input.failure(error))? })
    })
}
