//! One instruction model for every dialect: ACO's opcodes, with results and operands in ACO's order.

pub mod names;

mod counters;
mod delay;
mod depctr;
mod edit;
mod encoded;
mod family;
mod flow;
mod format;
mod hardware_field;
mod instr;
mod kinds;
mod machine;
mod matrix;
mod modifiers;
mod op;
mod op_flags;
mod opcode;
mod operand;
mod origin;
mod packed_waits;
mod packing;
mod program;
mod reg;
mod sync;

pub use counters::{Counter, WaitCounts};
pub use delay::{AluDelay, Delay};
pub use depctr::{Depctr, DepctrField};
pub use edit::Edit;
pub use encoded::Encoded;
pub use flow::Flow;
pub use format::{Class, Format};
pub use hardware_field::HardwareField;
pub use instr::{Instr, InstrId, SpeltDistance};
pub use kinds::{ExportTarget, Unit};
pub use machine::{
    AssemblyEffects, MachineBlock, MachineFunction, MachineInstr, MemoryOperand, Register, RegisterUse, class_parts,
};
pub use matrix::{Matrix, MatrixUnit};
pub use modifiers::Modifiers;
pub use op::{Op, Signature, Slot};
pub use op_flags::OpFlags;
pub use opcode::Opcode;
pub use operand::{Definition, Operand, Place, Temp, Value};
pub use origin::{BodyLine, Expansion, ExpansionKind, SourceLine};
pub use packed_waits::WaitField;
pub use packing::Packing;
pub use program::{Block, BlockId, BlockKind, Dialect, Phase, Program, Unrecovered};
pub use reg::{Bank, Reg, RegClass, RegRange};
pub use sync::{MemorySync, Scope, Semantics, Storage};
