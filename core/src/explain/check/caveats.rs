//! The assumptions that a verdict rests on.

use rustc_hash::FxHashSet;

use super::Checked;
use crate::check::code::Report;
use crate::explain::{list, prose, rule_link};
use crate::ir::{Instr, Op, OpFlags};
use crate::rules::WaitRule;
use crate::sorting::Arrange;
use crate::view::Prose;

const MOST_NAMED: usize = 5;

impl Checked<'_> {
    pub fn caveats(&self, report: &Report) -> Vec<Prose> {
        let calls: Vec<u32> = report.calls.iter().map(|&call| self.line(call)).collect();
        let indexes = |it: &Instr| (it.is_valu() && it.is(OpFlags::MOVREL)) || it.op() == Op::S_SET_GPR_IDX_ON;
        let indexed = self.program.instrs().filter(|(_, instr)| indexes(instr));
        let indexed: Vec<u32> = indexed.map(|(id, _)| self.line(id)).collect();
        let has_banks = self.program.instrs().any(|(_, instr)| instr.op() == Op::S_SET_VGPR_MSB);
        let start = if report.starts_midway {
            Some(
                "This is a fragment or a function: what ran before its first line is unknown, and is taken to have left \
                nothing unfinished.",
            )
        } else {
            self.program.stage.is_none().then_some("The first line is taken to be the start of the program.")
        };
        let shows_barriers = self.program.instrs().any(|(_, instr)| instr.is_memory_barrier());
        let ordering = (!shows_barriers).then_some(
            "Memory ordering is checked only for LDS and for cache write-backs: the text does not say which other accesses \
            a barrier or fence must wait for.",
        );
        let faulty: FxHashSet<_> = report.gaps.iter().map(|gap| gap.need.trigger).collect();
        let mut spared: Vec<u32> =
            report.spared.iter().filter(|id| !faulty.contains(id)).map(|&id| self.line(id)).collect();
        spared.arrange();
        spared.dedup();
        let refuted =
            lines("A path with no wait or mitigation leads to ", &spared, ", but its branches contradict each other (");
        let caveats = [
            refuted.map(|words| prose![words, rule_link(WaitRule::PathRefute.rule()), ")."]),
            start.map(Prose::from),
            lines("Called code is taken to wait for everything that is unfinished (", &calls, ")."),
            has_banks.then(|| {
                prose![
                    "VGPRs are named here by their full numbers, while the text shows only the low 8 bits of each (",
                    rule_link(WaitRule::VgprBanks.rule()),
                    ")."
                ]
            }),
            lines(
                "Where the value in `m0` chooses which register is used, that register is not checked (",
                &indexed,
                ").",
            ),
            ordering.map(Prose::from),
        ];
        caveats.into_iter().flatten().collect()
    }
}

pub(super) fn lines(before: &str, numbers: &[u32], after: &str) -> Option<Prose> {
    let more = numbers.len().checked_sub(MOST_NAMED).filter(|&more| more > 0).map(|more| format!("{more} more"));
    let named = list(numbers.iter().take(MOST_NAMED).map(u32::to_string).chain(more));
    (!numbers.is_empty()).then(|| prose![before, if numbers.len() == 1 { "line " } else { "lines " }, named, after])
}
