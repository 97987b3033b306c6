//! Gives a disassembly back what the assembler's text does not show: ACO's blocks, each access's kind of memory,
//! and the operands into which an image's address is divided.

use super::dump::Dump;
use super::twins::pinned_twins;
use crate::compilers::Model;
use crate::ir::{Block, BlockKind, Flow, Instr, MemorySync, OpFlags, Operand, Program, Reg, RegRange};

/// `None` unless all code stands under labels such as `BB3`, as it does in RADV's logs, and every access of the dump is
/// found again. A barrier would not wait for one that is not.
pub fn with_compilers_blocks(disassembly: &Program, allocated: &Program, model: &Model) -> Option<Program> {
    let mut listing = disassembly.clone();
    listing.blocks.clear();
    // A block of ACO's may go on after a branch, where the reader of assembly starts a new one.
    for block in &disassembly.blocks {
        match block.compilers_number() {
            Some(_) => {
                listing.blocks.push(Block { logical_preds: Vec::new(), linear_preds: Vec::new(), ..block.clone() })
            }
            None => {
                let goes_on = |host: &&mut Block| {
                    let branches =
                        host.instrs.last().is_some_and(|&id| disassembly[id].is(OpFlags::CONDITIONAL_BRANCH));
                    block.is_unlabelled() && (branches || block.instrs.is_empty())
                };
                listing.blocks.last_mut().filter(goes_on)?.instrs.extend(&block.instrs);
            }
        }
    }
    listing.infer_edges(|_| true);
    let (dump, flow, mut found) = (Dump::new(allocated, model.lowering), Flow::of(allocated), 0);
    for block in listing.block_ids() {
        if listing[block].compilers_number().and_then(|number| flow.block_numbered(number)).is_none() {
            listing.blocks[block.index()].kind |= BlockKind::DISCARD_EARLY_EXIT;
        }
        let sources = dump.sources(&listing[block]);
        let twins = pinned_twins(&sources, &listing.instrs_of(block).map(|(_, instr)| instr).collect::<Vec<_>>());
        for (at, twin) in twins.into_iter().enumerate() {
            let Some(original) = twin.map(|twin| sources[twin].instr).filter(|original| !original.is_pseudo()) else {
                continue;
            };
            let instr = listing.instr_mut(listing[block].instrs[at]);
            instr.sync = original.sync;
            divide_address(instr, original);
            found += usize::from(names_memory(original));
        }
    }
    (found == allocated.instrs().filter(|(_, instr)| names_memory(instr)).count()).then_some(listing)
}

fn names_memory(instr: &Instr) -> bool {
    !instr.is_pseudo() && instr.sync != MemorySync::default()
}

/// A disassembler joins neighbouring registers, and may show only the first few.
fn divide_address(instr: &mut Instr, original: &Instr) {
    let ranges = |instr: &Instr| -> Vec<_> { instr.image_addresses().iter().filter_map(Operand::reg).collect() };
    let (listed, dumped) = (ranges(instr), ranges(original));
    let regs_of = |ranges: &[RegRange]| -> Vec<Reg> { ranges.iter().flat_map(|range| range.iter()).collect() };
    let (shown, all) = (regs_of(&listed), regs_of(&dumped));
    let Some(&last) = shown.last() else { return };
    let known = if all.starts_with(&shown) { all } else { shown };
    let mut regs = known.into_iter().chain((last.0 + 1..Reg::FIRST_AGPR.0).map(Reg));
    let divide = |part: &RegRange| {
        let own: Vec<Reg> = regs.by_ref().take(part.count.into()).collect();
        let range = RegRange::new(*own.first()?, part.count);
        range.iter().eq(own).then(|| Operand::reading(range))
    };
    if let Some(parts) = dumped.iter().filter(|part| part.first.is_vector()).map(divide).collect::<Option<Vec<_>>>() {
        instr.operands.truncate(instr.operands.len() - instr.image_addresses().len());
        instr.operands.extend(parts);
    }
}
