//! Whether `wqm-switch` and `float-mode` have anything to do. They are left out of a run in which they do not.

use super::passes::lowering_passes;
use super::subject::Subject;
use crate::compilers::aco::{helper_lanes, rounding};
use crate::ir::Program;
use crate::pass::Pass;

impl Subject {
    /// Whether the text's own code awaits the lowering pass `pass`, with nothing undone.
    pub fn awaits(&self, pass: Pass) -> bool {
        self.listing().or(self.ssa()).is_some_and(|code| self.has_work(pass, code))
    }

    /// Those that have work once the listing's lowering is undone.
    pub fn due_lowering(&self) -> &[Pass] {
        self.due_lowering.get_or_init(|| {
            let may_be_due = |&(dump, _): &(&Program, _)| lowering_passes().any(|pass| self.has_work(pass, dump));
            let undone =
                self.dump_and_listing().filter(may_be_due).map(|(_, listing)| self.unlowered(Pass::WqmSwitch, listing));
            let is_due = |&pass: &Pass| self.awaits(pass) || undone.iter().any(|undone| self.has_work(pass, undone));
            lowering_passes().filter(is_due).collect()
        })
    }

    fn has_work(&self, pass: Pass, program: &Program) -> bool {
        let mut instrs = program.instrs().map(|(_, instr)| instr);
        match pass {
            Pass::WqmSwitch => self.model.lowering.switches_wqm && instrs.any(helper_lanes::is_marked),
            _ => self.model.lowering.sets_float_mode && instrs.any(|instr| rounding::suffix(instr).is_some()),
        }
    }
}
