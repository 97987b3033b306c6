//! What the Overview asks the engine.

use serde::{Deserialize, Serialize};
use wavelens::view::{Profile, ShaderRow, TimeRow};
use wavelens::{Error, Plan};

use crate::engine::{Desk, Question};

/// An answer covers so much work, so that the table fills in steps that can be seen and are cheap to draw.
const BATCH_MS: f64 = 200.0;

#[derive(Serialize, Deserialize)]
pub enum Found {
    /// Or why it has none.
    Row(Result<ShaderRow, String>),
    /// An earlier shader.
    SameAs(usize),
}

/// The rows of the shaders from this one on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RowsFrom(pub usize);

impl Question for RowsFrom {
    type Answer = Vec<Found>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let (document, options, plan) = (desk.document()?, desk.options()?, Plan { record: false, ..Plan::of(&[]) });
        let (mut rows, end) = (Vec::new(), js_sys::Date::now() + BATCH_MS);
        for shader in self.0..document.shader_count() {
            let run = || Ok(document.row(shader, &options, &document.run_partly(shader, &plan, &options)?));
            rows.push(match document.original_of(shader, &options) {
                Some(original) => Found::SameAs(original),
                None => Found::Row(run().map_err(|error: Error| error.to_string())),
            });
            if js_sys::Date::now() > end {
                break;
            }
        }
        Ok(rows)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ProfileOf;

impl Question for ProfileOf {
    type Answer = Profile;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let (shader, options) = (desk.shader()?, desk.options()?);
        let (document, session) = desk.document_and_session()?;
        Ok(document.profile(shader, &options, session))
    }
}

/// With these folds opened or closed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TimeMapOf(pub Vec<u32>);

impl Question for TimeMapOf {
    type Answer = Vec<TimeRow>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.time_map(&self.0))
    }
}
