//! What `overview` has found out about a shader.

use std::rc::Rc;

use wavelens::view::{Profile, ShaderRow, ShaderSummary, TimeRow};

use crate::places::Places;

pub struct Surveyed {
    pub places: Rc<Places>,
    /// From 1.
    pub number: usize,
    pub summary: ShaderSummary,
    pub row: ShaderRow,
    /// The table needs neither.
    pub profile: Option<Profile>,
    pub time_map: Vec<TimeRow>,
}
