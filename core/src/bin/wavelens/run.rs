//! The commands `run` and `trace`.

use std::io::Write;

use wavelens::Plan;

use crate::arguments::{FileAndPasses, Format, Shared};
use crate::failure::{Failure, Status};
use crate::input::Input;

pub fn program(target: &FileAndPasses, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let options = shared.options_keeping(&target.passes)?;
    let plan = Plan { record: false, ..Plan::of(&target.passes) };
    let input = Input::read(&target.file, shared)?;
    let (session, status) = input.run(&plan, &options, shared)?;
    match shared.format {
        Format::Text => out.write_all(session.output().as_bytes())?,
        Format::Json | Format::Sarif => {
            input.places.write(out, true, &|out| session.write_output_json(out).and_then(|()| writeln!(out)))?
        }
    }
    Ok(status)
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
