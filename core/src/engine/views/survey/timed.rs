//! The code whose time the Overview tells, and the way from its instructions to the steps.

use std::cell::OnceCell;

use crate::compilers::aco::cycles::{self, PlayedBlock, Setting};
use crate::compilers::aco::stalls::stalled;
use crate::engine::run::{Session, Stage};
use crate::explain::Scene;
use crate::ir::{BlockId, InstrId, Program};
use crate::view::{Position, Selection, Spot, Time};

/// The text's own listing or, if it has only SSA, what the passes made of that.
pub(super) struct Timed<'a> {
    pub session: &'a Session,
    pub program: &'a Program,
    pub setting: Setting<'a>,
    pub played: Vec<PlayedBlock>,
    pub is_illustration: bool,
    is_switched_away: OnceCell<bool>,
}

impl<'a> Timed<'a> {
    pub fn of(session: &'a Session) -> Option<Self> {
        let listing = session.subject.listing();
        let program =
            listing.or_else(|| Some(&session.last_on_hardware().filter(|_| !session.lacks_final_code())?.output))?;
        let setting = session.subject.setting(program, listing.is_some());
        let played = cycles::play(program, &setting).collect();
        Some(Self {
            session,
            program,
            setting,
            played,
            is_illustration: listing.is_none(),
            is_switched_away: OnceCell::new(),
        })
    }

    pub fn time_of(&self, block: BlockId) -> Time {
        let PlayedBlock { instrs, cycles, weight, .. } = &self.played[block.index()];
        let stall: u64 = instrs.iter().flat_map(|instr| &instr.segments).map(|it| u64::from(stalled(it))).sum();
        Time { total: *cycles as f64 * weight, stall: stall as f64 * weight }
    }

    pub fn time(&self) -> Time {
        let mut time = Time::default();
        self.program.block_ids().for_each(|block| time += self.time_of(block));
        time
    }

    /// Whether a switch has led the passes away from this code, so that their steps are not what made it.
    pub fn is_switched_away(&self) -> bool {
        let subject = &self.session.subject;
        let differs = || self.session.differences().next().is_some();
        *self.is_switched_away.get_or_init(|| !self.is_illustration && subject.model != *subject.release && differs())
    }

    pub fn scene(&self, block: BlockId) -> Scene<'_> {
        let subject = &self.session.subject;
        Scene { program: self.program, block, target: &subject.target, model: &subject.model }
    }

    /// The same instruction in the passes. A wait or a mitigation of the text is there only if a pass has made it again.
    pub fn selection(&self, id: InstrId) -> Option<Selection> {
        let last = self.session.last_on_hardware()?;
        let kept = last.output.locate(id).map(|_| Selection { pass: last.pass, instr: id });
        kept.or_else(|| self.session.derived_again(id))
    }

    /// At the end of the last pass. If the passes do not have this instruction, it is the next one that they have.
    pub fn spot(&self, id: InstrId) -> Option<Spot> {
        const NEARBY: usize = 8;
        let (last, (block, at)) = (self.session.last_on_hardware()?, self.program.locate(id)?);
        let found = self.program[block].instrs[at..].iter().take(NEARBY).find_map(|&id| self.selection(id))?;
        Some(spot_at_end(last, found.instr))
    }
}

pub(super) fn spot_at_end(stage: &Stage, instr: InstrId) -> Spot {
    let position = Position { pass: stage.pass, step: stage.step_count().saturating_sub(1) as u32 };
    Spot { position, selection: Selection { pass: stage.pass, instr } }
}
