//! What the compiler has in place of each switch that takes a number.

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::OwnValue;

use crate::engine::{Desk, Question};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OwnValues;

impl Question for OwnValues {
    type Answer = Vec<OwnValue>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.own_values())
    }
}
