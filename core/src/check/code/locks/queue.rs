//! The queues in which instructions finish in order, and how far an instruction is from the end of each.

use crate::analysis::memory_events::{MemoryEvent, largest_count};
use crate::check::code::need::{Field, Hold};
use crate::ir::{Class, Counter, DepctrField, Instr, OpFlags};
use crate::target::Generation;

/// Instructions that one counter counts, and that cannot overtake one another there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Queue {
    // On `va_vdst`.
    Matrix,
    Transcendental,
    OtherValu,
    /// All three. VALUs read their sources in the order in which they issue.
    AnyValu,
    // On `vm_vsrc`.
    DsSources,
    FlatSources,
    OtherSources,
    // On `xcnt`. Scalar accesses have no order there, nor on `kmcnt`, so they never grow older.
    VectorAddresses,
    ScalarAddresses,
    // On the counters of finished accesses.
    Scalar,
    Lds,
    Load,
    Store,
    Sample,
    Bvh,
    AsyncLoad,
    AsyncStore,
}

use Queue::*;

#[rustfmt::skip]
const ALL: [Queue; 17] = [
    Matrix, Transcendental, OtherValu, AnyValu, DsSources, FlatSources, OtherSources, VectorAddresses, ScalarAddresses,
    Scalar, Lds, Load, Store, Sample, Bvh, AsyncLoad, AsyncStore,
];

pub(super) const VA_VDST: Field = Field::Depctr(DepctrField::VaVdst);
pub(super) const VM_VSRC: Field = Field::Depctr(DepctrField::VmVsrc);
pub(super) const XCNT: Field = Field::Counter(Counter::X);

/// The largest count on `field` that still waits for something.
pub(super) fn largest(field: Field) -> u8 {
    match field {
        Field::Depctr(field) => field.no_wait() - 1,
        Field::Counter(counter) => largest_count(counter, Generation::Gfx12_5),
        _ => 0,
    }
}

impl Queue {
    pub fn field(self) -> Field {
        Field::Counter(match self {
            Matrix | Transcendental | OtherValu | AnyValu => return VA_VDST,
            DsSources | FlatSources | OtherSources => return VM_VSRC,
            VectorAddresses | ScalarAddresses => Counter::X,
            Scalar => Counter::Km,
            Lds => Counter::Lgkm,
            Load => Counter::Vm,
            Store => Counter::Vs,
            Sample => Counter::Sample,
            Bvh => Counter::Bvh,
            AsyncLoad | AsyncStore => Counter::Async,
        })
    }

    /// The kind of a VALU on `va_vdst`, or of a memory instruction on `vm_vsrc`.
    pub fn kind_of(instr: &Instr) -> Option<Self> {
        Some(match instr.class() {
            _ if instr.is_ds() => DsSources,
            _ if instr.is_flat_like() && !instr.is(OpFlags::TENSOR) => FlatSources,
            _ if instr.is_vector_memory() => OtherSources,
            _ if !instr.is_valu() => return None,
            _ if instr.is(OpFlags::WMMA | OpFlags::DOT) => Matrix,
            Class::ValuTranscendental32 | Class::ValuDoubleTranscendental | Class::ValuPseudoScalarTrans => {
                Transcendental
            }
            _ => OtherValu,
        })
    }

    fn finishing(event: MemoryEvent) -> Option<Self> {
        Some(match event {
            MemoryEvent::Smem => Scalar,
            MemoryEvent::Lds => Lds,
            MemoryEvent::Vmem => Load,
            MemoryEvent::Store => Store,
            MemoryEvent::Sample => Sample,
            MemoryEvent::Bvh => Bvh,
            MemoryEvent::AsyncLoad => AsyncLoad,
            MemoryEvent::AsyncStore => AsyncStore,
            _ => return None,
        })
    }
}

/// For each queue, the *place* of something in it: 1 for the youngest, and 0 if it is not there. Its *age* is one less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Places([u8; ALL.len()]);

/// How far older instructions fall back, and in which queues, each with its last place.
pub(super) struct Push {
    count: u8,
    queues: Vec<(Queue, u8)>,
}

impl Places {
    /// Those that `instr` takes when it issues.
    pub fn of(instr: &Instr, generation: Generation) -> Self {
        let translated = generation >= Generation::Gfx12_5 && is_translated(instr);
        let addresses = translated.then_some(if instr.is_smem() { ScalarAddresses } else { VectorAddresses });
        let own = [Queue::kind_of(instr), instr.is_valu().then_some(AnyValu), addresses].into_iter().flatten();
        let mut places = Self::default();
        own.chain(MemoryEvent::of(instr, generation).filter_map(Queue::finishing))
            .for_each(|it| places.0[it as usize] = 1);
        places
    }

    pub fn has(self, queue: Queue) -> bool {
        self.0[queue as usize] > 0
    }

    pub fn only(self, keeps: impl Fn(Queue) -> bool) -> Self {
        Self(ALL.map(|queue| if keeps(queue) { self.0[queue as usize] } else { 0 }))
    }

    /// What `count` instructions that take these places do to older ones.
    pub fn push(self, count: u8) -> Push {
        let pushed = ALL.into_iter().filter(|&it| self.has(it) && !matches!(it, Scalar | ScalarAddresses));
        // The last place is one past the largest count.
        Push { count, queues: pushed.map(|queue| (queue, largest(queue.field()) + 2)).collect() }
    }

    pub fn fall_back(&mut self, Push { count, queues }: &Push) {
        for &(queue, last) in queues {
            let place = &mut self.0[queue as usize];
            if *place > 0 {
                *place = (*place + count).min(last);
            }
        }
    }

    /// Takes the places of a younger instruction that cannot be done before it, in the queues where it has none.
    pub fn follow(&mut self, younger: Self) {
        self.0.iter_mut().zip(younger.0).for_each(|(own, theirs)| *own = theirs.max(*own));
    }

    /// Its greatest age on `field`, if that counts it.
    pub fn age_on(self, field: Field) -> Option<u8> {
        ALL.into_iter().filter(|it| self.has(*it) && it.field() == field).map(|it| self.0[it as usize] - 1).max()
    }

    /// Its age on the field of `hold`, if that proves it done.
    pub fn settled_by(self, hold: Hold) -> Option<u8> {
        self.age_on(hold.field).filter(|&age| hold.amount <= age)
    }

    /// Whether every wait that settles this also settles `other`.
    pub fn is_behind(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(&own, theirs)| own <= theirs)
    }
}

/// Whether it counts on `xcnt`. The copies between memory and LDS do not, nor do the instructions that control a cache.
fn is_translated(instr: &Instr) -> bool {
    let is_exempt =
        instr.is(OpFlags::INVALIDATES_CACHE | OpFlags::WRITES_BACK_CACHE | OpFlags::ASYNC | OpFlags::TENSOR);
    instr.is_smem() || (instr.is_vector_memory() && !is_exempt)
}
