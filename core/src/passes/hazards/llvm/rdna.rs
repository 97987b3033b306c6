//! RDNA's hazards between two VALUs, and the one of GFX10.3.

use smallvec::SmallVec;

use super::search::{Hit, Look, Reach, Tally, nearest};
use super::spacing::{Needs, Query};
use super::view::{
    is_drain, is_inline, is_salu, is_transcendental, is_valu, is_vgpr, operands, overlap, waits_for, writes,
};
use super::visit::Visit;
use crate::ir::DepctrField::VaVdst;
use crate::ir::{BlockId, Instr, InstrId, Op, OpFlags, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::{Cure, cure};
use crate::trace::hazards::{Detail, Finding};

pub fn denorm_mode(visit: &mut Visit, id: InstrId) {
    let rule = HazardRule::FpAtomicThenDenormMode;
    let (row, case) = (rule.row(), &rule.row().cases()[0]);
    if !case.second.accepts(&visit.program[id]) {
        return;
    }
    let is_atomic = |instr: &Instr| !is_inline(instr) && case.first.accepts(instr);
    let hits = visit.search(Reach::BlocksOnce, &mut |tally, _, instr| {
        if is_atomic(instr) {
            return Look::Found;
        }
        tally.count += visit.wait_states(instr);
        let is_over = tally.count >= row.window.limit() || (!is_inline(instr) && (row.cleared_by)(instr).is_some());
        if is_over { Look::Ends } else { Look::Passes }
    });
    let mut needs = Needs::new(visit, id);
    if let Some(hit) = nearest(hits) {
        needs.note(Query::bare(rule, &is_atomic), hit, row.window.limit(), None, None);
    }
    let found = needs.found;
    visit.pad(found);
}

pub fn vcmpx_permlane(visit: &mut Visit, instr: &Instr) {
    if !instr.is(OpFlags::PERMLANE) {
        return;
    }
    let is_compare = |it: &Instr| is_valu(it) && it.is(OpFlags::COMPARE) && it.writes_exec();
    if let Some(hit) = visit.find(&is_compare, &|it| is_valu(it) && it.op() != Op::V_NOP)
        && let Some(fix) = Cure::SelfMove.instr(Some(instr), visit.target.generation())
    {
        visit.mitigate(fix, finding(visit, HazardRule::VcmpxPermlaneGfx11, None, &hit));
    }
}

pub fn wmma(visit: &mut Visit, instr: &Instr) {
    let (rule, wave) = (HazardRule::WmmaResultAsInput, visit.target.wave);
    let case = &rule.row().cases()[0];
    if !case.second.accepts(instr) {
        return;
    }
    let inputs = case.second.ranges(instr, wave);
    let fed =
        |it: &Instr| inputs.iter().copied().find(|&input| is_valu(it) && case.first.accepts(it) && writes(it, input));
    if let Some(hit) = visit.find(&|it| fed(it).is_some(), &is_valu)
        && let Some(fix) = Cure::VectorNop.instr(None, visit.target.generation())
    {
        visit.mitigate(fix, finding(visit, rule, fed(&visit.program[hit.instr]), &hit));
    }
}

pub fn trans_use(visit: &mut Visit, instr: &Instr) {
    let rule = HazardRule::ValuTransUse;
    if !is_valu(instr) || !rule.applies_to(visit.target) {
        return;
    }
    let (sources, [most_valus, most_transcendentals]) = (sources(instr), rule.row().window.limits());
    let fed = |it: &Instr| sources.iter().copied().find(|&source| is_transcendental(it) && writes(it, source));
    let has_hope =
        |block: BlockId, tally: &Tally| tally.count + visit.leads().transcendental[block.index()] < most_valus;
    let mut hits = visit.search_hopeful(Reach::AnyPath, &has_hope, &mut |tally, _, it| {
        if fed(it).is_some() {
            return Look::Found;
        }
        tally.count += u8::from(is_valu(it));
        tally.notes[0] += u8::from(is_transcendental(it));
        let is_old = tally.count >= most_valus || tally.notes[0] >= most_transcendentals;
        if is_old || finishes_valus(it) { Look::Ends } else { Look::Passes }
    });
    if let Some(hit) = hits.pop() {
        let found = finding(visit, rule, fed(&visit.program[hit.instr]), &hit);
        visit.mitigate(
            cure::wait_for([VaVdst]),
            Finding { detail: Detail::TranscendentalsSince(hit.tally.notes[0]), ..found },
        );
    }
}

/// The notes say where things lie, as one more than the VALUs between there and the reader. The last is for the write of
/// `exec`, and the others for the nearest write of each source.
struct Places<'a>(&'a [u8; 7]);

