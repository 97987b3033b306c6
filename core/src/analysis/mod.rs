//! Facts about a program: liveness, dependencies, cycles, statistics.

pub mod memory_events;
pub mod timing;
