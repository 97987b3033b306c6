//! The `si-blocks` pass.

use crate::ir::Program;
use crate::switches::Switches;
use crate::target::Target;
use crate::trace::Trace;
use crate::trace::si_blocks::Event;

pub fn run(_program: &mut Program, _target: &Target, _switches: &Switches, _trace: &mut Trace<Event>) {}
