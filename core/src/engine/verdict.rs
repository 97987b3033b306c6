//! Compares a pass's result with the compiler's next dump.

use rustc_hash::{FxHashMap, FxHashSet};

use super::pipeline::FINISHING;
use super::prepare::strip_loop_padding;
use super::session::Session;
use super::stage::Stage;
use crate::compilers::Model;
use crate::explain::{code, prose};
use crate::ir::{Dialect, Instr, Phase, Program};
use crate::pass::Pass;
use crate::text::{mir, print};
use crate::view::{Agreement, Prose, Source, Span, Verdict};

const NOT_ACOS: &str = " Nothing shows that the text is ACO's own output, so there is no compiler to compare with.";

impl Session {
    pub(super) fn verdict(&self, stage: &Stage) -> Verdict {
        let unknown = |detail: &str| Verdict {
            result: Agreement::Unknown,
            label: "Nothing to compare with".into(),
            detail: detail.into(),
            instr: None,
        };
        let shader = &self.subject.shader;
        match (stage.pass, self.subject.listing()) {
            (Pass::PreRa, _) => match (shader.program(Phase::Ssa), shader.program(Phase::Allocated)) {
                (Some(_), Some(allocated)) => {
                    self.compare(stage, allocated, &AllocatedOrder::new(&stage.output, allocated))
                }
                _ => unknown("This needs both the “After Spilling” and the “After RA” dump of the shader."),
            },
            (Pass::SiBlocks, _) => match &shader.scheduled_mir {
                Some(scheduled) => self.compare(stage, scheduled, &MachineOrder),
                None => {
                    unknown("This needs MIR dumped with both `-print-before` and `-print-after=machine-scheduler`.")
                }
            },
            (_, None) => unknown("The text has no final listing, so the registers are not the compiler's."),
            _ if stage.lineage.takes_ssa() => unknown("The registers are not the compiler's."),
            _ if stage.lineage == Pass::Ilp => {
                unknown("The text does not show what the compiler's ILP scheduler made of this code.")
            }
            _ if !self.subject.rederives() => unknown("What the text has already was kept, not derived again."),
            _ if !self.is_unbroken(stage) => unknown("A pass that the compiler runs before this one was left out."),
            (pass, Some(listing)) => {
                let mut expected = match pass {
                    Pass::Waits => self.subject.listing_before(Pass::Hazards, listing),
                    Pass::Hazards => self.subject.listing_before(Pass::Delays, listing),
                    _ => listing.clone(),
                };
                let generation = self.subject.target.generation();
                let is_padded = shader.listing_is_acos && strip_loop_padding(&mut listing.clone(), generation);
                if is_padded {
                    strip_loop_padding(&mut expected, generation);
                }
                let mut verdict = self.compare(stage, &expected, &LineForLine { is_acos: shader.listing_is_acos });
                if is_padded && verdict.instr.is_none() {
                    verdict
                        .detail
                        .push(prose![" The `s_nop` padding with which the assembler aligns loops is left out."]);
                }
                verdict
            }
        }
    }

    /// Whether the finishing passes up to `stage` ran one after the other, as in the compiler.
    fn is_unbroken(&self, stage: &Stage) -> bool {
        let due = FINISHING.into_iter().filter(|pass| (stage.lineage..=stage.pass).contains(pass));
        let ran = self.stages.iter().filter(|earlier| earlier.lineage == stage.lineage).map(|earlier| earlier.pass);
        ran.take(due.clone().count()).eq(due) && stage.lineage <= stage.pass
    }

    fn compare(&self, stage: &Stage, theirs: &Program, measure: &dyn Measure) -> Verdict {
        let ours = &stage.output;
        let is_compilers = theirs.phase != Phase::Hardware || self.subject.shader.listing_is_acos;
        let source = if is_compilers { "the compiler" } else { "the text" };
        let mut our_instrs = ours.instrs().filter(|(_, instr)| measure.counts(ours, instr));
        let mut their_instrs = theirs.instrs().filter(|(_, instr)| measure.counts(theirs, instr));
        let (got, wanted) = loop {
            match (our_instrs.next(), their_instrs.next()) {
                (Some((_, a)), Some((_, b))) if measure.same(a, b) => {}
                (None, None) => {
                    let mut detail = prose!["Every instruction stands where ", source, " has it."];
                    let (result, label) = if is_compilers {
                        (Agreement::Holds, "Matches the compiler")
                    } else {
                        detail.push(NOT_ACOS);
                        (Agreement::Unknown, "Same as the text")
                    };
                    return Verdict { result, label: label.into(), detail, instr: None };
                }
                difference => break difference,
            }
        };
        let our_side = got.map_or("nothing more".into(), |(id, instr)| {
            Prose::from(Span::Instr { id, text: print::compact(ours, instr), line: instr.line })
        });
        let their_side = wanted.map_or("nothing more".into(), |(_, instr)| {
            let line = instr.line.map(|line| format!(" (line {line})")).unwrap_or_default();
            prose![code(print::compact(theirs, instr)), line]
        });
        let mut detail = prose!["First difference: Wavelens has ", our_side, " where ", source, " has ", their_side];
        let (result, label, cause) = if is_compilers {
            (Agreement::Fails, "Differs from the compiler", self.likely_cause(stage, theirs))
        } else if self.subject.lacks_something_of(stage.pass) {
            (
                Agreement::Unknown,
                "Adds what the text lacks",
                "The text lacks something that a rule asks for; Check says what.",
            )
        } else {
            (Agreement::Unknown, "Not the same as the text", NOT_ACOS.trim_start())
        };
        detail.push(format!(". {cause}"));
        Verdict { result, label: label.into(), detail, instr: got.map(|(id, _)| id) }
    }

