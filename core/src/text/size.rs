//! The limits on one shader, which the readers watch so that they can stop early.

use super::Diagnostic;
use crate::error::Error;
use crate::ir::Program;
use crate::limits;

/// Fails if a program, be it whole or half read, is past a limit.
pub fn admit(program: &Program, diagnostics: &[Diagnostic]) -> Result<(), Error> {
    let sizes = [
        (program.id_count(), limits::INSTRUCTIONS, "instructions"),
        (program.blocks.len(), limits::BLOCKS, "blocks"),
        (diagnostics.len(), limits::DIAGNOSTICS, "errors and warnings"),
    ];
    sizes
        .into_iter()
        .try_for_each(|(count, limit, what)| if count > limit { Err(too_large(limit, what)) } else { Ok(()) })
}

pub fn too_large(limit: usize, what: &str) -> Error {
    Error::new(format!("the shader has more than the limit of {limit} {what}"))
}
