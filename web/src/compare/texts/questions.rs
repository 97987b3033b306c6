//! What the comparison of two texts asks the worker.

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{Bond, ShaderPair, SideBySide, TextDiff};

use crate::engine::{Desk, Question};

/// Asked about the second text, it has the worker keep that beside the open one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SetAside(pub String);

impl Question for SetAside {
    type Answer = ();

    fn answer(self, desk: &mut Desk) -> Result<(), Error> {
        desk.set_aside(self.0);
        Ok(())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Against {
    /// The id under which the second text was set aside.
    pub second: String,
    /// Whether the second text is side A.
    pub swapped: bool,
}

/// It is asked again, with the next number, until it is done.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DiffOf(pub Against, pub u32);

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Progress {
    /// The worker has not been given the second text, or is a new one.
    LacksSecond,
    /// So many shaders of so many.
    Reading([u32; 2]),
    Done(TextDiff),
}

impl Question for DiffOf {
    type Answer = Progress;

    fn answer(self, desk: &mut Desk) -> Result<Progress, Error> {
        let Some(texts) = desk.two_texts(&self.0.second)? else { return Ok(Progress::LacksSecond) };
        Ok(texts.advance(self.0.swapped).cloned().map_or_else(Progress::Reading, Progress::Done))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PairOf {
    pub against: Against,
    pub shaders: [u32; 2],
    pub bond: Bond,
    /// Without one, the rows are those around the place where the two part.
    pub row: Option<u32>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct PairShown {
    pub pair: ShaderPair,
    pub rows: SideBySide,
    /// The first row of each run that differs.
    pub differences: Vec<u32>,
}

impl Question for PairOf {
    type Answer = Option<PairShown>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let Some(texts) = desk.two_texts(&self.against.second)? else { return Ok(None) };
        let listing = texts.listing(self.against.swapped, self.shaders, self.bond)?;
        let row = self.row.or(listing.pair.parting.as_ref().map(|parting| parting.row)).unwrap_or(0);
        Ok(Some(PairShown {
            pair: listing.pair.clone(),
            rows: listing.around(row),
            differences: listing.differences(),
        }))
    }
}
