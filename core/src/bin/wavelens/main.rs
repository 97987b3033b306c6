//! The `wavelens` command.

mod arguments;
mod baseline;
mod check;
mod check_json;
mod checked;
mod compare;
mod failure;
mod findings;
mod includes;
mod input;
mod llvm;
mod overview;
mod places;
mod report;
mod room;
mod rules;
mod run;
mod sarif;
mod stats;
mod why;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command, Format};
use failure::{Failure, Status};

/// Most of a short run goes into small allocations and fresh pages, and this allocator makes both cheaper.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Arguments { command, shared } = Arguments::read();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let outcome = match command {
        Command::Check(arguments) => check::files(&arguments, &shared, &mut out),
        _ if shared.format == Format::Sarif => Err(Failure::Usage("only `check` has --format sarif".into())),
        Command::Overview(arguments) => overview::files(&arguments, &shared, &mut out),
        Command::Run(target) => run::program(&target, &shared, &mut out),
        Command::Trace(target) => run::trace(&target, &shared, &mut out),
        Command::Stats(target) => stats::show(&target, &shared, &mut out),
        Command::Compare(arguments) => compare::settings::files(&arguments, &shared, &mut out),
        Command::Diff(arguments) => compare::texts::files(&arguments, &shared, &mut out),
        Command::Why(arguments) => why::show(&arguments, &shared, &mut out),
        Command::Rules { id } => rules::show(id.as_deref(), &shared, &mut out),
    };
    let status = outcome.and_then(|status| Ok(out.flush().map(|()| status)?)).unwrap_or_else(|failure| match failure {
        // Whoever reads the output has seen enough.
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Fine,
        failure => {
            report::message("error", &failure);
            Status::NoAnswer
        }
    });
    ExitCode::from(status as u8)
}
