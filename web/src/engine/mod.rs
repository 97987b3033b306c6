//! The engine runs in a worker and keeps the trace there. The page asks it typed questions.

mod client;
mod desk;
mod foreseen;
mod hook;
mod protocol;
pub mod questions;
mod worker;

pub use client::{Client, Status};
pub use desk::Desk;
pub use hook::{Connection, Reply, use_answer, use_connection, use_expected};
pub use protocol::{Answerer, Question, Scope};
pub use worker::serve;
