//! Says how a run of `si-blocks` relates to what llc does.

use super::subject::Subject;
use crate::compilers::Model;
use crate::ir::{Dialect, Program};
use crate::passes;
use crate::trace::Trace;
use crate::view::Prose;

impl Subject {
    /// There is no `output` to compare if some of it was left unscheduled.
    pub(super) fn llc_notes(&self, input: &Program, output: Option<&Program>) -> impl Iterator<Item = Prose> {
        let borrowed = (input.dialect != Dialect::Mir)
            .then_some("This is what the SI scheduler would do. It is part of LLVM; ACO never runs it.");
        let defaults = Model::default();
        let departs = self.model.si_blocks != defaults.si_blocks;
        let comparison = output.filter(|_| departs).map(|output| {
            let mut llc = input.clone();
            passes::si_blocks::run(&mut llc, &self.target, &defaults, &mut Trace::new(false));
            if llc.blocks == output.blocks {
                "llc would give the same order, although a switch of this pass is not at its default."
            } else {
                "This is not the order that llc would pick, because a switch of this pass is not at its default."
            }
        });
        borrowed.into_iter().chain(comparison).map(Prose::from)
    }
}
