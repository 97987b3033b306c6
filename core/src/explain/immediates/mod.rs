//! The immediates of waits and delays, decoded field by field.

pub mod depctr;
