//! What the schedule checker can find.

use crate::ir::{InstrId, Reg, Storage, Temp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Lost(InstrId),
    /// It is new, or there twice.
    Extra(InstrId),
    Altered(InstrId),
    LeftBlock(InstrId),
    /// `later` now comes before `earlier`.
    Swapped {
        earlier: InstrId,
        later: InstrId,
        tie: Tie,
    },
}

/// Why two instructions must keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// The later reads what the earlier writes.
    Result(Value),
    /// The later overwrites what the earlier reads.
    Input(Value),
    /// Both write it.
    Overwrite(Value),
    /// They may touch the same address, and one of them writes.
    Memory,
    /// One is a barrier, or an access that acquires or releases. The class is given where the tie depends on it.
    Barrier(Option<Storage>),
    /// The earlier enters the ordered section of a pixel interlock, and the later is an access inside it.
    SectionStart,
    /// The later leaves that section, and the earlier is an access inside it.
    SectionEnd,
    /// Both have effects that are seen in sequence, such as two exports.
    Sequence,
    /// Nothing may cross this one of the two.
    Boundary(InstrId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Register(Reg),
    Temp(Temp),
}
