//! Finds where long branches, calls and returns go.
//!
//! Their address is made by `s_getpc_b64` and scalar arithmetic. `search` works out what it may be. A jump is followed if
//! each of those addresses is an instruction of the function, and would still be that one after a pass has added code. For
//! that, a distance that is given as a number is written with labels.

mod named;
mod places;
mod search;
mod values;

use compact_str::{CompactString, format_compact};
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

pub(super) use self::named::{Certainty, labels_jumped_to};
use self::places::Places;
use self::values::{Sort, Term, Value};
use super::blocks::Body;
use super::constant::symbolic;
use super::expression::is_symbol;
use super::relocation;
use crate::ir::{Op, SpeltDistance};
use crate::limits;
use crate::sorting::Arrange;

/// How many instructions may lie between `s_getpc_b64` and a bare label that counts from it.
const REACH: usize = 1000;

/// The items of a jump and of its target.
type Edge = (usize, usize);

/// A constant that holds the distance from the end of `origin` to `target`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Span {
    term: Term,
    origin: usize,
    target: usize,
    /// What it has besides, if it is a number.
    rest: Option<i32>,
    counts_from_itself: bool,
}

impl Body<'_> {
    /// Adds to `targets` those of the computed jumps, and to `starts` the labels that they need.
    pub(super) fn follow_jumps(
        &mut self,
        starts: &mut Vec<(usize, CompactString)>,
        targets: &mut Vec<(usize, CompactString)>,
    ) {
        let instrs = || self.items.iter().map(|item| &self.program[item.id]);
        let makes_address = instrs().any(|instr| {
            instr.reads_program_counter() || instr.adds_to_program_counter() || instr.op() == Op::S_CALL_B64
        });
        if !makes_address {
            return;
        }
        let places = Places::of(self);
        let mut labels = places.labels.clone();
        labels.extend(starts.iter().map(|(at, label)| (label.as_str(), *at)));
        let mut branches = FxHashMap::default();
        targets.retain(|(item, label)| {
            let is_call = places.instr(*item).op() == Op::S_CALL_B64;
            let target = labels.get(label.as_str()).filter(|&&at| !is_call || (1..self.items.len()).contains(&at));
            branches.extend(target.map(|&at| (*item, at)));
            target.is_some() || !is_call
        });
        let (edges, spans) = edges(&places, &branches).unwrap_or_default();

        let mut names = FxHashMap::<usize, CompactString>::default();
        let symbols = self.labels.iter().filter(|(label, _)| is_symbol(&label.text));
        names.extend(symbols.map(|&(label, at)| (at, (*label.text).into())));
        let mut label = |body: &Self, at: usize| {
            // Several instructions may have one line, so the address tells them apart.
            let made = || format_compact!(".Laddress{:x}", body.items.get(at).map_or(u64::MAX, |item| item.address));
            let name = names.entry(at).or_insert_with(made).clone();
            starts.push((at, name.clone()));
            name
        };
        targets.extend(edges.into_iter().map(|(jump, target)| (jump, label(self, target))));
        for Span { term, origin, target, rest, counts_from_itself } in spans {
            let (id, ends) = (self.items[term.item].id, (self.items[origin].id, self.items[target].id));
            if let Some(rest) = rest {
                let (from, to) = (label(self, origin + 1), label(self, target));
                let (from, to) = if term.is_subtracted { (to, from) } else { (from, to) };
                let distance = if rest == 0 { format!("{to}-{from}") } else { format!("{to}-{from}{rest:+}") };
                let instr = self.program.instr_mut(id);
                let text = instr.written.as_deref().unwrap_or_default();
                instr.written =
                    Some(relocation::with_operand(instr, text, term.operand.into(), &|_| distance.clone()).into());
                instr.spelt_distance = Some(SpeltDistance::Between(ends.0, ends.1));
            } else if counts_from_itself {
                self.program.instr_mut(id).spelt_distance = Some(SpeltDistance::SinceProgramCounter(0));
            }
        }
    }
}

