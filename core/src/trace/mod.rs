//! What a pass decided, step by step, and replay to any step.

pub mod allocate;
pub mod delays;
pub mod float_mode;
pub mod hazards;
pub mod ilp;
pub mod llvm_hazards;
pub mod pre_ra;
pub mod si_blocks;
pub mod vopd;
pub mod waits;
pub mod wqm_switch;

mod decision;
mod recording;
mod replay;

pub use decision::{Decision, Gist, Outcome, ScanEdge};
pub use recording::{GaveUp, LeftAlone, Step, Trace};
pub use replay::{Changes, Replay, Touch};
