//! The figures of one program: its instructions, registers, waves and estimated time.

use super::subject::Subject;
use crate::analysis::{register_use, residency};
use crate::compilers::aco::cycles::Estimate;
use crate::compilers::aco::liveness::Liveness;
use crate::compilers::aco::scores::Scores;
use crate::compilers::aco::statistics::Counts;
use crate::ir::{Dialect, Phase, Program};
use crate::sorting::Arrange;
use crate::target::Features;
use crate::view::{Figure, Metric, Reading};

impl Subject {
    pub fn figures(&self, program: &Program, has_compilers_registers: bool) -> Vec<Figure> {
        let counts = Counts::of(program, &self.model);
        let mut figures = Figures::default();
        figures.add(Metric::Instructions, counts.instructions);
        figures.add(Metric::Valu, counts.valu);
        figures.add(Metric::Salu, counts.salu);
        figures.add(Metric::Vmem, counts.vmem);
        figures.add(Metric::Smem, counts.smem);
        if program.phase <= Phase::Ssa {
            self.add_for_ssa(&mut figures, program);
        } else {
            let used = register_use::registers_used(program);
            figures.add(Metric::Vgprs, used.vgpr);
            figures.add(Metric::Sgprs, used.sgpr);
            if self.target.gpu.has(Features::MFMA) {
                figures.add(Metric::Agprs, register_use::accumulators_used(program));
                figures.add(Metric::Mfma, program.instrs().filter(|(_, instr)| instr.is_mfma()).count());
            }
            let setting = self.setting(program, has_compilers_registers);
            figures.add(Metric::Waves, setting.waves);
            if program.phase == Phase::Hardware {
                figures.add(Metric::Vopd, counts.vopd);
                figures.add(Metric::Branches, counts.branches);
                figures.add(Metric::VmemClauses, counts.vmem_clauses);
                figures.add(Metric::SmemClauses, counts.smem_clauses);
                figures.add_times(&Estimate::of(program, &setting));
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
            figures.add(Metric::Waves, residency::waves(&self.target, demand.vgpr));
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
