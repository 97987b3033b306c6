//! The commands `run` and `trace`.

use std::io::Write;

use wavelens::Plan;

use crate::arguments::{FileAndPasses, Format, Shared};
use crate::failure::{Failure, Status};
use crate::input::{Form, Input};
use crate::report;

pub fn program(target: &FileAndPasses, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let options = shared.options_keeping(&target.passes)?;
    let plan = Plan { record: false, ..Plan::of(&target.passes) };
    let input = Input::read(&target.file, shared)?;
    let (session, status) = input.run(&plan, &options, shared)?;
    let output = session.output();
    let loss = lost_addresses(input.form, &output);
    if let Some(loss) = loss {
        report::message("warning", format_args!("{}: {loss}", input.name));
    }
    match shared.format {
        Format::Text => write!(out, "{output}{}", loss.map(|loss| format!("; Warning: {loss}\n")).unwrap_or_default())?,
        Format::Json | Format::Sarif => {
            input.places.write(out, true, &|out| session.write_output_json(out).and_then(|()| writeln!(out)))?
        }
    }
    Ok(status)
}

/// A disassembly has only numbers where the source named functions and data.
fn lost_addresses(form: Form, output: &str) -> Option<&'static str> {
    match form {
        Form::UnlinkedObject => Some(
            "the object is not linked, and its relocations are lost: where the code names a symbol, the output has 0 and \
             is not the same code; use the assembly source",
        ),
        Form::Object if output.contains("s_getpc_b64") || output.contains("s_get_pc_i64") => Some(
            "a distance from the program counter to data or to another function stays the number that it is in the \
             object, so with one the output is not the same code; use the assembly source",
        ),
        _ => None,
    }
}

pub fn trace(target: &FileAndPasses, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let options = shared.options()?;
    let input = Input::read(&target.file, shared)?;
    let (session, status) = input.run(&Plan::of(&target.passes), &options, shared)?;
    match shared.format {
        Format::Text => input.places.write(out, false, &|out| session.write_trace(out))?,
        Format::Json | Format::Sarif => {
            input.places.write(out, true, &|out| session.write_trace_json(out).and_then(|()| writeln!(out)))?
        }
    }
    Ok(status)
}
