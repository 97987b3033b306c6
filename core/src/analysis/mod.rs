//! Facts about a program: liveness, dependencies, cycles, statistics.
