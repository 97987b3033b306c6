//! The figures of the text's code, and of the program after each pass.

use super::session::Session;
use super::stage::Stage;
use super::subject::Subject;
use crate::analysis::liveness::Liveness;
use crate::analysis::statistics::{self, Counts};
use crate::compilers::aco::cycles::{self, Estimate, Nesting, NestingSource};
use crate::compilers::aco::scores::Scores;
use crate::explain::{prose, rule_link};
use crate::ir::{Dialect, Phase, Program};
use crate::pass::Pass;
use crate::rules::CycleRule;
use crate::sorting::Arrange;
use crate::target::Target;
use crate::view::{Column, Figure, Metric, Prose, Reading, Statistics};

impl Session {
    /// A column for each pass, and one before it for the dump that it started from. With no passes, one for each dump.
    #[doc(hidden)]
    pub fn statistics(&self) -> Statistics {
        let subject = &self.subject;
        let given = |program: &Program| Column {
            title: title_of_dump(program).into(),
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
        (result.phase == Phase::Hardware).then(|| self.subject.estimate(result, 1).0.clk)
    }

    fn notes_on_figures(&self) -> Vec<Prose> {
        let (subject, stated) = (&self.subject, &self.subject.shader.stated);
        let mut notes = Vec::new();
        if self.result().phase != Phase::Hardware {
            return notes;
        }
        let program = subject.listing().unwrap_or(self.result());
        let is_confirmed =
            || stated.latency.is_some_and(|printed| (printed - subject.estimate(program, 1).0.latency).abs() < 1e-3);
        let doubt = match Nesting::of(program, subject.ssa()).source {
            NestingSource::Guessed => {
                Some("Which blocks lie in loops and `if` arms is a guess, and so are the totals. ")
            }
            NestingSource::Unknown => {
                Some("The text does not show loops and `if` arms as ACO does, so each block counts once. ")
            }
            NestingSource::Known => None,
        };
        notes.extend(
            doubt.filter(|_| !is_confirmed()).map(|doubt| prose![doubt, rule_link(CycleRule::NestingGuess.rule())]),
        );
        if stated.num_waves.is_none() {
            notes
                .push("The number of waves is estimated from the registers in use, and throughput rests on it.".into());
        }
        if self.stage(Pass::Allocate).is_some() {
            notes.push("From the allocation on, the figures are of an illustration and not of ACO's code.".into());
        }
        if self.stage(Pass::Ilp).is_some() {
            let note = "The ILP scheduler's result has no waits yet, so its times cannot be compared with a finished listing's.";
            notes.push(note.into());
        }
        notes
    }
}

impl Stage {
    pub fn has_compilers_registers(&self) -> bool {
        !self.lineage.takes_ssa()
    }
}

fn title_of_dump(program: &Program) -> &'static str {
    match program.phase {
        _ if program.dialect == Dialect::Mir => "Given MIR",
        Phase::Selected => "Unoptimised SSA",
        Phase::Ssa => "Given SSA",
        Phase::Allocated => "After RA",
        Phase::Hardware => "Given listing",
    }
}

impl Subject {
    /// The target, with a workgroup size that fills lanes as the compiler's summary says, if no other is known.
    pub fn timed_target(&self) -> Target {
        let printed = self.shader.stated.max_utilization;
        let implied = printed.and_then(|share| cycles::workgroup_size_for(share.value, self.target.wave));
        Target { workgroup_size: self.target.workgroup_size.or(implied), ..self.target.clone() }
    }

    pub fn estimate(&self, program: &Program, waves: u32) -> (Estimate, NestingSource) {
        let nesting = Nesting::of(program, self.ssa());
        (Estimate::of(program, &self.timed_target(), &self.model, &nesting, waves), nesting.source)
    }

    fn waves_for(&self, vgprs: u32) -> u32 {
        self.target.waves_by_workgroups(self.target.waves_by_registers(vgprs))
    }

    pub fn figures(&self, program: &Program, has_compilers_registers: bool) -> Vec<Figure> {
        let counts = Counts::of(program);
        let mut figures = Figures::default();
        figures.add(Metric::Instructions, counts.instructions);
        figures.add(Metric::Valu, counts.valu);
        figures.add(Metric::Salu, counts.salu);
        figures.add(Metric::Vmem, counts.vmem);
        figures.add(Metric::Smem, counts.smem);
        if program.phase <= Phase::Ssa {
            self.add_for_ssa(&mut figures, program);
        } else {
            let used = statistics::registers_used(program);
            let stated = self.shader.stated.num_waves.filter(|_| has_compilers_registers);
            let waves = stated.map_or_else(|| self.waves_for(used.vgpr), |waves| waves.value);
            figures.add(Metric::Vgprs, used.vgpr);
            figures.add(Metric::Sgprs, used.sgpr);
            figures.add(Metric::Waves, waves);
            if program.phase == Phase::Hardware {
                figures.add(Metric::Vopd, counts.vopd);
                figures.add(Metric::Branches, counts.branches);
                figures.add(Metric::VmemClauses, statistics::vmem_clauses(program));
                figures.add(Metric::SmemClauses, statistics::smem_clauses(program));
                figures.add_times(&self.estimate(program, waves).0);
            }
        }
        figures.0.arrange_by_key(|figure| figure.metric);
        figures.0
    }

    fn add_for_ssa(&self, figures: &mut Figures, program: &Program) {
        let scores = Scores::of(program);
        for (metric, score) in [(Metric::VmemScore, scores.vmem), (Metric::SmemScore, scores.smem)] {
            score.into_iter().for_each(|score| figures.add(metric, score));
        }
        // Demand follows ACO's rules, and MIR writes its registers in parts.
        if program.dialect == Dialect::Mir {
            return;
        }
        let liveness = Liveness::of(program, &self.target);
        if liveness.is_known() {
            let demand = liveness.peak(program);
            figures.add(Metric::VgprDemand, demand.vgpr);
            figures.add(Metric::SgprDemand, demand.sgpr);
            figures.add(Metric::Waves, self.waves_for(demand.vgpr));
        }
    }
}

#[derive(Default)]
struct Figures(Vec<Figure>);

impl Figures {
    fn add(&mut self, metric: Metric, number: impl TryInto<u64>) {
        self.0.push(Figure { metric, reading: Reading::Number(number.try_into().unwrap_or(u64::MAX)) });
    }

    fn add_times(&mut self, estimate: &Estimate) {
        self.add(Metric::Latency, estimate.latency.round() as u64);
        self.add(Metric::InverseThroughput, estimate.inverse_throughput.round() as u64);
        let bottleneck = estimate.bottleneck.map_or("waves", |unit| unit.name());
        self.0.push(Figure { metric: Metric::Bottleneck, reading: Reading::Words(bottleneck.into()) });
    }
}