impl Places<'_> {
    const EXEC: usize = 6;

    /// The source that was written nearest to the reader, on its side of the write of `exec` or beyond it, and where.
    fn nearest(&self, is_beyond: bool) -> Option<(usize, u8)> {
        let is_there = |place: u8| place > 0 && (self.0[Self::EXEC] > 0 && place >= self.0[Self::EXEC]) == is_beyond;
        let places = self.0[..Self::EXEC].iter().copied().enumerate().filter(|&(_, place)| is_there(place));
        places.min_by_key(|&(_, place)| place).map(|(source, place)| (source, place - 1))
    }
}

pub fn partial_forwarding(visit: &mut Visit, instr: &Instr) {
    let rule = HazardRule::ValuPartialForwarding;
    if !is_valu(instr) || !rule.applies_to(visit.target) {
        return;
    }
    let (mut sources, [safe_between, safe_after]) = (sources(instr), rule.row().window.limits());
    sources.truncate(Places::EXEC);
    if sources.len() < 2 {
        return;
    }
    let has_hope = |block: BlockId, tally: &Tally| {
        tally.notes[Places::EXEC] > 0
            || tally.count + visit.leads().exec_write[block.index()] < safe_after + safe_between
    };
    let mut hits = visit.search_hopeful(Reach::AnyPath, &has_hope, &mut |Tally { count, notes }, _, it| {
        if is_valu(it) {
            for (note, _) in notes.iter_mut().zip(&sources).filter(|(note, source)| **note == 0 && writes(it, **source))
            {
                *note = *count + 1;
            }
        } else if is_salu(it) && it.writes_exec() && notes[Places::EXEC] == 0 && *notes != [0; 7] {
            notes[Places::EXEC] = *count + 1;
        }
        let [second, first] = [false, true].map(|is_beyond| Places(notes).nearest(is_beyond));
        let last_chance = second.map_or(safe_after - 1, |(_, place)| place + safe_between);
        if first.is_some() {
            return Look::Found;
        }
        *count += u8::from(is_valu(it));
        if *count > last_chance || finishes_valus(it) { Look::Ends } else { Look::Passes }
    });
    let Some(hit) = hits.pop() else { return };
    let [second, first] = [false, true].map(|is_beyond| Places(&hit.tally.notes).nearest(is_beyond));
    let (Some((second, distance)), Some((first, far))) = (second, first) else { return };
    let mut found = Finding { distance, ..finding(visit, rule, Some(sources[first]), &hit) };
    let is_second = |id: &InstrId| is_valu(&visit.program[*id]) && writes(&visit.program[*id], sources[second]);
    if let Some(at) = hit.between.iter().rposition(is_second) {
        let changes_exec = |id: &&InstrId| is_salu(&visit.program[**id]) && visit.program[**id].writes_exec();
        let (second_write, second_reg, valus_between) = (hit.between[at], sources[second].first, far - distance - 1);
        let detail = |&exec_write| Detail::Forwarding { exec_write, second_write, second_reg, valus_between };
        found.detail = hit.between[..at].iter().rfind(changes_exec).map_or(Detail::None, detail);
    }
    visit.mitigate(cure::wait_for([VaVdst]), found);
}

/// Its different VGPR operands.
fn sources(instr: &Instr) -> SmallVec<[RegRange; 6]> {
    let mut sources = SmallVec::new();
    for (regs, _) in operands(instr).into_iter().filter(|&(regs, _)| is_vgpr(regs)) {
        sources.extend((!sources.contains(&regs)).then_some(regs));
    }
    sources
}

fn finishes_valus(instr: &Instr) -> bool {
    is_drain(instr) || waits_for(instr, VaVdst)
}

/// `regs` are the current instruction's. The distance is the hit's count, and is made up of VALUs.
pub fn finding(visit: &Visit, rule: HazardRule, regs: Option<RegRange>, hit: &Hit) -> Finding {
    let culprit = &visit.program[hit.instr];
    let shared = |regs: RegRange| {
        let theirs = culprit.definition_regs().chain(culprit.operand_regs()).find(|&theirs| overlap(theirs, regs));
        theirs.map_or(regs.first, |theirs| theirs.first.max(regs.first))
    };
    Finding {
        reg: regs.map(shared),
        culprit: Some(hit.instr),
        distance: hit.tally.count,
        counted: hit.between.iter().copied().filter(|&id| is_valu(&visit.program[id])).collect(),
        via: hit.path.iter().rev().nth(1).copied(),
        ..Finding::bare(rule)
    }
}
