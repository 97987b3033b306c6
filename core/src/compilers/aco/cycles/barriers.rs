//! What a barrier costs: the time that the workgroup's other waves on this SIMD need to get as far.

use super::played::Cause;
use super::setting::Setting;
use crate::compilers::aco::timing::Resource;
use crate::ir::{Instr, Op};

/// What the wave has done since its last barrier.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    pub cycles: i64,
    /// For how long each `Resource` was busy.
    pub usage: [i64; Resource::ALL.len()],
    /// How long the others still needed when this wave signalled a split barrier.
    pending: i64,
}

impl Stretch {
    pub fn join(&mut self, pred: &Self, share: impl Fn(i64) -> i64) {
        self.cycles = self.cycles.max(share(pred.cycles));
        self.pending = self.pending.max(share(pred.pending));
        self.usage.iter_mut().zip(pred.usage).for_each(|(ours, theirs)| *ours = share(theirs).max(*ours));
    }

    /// For how long the wave stalls once `instr` has issued, if that is a barrier.
    pub fn pass(&mut self, instr: &Instr, setting: &Setting) -> Option<(i64, Cause)> {
        let (since, waves) = (self.cycles, setting.group_waves);
        if instr.op() == Op::S_BARRIER_WAIT {
            let needed = std::mem::take(&mut self.pending);
            return Some((needed - since, Cause::BarrierWait { waves, needed }));
        }
        if !instr.arrives_at_barrier() {
            return None;
        }
        let by_units = self.usage.iter().filter(|&&busy| busy > 0).map(|&busy| since as f64 / busy as f64);
        let overlapping = by_units.fold(f64::from(setting.waves.max(1)), f64::min);
        let cost = ((since as f64 * f64::from(waves) / overlapping) as i64 - since).max(0);
        let is_split = instr.op() != Op::S_BARRIER;
        *self = Self { pending: if is_split { cost } else { self.pending }, ..Self::default() };
        (!is_split).then_some((cost, Cause::Barrier { waves, since }))
    }
}
