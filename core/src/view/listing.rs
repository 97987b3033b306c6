//! A step, and the program at it.

use std::cmp::Ordering;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{BlockId, Evidence, Headline, InstrId, Outcome, Role};
use crate::pass::Pass;

/// A place in the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub pass: Pass,
    /// From 0. The program at a step has that step's change made.
    pub step: u32,
}

/// An instruction, by its id in the pass in which it was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub pass: Pass,
    pub instr: InstrId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepView {
    pub block: BlockId,
    pub rule: String,
    pub outcome: Outcome,
    pub subject: Option<InstrId>,
    pub headline: Headline,
    pub evidence: Evidence,
}

impl StepView {
    /// What a picture of the step should show, the most important first.
    pub fn involved(&self) -> Vec<InstrId> {
        const MOST: usize = 12;
        let marked = |role| self.evidence.marks.iter().filter(move |mark| mark.role == role).map(|mark| mark.instr);
        let leading = [Role::Refused, Role::Culprit, Role::Current, Role::Candidate].into_iter().flat_map(marked);
        self.subject.into_iter().chain(leading).take(MOST).collect()
    }
}

/// How much of a trace one press of a key covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stride {
    Decision,
    Change,
    Scan,
    Block,
}

/// What decides which rows of a listing are folded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Folding {
    /// The rows of the screen into which the step's instructions should fit.
    pub room: u32,
    /// Rows of the program that the user has unfolded.
    pub opened: Vec<Range<u32>>,
    /// An instruction to fit on the screen along with the step's.
    pub guest: Option<Selection>,
    /// Instructions that no fold may hide, besides the selected one.
    pub kept: Vec<InstrId>,
}

/// The folds of a listing, in order, each as the rows of the program that it hides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Folds(pub Vec<Range<u32>>);

impl Folds {
    /// The row of the listing that shows a row of the program, or the fold that holds it.
    pub fn shown(&self, row: u32) -> u32 {
        let before = self.0.iter().take_while(|fold| fold.start < row);
        row - before.map(|fold| row.min(fold.end - 1) - fold.start).sum::<u32>()
    }

    /// The rows of the program that a row of the listing stands for.
    pub fn behind(&self, mut row: u32) -> Range<u32> {
        for fold in &self.0 {
            match fold.start.cmp(&row) {
                Ordering::Less => row = row.saturating_add(fold.end - fold.start - 1),
                Ordering::Equal => return fold.clone(),
                Ordering::Greater => break,
            }
        }
        row..row.saturating_add(1)
    }
}

/// Which rows of a listing are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Around {
    Decision,
    Selection,
    Block(BlockId),
    Row(u32),
}

/// A window on the whole program, in which each block has a row of its own above its instructions.
/// A fold counts as one row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub total: u32,
    /// The index of `rows[0]`.
    pub first: u32,
    pub rows: Vec<Row>,
    /// The row that the window was asked around.
    pub centre: u32,
    /// The rows of the instructions that the step marks or links, and of the selected one, in or out of the window.
    pub places: Vec<(InstrId, u32)>,
    /// From the first to the last of the rows that should be on screen together.
    pub principals: Range<u32>,
    pub folds: Folds,
    /// What a full pressure bar stands for, in VGPRs. 0 if the rows have no pressure.
    pub pressure_scale: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub block: BlockId,
    /// `None` on a block's own row, and on a fold.
    pub instr: Option<InstrId>,
    pub fold: Option<Fold>,
    /// In the pasted text. What a pass made has none.
    pub line: Option<u32>,
    /// The line of the compiler's source, if the text tells: "light.comp:114".
    pub source: Option<String>,
    pub text: String,
    /// What its opcode does.
    pub about: String,
    /// A label and its explanation, if it was inferred from the text or is kept without a known reason.
    pub inferred: Option<(String, String)>,
    /// VGPRs and SGPRs needed here.
    pub pressure: Option<(u32, u32)>,
}

/// A row that stands for several. Its text says what they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fold {
    /// The first and the last instruction in it.
    pub ends: [InstrId; 2],
    /// The commonest marks in it, each with its count: "25 moved up".
    pub marks: Vec<(Role, String)>,
    /// Whether every instruction in it has the first of those marks.
    pub is_uniform: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockSummary {
    pub name: String,
    pub instructions: u32,
    /// The first step in it, and how many there are.
    pub first_step: Option<u32>,
    pub steps: u32,
}

/// A window on two programs side by side, with what did not move on one row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SideBySide {
    pub total: u32,
    pub first: u32,
    pub rows: Vec<PairedRow>,
    pub centre: u32,
    /// Each moved instruction whose way touches the window: its row on the left, and on the right.
    pub moves: Vec<(u32, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairedRow {
    pub left: Option<Row>,
    pub right: Option<Row>,
    pub difference: Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difference {
    Same,
    /// It is elsewhere on the other side.
    Moved,
    /// It is not on the other side at all.
    Alone,
    Rewritten,
}
