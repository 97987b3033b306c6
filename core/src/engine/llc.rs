//! Says how a run of `si-blocks` relates to what llc does.

use super::subject::Subject;
use crate::ir::{Dialect, Program};
use crate::passes;
use crate::switches::Switches;
use crate::trace::Trace;
use crate::view::Prose;

impl Subject {
    pub(super) fn llc_notes(&self, input: &Program, output: &Program) -> impl Iterator<Item = Prose> {
        let borrowed = (input.dialect != Dialect::Mir)
            .then_some("This is what the SI scheduler would do. It is part of LLVM; ACO never runs it.");
        let defaults = Switches::default();
        let departs = (self.switches.variant, self.switches.grouping) != (defaults.variant, defaults.grouping);
        let comparison = departs.then(|| {
            let mut llc = input.clone();
            passes::si_blocks::run(&mut llc, &self.target, &defaults, &mut Trace::new(false));
            if llc.blocks == output.blocks {
                "llc would give the same order, although `variant` or `grouping` is not at its default."
            } else {
                "This is not the order that llc would pick, because `variant` or `grouping` is not at its default."
            }
        });
        borrowed.into_iter().chain(comparison).map(Prose::from)
    }
}
