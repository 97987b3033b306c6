//! The Wavelens page and its worker.

pub mod editor;
