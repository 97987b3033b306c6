//! Allows for the `s_nop`s that a directive such as `.p2align` puts among the instructions.
//!
//! How many there are rests on the length of all code before them, which is estimated, and which any edit changes. So a
//! gap that they fill is not cleared, but no more than possible.

use super::subject::Subject;
use crate::check::code::{self, Cause, Certainty, Doubt, Report};
use crate::ir::InstrId;

impl Subject {
    pub fn allow_for_padding(&self, mut found: Report) -> Report {
        let function = self.shader.assembly.as_ref().map(|assembly| assembly.source.function());
        let may_be_filled = found.missing().any(|gap| matches!(gap.need.cause, Cause::Hazard(_)));
        let Some(padded) = function.filter(|_| may_be_filled).and_then(|function| function.padded()) else {
            return found;
        };
        let program = padded.read(self.target.gpu, self.target.wave, &mut Vec::new());
        let Ok(left) = code::gaps(&program, &self.target, code::Half::BOTH) else { return found };
        // The two readings give out ids in the same order, but for the padding.
        let padding: Vec<InstrId> = program.instrs().filter(|(_, instr)| instr.recovered).map(|(id, _)| id).collect();
        let unpadded = |id: InstrId| id.index() - padding.partition_point(|&nop| nop < id);
        let mut stays = vec![false; program.id_count()];
        left.missing().for_each(|gap| stays[unpadded(gap.need.trigger)] = true);
        // One gap may hide the next, so a new one among those that are left means that nothing can be told.
        let mut unexplained = stays.clone();
        found.missing().for_each(|gap| unexplained[gap.need.trigger.index()] = false);
        if unexplained.contains(&true) {
            return found;
        }
        for gap in &mut found.gaps {
            if gap.certainty == Certainty::Missing && !stays[gap.need.trigger.index()] {
                (gap.certainty, gap.need.doubt) = (Certainty::Possible, Some(Doubt::Alignment));
            }
        }
        found
    }
}
