//! The question behind every step: its words at the chosen stride, and the listing with its folds.

use gloo::utils::window;
use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{Around, Folding, Position, Stride};

use crate::engine::questions::{Frame, FrameAt};
use crate::engine::{Desk, Question};
use crate::state::{Bench, State};
use crate::widgets::ROW_HEIGHT;

/// The pixels of the window that go to the bars, and to a margin round the step's rows.
const BARS_HEIGHT: u32 = 340;
/// The timeline's foot hides so many rows.
const TIMELINE_FOOT: u32 = 5;
/// Up to this width the panes stack, and the listing is short. The style sheet agrees.
const STACKED_WIDTH: u32 = 900;
const LEAST_ROOM: u32 = 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FoldedFrame {
    at: FrameAt,
    stride: Stride,
    folding: Option<Folding>,
}

impl FoldedFrame {
    /// The one to show.
    pub fn at(position: Position, state: &State, bench: &Bench) -> Self {
        let mut frame = Self::ahead(position, state, bench);
        frame.at.around = state.around;
        if let Some(folding) = &mut frame.folding {
            (folding.opened, folding.guest) = (state.opened.clone(), state.guest);
            folding.kept = bench.trial().iter().flat_map(|trial| &trial.ends).filter_map(|end| end.culprit).collect();
        }
        frame
    }

    /// The one that a step to `position` would show.
    pub fn ahead(position: Position, state: &State, bench: &Bench) -> Self {
        let [width, height] = [window().inner_width(), window().inner_height()]
            .map(|size| size.ok().and_then(|size| size.as_f64()).unwrap_or(0.0) as u32);
        let foot = if state.work.picture.as_deref() == Some("timeline") { TIMELINE_FOOT } else { 0 };
        let rows = if width > STACKED_WIDTH { height.saturating_sub(BARS_HEIGHT) / ROW_HEIGHT } else { 0 };
        let room = rows.saturating_sub(foot).max(LEAST_ROOM);
        Self {
            at: FrameAt { position, around: Around::Decision, selection: state.work.selection },
            stride: bench.stride(state),
            folding: state.folds().then(|| Folding { room, opened: Vec::new(), guest: None, kept: Vec::new() }),
        }
    }
}

impl Question for FoldedFrame {
    type Answer = Frame;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let FrameAt { position, around, selection } = self.at;
        let session = desk.session()?;
        let step = session.step_by(position, self.stride);
        let selected = selection.and_then(|selection| session.follow(selection, position.pass));
        let listing = session.folded_listing(position, step.as_ref(), selected, around, self.folding.as_ref());
        let lasting = selection.filter(|&selection| session.is_pasted(selection));
        Ok(Frame { position, around, step, listing, selected, lasting })
    }
}
