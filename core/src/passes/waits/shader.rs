//! The facts about the whole shader that the rules depend on.

use crate::analysis::memory_events::{LoadPaths, MemoryEvent, Sharing, largest_count};
use crate::compilers::Model;
use crate::ir::{Counter, Instr, Program, WaitCounts};
use crate::target::{Features, Generation, Gpu, Target};

bitflags::bitflags! {
    /// A set of `MemoryEvent`s.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Events: u32 { const _ = !0; }
}

impl From<MemoryEvent> for Events {
    fn from(event: MemoryEvent) -> Self {
        Self::from_bits_retain(1 << event as u32)
    }
}

pub struct Shader {
    pub gpu: &'static Gpu,
    pub generation: Generation,
    pub load_paths: LoadPaths,
    pub sharing: Sharing,
    pub wgp_mode: bool,
    /// Whether a redundant wait stays. It is also a wait state, which CDNA's unmodelled hazards may count on.
    pub keeps_padding: bool,
    pub unordered: Events,
    events_by_counter: [Events; Counter::ALL.len()],
}

impl Shader {
    pub fn of(program: &Program, target: &Target, model: &Model) -> Self {
        let generation = target.generation();
        let events = |accepts: &dyn Fn(&MemoryEvent) -> bool| {
            MemoryEvent::ALL.into_iter().filter(accepts).map(Events::from).collect()
        };
        Self {
            gpu: target.gpu,
            generation,
            load_paths: model.load_paths,
            sharing: Sharing::of(program, target),
            wgp_mode: target.wgp_mode(),
            keeps_padding: target.gpu.has(Features::MFMA),
            unordered: events(&|event| event.is_unordered(generation)),
            events_by_counter: Counter::ALL
                .map(|counter| events(&|event| event.counters(generation).contains(&counter))),
        }
    }

    pub fn events_of(&self, instr: &Instr) -> impl Iterator<Item = MemoryEvent> + use<> {
        self.load_paths.events(instr, self.generation)
    }

    pub fn events_on(&self, counter: Counter) -> Events {
        self.events_by_counter[counter as usize]
    }

    /// What `instr` waits for, if it is a wait that this GPU has. Counts that wait for nothing are left out.
    pub fn listed(&self, instr: &Instr) -> Option<WaitCounts> {
        let mut counts = WaitCounts::of(instr)?;
        for (counter, count) in counts.iter() {
            if !self.has(counter) {
                return None;
            }
            counts.set(counter, Some(count).filter(|&count| count <= largest_count(counter, self.generation)));
        }
        Some(counts)
    }

    fn has(&self, counter: Counter) -> bool {
        match counter {
            Counter::Exp | Counter::Lgkm | Counter::Vm => true,
            Counter::Vs => self.generation >= Generation::Gfx10,
            Counter::Sample | Counter::Bvh | Counter::Km => self.generation >= Generation::Gfx12,
        }
    }
}
