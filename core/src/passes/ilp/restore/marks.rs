//! Undoes `wqm-switch`: takes out the writes of `exec` around each group, and gives its members their marks again.
//!
//! A group is only undone if the listing's switches are exactly those for the masks that the dump gives it.

use std::ops::Range;

use super::landmarks::{Dump, Landmark};
use super::sinking::sunk_place;
use super::votes::Ballot;
use crate::compilers::aco::helper_lanes::{Masks, copies_exec, exec_like, is_marked, narrows_exec};
use crate::ir::{Instr, InstrId, Op, Program, RegRange};
use crate::sorting::Arrange;
use crate::target::{Generation, Target, WaveSize};

/// An instruction that a folded switch replaced.
struct Lost {
    /// The position in the listing's block that it goes before.
    at: usize,
    in_dump: usize,
    instr: Instr,
}

/// One block of the dump and of the listing.
struct Sides<'a> {
    dumped: &'a [&'a Instr],
    listed: &'a [&'a Instr],
    landmarks: &'a [Landmark],
    /// Whether VOPD pairing has reordered the code in between.
    is_paired: bool,
}

/// Waits and mitigations must have been taken out. What a switch had absorbed comes back marked as `recovered`, with
/// its line in the dump.
pub fn restore_marks(listing: &mut Program, allocated: &Program, target: &Target) {
    if !allocated.instrs().any(|(_, instr)| is_marked(instr)) {
        return;
    }
    let dump = Dump::new(allocated, listing);
    let is_paired = target.generation() >= Generation::Gfx11 && target.wave == WaveSize::Wave32;
    for block in listing.block_ids() {
        let Some(dumped) = dump.instrs_of(&listing[block]) else { continue };
        let listed: Vec<_> = listing.instrs_of(block).map(|(_, instr)| instr).collect();
        let landmarks = dump.landmarks(&dumped, &listed);
        let sides = Sides { dumped: &dumped, listed: &listed, landmarks: &landmarks, is_paired };

        let (mut groups, mut lost, mut first) = (Vec::new(), Vec::new(), 0);
        let masks_of = |landmark: &Landmark| Masks::of(dumped.get(landmark.in_dump)?);
        for row in landmarks.chunk_by(|a, b| a.in_listing.end == b.in_listing.start && masks_of(a) == masks_of(b)) {
            let members = row[0].in_listing.start..row[row.len() - 1].in_listing.end;
            let floor = groups.last().map_or(0, |(members, _): &(Range<usize>, _)| members.end + 1);
            if let Some(masks) = masks_of(&row[0]).filter(|_| members.start > floor)
                && let Some(absorbed) = sides.absorbed(first, members.clone(), masks)
            {
                groups.push((members, masks));
                lost.extend(absorbed);
            }
            first += row.len();
        }

        let ids = std::mem::take(&mut listing.blocks[block.index()].instrs);
        let mut kept: Vec<Option<InstrId>> = ids.iter().copied().map(Some).collect();
        for (members, masks) in groups {
            (kept[members.start - 1], kept[members.end]) = (None, None);
            ids[members].iter().for_each(|&id| *listing.instr_mut(id) = masks.marked(&listing[id]));
        }
        lost.arrange_by_key(|lost| (lost.at, lost.in_dump));
        let (mut lost, mut merged) = (lost.into_iter().peekable(), Vec::new());
        for (at, id) in kept.into_iter().enumerate() {
            while let Some(Lost { instr, .. }) = lost.next_if(|lost| lost.at == at) {
                merged.push(listing.add(instr));
            }
            merged.extend(id);
        }
        listing.blocks[block.index()].instrs = merged;
    }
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

impl Sides<'_> {
    /// What the switches around `members` replaced, or `None` if they are not there. The first member is the landmark
    /// with the index `first`.
    fn absorbed(&self, first: usize, members: Range<usize>, masks: Masks) -> Option<Vec<Lost>> {
        let (switch, group) = (members.start - 1, self.landmarks[first].in_dump);
        let (before, after) = (self.listed[switch], *self.listed.get(members.end)?);
        let are = |[off, on]: [Instr; 2]| is_like(&off, before) && is_like(&on, after);
        if are(masks.plain_switches()) {
            return Some(Vec::new());
        }
        let source = before.operands.first().filter(|&source| are(masks.folded_switches(source.clone())))?;
        let ([and, copy], exec) = (masks.makers(source.clone()), exec_like(masks.exact));

        let (dumped, listed) = (&self.dumped[..group], &self.listed[..switch]);
        let writes = |instr: &Instr, mask: RegRange| instr.definition_regs().any(|range| range.overlaps(mask));
        let since_group = || dumped.iter().enumerate().rev().take_while(|(_, instr)| !is_marked(instr));
        let (and_in_dump, _) = since_group().find(|(_, instr)| writes(instr, masks.exact))?;
        let mut lost = vec![self.place(first, and, and_in_dump, switch, &|instr| narrows_exec(instr, exec))];

        let is_copy = |instr: &Instr| {
            let mut copies = instr.definitions.iter().zip(&instr.operands);
            (instr.op() == Op::P_PARALLELCOPY || copies_exec(instr, exec))
                && copies.any(|(to, from)| to.reg() == Some(masks.whole_quad) && from.reg() == Some(exec))
        };
        let touches = |instr: &Instr| {
            instr.writes_exec()
                || instr.places().any(|place| place.reg.is_some_and(|reg| reg.overlaps(masks.whole_quad)))
        };
        let is_listed = listed.iter().rev().take_while(|instr| !instr.writes_exec()).any(|instr| is_copy(instr));
        if let Some((in_dump, _)) = since_group().find(|(_, instr)| touches(instr)).filter(|(_, it)| is_copy(it))
            && !is_listed
        {
            lost.push(self.place(first, copy, in_dump, switch, &|instr| copies_exec(instr, exec)));
        }
        Some(lost)
    }

    /// The votes choose, among the places from which `instr` can have been folded into the one at `switch`.
    fn place(&self, group: usize, instr: Instr, in_dump: usize, switch: usize, hides: &dyn Fn(&Instr) -> bool) -> Lost {
        let conflicts = |other: &&Instr| {
            let clobbers = |a: &Instr, b: &Instr| a.writes().any(|reg| b.reads().chain(b.writes()).any(|it| it == reg));
            other.is_opaque()
                || other.writes_exec()
                || hides(other)
                || clobbers(&instr, other)
                || clobbers(other, &instr)
        };
        let earliest = self.listed[..switch].iter().rposition(conflicts).map_or(0, |at| at + 1);
        let next = self.landmarks[..group].partition_point(|landmark| landmark.in_dump < in_dump);
        let (dump_start, listing_start) = match next.checked_sub(1).map(|previous| &self.landmarks[previous]) {
            Some(previous) => (previous.in_dump + 1, previous.in_listing.end),
            None => (0, 0),
        };
        let Landmark { in_dump: dump_end, in_listing } = &self.landmarks[next];
        let voters = self.listed.get(listing_start..in_listing.start.min(switch)).unwrap_or_default();
        let (gap, offset) = (&self.dumped[dump_start..*dump_end], in_dump - dump_start);
        let ballot = Ballot::new(gap, voters);
        let mut voted = ballot.best_place(offset);
        if self.is_paired {
            let barrier = gap[offset..].iter().position(|instr| instr.is_memory_barrier());
            let end = barrier.map_or(voters.len(), |barrier| ballot.best_place(offset + barrier));
            voted = sunk_place(&voters[..end], &ballot.halves_after(offset), voted);
        }
        let instr = Instr { recovered: true, line: self.dumped[in_dump].line, ..instr };
        Lost { at: (listing_start + voted).clamp(earliest, switch), in_dump, instr }
    }
}

/// A listing may print the names of values too.
fn is_like(a: &Instr, b: &Instr) -> bool {
    a.op() == b.op() && a.definition_regs().eq(b.definition_regs()) && a.operand_regs().eq(b.operand_regs())
}
