//! Three things that LLVM's wait pass adds, and that no register's value calls for.

use super::context::Context;
use super::graph::is_call;
use super::ledger::Ledger;
use super::need::{Doubt, Hold, MemoryDoubt, Need};
use crate::ir::{Counter, Definition, Instr, InstrId, Modifiers, Op, OpFlags, Operand, RegRange, WaitCounts};
use crate::rules::WaitRule;
use crate::sorting::Arrange;
use crate::target::Generation;

/// A state that one instruction leaves until another ends it, and in which a third must not run.
struct Leftover {
    rule: WaitRule,
    until: Generation,
    begins: fn(&Instr) -> bool,
    ends: fn(&Instr) -> bool,
    minds: fn(&Instr) -> bool,
    doubt: MemoryDoubt,
}

const LEFTOVERS: [Leftover; 2] = [
    Leftover {
        rule: WaitRule::VccHalf,
        until: Generation::Gfx9,
        begins: |instr| instr.writes().filter(|reg| reg.is_vcc()).count() == 1,
        ends: |instr| instr.writes().any(|reg| reg.is_vcc()),
        minds: |instr| instr.is(OpFlags::TESTS_VCC),
        doubt: MemoryDoubt::LlvmAlone,
    },
    Leftover {
        rule: WaitRule::ScalarFlush,
        until: Generation::Gfx10,
        // With `glc` a store goes through the cache.
        begins: |instr| instr.is_smem() && instr.name().contains("store") && !instr.modifiers.has("glc"),
        ends: |instr| instr.is_smem() && instr.is(OpFlags::WRITES_BACK_CACHE),
        minds: Instr::ends_program,
        doubt: MemoryDoubt::LaterWriteBack,
    },
];

pub(super) fn check(context: &Context, ledger: &mut Ledger) {
    for leftover in LEFTOVERS.iter().filter(|leftover| context.generation <= leftover.until) {
        leftover.follow(context, ledger);
    }
    let drain = Hold::counter(Counter::Lgkm, 0);
    for pair in context.graph.order.windows(2) {
        let (first, next) = (&context.program[pair[0]], &context.program[pair[1]]);
        if first.is_ds() && first.name().starts_with("ds_gws_") {
            let need = Need::by_rule(WaitRule::Gws, pair[0], pair[1], drain);
            if Hold::written_in(next, context.generation).contains(&drain) {
                ledger.credit(pair[1], need);
                ledger.usage(pair[1], drain.field).orders = true;
            } else {
                ledger.further.push(Need { doubt: Some(Doubt::Memory(MemoryDoubt::LlvmAlone)), ..need });
            }
        }
    }
}

impl Leftover {
    fn follow(&self, Context { graph, program, .. }: &Context, ledger: &mut Ledger) {
        let walk = |stretch: usize, mut source: Option<InstrId>, found: &mut Vec<Need>| {
            for &id in graph.instrs(stretch) {
                let instr = &program[id];
                if let Some(source) = source.take_if(|_| (self.minds)(instr)) {
                    let need = Need::by_rule(self.rule, source, id, Hold::SEPARATOR);
                    found.push(Need { doubt: Some(Doubt::Memory(self.doubt)), ..need });
                }
                source.take_if(|_| (self.ends)(instr) || is_call(instr));
                source = (self.begins)(instr).then_some(id).or(source);
            }
            source
        };
        // One source for each stretch is enough, so none is walked more than three times.
        let mut entries = vec![None; graph.stretches.len()];
        let mut stale: Vec<usize> = (0..entries.len()).collect();
        while let Some(stretch) = stale.pop() {
            let Some(source) = walk(stretch, entries[stretch], &mut Vec::new()) else { continue };
            for exit in graph.stretches[stretch].exits.iter().filter(|exit| exit.for_wave) {
                stale.extend(entries[exit.to].is_none().then_some(exit.to));
                entries[exit.to].get_or_insert(source);
            }
        }
        let mut found = Vec::new();
        entries.into_iter().enumerate().for_each(|(stretch, source)| _ = walk(stretch, source, &mut found));
        // The copies of a subroutine find the same again.
        found.arrange_by_key(|need| need.trigger);
        found.dedup_by_key(|need| need.trigger);
        ledger.further.append(&mut found);
    }
}

/// The instructions that `rule` asks for, if they are more than a wait.
pub(super) fn cure(rule: WaitRule, generation: Generation) -> Option<Vec<Instr>> {
    match rule {
        WaitRule::VccHalf => {
            let (result, source) = (Definition::new(RegRange::VCC), Operand::reading(RegRange::VCC));
            Some(vec![Instr::new(Op::S_MOV_B64, vec![result], vec![source], Modifiers::default())])
        }
        WaitRule::ScalarFlush => {
            // A store that is still on its way would miss the write-back.
            let mut instrs = WaitCounts::single(Counter::Lgkm, 0).to_instrs(generation);
            instrs.push(Instr::bare(Op::S_DCACHE_WB, Modifiers::default()));
            Some(instrs)
        }
        _ => None,
    }
}
