//! The waits that stand at one place of a block, and the edits that give them other counts.

use smallvec::SmallVec;

use super::shader::Shader;
use crate::compilers::aco::finishing::WAIT_EXP;
use crate::ir::{BlockId, Counter, Instr, InstrId, Program, WaitCounts};
use crate::trace::Trace;
use crate::trace::waits::Event;

pub fn with_folded_count(interpolation: &Instr, count: u8) -> Instr {
    let mut folded = interpolation.clone();
    folded.modifiers.remove(WAIT_EXP);
    folded.modifiers.insert_before(compact_str::format_compact!("{WAIT_EXP}:{count}"), |_| true);
    folded
}

/// Consecutive waits: first those for memory, then any `s_waitcnt_depctr`.
pub struct Site {
    pub block: BlockId,
    /// The position of the first, or where it would go.
    pub start: usize,
    pub waits: SmallVec<[(InstrId, WaitCounts); 2]>,
    pub alu_waits: SmallVec<[InstrId; 2]>,
}

impl Site {
    pub fn at(block: BlockId, start: usize) -> Self {
        Self { block, start, waits: SmallVec::new(), alu_waits: SmallVec::new() }
    }

    /// The position after the memory waits.
    pub fn middle(&self) -> usize {
        self.start + self.waits.len()
    }

    /// The position of the instruction after all the waits.
    pub fn end(&self) -> usize {
        self.middle() + self.alu_waits.len()
    }

    pub fn counts(&self) -> WaitCounts {
        let mut all = WaitCounts::default();
        self.waits.iter().for_each(|&(_, counts)| all.merge(counts));
        all
    }

    pub fn holder(&self, counter: Counter) -> Option<InstrId> {
        let counts = self.waits.iter().filter_map(|&(id, counts)| Some((counts.get(counter)?, id)));
        counts.min().map(|(_, id)| id)
    }

    /// Makes the waits those that ACO writes for `counts`, and returns whether that took an edit. A wait that shares a
    /// counter with its replacement is rewritten, so that it keeps its identity.
    pub fn respell(
        &mut self,
        counts: WaitCounts,
        shader: &Shader,
        program: &mut Program,
        trace: &mut Trace<Event>,
    ) -> bool {
        let spelled = counts.to_instrs(shader.generation);
        let length = spelled.len();
        let mut edited = false;
        for (index, instr) in spelled.into_iter().enumerate() {
            let own = WaitCounts::of(&instr).unwrap_or_default();
            let shares_counter =
                |(_, old): &(InstrId, WaitCounts)| own.iter().any(|(counter, _)| old.get(counter).is_some());
            let Some(offset) = self.waits[index..].iter().position(shares_counter) else {
                self.waits.insert(index, (trace.insert(program, self.block, self.start + index, instr), own));
                edited = true;
                continue;
            };
            let (id, old) = self.waits.remove(index + offset);
            self.waits.insert(index, (id, own));
            if offset > 0 {
                trace.move_instr(program, self.block, self.start + index + offset, self.start + index);
                edited = true;
            }
            if old != own || program[id].opcode != instr.opcode {
                trace.rewrite(program, id, Instr { line: program[id].line, ..instr });
                edited = true;
            }
        }
        while self.waits.len() > length && !shader.keeps_padding {
            self.waits.pop();
            trace.remove(program, self.block, self.middle());
            edited = true;
        }
        edited
    }
}
