//! Recovers the pass's input from a listing and its "After RA" dump, which still shows the rounding suffixes.
//!
//! A shader may ask for float controls that no dump shows. So the setters are taken out on trial, and only go if the
//! pass puts every one of them back in its place.

use rustc_hash::FxHashMap;

use super::run;
use crate::compilers::Model;
use crate::compilers::aco::rounding::{sets_mode, stem, suffix};
use crate::ir::{BlockId, Flow, Instr, InstrId, Program, RegRange};
use crate::target::Target;
use crate::trace::Trace;

/// Waits and mitigations must have been taken out. Changes nothing unless the pass then gives `listing` again.
pub fn strip(listing: &mut Program, allocated: &Program, target: &Target, model: &Model) {
    if !allocated.instrs().any(|(_, instr)| suffix(instr).is_some()) {
        return;
    }
    let (mut input, flow) = (listing.clone(), Flow::of(allocated));
    input.retain(|_, instr| !sets_mode(instr));
    for block in listing.block_ids() {
        let Some(twin) = listing[block].compilers_number().and_then(|number| flow.block_numbered(number)) else {
            continue;
        };
        let listed = writers(listing, block);
        for (key, dumped) in writers(allocated, twin) {
            let listed = listed.get(&key).map_or(&[][..], Vec::as_slice);
            for (nth, &original) in dumped.iter().enumerate().filter(|(_, id)| suffix(&allocated[**id]).is_some()) {
                if listed.len() != dumped.len() {
                    return;
                }
                input.instr_mut(listed[nth]).opcode = allocated[original].opcode.clone();
            }
        }
    }
    let mut trial = input.clone();
    run(&mut trial, target, model, &mut Trace::new(false));
    let is_same = |block| {
        let mut pairs = trial.instrs_of(block).zip(listing.instrs_of(block));
        trial[block].instrs.len() == listing[block].instrs.len() && pairs.all(|((_, a), (_, b))| a.same_as(b))
    };
    if listing.block_ids().all(is_same) {
        *listing = input;
    }
}

/// By opcode and result. No pass reorders two writes of one register.
fn writers(program: &Program, block: BlockId) -> FxHashMap<(&str, RegRange), Vec<InstrId>> {
    let result = |instr: &Instr| instr.definition_regs().next().map(|range| RegRange { bits: None, ..range });
    let mut writers = FxHashMap::<_, Vec<_>>::default();
    for (id, instr) in program.instrs_of(block) {
        if let Some(result) = result(instr) {
            writers.entry((stem(instr), result)).or_default().push(id);
        }
    }
    writers
}
