//! The whole shader's latency and throughput.

use super::machine::play;
use super::played::Played;
use super::setting::Setting;
use super::workgroup::utilization;
use crate::compilers::aco::timing::Resource;
use crate::ir::Program;

#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// For each instruction, in listing order.
    pub clk: Vec<u32>,
    pub latency: f64,
    /// The unit that fills up before all the waves can overlap, if one does.
    pub bottleneck: Option<Resource>,
    pub inverse_throughput: f64,
}

impl Estimate {
    pub fn of(program: &Program, setting: &Setting) -> Self {
        let Setting { target, waves, .. } = setting;
        let (mut clk, mut latency, mut usage) = (Vec::new(), 0.0, [0.0; Resource::ALL.len()]);
        for time in play(program, setting) {
            clk.extend(time.instrs.iter().map(Played::clk));
            latency += time.cycles as f64 * time.weight;
            usage.iter_mut().zip(time.usage).for_each(|(total, cycles)| *total += cycles as f64 * time.weight);
        }

        let (mut parallelism, mut bottleneck) = (f64::from(*waves).max(1.0), None);
        for (unit, busy) in Resource::ALL.into_iter().zip(usage) {
            if busy > 0.0 && latency / busy < parallelism {
                (parallelism, bottleneck) = (latency / busy, Some(unit));
            }
        }
        let lanes_used = target.workgroup_size.map_or(1.0, |size| utilization(size, target.wave));
        let wave64_per_cycle = 1.0 / latency * parallelism * (f64::from(target.wave.lanes()) / 64.0) * lanes_used;
        Self { clk, latency, bottleneck, inverse_throughput: 1.0 / wave64_per_cycle }
    }
}