    fn likely_cause(&self, stage: &Stage, theirs: &Program) -> &'static str {
        let guessed = |key: &str| self.subject.facts.iter().any(|fact| fact.key == key && fact.source == Source::Guess);
        if stage.left_alone.is_some() {
            "Some of the code was left unscheduled."
        } else if self.subject.model != Model::default() {
            "A switch is not at its default, which may be the reason."
        } else if theirs.dialect == Dialect::Mir {
            "llc runs this scheduler only with `-mattr=+si-scheduler`. A dump also hides the GPU and what alias analysis found."
        } else if guessed("gpu") || guessed("wave") {
            "The GPU or the wave size is a guess, which may be the reason."
        } else {
            "Wavelens follows Mesa 25.0.7. Another release, an edit or a wrong target may be the reason."
        }
    }
}

trait Measure {
    fn counts(&self, program: &Program, instr: &Instr) -> bool;
    fn same(&self, ours: &Instr, theirs: &Instr) -> bool;
}

struct LineForLine {
    is_acos: bool,
}

impl Measure for LineForLine {
    /// What was only kept is no match for the compiler. Its copy in the text is marked only where `hazards` is still to come.
    fn counts(&self, _: &Program, instr: &Instr) -> bool {
        !(self.is_acos && instr.is_kept_mitigation())
    }

    fn same(&self, ours: &Instr, theirs: &Instr) -> bool {
        ours.same_as(theirs)
    }
}

/// Compares two dumps of MIR. llc updates the liveness flags as it schedules, and has its own place for debug lines.
struct MachineOrder;

impl Measure for MachineOrder {
    fn counts(&self, _: &Program, instr: &Instr) -> bool {
        !instr.name().starts_with("DBG_")
    }

    fn same(&self, ours: &Instr, theirs: &Instr) -> bool {
        let [ours, theirs] = [ours, theirs].map(mir::print::compact);
        ours.split(", implicit").next() == theirs.split(", implicit").next()
    }
}

/// Reads the scheduler's order from an "After RA" dump. The allocator keeps that order and the names of results, but it
/// adds copies and phis, drops dead phis, and re-encodes some instructions.
struct AllocatedOrder<'a> {
    scheduled: &'a Program,
    allocated: &'a Program,
    known: FxHashSet<&'a str>,
    /// What each of the allocator's copies is a copy of.
    originals: FxHashMap<&'a str, &'a str>,
}

impl<'a> AllocatedOrder<'a> {
    fn new(scheduled: &'a Program, allocated: &'a Program) -> Self {
        let known: FxHashSet<&str> = scheduled.temp_names.iter().map(|name| name.as_str()).collect();
        let mut originals = FxHashMap::default();
        for (_, copy) in allocated.instrs().filter(|(_, instr)| instr.name() == "p_parallelcopy") {
            for (result, operand) in copy.definitions.iter().zip(&copy.operands) {
                let [new, old] = [result.temp(), operand.temp()].map(|temp| temp.map(|temp| allocated.temp_name(temp)));
                if let Some((new, old)) = new.filter(|new| !known.contains(new)).zip(old) {
                    originals.insert(new, originals.get(old).copied().unwrap_or(old));
                }
            }
        }
        Self { scheduled, allocated, known, originals }
    }
}

impl Measure for AllocatedOrder<'_> {
    /// Phis never move, so they are left out on both sides.
    fn counts(&self, program: &Program, instr: &Instr) -> bool {
        let is_new = |temp| !self.known.contains(program.temp_name(temp));
        !(instr.is_phi() || (instr.name() == "p_parallelcopy" && instr.temps_defined().any(is_new)))
    }

    fn same(&self, ours: &Instr, theirs: &Instr) -> bool {
        let our_results = ours.temps_defined().map(|temp| self.scheduled.temp_name(temp));
        if !our_results.eq(theirs.temps_defined().map(|temp| self.allocated.temp_name(temp))) {
            return false;
        }
        if ours.temps_defined().next().is_some() {
            return true;
        }
        let plain = |instr: &Instr| instr.name().replace("format_d16_hi_x", "format_d16_x").replace("_d16_hi", "");
        let same_operands = ours.temps_read().zip(theirs.temps_read()).all(|(a, b)| {
            let name = self.allocated.temp_name(b);
            let original = self.originals.get(name).copied().unwrap_or(name);
            // What comes out of one of the allocator's phis could be anything.
            original == self.scheduled.temp_name(a) || !self.known.contains(original)
        });
        plain(ours) == plain(theirs) && ours.modifiers == theirs.modifiers && same_operands
    }
}
