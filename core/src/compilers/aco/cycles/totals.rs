//! The whole shader's latency and throughput.

use super::machine::play;
use super::nesting::Nesting;
use super::played::Played;
use crate::compilers::Model;
use crate::compilers::aco::timing::Resource;
use crate::ir::{BlockId, BlockKind, Flow, Program};
use crate::target::{Target, WaveSize};

const LARGEST_WORKGROUP: u32 = 1024;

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
    /// `waves` is how many fit on a SIMD.
    pub fn of(program: &Program, target: &Target, model: &Model, nesting: &Nesting, waves: u32) -> Self {
        let flow = Flow::of(program);
        let (mut clk, mut latency, mut usage) = (Vec::new(), 0.0, [0.0; Resource::ALL.len()]);
        for (time, block) in play(program, target, model).zip(program.block_ids()) {
            clk.extend(time.instrs.iter().map(Played::clk));
            let skips_arm = if only_skips_an_arm(program, &flow, block) { 0.25 } else { 1.0 };
            let weight = nesting.depth(program[block].number).weight() * skips_arm;
            latency += time.cycles as f64 * weight;
            usage.iter_mut().zip(time.usage).for_each(|(total, cycles)| *total += cycles as f64 * weight);
        }

        let (mut parallelism, mut bottleneck) = (f64::from(waves.max(1)), None);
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

/// Whether only waves that jump over a divergent arm come through here.
fn only_skips_an_arm(program: &Program, flow: &Flow, block: BlockId) -> bool {
    let diverges = |pred: BlockId| program[pred].kind.intersects(BlockKind::BRANCH | BlockKind::INVERT);
    program[block].logical_preds.is_empty()
        && flow.linear_succs(block).len() == 1
        && matches!(flow.linear_preds(block), &[pred] if diverges(pred))
}

/// The share of lanes that a workgroup fills.
fn utilization(workgroup_size: u32, wave: WaveSize) -> f64 {
    let (size, lanes) = (f64::from(workgroup_size.max(1)), f64::from(wave.lanes()));
    size / ((size / lanes).ceil() * lanes)
}

/// The smallest workgroup size for which the compiler would print this `max_utilization`, with its six decimals.
pub fn workgroup_size_for(printed: f64, wave: WaveSize) -> Option<u32> {
    (1..=LARGEST_WORKGROUP).find(|&size| (utilization(size, wave) - printed).abs() < 0.51e-6)
}
