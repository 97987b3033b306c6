//! What the Check tab asks the engine.

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{CheckReport, Diagnostic, GenerationCheck, PairAnswer};

use crate::engine::{Desk, Question};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Findings;

impl Question for Findings {
    /// With the marks for the editor.
    type Answer = (CheckReport, Vec<Diagnostic>);

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let document = desk.document()?;
        let report = document.check(desk.shader()?, &desk.options()?)?;
        let marks = document.check_marks(&report);
        Ok((report, marks))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct EveryGeneration;

impl Question for EveryGeneration {
    type Answer = Vec<GenerationCheck>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        desk.document()?.check_everywhere(desk.shader()?, &desk.options()?)
    }
}

/// The first and the last selected line.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Between(pub (u32, u32));

impl Question for Between {
    type Answer = PairAnswer;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        desk.document()?.check_pair(desk.shader()?, &desk.options()?, self.0)
    }
}
