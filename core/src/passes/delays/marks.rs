//! The ALU results that are not ready yet.

use crate::compilers::Model;
use crate::ir::{Delay, Instr, InstrId, Reg};
use crate::trace::delays::Cause;

/// In the order in which a delay names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipeline {
    Trans,
    Valu,
    Salu,
}

impl Pipeline {
    pub const ALL: [Self; 3] = [Self::Trans, Self::Valu, Self::Salu];

    pub fn of(instr: &Instr, model: &Model) -> Option<Self> {
        match instr {
            _ if instr.is_salu() => Some(Self::Salu),
            _ if !instr.is_valu() => None,
            _ if model.delays.transcendental.contains(&instr.class()) => Some(Self::Trans),
            _ => Some(Self::Valu),
        }
    }

    /// The largest age that a delay can name.
    fn reach(self) -> u8 {
        if self == Self::Trans { 3 } else { 4 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub reg: Reg,
    pub pipeline: Pipeline,
    pub cycles: u16,
    /// How many instructions of its pipeline have issued, from the producer on. SALU marks do not age.
    pub age: u8,
    pub producer: InstrId,
    /// Whether the register holds a lane mask from the VALU. All its marks agree on this.
    pub is_mask: bool,
}

impl Mark {
    const LONGEST_SALU_DELAY: u16 = 3;

    /// The stricter of the two in each respect.
    pub fn merged(self, other: Self) -> Self {
        let other_decides = other.age < self.age || (other.age == self.age && other.cycles >= self.cycles);
        Self { cycles: self.cycles.max(other.cycles), ..if other_decides { other } else { self } }
    }

    pub fn delay(self) -> Delay {
        match self.pipeline {
            Pipeline::Trans => Delay::Trans(self.age),
            Pipeline::Valu => Delay::Valu(self.age),
            Pipeline::Salu => Delay::SaluCycles(self.cycles.min(Self::LONGEST_SALU_DELAY) as u8),
        }
    }
}

#[derive(Default)]
pub struct Marks {
    /// They expire within a few instructions, so there are never many.
    live: Vec<Mark>,
    /// The marks that have gone since this was last emptied.
    pub gone: Vec<(Mark, Cause)>,
}

impl Marks {
    pub fn iter(&self) -> impl Iterator<Item = &Mark> + Clone {
        self.live.iter()
    }

    pub fn clear(&mut self) {
        self.live.clear();
    }

    pub fn add(&mut self, mut mark: Mark) {
        for present in self.live.iter_mut().filter(|present| present.reg == mark.reg) {
            mark.is_mask &= present.is_mask;
            present.is_mask = mark.is_mask;
        }
        match self.live.iter_mut().find(|present| (present.reg, present.pipeline) == (mark.reg, mark.pipeline)) {
            Some(present) => *present = present.merged(mark),
            None => self.live.push(mark),
        }
    }

    pub fn pass_time(&mut self, cycles: u16, cause: Cause) {
        self.remove(cause, |mark| {
            mark.cycles = mark.cycles.saturating_sub(cycles);
            mark.cycles == 0
        });
    }

    /// Notes that an instruction has entered `pipeline`.
    pub fn age(&mut self, pipeline: Pipeline) {
        self.remove(Cause::Distant, |mark| {
            mark.age += u8::from(mark.pipeline == pipeline);
            mark.age > mark.pipeline.reach()
        });
    }

    /// A vector pipeline finishes in order, so whatever is no younger than `awaited` is ready with it.
    pub fn finish_up_to(&mut self, awaited: Mark, cause: Cause) {
        if awaited.pipeline != Pipeline::Salu {
            self.remove(cause, |mark| mark.pipeline == awaited.pipeline && mark.age >= awaited.age);
        }
    }

    fn remove(&mut self, cause: Cause, goes: impl FnMut(&mut Mark) -> bool) {
        self.gone.extend(self.live.extract_if(.., goes).map(|mark| (mark, cause)));
    }
}
