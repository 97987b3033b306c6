//! Finds, for an instruction without a twin, the write of the dump that explains it best.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::dump::Source;
use super::twins::Signature;
use super::writes::{Content, SHARED_VGPRS, Write, is_copy, writes};
use crate::effort::Effort;
use crate::ir::{Format, Instr, Op, Reg};
use crate::sorting::Arrange;

/// How many writers of a register are tried. This keeps the work linear.
const MOST_TRIED: usize = 32;

/// What an instruction of the listing is to its origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kinship {
    Twin,
    /// It takes a value to where a copy wants it. `couple` is as in `Write`.
    Copy {
        couple: Option<Reg>,
    },
    /// It belongs to an exchange of registers within a copy.
    Exchange {
        is_wide: bool,
    },
    /// It is any other part of what the origin became.
    Part,
    /// Nothing in the dump accounts for it, so its place is a guess.
    Stray,
}

#[derive(Clone, Copy)]
struct Offer {
    at: usize,
    write: Write,
    is_claimed: bool,
}

/// How well a write explains an instruction. The best sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    SameOpcode,
    /// It is no move, but reads what is to be copied.
    ReadsSource,
    Scratch,
    Unclaimed,
    OtherValue,
    Claimed,
}

pub(super) struct Claims<'a> {
    sources: &'a [Source<'a>],
    /// By register, the writes of the sources that have no twin, in order.
    offers: FxHashMap<Reg, Vec<Offer>>,
}

impl<'a> Claims<'a> {
    /// Each register that a source writes takes a step of `effort`. Once that is spent, the sources explain nothing.
    pub fn new(sources: &'a [Source<'a>], twins: &[Option<usize>], effort: &Effort) -> Self {
        let mut has_twin = vec![false; sources.len()];
        twins.iter().flatten().for_each(|&twin| has_twin[twin] = true);
        let mut offers = FxHashMap::<Reg, Vec<Offer>>::default();
        for (at, Source { instr, .. }) in sources.iter().enumerate().filter(|&(at, _)| !has_twin[at]) {
            if !effort
                .spend(instr.definition_regs().chain(instr.operand_regs()).map(|range| usize::from(range.count)).sum())
            {
                break;
            }
            // The optimiser may have made what works out a new mask write it straight to `exec`.
            let mask = instr.operand_reg(0).filter(|mask| instr.writes_exec() && !mask.first.is_exec());
            let maker = mask.and_then(|mask| offers.get(&mask.first)?.last().copied());
            offers.entry(Reg::EXEC_LO).or_default().extend(maker);
            for write in writes(instr) {
                offers.entry(write.reg).or_default().push(Offer { at, write, is_claimed: false });
            }
        }
        offers.entry(Reg::EXEC_LO).or_default().arrange_by_key(|offer| offer.at);
        Self { sources, offers }
    }

    /// The last place within `range` that could explain `instr`.
    pub fn last_for(&self, instr: &Instr, range: RangeInclusive<usize>) -> Option<usize> {
        let offers = self.offers_for(instr, range).iter().rev().take(MOST_TRIED);
        offers.map(|offer| offer.at).find(|&at| may_give(self.sources[at].instr, instr))
    }

    pub fn claim(&mut self, instr: &Instr, range: RangeInclusive<usize>) -> Option<(usize, Kinship)> {
        let offers = self.offers_for(instr, range).iter().take(MOST_TRIED);
        let offers = offers.filter(|offer| may_give(self.sources[offer.at].instr, instr));
        let (fit, at) = offers.map(|offer| (fit(instr, offer, self.sources[offer.at].instr), offer.at)).min()?;
        let mut couple = None;
        for reg in instr.writes() {
            let offers = self.offers.get_mut(&reg).map_or(&mut [][..], Vec::as_mut_slice);
            let first = offers.partition_point(|offer| offer.at < at);
            if let Some(open) =
                offers[first..].iter_mut().take_while(|offer| offer.at == at).find(|offer| !offer.is_claimed)
            {
                open.is_claimed = true;
                let is_done = |from| instr.reads().any(|read| read == from);
                couple = couple.or(open
                    .write
                    .couple
                    .filter(|_| matches!(open.write.content, Content::Copy(from) if is_done(from))));
            }
        }
        let exchanges =
            matches!(instr.op(), Op::V_SWAP_B32 | Op::V_SWAP_B16 | Op::V_XOR_B32 | Op::S_XOR_B32 | Op::S_XOR_B64);
        let kind = match fit {
            _ if !is_copy(self.sources[at].instr) => Kinship::Part,
            Fit::Exact | Fit::ReadsSource if !exchanges => Kinship::Copy { couple },
            _ => Kinship::Exchange { is_wide: couple.is_some() },
        };
        Some((at, kind))
    }

    fn offers_for(&self, instr: &Instr, range: RangeInclusive<usize>) -> &[Offer] {
        // Nearly all scalar arithmetic writes `scc` as well.
        let Some(result) = instr.writes().find(|&reg| reg != Reg::SCC).or_else(|| instr.writes().next()) else {
            return &[];
        };
        let offers = self.offers.get(&result).or_else(|| self.offers.get(&SHARED_VGPRS).filter(|_| result.is_vector()));
        let offers = offers.map_or(&[][..], Vec::as_slice);
        let offers = &offers[..offers.partition_point(|offer| offer.at <= *range.end())];
        &offers[offers.partition_point(|offer| offer.at < *range.start())..]
    }
}

pub(super) fn saves_exec(instr: &Instr) -> bool {
    is_move(instr) && instr.names_exec()
}

fn is_move(instr: &Instr) -> bool {
    matches!(instr.op(), Op::S_MOV_B32 | Op::S_MOV_B64 | Op::V_MOV_B32)
}

/// Whether lowering or the optimiser can make `instr` of `source` at all.
fn may_give(source: &Instr, instr: &Instr) -> bool {
    match source.op() {
        _ if saves_exec(instr) => source.names_exec() || (source.format() == Format::Pseudo && !is_copy(source)),
        Op::P_INIT_SCRATCH => !is_move(instr),
        _ => true,
    }
}

fn fit(instr: &Instr, offer: &Offer, source: &Instr) -> Fit {
    let moved = instr.operands.first().filter(|_| is_move(instr)).and_then(|constant| constant.constant_bits(4));
    match offer.write.content {
        Content::Scratch => Fit::Scratch,
        _ if offer.is_claimed => Fit::Claimed,
        Content::Copy(from) if instr.reads().any(|reg| reg == from) && !instr.is_dpp() => {
            if is_move(instr) {
                Fit::Exact
            } else {
                Fit::ReadsSource
            }
        }
        Content::Constant(value) if instr.reads().next().is_none() => match value.zip(moved) {
            Some((wanted, moved)) if wanted != moved as u32 => Fit::OtherValue,
            _ => Fit::Exact,
        },
        Content::Result if source.is_pseudo() => Fit::SameOpcode,
        Content::Result if Signature::of(instr) == Signature::of(source) => Fit::Exact,
        Content::Result if Signature::of(instr).family == Signature::of(source).family => Fit::SameOpcode,
        _ => Fit::Unclaimed,
    }
}
