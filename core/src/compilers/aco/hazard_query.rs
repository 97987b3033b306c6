//! The pre-RA scheduler's hazard query: may one instruction cross a run of others, data dependencies aside?
//!
//! Each instruction is boiled down to a few bits, its `Traits`. A run has every bit that one of its members has, so one
//! comparison judges a candidate against the whole run. Despite ACO's name for it, no hardware hazard is involved.

use std::ops::BitOr;

use serde::Serialize;

use super::checks::QueryRule::{self, *};
use super::memory_model::{self, MemoryModel, Properties};
use crate::ir::{Instr, Op, OpFlags, Reg, Storage};

/// The way that a candidate would move in the listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Down,
    Up,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    struct Flags: u16 {
        const NEEDS_EXEC = 1;
        const WRITES_EXEC = 1 << 1;
        const DISCARD = 1 << 2;
        const POPS_WAIT = 1 << 3;
        const POPS_DONE = 1 << 4;
        const EXPORT = 1 << 5;
        const PINNED = 1 << 6;
        const SPILL = 1 << 7;
        const SENDMSG = 1 << 8;
        const ORDERS_MEMORY = 1 << 9;
        const STOPS_SCANS = 1 << 10;
    }
}

/// All that the query knows about an instruction. `|` gives the traits of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    flags: Flags,
    pub memory: Properties,
}

impl Traits {
    pub fn of(instr: &Instr, model: MemoryModel) -> Self {
        let mut flags = match instr.op() {
            Op::P_EXIT_EARLY_IF_NOT => Flags::DISCARD,
            Op::P_POPS_GFX9_ADD_EXITING_WAVE_ID if model.pops_rules => Flags::POPS_WAIT,
            Op::S_WAIT_EVENT if model.pops_rules && instr.modifiers.has("wait_export_ready") => Flags::POPS_WAIT,
            _ if model.pops_rules && memory_model::leaves_interlock(instr) => Flags::POPS_DONE,
            Op::EXP | Op::P_DUAL_SRC_EXPORT_GFX11 => Flags::EXPORT,
            _ if instr.is(OpFlags::AWAITS_REPLY) => Flags::PINNED,
            Op::S_MEMTIME | Op::S_MEMREALTIME | Op::S_GETREG_B32 | Op::P_SHADER_CYCLES_HI_LO_HI => Flags::PINNED,
            Op::S_SETPRIO | Op::S_NOP | Op::S_SLEEP | Op::S_TRAP => Flags::PINNED,
            Op::P_INIT_SCRATCH | Op::P_JUMP_TO_EPILOG | Op::P_END_WITH_REGS => Flags::PINNED,
            Op::P_CALL | Op::P_RELOAD_PRESERVED => Flags::PINNED,
            Op::P_SPILL | Op::P_RELOAD => Flags::SPILL,
            Op::S_SENDMSG => Flags::SENDMSG,
            _ => Flags::empty(),
        };
        let jumps = matches!(instr.op(), Op::S_SETPC_B64 | Op::S_SWAPPC_B64 | Op::S_CALL_B64);
        flags.set(Flags::STOPS_SCANS, model.pinned_stop_scans && flags.contains(Flags::PINNED));
        flags.set(Flags::NEEDS_EXEC, instr.needs_exec() || (jumps && model.jumps_need_exec));
        flags.set(Flags::WRITES_EXEC, instr.definition_regs().any(|reg| reg.first == Reg::EXEC_LO));
        let memory = model.properties(instr);
        flags.set(Flags::ORDERS_MEMORY, !memory.is_empty());
        Self { flags, memory }
    }

    /// Whether every scan ends at it, before any query.
    pub fn stops_scans(self) -> bool {
        self.flags.contains(Flags::STOPS_SCANS)
    }

    /// The first rule that forbids `self` to cross `group`.
    #[inline(always)]
    pub fn query(&self, direction: Direction, group: &Self) -> Option<QueryRule> {
        // Most candidates are plain arithmetic, which only a change of `exec` can hold back.
        if Flags::NEEDS_EXEC.contains(self.flags) {
            return (!self.flags.is_empty() && group.flags.contains(Flags::WRITES_EXEC)).then_some(ExecUse);
        }
        self.first_firing(direction, group)
    }

    #[inline(never)] // For speed: it is the rare case, and `query` is inlined into the scans.
    fn first_firing(&self, direction: Direction, group: &Self) -> Option<QueryRule> {
        QueryRule::ALL.iter().copied().find(|&rule| self.fires(rule, direction, *group))
    }

    pub fn fires(self, rule: QueryRule, direction: Direction, group: Self) -> bool {
        let is = |flag| self.flags.contains(flag);
        match rule {
            DiscardDown => direction == Direction::Down && is(Flags::DISCARD),
            PopsWaitUp => direction == Direction::Up && is(Flags::POPS_WAIT),
            PopsDoneDown => direction == Direction::Down && is(Flags::POPS_DONE),
            ExecWrite => is(Flags::WRITES_EXEC) && group.flags.intersects(Flags::NEEDS_EXEC | Flags::WRITES_EXEC),
            ExecUse => is(Flags::NEEDS_EXEC) && group.flags.contains(Flags::WRITES_EXEC),
            Export => is(Flags::EXPORT),
            Pinned => is(Flags::PINNED),
            Spill => is(Flags::SPILL) && group.flags.contains(Flags::SPILL),
            Sendmsg => is(Flags::SENDMSG) && group.flags.contains(Flags::SENDMSG),
            BarrierHalves => self.memory.has_other_half(group.memory),
            _ => !self.storage(rule, direction, group).is_empty(), // `ordered_by` lists the rest.
        }
    }

    /// The storage classes that make a memory rule fire.
    pub fn storage(self, rule: QueryRule, direction: Direction, group: Self) -> Storage {
        match direction {
            Direction::Down => self.memory.ordered_by(rule, group.memory),
            Direction::Up => group.memory.ordered_by(rule, self.memory),
        }
    }
}

impl BitOr for Traits {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        let memory = if other.flags.contains(Flags::ORDERS_MEMORY) { self.memory | other.memory } else { self.memory };
        Self { flags: self.flags | other.flags, memory }
    }
}
