//! The figures of one program: its instructions, registers, waves and estimated time.

use super::subject::Subject;
use crate::analysis::{register_use, residency};
use crate::compilers::aco::cycles::{self, Estimate, Nesting};
use crate::compilers::aco::liveness::Liveness;
use crate::compilers::aco::scores::Scores;
use crate::compilers::aco::statistics::Counts;
use crate::ir::{Dialect, Phase, Program};
use crate::sorting::Arrange;
use crate::target::Target;
use crate::view::{Figure, Metric, Reading};

impl Subject {
    /// The target for the cycle model. If no workgroup size is known, the share of lanes in use that ACO prints implies one.
    pub fn timed_target(&self) -> Target {
        let printed = self.shader.stated.max_utilization;
        let implied = printed.and_then(|share| cycles::workgroup_size_for(share.value, self.target.wave));
        Target { workgroup_size: self.target.workgroup_size.or(implied), ..self.target.clone() }
    }

    pub fn estimate(&self, program: &Program, waves: u32) -> Estimate {
        Estimate::of(program, &self.timed_target(), &self.model, &Nesting::of(program, self.ssa()), waves)
    }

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
            let stated = self.shader.stated.num_waves.filter(|_| has_compilers_registers);
            let waves = stated.map_or_else(|| residency::waves(&self.target, used.vgpr), |waves| waves.value);
            figures.add(Metric::Vgprs, used.vgpr);
            figures.add(Metric::Sgprs, used.sgpr);
            figures.add(Metric::Waves, waves);
            if program.phase == Phase::Hardware {
                figures.add(Metric::Vopd, counts.vopd);
                figures.add(Metric::Branches, counts.branches);
                figures.add(Metric::VmemClauses, counts.vmem_clauses);
                figures.add(Metric::SmemClauses, counts.smem_clauses);
                figures.add_times(&self.estimate(program, waves));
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
