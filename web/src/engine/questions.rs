//! The questions of the workbench itself. A picture's question stands beside the picture.

use serde::{Deserialize, Serialize};
use wavelens::view::{
    Around, BlockId, BlockSummary, InstrId, Listing, Overview, Position, Selection, ShaderSummary, SideBySide, StepView,
};
use wavelens::{Error, Pass};

use super::desk::Desk;
use super::protocol::Question;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Shaders;

impl Question for Shaders {
    type Answer = Vec<ShaderSummary>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.document()?.shaders())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary;

impl Question for Summary {
    type Answer = Overview;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.overview())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FrameAt {
    pub position: Position,
    pub around: Around,
    pub selection: Option<Selection>,
}

/// Everything that changes from step to step, in one piece so that it always fits together.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub position: Position,
    pub around: Around,
    /// `None` if the pass made no decision at all.
    pub step: Option<StepView>,
    pub listing: Listing,
    /// The selection's id in this pass.
    pub selected: Option<InstrId>,
    /// The selection, if it names the same instruction in any run.
    pub lasting: Option<Selection>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Blocks(pub Pass);

impl Question for Blocks {
    type Answer = Vec<BlockSummary>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.blocks(self.0))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BeforeAndAfter(pub FrameAt);

impl Question for BeforeAndAfter {
    type Answer = (Around, SideBySide);

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let FrameAt { position, around, selection } = self.0;
        let session = desk.session()?;
        let selected = selection.and_then(|selection| session.follow(selection, position.pass));
        Ok((around, session.before_and_after(position.pass, session.step(position).as_ref(), selected, around)))
    }
}

/// The step that best shows the rule with this id at work.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Showcase(pub String);

impl Question for Showcase {
    type Answer = Option<Position>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.showcase(&self.0))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Export {
    Listing(Position),
    FinishedCode,
    Trace,
}

impl Question for Export {
    type Answer = String;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let session = desk.session()?.complete()?;
        match self {
            Self::Listing(position) => return Ok(session.listing_text(position)),
            Self::FinishedCode => return Ok(session.finished_code()),
            Self::Trace => {}
        }
        let mut json = Vec::new();
        session.write_trace_json(&mut json).expect("writing to memory cannot fail");
        Ok(String::from_utf8(json).expect("JSON is UTF-8"))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BlockShares;

impl Question for BlockShares {
    type Answer = Vec<(String, String)>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.block_shares())
    }
}

/// The block that holds an instruction at the end of a pass.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BlockOf(pub Selection);

impl Question for BlockOf {
    type Answer = Option<BlockId>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.block_of(self.0))
    }
}
