//! Undoes `wqm-switch`: takes out the writes of `exec` around each group, and gives its members their marks again.
//!
//! A group is only undone if the listing's switches are exactly those for the masks that the dump gives it.

use std::ops::Range;

use super::dump::{Dump, Source};
use super::twins::pinned_twins;
use crate::compilers::Model;
use crate::compilers::aco::helper_lanes::{Masks, copies_exec, exec_like, is_marked, narrows_exec};
use crate::ir::{Instr, InstrId, Op, Program, RegRange};

/// An instruction that a folded switch replaced, and its origin in the dump.
type Absorbed = (Instr, Option<InstrId>);

/// Waits and mitigations must have been taken out. What a switch had absorbed comes back in its place, marked as
/// `recovered` and with its line in the dump. Returns those, each with its origin.
pub fn undo_switches(listing: &mut Program, allocated: &Program, model: &Model) -> Vec<(InstrId, Option<InstrId>)> {
    let mut restored = Vec::new();
    if !model.lowering.switches_wqm || !allocated.instrs().any(|(_, instr)| is_marked(instr)) {
        return restored;
    }
    let dump = Dump::new(allocated, model.lowering);
    for block in listing.block_ids() {
        let sources = dump.sources(&listing[block]);
        let groups = groups(&sources, &listing.instrs_of(block).map(|(_, instr)| instr).collect::<Vec<_>>());
        let (ids, mut kept, mut next) = (listing[block].instrs.clone(), Vec::new(), 0);
        for (members, masks, absorbed) in groups {
            kept.extend(&ids[next..members.start - 1]);
            for (instr, origin) in absorbed {
                let id = listing.add(instr);
                kept.push(id);
                restored.push((id, origin));
            }
            for &id in &ids[members.clone()] {
                *listing.instr_mut(id) = masks.marked(&listing[id]);
                kept.push(id);
            }
            next = members.end + 1;
        }
        kept.extend(&ids[next..]);
        listing.blocks[block.index()].instrs = kept;
    }
    restored
}

/// The positions of each group that has its switches on either side.
fn groups(sources: &[Source], listed: &[&Instr]) -> Vec<(Range<usize>, Masks, Vec<Absorbed>)> {
    let twins = pinned_twins(sources, listed);
    let masks_of = |twin: &Option<usize>| Masks::of(sources[(*twin)?].instr);
    let (mut groups, mut start, mut floor) = (Vec::new(), 0, 0);
    for row in twins.chunk_by(|a, b| masks_of(a) == masks_of(b)) {
        let members = start..start + row.len();
        start = members.end;
        if let Some((masks, first)) = masks_of(&row[0]).zip(row[0]).filter(|_| members.start > floor)
            && let Some(absorbed) = absorbed(&sources[..first], listed, members.clone(), masks)
        {
            floor = members.end + 1;
            groups.push((members, masks, absorbed));
        }
    }
    groups
}

/// What the switches around `members` replaced, or `None` if they are not there. `dumped` ends before the group.
fn absorbed(dumped: &[Source], listed: &[&Instr], members: Range<usize>, masks: Masks) -> Option<Vec<Absorbed>> {
    let (before, after) = (listed[members.start - 1], *listed.get(members.end)?);
    let are = |[off, on]: [Instr; 2]| is_like(&off, before) && is_like(&on, after);
    if are(masks.plain_switches()) {
        return Some(Vec::new());
    }
    let lanes = before.operands.first().filter(|&lanes| are(masks.folded_switches(lanes.clone())))?;
    let ([and, copy], exec) = (masks.makers(lanes.clone()), exec_like(masks.exact));
    let restored =
        |instr: Instr, source: &Source| (Instr { recovered: true, line: source.instr.line, ..instr }, source.id);
    let since_group = || dumped.iter().rev().take_while(|source| !is_marked(source.instr));
    let writes = |instr: &Instr, mask: RegRange| instr.definition_regs().any(|range| range.overlaps(mask));
    let and = restored(and, since_group().find(|source| writes(source.instr, masks.exact))?);

    let is_copy = |instr: &Instr| {
        let mut copies = instr.definitions.iter().zip(&instr.operands);
        (instr.op() == Op::P_PARALLELCOPY || copies_exec(instr, exec))
            && copies.any(|(to, from)| to.reg() == Some(masks.whole_quad) && from.reg() == Some(exec))
    };
    let touches = |instr: &Instr| {
        instr.writes_exec() || instr.places().any(|place| place.reg.is_some_and(|reg| reg.overlaps(masks.whole_quad)))
    };
    let above = listed[..members.start - 1].iter().rev();
    let is_listed = above.take_while(|instr| !instr.writes_exec()).any(|instr| is_copy(instr));
    let source =
        since_group().find(|source| touches(source.instr)).filter(|source| is_copy(source.instr) && !is_listed);
    Some([and].into_iter().chain(source.map(|source| restored(copy, source))).collect())
}

/// Whether `wqm-switch` would take `other` for the maker of a mask, if it came after `maker`.
pub(super) fn hides(other: &Instr, maker: &Instr) -> bool {
    let is_alike =
        |exec| [narrows_exec, copies_exec].iter().any(|is_maker| is_maker(maker, exec) && is_maker(other, exec));
    maker.definition_regs().next().map(exec_like).is_some_and(is_alike)
}

/// A dual-source export is marked like any other, but is lowered to more than a group, and is never undone.
pub fn count_marked(program: &Program) -> usize {
    let is_marked_pair = |instr: &Instr| instr.op() == Op::P_DUAL_SRC_EXPORT_GFX11 && instr.operands.len() > 8;
    program.instrs().filter(|(_, instr)| is_marked(instr) || is_marked_pair(instr)).count()
}

/// How many memory accesses and exports stand between two instructions that look like their switches.
pub fn count_switched(listing: &Program) -> usize {
    let is_access = |instr: &Instr| instr.is_vector_memory() || instr.is_export();
    let in_block = |block| {
        let instrs = listing.instrs_of(block).map(|(_, instr)| instr);
        let instrs: Vec<_> = instrs.filter(|instr| !instr.recovered).collect();
        let rows: Vec<_> = instrs.chunk_by(|a, b| is_access(a) && is_access(b)).collect();
        let is_switch = |instr: &Instr| {
            let is_copy = matches!(instr.op(), Op::S_MOV_B32 | Op::S_MOV_B64) && instr.operand_reg(0).is_some();
            instr.writes_exec() && (is_copy || instr.name().contains("saveexec"))
        };
        let is_group = |rows: &&[&[&Instr]]| is_switch(rows[0][0]) && is_access(rows[1][0]) && is_switch(rows[2][0]);
        rows.windows(3).filter(is_group).map(|rows| rows[1].len()).sum::<usize>()
    };
    listing.block_ids().map(in_block).sum()
}

/// A listing may print the names of values too.
fn is_like(a: &Instr, b: &Instr) -> bool {
    a.op() == b.op() && a.definition_regs().eq(b.definition_regs()) && a.operand_regs().eq(b.operand_regs())
}
