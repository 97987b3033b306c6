//! Facts about a program that hold whichever compiler made it.

pub mod liveness;
pub mod memory_events;
pub mod register_use;
pub mod residency;
