//! The command `overview`.

use std::io::Write;

use crate::arguments::{OverviewArguments, Shared};
use crate::failure::{Failure, Status};

pub fn files(_: &OverviewArguments, _: &Shared, _: &mut dyn Write) -> Result<Status, Failure> {
    Err(Failure::Usage("`overview` is not built yet".into()))
}
