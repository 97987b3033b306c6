//! XNACK: after a page fault, a run of adjacent accesses is replayed from its start.
//!
//! A run cannot hold a jump, so the listing's order is the only path.

use crate::check::code::context::Context;
use crate::check::code::ledger::Ledger;
use crate::check::code::need::{Doubt, Hold, Leg, Need, Path, Subject, common};
use crate::ir::{Instr, InstrId, Op, OpFlags, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::Dispute;
use crate::target::Xnack;

/// How many earlier members of a run LLVM sees, and how many in a function that uses `a0`.
const LLVM_SEES: [usize; 2] = [5, 19];
/// No more accesses than `vmcnt` can count are unfinished at once.
const LONGEST_RUN: usize = 64;

pub(super) fn check(context: &Context, ledger: &mut Ledger) {
    if context.target.is_mesas || !HazardRule::VmemClauseXnack.applies_to(context.target) {
        return;
    }
    let uses_a0 = context.program.instrs().any(|(_, it)| it.reads().chain(it.writes()).any(|it| it == Reg::FIRST_AGPR));
    let sight = LLVM_SEES[usize::from(uses_a0)];
    Runs { rule: HazardRule::SmemClauseXnack, is_member: Instr::is_smem, sight, context }.check(ledger);
    Runs { rule: HazardRule::VmemClauseXnack, is_member: Instr::is_vector_memory, sight, context }.check(ledger);
}

struct Runs<'a> {
    rule: HazardRule,
    is_member: fn(&Instr) -> bool,
    sight: usize,
    context: &'a Context<'a>,
}

impl Runs<'_> {
    fn check(&self, ledger: &mut Ledger) {
        // The accesses since the last other instruction, as if no padding of unknown use stood among them.
        let mut members: Vec<InstrId> = Vec::new();
        // Where the run starts, and where it would if every difference had been padded too.
        let (mut start, mut llvms_start, mut padding) = (0, 0, None);
        for &id in &self.context.graph.order {
            let instr = &self.context.program[id];
            if instr.op() == Op::S_NOP || self.context.is_idle_wait(id) {
                if start < members.len() {
                    (start, llvms_start, padding) = (members.len(), members.len(), Some(id));
                }
            } else if !(self.is_member)(instr) {
                members.clear();
                (start, llvms_start, padding) = (0, 0, None);
            } else {
                let grave = self.need(&members[start..], id).filter(|it| !matches!(it.doubt, Some(Doubt::Disputed(_))));
                let is_grave = grave.is_some();
                if let Some(need) = grave.or_else(|| self.need(&members[llvms_start..], id)) {
                    ledger.lack(need);
                    if is_grave {
                        members.clear();
                        (start, padding) = (0, None);
                    }
                    llvms_start = members.len();
                } else if let Some((nop, need)) = padding.and_then(|nop| Some((nop, self.need(&members, id)?))) {
                    ledger.credit(nop, need);
                    members.drain(..start);
                    (start, llvms_start, padding) = (0, llvms_start - start, None);
                }
                members.push(id);
            }
        }
    }

    /// What `trigger` needs to stay out of `run`.
    fn need(&self, run: &[InstrId], trigger: InstrId) -> Option<Need> {
        let (program, last) = (self.context.program, |count| &run[run.len().saturating_sub(count)..]);
        let (joiner, is_on) = (&program[trigger], self.context.target.xnack == Xnack::On);
        let near = last(self.sight);
        let (source, subject, doubt) = if let Some((source, regs)) = self.clash(near, joiner) {
            (source, Subject::Registers(regs), (!is_on).then_some(Doubt::Disputed(Dispute::XnackMayBeOff)))
        } else if let Some((source, regs)) = self.clash(last(LONGEST_RUN), joiner).filter(|_| is_on) {
            (source, Subject::Registers(regs), Some(Doubt::LongRun))
        } else {
            let writes_memory =
                joiner.is(OpFlags::ATOMIC) || (joiner.definitions.is_empty() && !joiner.operands.is_empty());
            let load = near.iter().rfind(|&&id| writes_memory && !program[id].definitions.is_empty())?;
            (*load, Subject::Nothing, Some(Doubt::Disputed(Dispute::StoreInClause)))
        };
        let path = Path { legs: vec![Leg { first: source, last: trigger }], shortened: false };
        Some(Need { source, subject, doubt, path, ..Need::of_one(self.rule, trigger, Hold::wait_states(1)) })
    }

    /// A member of `run`, and the registers that a replay with `joiner` would find destroyed.
    fn clash(&self, run: &[InstrId], joiner: &Instr) -> Option<(InstrId, RegRange)> {
        let program = self.context.program;
        let load = *run.iter().rfind(|&&id| !program[id].definitions.is_empty())?;
        let with_member = |&id: &InstrId| {
            let member = &program[id];
            Some((id, destroys(joiner, member).or(destroys(member, joiner)).or(destroys(member, member))?))
        };
        run.iter().rev().find_map(with_member).or_else(|| Some((load, destroys(joiner, joiner)?)))
    }
}

fn destroys(writer: &Instr, reader: &Instr) -> Option<RegRange> {
    writer.definition_regs().find_map(|result| reader.operand_regs().find_map(|operand| common(result, operand)))
}
