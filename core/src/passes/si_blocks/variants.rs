//! Tries variants as llc does, and keeps the one that needs the fewest VGPRs.

use super::block_order::BlockOrder;
use super::layout::Plan;
use super::sink::Sink;
use crate::compilers::Colouring::{Alone, Consecutive, Grouped};
use crate::compilers::Picking::{Latency, Registers, RegistersOnly};
use crate::compilers::llvm::regions::Region;
use crate::compilers::{Colouring, Grouping, Picking, Variant};
use crate::effort::Effort;
use crate::trace::si_blocks::{Event, RETRY_ABOVE, Trial};

const fn variant(colouring: Colouring, picking: Picking) -> Variant {
    Variant { colouring, picking }
}

const FIRST: Variant = variant(Alone, Latency);
const RETRIES: [&[Variant]; 2] = [
    &[variant(Alone, Registers), variant(Grouped, Latency), variant(Consecutive, Latency)],
    &[
        variant(Alone, RegistersOnly),
        variant(Grouped, Registers),
        variant(Grouped, RegistersOnly),
        variant(Consecutive, Registers),
        variant(Consecutive, RegistersOnly),
    ],
];

/// Works out each plan and peak when it is first needed.
pub struct Trials<'a> {
    region: &'a Region,
    grouping: Grouping,
    effort: &'a Effort,
    /// By colouring. The inner `None` is a cycle of blocks.
    plans: [Option<Option<Plan<'a>>>; 3],
    done: Vec<Trial>,
}

impl<'a> Trials<'a> {
    pub fn new(region: &'a Region, grouping: Grouping, effort: &'a Effort) -> Self {
        Self { region, grouping, effort, plans: Default::default(), done: Vec::new() }
    }

    pub fn llc_choice(&mut self) -> Variant {
        let mut best = (FIRST, self.peak_for_llc(FIRST));
        for (threshold, round) in RETRY_ABOVE.into_iter().zip(RETRIES) {
            if best.1 <= threshold {
                break;
            }
            for &variant in round {
                let peak = self.peak_for_llc(variant);
                if peak < best.1 {
                    best = (variant, peak);
                }
            }
        }
        best.0
    }

    /// Also tries the variants that llc would not, for comparison.
    pub fn event(mut self, used: Variant, forced: bool) -> Event {
        let llc_picks = self.llc_choice();
        let all = std::iter::once(&FIRST).chain(RETRIES.into_iter().flatten());
        Event::Variant { used, forced, llc_picks, trials: all.map(|&variant| *self.trial(variant)).collect() }
    }

    fn peak_for_llc(&mut self, variant: Variant) -> i64 {
        let trial = self.trial(variant);
        trial.tried_by_llc = true;
        trial.peak.unwrap_or(i64::MAX)
    }

    fn trial(&mut self, variant: Variant) -> &mut Trial {
        let index = self.done.iter().position(|trial| trial.variant == variant).unwrap_or_else(|| {
            let plan = self.plans[variant.colouring as usize]
                .get_or_insert_with(|| Plan::new(self.region, variant.colouring, self.grouping, &mut Sink::silent()));
            let peak = plan.as_ref().map(|plan| {
                let mut blocks = BlockOrder::new(plan, variant.picking);
                while self.effort.spend(blocks.ready_count()) && blocks.pick(&mut Sink::silent()).is_some() {}
                blocks.peak
            });
            self.done.push(Trial { variant, peak, tried_by_llc: false });
            self.done.len() - 1
        });
        &mut self.done[index]
    }
}
