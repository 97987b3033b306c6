//! The events of `delays`: ALU delays, hard clauses, and the combining of delays.

use serde::Serialize;
use smallvec::SmallVec;

use super::{Decision, Gist, Outcome};
use crate::ir::{Delay, InstrId, Reg};
use crate::rules::DelayRule;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    /// `consumer` needs a delay. Unless `inserted`, the code has it already.
    Delayed {
        delay: InstrId,
        consumer: InstrId,
        inserted: bool,
        conditions: Vec<Condition>,
        #[serde(skip_serializing_if = "Option::is_none")]
        special: Option<SpecialResult>,
    },
    /// The step's block is a loop's latch, which is walked before the block numbered `header`.
    LatchFirst { header: u32 },
    /// The hardware holds `instr` back until a whole group of results is ready, of which `producer`'s is the last.
    Stalled { instr: InstrId, group: ResultGroup, reg: Reg, producer: InstrId, cycles: u16 },
    /// It reads a recent ALU result, and yet needs no delay.
    Unneeded { consumer: InstrId, reg: Reg, producer: InstrId, cause: Cause },
    /// With no `clause`, the group is a single instruction, or of stores that get none.
    Grouped {
        clause: Option<InstrId>,
        members: Vec<InstrId>,
        clause_kind: ClauseKind,
        end: GroupEnd,
        /// Whether it has both typed and untyped buffer accesses.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        is_mixed: bool,
    },
    /// An image instruction that may return by either of two paths, and so has no kind.
    TwoPaths { instr: InstrId },
    /// An image instruction that may be in no clause.
    Scattered { instr: InstrId },
    /// The code has an `s_clause` here already.
    ClauseKept { clause: InstrId, members: Vec<InstrId> },
    /// `removed` became the second condition of `delay`, with `between` instructions between the two.
    Combined { delay: InstrId, removed: InstrId, consumers: [Option<InstrId>; 2], between: u8 },
}

/// A result that is not ready. The first two are announced; there is no room for a third.
#[derive(Clone, Debug, Serialize)]
pub struct Condition {
    pub delay: Delay,
    pub reg: Reg,
    pub producer: InstrId,
    pub cycles_left: u16,
    /// The instructions that make up its distance, from the producer on.
    pub counted: SmallVec<[InstrId; 4]>,
}

/// A result that is announced like any VALU's, by a rule of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpecialResult {
    Matrix,
    DoubleTranscendental,
}

/// ALU results that the hardware can wait for together, named as in `s_waitcnt_depctr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ResultGroup {
    VaVdst,
    VaSdst,
    VaVcc,
    VaExec,
    SaSdst,
    SaExec,
}

/// Why a result counts as ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// Its latency has passed.
    Elapsed,
    /// It is further back than a delay can point.
    Distant,
    /// This instruction's stall outlasted it.
    Stall(InstrId),
    /// This `s_delay_alu` outlasted it.
    Delay(InstrId),
    MaskForwarded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ClauseKind {
    Scalar,
    /// Any vector memory access, before GFX11.
    Vector,
    Bvh,
    Atomic,
    Store,
    Sample,
    Load,
}

/// What ended a group, with the instruction that could not join it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GroupEnd {
    Block,
    /// It can be in no clause.
    NoKind(InstrId),
    Kind(InstrId, ClauseKind),
    Format(InstrId),
    /// One has a result and the other has none.
    Direction(InstrId),
    Descriptor(InstrId),
    Length(InstrId),
}

impl GroupEnd {
    pub fn instr(self) -> Option<InstrId> {
        match self {
            Self::Block => None,
            Self::NoKind(id)
            | Self::Kind(id, _)
            | Self::Format(id)
            | Self::Direction(id)
            | Self::Descriptor(id)
            | Self::Length(id) => Some(id),
        }
    }
}

impl Decision for Event {
    fn gist(&self) -> Gist {
        use {DelayRule::*, Outcome::*};
        match *self {
            Self::Delayed { delay, consumer, inserted, ref conditions, special } => {
                let producer = conditions.first().map(|condition| condition.producer);
                let rule = match special {
                    Some(SpecialResult::Matrix) => Wmma,
                    Some(SpecialResult::DoubleTranscendental) => Double,
                    None => Emit,
                };
                Outcome::changed_if(inserted).by(rule.rule()).about(delay).due_to(producer).serving(consumer)
            }
            Self::LatchFirst { .. } => Noted.by(Latch.rule()),
            Self::Stalled { instr, producer, .. } => Noted.by(Implicit.rule()).about(instr).due_to(producer),
            Self::Unneeded { consumer, producer, cause, .. } => {
                let rule = match cause {
                    Cause::Delay(_) => Emit,
                    Cause::Stall(_) => Implicit,
                    Cause::Elapsed | Cause::Distant => Timing,
                    Cause::MaskForwarded => MaskForward,
                };
                Cleared.by(rule.rule()).about(consumer).due_to(producer)
            }
            Self::Grouped { clause, ref members, ref end, is_mixed, .. } => match (clause, members.first().copied()) {
                (Some(_), first) if is_mixed => Changed.by(ClauseMates.rule()).about(clause).serving(first),
                (Some(_), first) => Changed.by(ClauseEmit.rule()).about(clause).serving(first),
                (None, first) if members.len() > 1 => Refused.by(ClauseNoStores.rule()).about(first),
                (None, first) => {
                    let rule = if matches!(end, GroupEnd::Kind(..)) { ClauseKind } else { ClauseMates };
                    Refused.by(rule.rule()).about(first).due_to(end.instr())
                }
            },
            Self::TwoPaths { instr } => Refused.by(ClauseKind.rule()).about(instr),
            Self::Scattered { instr } => Refused.by(ClauseNoNsa.rule()).about(instr),
            Self::ClauseKept { clause, ref members } => {
                Noted.by(ClauseEmit.rule()).about(clause).serving(members.first().copied())
            }
            Self::Combined { delay, consumers, .. } => Changed.by(Combine.rule()).about(delay).serving(consumers[1]),
        }
    }
}
