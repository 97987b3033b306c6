//! Facts about a program: liveness, dependencies, cycles, statistics.

pub mod memory_events;
pub mod timing;

pub mod cycles;
pub mod dependencies;
pub mod hazard_query;
pub mod hiding;
pub mod leeway;
pub mod liveness;
pub mod memory_model;
pub mod memory_order;
pub mod mobility;
pub mod regions;
pub mod register_use;
pub mod scores;
pub mod statistics;
