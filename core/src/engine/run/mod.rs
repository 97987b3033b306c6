//! From a text and options to a session: the passes that ran, each with its input, its result and its trace.

pub mod encoded;

mod alignment;
mod checkers;
mod cutting;
mod document;
mod facts;
mod figures;
mod finish;
mod lowering;
mod narrative;
mod options;
mod padding;
mod passes;
mod pipeline;
mod pool;
mod prepare;
mod provenance;
mod recovered;
mod repeats;
mod session;
mod source_lines;
mod stage;
mod standing;
mod subject;
mod timing;
mod trials;
mod undo;
mod unschedule;
mod whole_log;
mod workgroup;

pub(super) use alignment::{Alignment, Pair, longest_in_order};
pub(super) use cutting::key_in_cutting;
pub use document::Document;
pub use options::Options;
pub(super) use passes::{Judge, Offer, Role, finishing_passes, late_passes};
pub use pipeline::Plan;
pub(super) use session::Contrasted;
pub use session::Session;
pub(super) use stage::Stage;
pub(super) use standing::tally;
pub(super) use subject::Subject;
pub(super) use undo::strip_loop_padding;
