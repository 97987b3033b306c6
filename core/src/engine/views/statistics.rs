//! The figures of the text's code, and of the program after each pass.

use crate::compilers::aco::cycles::Estimate;
use crate::engine::run::Session;
use crate::explain::figures;
use crate::ir::{Block, Phase, Program};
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
        if self.result().phase != Phase::Hardware {
            return Vec::new();
        }
        let mut notes = self.notes_on_times(self.subject.listing().unwrap_or(self.result()));
        notes.extend(self.subject.shader.stated.num_waves.is_none().then(|| figures::ESTIMATED_WAVES.into()));
        let ran = Pass::ALL.iter().copied().filter(|&pass| self.stage(pass).is_some());
        notes.extend(ran.filter_map(figures::column_caveat));
        notes
    }

    /// What the cycles of `program` rest on, beyond the text.
    pub(super) fn notes_on_times(&self, program: &Program) -> Vec<Prose> {
        let (subject, stated) = (&self.subject, &self.subject.shader.stated);
        let mut notes = Vec::new();
        let compilers = subject.compilers_setting(program, true);
        let is_confirmed =
            || stated.latency.is_some_and(|printed| (printed - Estimate::of(program, &compilers).latency).abs() < 1e-3);
        notes.extend(figures::nesting(compilers.nesting.source, &subject.model).filter(|_| !is_confirmed()));
        let starts_loop = |block: &Block| {
            let nesting = &compilers.nesting;
            nesting
                .loops_around(block.number)
                .next()
                .is_some_and(|region| nesting.regions.all[region].entry == block.number)
        };
        for (entry, trips) in subject.options.trips() {
            let is_loop = program.blocks.iter().any(|block| block.name() == entry && starts_loop(block));
            notes.push(figures::own_trips(entry, trips, is_loop));
        }
        if subject.times_barriers_of(program) {
            notes.extend(figures::group_waves(subject.group_waves()).map(Prose::from));
        }
        notes.extend(figures::chip_caveat(subject.target.gpu).map(Prose::from));
        notes
    }
}
