//! Fills the types of `view/`. Each file adds the methods for one view to `Session` or `Document`.

mod accept;
mod barriers;
mod catalogue;
mod check;
mod contrast;
mod decoder;
mod excerpt;
mod exercise;
mod export;
mod find;
mod graph;
mod listing;
mod overview;
mod pairing;
mod pressure;
mod repair;
mod spotlight;
mod statistics;
mod story;
mod survey;
mod timeline;
mod trial;

pub use accept::Baseline;
pub use catalogue::{catalogue, catalogue_with};
pub use decoder::decode;
pub use export::JSON_VERSION;
