//! The words for the settings.

pub mod constants;
mod keys;

pub use keys::settings;
