//! The one door for the page and the command: text and options in; stages, traces and views out.
//!
//! `run` reads a text and runs passes on it, `compare` relates the results to other programs, and `views` turns both into
//! the plain data of `view/`. Each uses only the ones before it.

mod compare;
mod run;
mod views;

pub use run::{Document, Options, Plan, Session, encoded};
pub use views::{Baseline, JSON_VERSION, catalogue, catalogue_with, decode};
