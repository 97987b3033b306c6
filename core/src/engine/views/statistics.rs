//! The figures of the text's code, and of the program after each pass.

use crate::compilers::aco::cycles::Nesting;
use crate::engine::run::Session;
use crate::explain::figures;
use crate::ir::{Phase, Program};
use crate::pass::Pass;
use crate::view::{Column, Prose, Statistics};

impl Session {
    /// A column for each pass, and one before it for the dump that it started from. With no passes, one for each dump.
    #[doc(hidden)]
    pub fn statistics(&self) -> Statistics {
        let subject = &self.subject;
        let given = |program: &Program| Column {
            title: figures::title_of_dump(program).into(),
            pass: None,
            follows: false,
            figures: subject.figures(program, true),
        };
        let mut columns = Vec::new();
        for stage in &self.stages {
            // What a hardware pass starts from is the listing with parts taken out, which nobody would run.
            let listing = subject.listing().filter(|_| stage.lineage == stage.pass && !stage.pass.takes_ssa());
            columns.extend((stage.lineage == stage.pass).then(|| given(listing.unwrap_or(&stage.input))));
            columns.push(Column {
                title: stage.pass.title().into(),
                pass: Some(stage.pass),
                follows: listing.is_none(),
                figures: subject.figures(&stage.output, stage.has_compilers_registers()),
            });
        }
        if self.stages.is_empty() {
            columns.extend(subject.shader.programs.iter().map(given));
        }
        Statistics { columns, notes: self.notes_on_figures() }
    }

    /// The cycles of each instruction of the result, if that is hardware code.
    #[doc(hidden)]
    pub fn clk(&self) -> Option<Vec<u32>> {
        let result = self.result();
        let has_compilers_registers = self.stages.last().is_none_or(|stage| stage.has_compilers_registers());
        (result.phase == Phase::Hardware).then(|| self.subject.estimate(result, has_compilers_registers).clk)
    }

    fn notes_on_figures(&self) -> Vec<Prose> {
        let (subject, stated) = (&self.subject, &self.subject.shader.stated);
        let mut notes = Vec::new();
        if self.result().phase != Phase::Hardware {
            return notes;
        }
        let program = subject.listing().unwrap_or(self.result());
        let is_confirmed =
            || stated.latency.is_some_and(|printed| (printed - subject.estimate(program, true).latency).abs() < 1e-3);
        let nesting = Nesting::of(program, subject.ssa(), &subject.model);
        notes.extend(figures::nesting(nesting.source, &subject.model).filter(|_| !is_confirmed()));
        if subject.times_barriers_of(program) {
            notes.extend(figures::group_waves(subject.group_waves()).map(Prose::from));
        }
        notes.extend(figures::chip_caveat(subject.target.gpu).map(Prose::from));
        notes.extend(stated.num_waves.is_none().then(|| figures::ESTIMATED_WAVES.into()));
        let ran = Pass::ALL.iter().copied().filter(|&pass| self.stage(pass).is_some());
        notes.extend(ran.filter_map(figures::column_caveat));
        notes
    }
}
