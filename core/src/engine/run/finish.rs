//! Makes a result fit to be printed.
//!
//! To run a pass on a finished listing, the engine first takes out the work of that pass and of those after it. If the
//! user did not ask for all of them, the result is *owed* their work, and would be unsafe without it. So the passes that
//! are owed run here, unrecorded.

use super::options::Options;
use super::passes::finishing_passes;
use super::prepare::Prepared;
use super::stage::Stage;
use super::subject::Subject;
use crate::check::code;
use crate::compilers::aco::finishing;
use crate::error::Error;
use crate::ir::{Dialect, Instr, Program};
use crate::pass::Pass;
use crate::passes::ilp;
use crate::target;
use crate::text::print;
use crate::view::{Fact, Source};

/// The facts that bear on which waits and mitigations code needs, and that a comment can state.
const RESTATED: [&str; 5] = ["gpu", "wave", "stage", "workgroup-size", "compiler"];

impl Subject {
    /// The last stage's result, with all that was taken out of the listing and that no stage derived again. `None` if
    /// it lacks nothing.
    pub fn finish(&self, stages: &[Stage]) -> Result<Option<Program>, Error> {
        let Some(last) = stages.last().filter(|last| !last.lineage.takes_ssa()) else { return Ok(None) };
        let ran: Vec<Pass> =
            stages.iter().filter(|stage| stage.lineage == last.lineage).map(|stage| stage.pass).collect();
        // A new order voids whatever was derived for the old one.
        let since_reordering = ran.rsplit(|pass| pass.reorders()).next().unwrap_or_default();
        let was_undone = |pass| ran.iter().any(|pass| pass.reorders()) || (self.rederives() && pass >= last.lineage);
        let is_owed = |pass| was_undone(pass) && !since_reordering.contains(&pass);
        if self.beyond_passes.is_some() || !finishing_passes().any(is_owed) || !self.is_owed_anything(&last.output) {
            return Ok(None);
        }
        // Delays count instructions, so they always come last.
        let redoes_delays = is_owed(Pass::Delays) || ran.contains(&Pass::Delays);
        let mut program = last.output.clone();
        if redoes_delays {
            self.undo(Pass::Delays, &mut program);
        }
        let owed = finishing_passes().filter(|&pass| is_owed(pass) || (pass == Pass::Delays && redoes_delays));
        self.run_unrecorded(program, owed).map(Some)
    }

    /// A text with no waits or mitigations at all has lost none, but its new order may need some that the old did not.
    fn is_owed_anything(&self, result: &Program) -> bool {
        let is_safe = |program| {
            let report = code::gaps(program, &self.target, code::Half::BOTH);
            report.is_ok_and(|report| report.missing().next().is_none())
        };
        self.listing().is_some_and(|listing| {
            let has_own_wait = |instr: &Instr| instr.modifiers.iter().any(|word| word.starts_with("wait_"));
            let mut instrs = listing.instrs().map(|(_, instr)| instr);
            instrs.any(|instr| {
                finishing::is_added_later(instr, &self.target)
                    || has_own_wait(instr)
                    || ilp::is_added_by_waits(instr, &self.model)
            }) || (is_safe(listing) && !is_safe(result))
        })
    }

    pub fn run_unrecorded(&self, program: Program, passes: impl IntoIterator<Item = Pass>) -> Result<Program, Error> {
        passes.into_iter().try_fold(program, |program, pass| {
            Stage::run(pass, pass, Prepared::plain(program), self, false).map(|stage| stage.output)
        })
    }

    /// `program` as text. A comment repeats what the pasted text said of the target in lines that are not printed.
    pub fn print(&self, program: &Program) -> String {
        let is_printed = |fact: &Fact| match fact.key.as_str() {
            "gpu" if program.prologue.iter().any(|line| line.contains(".amdgcn_target")) => {
                self.shader.stated.gpu.is_some_and(|stated| Some(stated.line) == fact.line)
            }
            "stage" if program.stage.is_some() => program.stage == Some(self.target.stage),
            "gpu" | "wave" | "compiler" => program.instrs().any(|(_, instr)| instr.line == fact.line),
            _ => false,
        };
        let stated = self.facts.iter().filter(|fact| fact.source == Source::Text && fact.line.is_some());
        let lost = stated.filter(|fact| RESTATED.contains(&fact.key.as_str()) && !is_printed(fact));
        let mut head = String::new();
        if program.dialect != Dialect::Mir {
            let mut words: String = lost.filter_map(|fact| self.restated(fact)).collect();
            // The largest size bears on the waits only if it is that of one wave.
            let is_one_wave = |most: &u32| (1..=self.target.wave.lanes()).contains(most);
            let most = self.target.launch.most_threads.filter(|_| self.target.workgroup_size.is_none());
            words.extend(most.filter(is_one_wave).map(|most| format!(" workgroup-size: {most}")));
            head.extend((!words.is_empty()).then(|| format!(";{words}\n")));
            head.extend(self.options.is("continues", "yes").then_some("; options: continues=yes\n"));
            head.extend(self.target.starts_in_mode_2.then_some("; options: sched-mode=2\n"));
        }
        if let Some(assembly) = self.shader.assembly.as_ref().filter(|_| program.dialect == Dialect::Assembly) {
            head.extend(assembly.source.function().earlier_definitions().flat_map(|line| ["\t", line, "\n"]));
        }
        head + &print::program(program)
    }

    /// As ` wave: 32`, if a comment can have that value.
    fn restated(&self, Fact { key, value, .. }: &Fact) -> Option<String> {
        let stage =
            || target::Stage::NAMED.iter().find(|&&(_, stage)| stage == self.target.stage).map(|&(name, _)| name);
        let value = if key == "stage" { stage()? } else { value };
        Options::default().set(key, value).ok().map(|()| format!(" {key}: {value}"))
    }
}
