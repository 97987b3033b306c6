//! Facts about a program that hold whichever compiler made it.

pub mod live_registers;
pub mod liveness;
pub mod memory_events;
pub mod register_use;
pub mod residency;
pub mod wave_limit;
