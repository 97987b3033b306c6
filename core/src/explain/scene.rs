//! What an explanation may look at.

use crate::compilers::Model;
use crate::ir::{BlockId, InstrId, Program, RegRange, Temp};
use crate::target::Target;
use crate::text::print;
use crate::trace::{Decision, Step};
use crate::view::{Evidence, Headline, Span};

pub trait Explain: Decision + Sized {
    /// Made for every step of a printed trace, so it must be cheap.
    fn headline(&self, scene: &Scene) -> Headline;

    /// Made only for the step on screen. `earlier` is the trace up to, and without, this step.
    fn evidence(&self, scene: &Scene, earlier: &[Step<Self>]) -> Evidence;

    /// The steps of one scan as a whole, for a pass that has scans. `scene` is that of the last.
    fn sum_up(_scan: &[Step<Self>], _scene: &Scene) -> Option<(Headline, Evidence)> {
        None
    }
}

pub struct Scene<'a> {
    /// With this step's edits made. It can look up every id of the trace, also of what is not in a block now.
    pub program: &'a Program,
    pub block: BlockId,
    pub target: &'a Target,
    pub model: &'a Model,
}

impl Scene<'_> {
    /// An instruction by its opcode, with its line.
    pub fn name(&self, id: InstrId) -> Span {
        Span::Instr { id, text: print::mnemonic(self.program, &self.program[id]), line: self.program[id].line }
    }

    /// An instruction in full.
    pub fn text(&self, id: InstrId) -> Span {
        Span::Instr { id, text: print::compact(self.program, &self.program[id]), line: self.program[id].line }
    }

    /// As the user's text spells them.
    pub fn registers(&self, range: RegRange) -> Span {
        Span::Code(print::registers(self.program, range))
    }

    pub fn temp(&self, temp: Temp) -> Span {
        Span::Code(format!("%{}", self.program.temp_name(temp)))
    }
}
