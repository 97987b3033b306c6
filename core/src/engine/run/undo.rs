//! Takes out of a final listing what the compiler's last passes put in, so that they can be seen to put it in again.

use rustc_hash::FxHashSet;

use super::subject::Subject;
use crate::ir::{BlockKind, Dialect, InstrId, Op, Program};
use crate::passes;
use crate::target::{Features, Gpu};

pub fn waits(subject: &Subject, program: &mut Program) {
    // On CDNA each wait is also a wait state, which the padding counts on. It may be for a load into LDS too, which ACO's
    // pass does not follow.
    if !subject.target.gpu.has(Features::MFMA) {
        passes::waits::strip(program, &subject.target, &subject.model);
    }
}

pub fn hazards(subject: &Subject, program: &mut Program) {
    // When the user tries the code on another GPU, the mitigations for its own GPU have no place there.
    let knows_target = subject.model.hazards.follows_llvm || !subject.target.gpu.has(Features::MFMA);
    if let Some(origin) = subject.origin().filter(|_| knows_target) {
        passes::hazards::strip(program, &origin, subject.release);
    }
    passes::hazards::strip(program, &subject.target, &subject.model);
}

/// ACO's assembler puts `s_nop 0` before a loop until it starts on a cache line. Its hazard pass never puts one there, but
/// always in front of the instruction that needs it. Returns whether there was any.
pub fn strip_loop_padding(listing: &mut Program, gpu: &Gpu) -> bool {
    if listing.dialect != Dialect::Assembly || gpu.has(Features::MFMA) {
        return false;
    }
    let mut padding = FxHashSet::default();
    for pair in listing.blocks.windows(2).filter(|pair| pair[1].kind.contains(BlockKind::LOOP_HEADER)) {
        let is_nop = |&&id: &&InstrId| listing[id].op() == Op::S_NOP && listing[id].immediate() == 0;
        padding.extend(pair[0].instrs.iter().rev().take_while(is_nop).copied());
    }
    listing.retain(|id, _| !padding.contains(&id));
    !padding.is_empty()
}
