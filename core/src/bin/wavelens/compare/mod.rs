//! The commands `compare`, for two settings, and `diff`, for two texts.

mod listing;
pub mod settings;
pub mod texts;
mod totals;
