//! Facts about a program: liveness, dependencies, cycles, statistics.

pub mod timing;