/// Each jump that is followed with each of its targets, and the constants that lead there.
fn edges(places: &Places, branches: &FxHashMap<usize, usize>) -> Option<(Vec<Edge>, Vec<Span>)> {
    let search::Found { ways, calls, mut lost } = search::run(places, branches)?;
    let (mut edges, mut spans) = (Vec::new(), FxHashMap::<usize, Span>::default());
    let mut carriers = Vec::with_capacity(ways.len());
    for &(jump, address) in &ways {
        let span = span(places, address);
        // An instruction has room for one literal, and so for one distance.
        spans.extend(span.filter(|span| !spans.contains_key(&span.term.item)).map(|span| (span.term.item, span)));
        carriers.push(span);
        match (address.sort, search::landing(places, address)) {
            (Sort::Return(subroutine), _) => {
                edges.extend(calls.iter().filter(|call| call.1 == subroutine).map(|call| (jump, call.0 + 1)));
            }
            (_, Some(target)) if span.is_some() || address.terms[0].is_none() => edges.push((jump, target)),
            _ => lost.insert(jump),
        }
        (edges.len() <= limits::JUMP_EDGES).then_some(())?;
    }
    for (&(jump, address), own) in ways.iter().zip(carriers) {
        // A number that is written anew for one jump would lead another astray.
        let is_upset = |term: &Term| {
            let other = spans.get(&term.item).filter(|&&span| Some(span) != own && span.rest.is_some());
            other.is_some_and(|other| other.term.operand == term.operand || own.is_some_and(|own| own.term == *term))
        };
        if address.terms.iter().flatten().any(is_upset) {
            lost.insert(jump);
        }
    }
    // A call that is not followed passes for one of unknown code, so it is the return that must show what was left out.
    let mut unreturned = FixedBitSet::with_capacity(lost.len());
    unreturned
        .extend(calls.iter().filter(|call| lost[call.0] || call.0 + 1 == places.body.items.len()).map(|call| call.1));
    lost.extend(
        ways.iter().filter(|way| matches!(way.1.sort, Sort::Return(from) if unreturned[from])).map(|way| way.0),
    );
    edges.retain(|&(jump, _)| !lost[jump]);
    edges.arrange();
    edges.dedup();
    let mut spans: Vec<Span> = spans.into_values().collect();
    spans.arrange_by_key(|span| span.term.item);
    Some((edges, spans))
}

/// The constant of `address` that will keep it right, if there is one.
fn span(places: &Places, address: Value) -> Option<Span> {
    let (Sort::Low(origin), Some(target)) = (address.sort, search::landing(places, address)) else { return None };
    let operands = |term: &Term| &places.instr(term.item).operands;
    let operand = |term: &Term| &operands(term)[usize::from(term.operand)];
    let terms = || address.terms.into_iter().flatten().rev();
    if let Some((term, expression)) = terms().find_map(|term| Some((term, symbolic(operand(&term))?))) {
        let counts_from_itself = places.counts_from_itself(term.item, expression);
        // The printer corrects such a constant by its distance from the last `s_getpc_b64` above it.
        let last_read = || (0..term.item).rev().take(REACH).find(|&at| places.instr(at).reads_program_counter());
        let stays_right = places.names(expression, target) && (!counts_from_itself || last_read() == Some(origin));
        return stays_right.then_some(Span { term, origin, target, rest: None, counts_from_itself });
    }
    let has_room = |term: &Term| !operands(term).iter().any(|other| other.is_literal() || symbolic(other).is_some());
    let size = |term: &Term| places.constant(term.item, operand(term)).map(i32::unsigned_abs);
    let literal = terms().find(|term| operand(term).is_literal());
    let term =
        literal.or_else(|| terms().filter(has_room).max_by_key(size)).filter(|_| places.is_measured(origin, target))?;
    let distance = if term.is_subtracted { address.number.wrapping_neg() } else { address.number };
    let rest = places.constant(term.item, operand(&term))?.wrapping_sub(distance);
    Some(Span { term, origin, target, rest: Some(rest), counts_from_itself: false })
}
