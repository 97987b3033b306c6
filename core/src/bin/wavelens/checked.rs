//! One shader or function, checked.

use wavelens::view::CheckReport;

use crate::input::Input;

pub struct Checked<'a> {
    pub input: &'a Input,
    /// From 1.
    pub number: usize,
    pub name: String,
    pub report: CheckReport,
}
