//! Words for what `check` found.

mod between;
mod bodies;
mod caveats;
mod dispute;
mod fault;
mod gap;
mod locks;
mod omission;
mod ordering;
mod origin;
pub mod repair;
mod review;
mod story;

pub use omission::Blank;

use crate::check::code::{Placement, Remedy, Report, SideEffect};
use crate::explain::prose;
use crate::ir::{InstrId, Program};
use crate::sorting::Arrange;
use crate::target::Target;
use crate::text::print;
use crate::view::{Finding, Fix, FixAction, Prose, Span};

/// For a finding on a line whose comment accepts only other rules.
pub fn names_other_rules(rules: &[&str]) -> Prose {
    prose![
        "The comment on this line accepts only ",
        Span::Code(rules.join(", ")),
        ", and this finding is of another rule."
    ]
}

/// The program that the findings are about.
pub struct Checked<'a> {
    pub program: &'a Program,
    pub target: &'a Target,
    /// Whether it is ACO's text, or a disassembly as Mesa prints it.
    pub may_be_mesas: bool,
}

impl Checked<'_> {
    pub fn findings(&self, report: &Report) -> Vec<Finding> {
        let mut findings = self.gaps(report);
        let mut reviews: Vec<Finding> = report.reviews.iter().map(|review| self.review(review)).collect();
        let remedies = report.reviews.iter().map(|review| review.weakest.as_ref());
        let fixes = remedies.zip(&mut reviews).filter_map(|(remedy, it)| Some((remedy?.at, it.fix.as_mut()?)));
        self.fit_to_bodies(fixes.collect(), false);
        findings.append(&mut reviews);
        findings.arrange_by_key(|finding| finding.kind);
        // One line of a disassembly can stand for a run of equal instructions.
        findings.dedup();
        findings
    }

    pub fn gaps(&self, report: &Report) -> Vec<Finding> {
        let mut findings: Vec<Finding> = report.gaps.iter().map(|gap| self.gap(gap)).collect();
        let fixes =
            report.gaps.iter().zip(&mut findings).filter_map(|(gap, it)| Some((gap.remedy.at, it.fix.as_mut()?)));
        self.fit_to_bodies(fixes.collect(), true);
        findings
    }

    fn line(&self, id: InstrId) -> u32 {
        self.program[id].line.unwrap_or(1)
    }

    fn name(&self, id: InstrId) -> Span {
        Span::Instr { id, text: self.mnemonic(id), line: self.program[id].line }
    }

    fn mnemonic(&self, id: InstrId) -> String {
        print::mnemonic(self.program, &self.program[id])
    }

    fn fix(&self, remedy: &Remedy) -> Fix {
        let action = match remedy.placement {
            Placement::Before => FixAction::InsertBefore,
            Placement::After => FixAction::InsertAfter,
            Placement::Instead => FixAction::Replace,
        };
        let code = remedy.instrs.iter().map(|instr| print::instruction(self.program, instr)).collect();
        Fix {
            action,
            line: self.line(remedy.at),
            code,
            is_for_one_copy: false,
            side_effect: remedy.side_effect.map(|it| self.side_effect(it)),
        }
    }

    fn side_effect(&self, side_effect: SideEffect) -> Prose {
        match side_effect {
            SideEffect::UpsetsDistance(id) => {
                prose![self.name(id), " holds a distance that spans this place, so that number must be changed too."]
            }
            SideEffect::SplitsWords(id) => {
                let words = self.program[id].encoded.as_ref().map_or("", |words| &words.directive);
                prose![self.name(id), " is ", super::code(words), ", which must first be given a line of its own."]
            }
            SideEffect::Exposes(id) => prose![self.name(id), " would then need a wait of its own."],
        }
    }
}
