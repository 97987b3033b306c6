//! Words for a wait or mitigation that is there.

use super::Checked;
use crate::check::code::{Blindness, Field, Hold, Need, Review, Usage, Worth};
use crate::explain::{code, list, prose, rule_link};
use crate::ir::{DepctrField, Dialect, InstrId, Op};
use crate::rules::WaitRule;
use crate::target::Generation;
use crate::view::{Finding, FindingKind, Prose};

impl Checked<'_> {
    pub(super) fn review(&self, review: &Review) -> Finding {
        let needs = || review.parts.iter().filter_map(|(_, usage)| usage.need.as_ref());
        let surplus =
            || review.parts.iter().filter(|(hold, usage)| usage.need.as_ref().is_none_or(|need| need.hold != *hold));
        let is_idle = self.program[review.instr].waits_until_idle(self.target.generation());
        let is_memory_wait = is_idle || review.parts.iter().all(|(hold, _)| matches!(hold.field, Field::Counter(_)));
        let may_order = review.worth == Worth::Unknown(Blindness::MemoryOrder);
        let it = match review.parts[..] {
            [(Hold { field: Field::WaitStates | Field::Separator | Field::Priority, .. }, _)] => {
                code(self.mnemonic(review.instr)).into()
            }
            _ if review.worth == Worth::Needed => list(needs().map(|need| self.hold(need.hold))),
            _ if is_idle => code(self.mnemonic(review.instr)).into(),
            _ if may_order => list(surplus().filter(|(_, usage)| usage.may_order.is_some()).map(|it| self.hold(it.0))),
            _ => list(surplus().map(|&(hold, _)| self.hold(hold))),
        };
        let shown = needs().next().or_else(|| surplus().find_map(|(_, usage)| usage.relied_on.as_ref()));
        let (kind, title) = match review.worth {
            Worth::Needed if shown.is_some_and(|need| need.hold == Hold::PRIORITY && need.trigger == review.instr) => {
                (FindingKind::Needed, prose!["A stage that exports needs ", it])
            }
            Worth::Needed => {
                let mut users: Vec<_> = needs().map(|need| need.trigger).filter(|&user| user != review.instr).collect();
                users.dedup();
                let verb = if users.len() > 1 { " need " } else { " needs " };
                let names = list(users.iter().map(|&id| code(self.mnemonic(id))));
                (
                    FindingKind::Needed,
                    prose![if users.is_empty() { "This instruction".into() } else { names }, verb, it],
                )
            }
            Worth::Stronger if review.weakest.is_none() => {
                (FindingKind::Stronger, prose!["No register needs ", it, " this early"])
            }
            Worth::Stronger => (FindingKind::Stronger, prose!["Nothing here needs as much as ", it]),
            Worth::Unneeded if is_memory_wait => (FindingKind::Unneeded, prose!["No register needs ", it]),
            Worth::Unneeded => (FindingKind::Unneeded, prose!["No known hazard needs ", it]),
            Worth::Unknown(_) if may_order => (FindingKind::Unknown, prose![it, " may order memory"]),
            Worth::Unknown(_) => (FindingKind::Unknown, prose!["Cannot tell what needs ", it]),
        };
        let mut notes: Vec<Prose> = needs().flat_map(|need| self.reason(need, review)).collect();
        notes.extend(surplus().filter_map(|(hold, usage)| Some(self.may_order(*hold, usage.may_order?))));
        match review.worth {
            Worth::Needed => {}
            Worth::Unknown(blindness) => notes.push(blind_spot(blindness).into()),
            _ => surplus().for_each(|(hold, usage)| notes.extend(self.surplus(review.instr, *hold, usage))),
        }
        let ignores_counts = is_idle && self.program[review.instr].op() == Op::S_WAITCNT;
        notes.extend(
            ignores_counts.then(|| "From GFX12, `s_waitcnt` waits for everything, whatever its counts.".into()),
        );
        notes.dedup();
        notes.extend(self.whence(shown.map(|need| self.cast(need)).unwrap_or_default(), review.instr));
        let rule = match shown {
            _ if may_order => WaitRule::MayOrder.rule(),
            Some(need) if review.worth == Worth::Needed || !is_memory_wait => need.cause.rule(),
            _ => WaitRule::Stronger.rule(),
        };
        Finding {
            kind,
            rule: rule.id.into(),
            line: self.line(review.instr),
            title,
            parts: shown.map(|need| self.parts(need)).unwrap_or_default(),
            notes,
            origin: self.origin(review.instr),
            path: shown.map(|need| self.legs(&need.path)).unwrap_or_default(),
            fix: review.weakest.as_ref().map(|remedy| self.fix(remedy)),
        }
    }

    fn reason(&self, need: &Need, review: &Review) -> impl Iterator<Item = Prose> + use<> {
        let early = review.parts.iter().any(|(hold, usage)| hold.field == need.hold.field && usage.early);
        let is_spacer = need.hold.field == Field::WaitStates && self.program[review.instr].is_bare_wait();
        let opening = match is_spacer {
            true => "No register needs what it waits for, but it keeps two instructions apart. That".into(),
            false => self.hold(need.hold),
        };
        let verb =
            if need.hold.field == Field::WaitStates && need.hold.amount > 1 && !is_spacer { " are" } else { " is" };
        let notes = [
            Some(prose![opening, verb, " for ", rule_link(need.cause.rule()), ": ", self.story(need)]),
            self.measure(need),
            early.then(|| "The wait stands before the whole clause, since one inside would split it.".into()),
            self.route(&need.path),
            need.doubt.map(|doubt| self.doubt(doubt)),
        ];
        notes.into_iter().flatten()
    }

    fn surplus(&self, wait: InstrId, hold: Hold, usage: &Usage) -> impl Iterator<Item = Prose> + use<> {
        let later = usage.relied_on.as_ref().map(|need| {
            let own = prose![" With a weaker wait here, it would need ", self.hold(need.hold), " of its own."];
            prose![self.hold(hold), " also serves ", self.name(need.trigger), ", further on.", own]
        });
        let llvm = self.llvm_wants(wait, hold.field).filter(|_| self.program.dialect == Dialect::Assembly);
        [later, llvm.map(Prose::from)].into_iter().flatten()
    }

    /// Whether DPP follows within the two wait states that it can need. A listing's ids are in its order.
    fn is_before_dpp(&self, wait: InstrId) -> bool {
        (wait.0 + 1..self.program.id_count() as u32).take(2).any(|id| self.program[InstrId(id)].is_dpp())
    }

    /// Where another tool is known to write this kind of thing with no need that ACO knows.
    fn llvm_wants(&self, wait: InstrId, field: Field) -> Option<&'static str> {
        use {DepctrField::*, Generation::*};
        Some(match (self.target.generation(), field) {
            (Gfx9, Field::WaitStates) if self.target.gpu.cdna().is_some() => {
                "LLVM 22 can add more wait states than it must: it counts inline assembly as no wait states, and \
                    also waits for results that have been overwritten since."
            }
            (Gfx8 | Gfx9, Field::WaitStates) if self.is_before_dpp(wait) => {
                "LLVM 22 adds more wait states than ACO: before DPP it checks the second operand too, not only the first."
            }
            (Gfx8 | Gfx9, Field::WaitStates) => return None,
            (_, Field::WaitStates) => "RADV's assembler adds `s_nop` to align loops and to avoid a GFX10 branch bug.",
            (Gfx10, Field::Depctr(VmVsrc)) => "LLVM 22 differs: it waits for `vm_vsrc` even after `vmcnt(0)`.",
            (Gfx10, Field::Depctr(SaSdst)) => "LLVM 22 differs: it also counts a memory instruction's read of `exec`.",
            (Gfx11 | Gfx11_5, Field::Depctr(SaSdst | VaSdst | VaVcc)) if self.target.is_wave64() => {
                "LLVM 22 differs: it waits right after a lane mask is overwritten, whether or not anything reads it."
            }
            (Gfx12, Field::Depctr(VaSdst | VaVcc)) => {
                "LLVM 22 differs: it does not rely on a SALU waiting for the \
                write by itself."
            }
            (Gfx12 | Gfx12_5, Field::Depctr(VaVdst)) => {
                "In scheduling mode 2, LLVM 22 waits for 0 whenever VALUs of two kinds are unfinished."
            }
            (Gfx12 | Gfx12_5, Field::Depctr(VmVsrc)) => {
                "LLVM 22 differs: it waits for `vm_vsrc` even after all stores have finished."
            }
            _ => return None,
        })
    }
}

fn blind_spot(blindness: Blindness) -> &'static str {
    match blindness {
        Blindness::UnseenCode => "Nothing in this text needs it, but code that ran before, or in a call, may.",
        Blindness::NotFollowed => {
            "It waits for something unfinished, but too many paths meet here to work out \
            whether anything needs that."
        }
        Blindness::MemoryOrder => {
            "No register needs it here, but a fence leaves just such a wait, and the text does not say whether one was meant."
        }
        Blindness::Unproven(why) => super::locks::unproven(why),
    }
}
