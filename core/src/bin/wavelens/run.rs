//! The commands `run` and `trace`.

use std::io::Write;

use wavelens::Plan;

use crate::arguments::{FileAndPasses, Format, Shared};
use crate::failure::{Failure, Status};
use crate::input::Input;

pub fn program(target: &FileAndPasses, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let options = shared.options_keeping(&target.passes)?;
    let plan = Plan { record: false, ..Plan::of(&target.passes) };
    let (session, status) = Input::read(&target.file)?.run(&plan, &options, shared)?;
    match shared.format {
        Format::Text => out.write_all(session.output().as_bytes())?,
        Format::Json | Format::Sarif => session.write_output_json(out).and_then(|()| writeln!(out))?,
    }
    Ok(status)
}

pub fn trace(target: &FileAndPasses, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let options = shared.options()?;
    let (session, status) = Input::read(&target.file)?.run(&Plan::of(&target.passes), &options, shared)?;
    match shared.format {
        Format::Text => session.write_trace(out)?,
        Format::Json | Format::Sarif => session.write_trace_json(out).and_then(|()| writeln!(out))?,
    }
    Ok(status)
}
