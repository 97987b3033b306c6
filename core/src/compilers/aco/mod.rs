//! How Mesa's ACO looks at a program: what it lets move, and what it expects each instruction to cost.

pub mod checks;
pub mod cycles;
pub mod dependencies;
pub mod finishing;
pub mod hazard_query;
pub mod helper_lanes;
pub mod hiding;
pub mod leeway;
pub mod liveness;
pub mod memory_model;
pub mod memory_order;
pub mod mobility;
pub mod occupancy;
pub mod pairing;
pub mod rounding;
pub mod scores;
pub mod stalls;
pub mod statistics;
pub mod timing;
