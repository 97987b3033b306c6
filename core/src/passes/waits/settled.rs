//! Remembers which wait settled a result, to tell its first reader why it needs none. No decision depends on it.

use crate::ir::{Instr, InstrId, Program, Reg};
use crate::trace::waits::Event;

#[derive(Clone, Copy)]
struct Entry {
    producer: InstrId,
    wait: InstrId,
    stretch: u32,
}

pub struct Settled {
    entries: Vec<Option<Entry>>,
    /// Numbers the stretches of code that have one way in. What an earlier one settled may not hold on every path.
    stretch: u32,
}

impl Settled {
    pub fn new() -> Self {
        Self { entries: vec![None; Reg::COUNT], stretch: 0 }
    }

    pub fn forget_all(&mut self) {
        self.stretch += 1;
    }

    pub fn note(&mut self, reg: Reg, producer: InstrId, wait: InstrId) {
        self.entries[reg.index()] = Some(Entry { producer, wait, stretch: self.stretch });
    }

    /// Reports at most one reader for each producer.
    pub fn first_read(&mut self, program: &Program, reader: InstrId) -> Option<Event> {
        let entry = |reg: Reg| Some((reg, self.entries[reg.index()].filter(|entry| entry.stretch == self.stretch)?));
        let (reg, Entry { producer, wait, .. }) = program[reader].reads().find_map(entry)?;
        for result in program[producer].writes() {
            self.entries[result.index()].take_if(|entry| entry.producer == producer);
        }
        Some(Event::Covered { reader, reg, producer, wait })
    }

    pub fn overwrite(&mut self, writer: &Instr) {
        writer.writes().for_each(|reg| self.entries[reg.index()] = None);
    }
}
