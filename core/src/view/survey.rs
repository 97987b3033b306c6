//! The Overview: a row for each shader of a log, and for one shader where its time and its registers go.

use serde::{Deserialize, Serialize};

use super::{Position, Prose, Selection, Span, Standing, Tally};

/// With the name of a loop's first block, the key of the option that sets its trip count.
pub const TRIPS: &str = "trips.";
pub const MOST_TRIPS: u32 = crate::limits::TRIPS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShaderRow {
    /// `None` if there is no hardware code to time, as for MIR.
    pub time: Option<Time>,
    /// Whether the text has only SSA, so that the time is that of Wavelens's own allocation.
    pub is_illustration: bool,
    pub waves: Option<u32>,
    pub vgprs: Option<u32>,
    pub sgprs: Option<u32>,
    /// `None` if the text has no hardware code to check.
    pub check: Option<Tally>,
    pub fidelity: Fidelity,
    pub has_unread_lines: bool,
    /// Whether a pass gave up.
    pub has_given_up: bool,
}

impl ShaderRow {
    pub fn cycles(&self) -> Option<u64> {
        self.time.map(Time::cycles)
    }

    pub fn check_in_short(&self) -> String {
        match self.check {
            None => "–".into(),
            Some(tally) if tally.earns_tick() => "✓".into(),
            Some(Tally { standing: Standing::Missing, missing, .. }) => format!("{missing} missing"),
            Some(Tally { standing: Standing::Incomplete, .. }) => "incomplete".into(),
            Some(Tally { possible: possible @ 1.., .. }) => format!("{possible} possible"),
            Some(Tally { accepted, .. }) => format!("{accepted} accepted"),
        }
    }
}

/// Estimated cycles, each counted as often as its block is supposed to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Time {
    pub total: f64,
    /// The part in which the wave issues nothing.
    pub stall: f64,
}

impl Time {
    pub fn cycles(self) -> u64 {
        self.total.round() as u64
    }

    pub fn stall_cycles(self) -> u64 {
        self.stall.round() as u64
    }

    pub fn work_cycles(self) -> u64 {
        self.cycles().saturating_sub(self.stall_cycles())
    }
}

impl std::ops::AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        (self.total, self.stall) = (self.total + other.total, self.stall + other.stall);
    }
}

/// Whether the passes give what the compiler gave. They sort from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fidelity {
    Matches,
    /// Some results match, and the text does not show the others.
    Partly,
    Unknown,
    Differs,
}

impl Fidelity {
    pub fn in_short(self) -> &'static str {
        match self {
            Self::Matches => "✓",
            Self::Partly => "in part",
            Self::Unknown => "–",
            Self::Differs => "differs",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub row: ShaderRow,
    /// What must be known to read the findings.
    pub caveat: Option<Prose>,
    /// The costliest first.
    pub findings: Vec<Standout>,
    /// What the rest of the time is.
    pub remainder: Prose,
    pub residence: Option<Residence>,
    /// What the figures rest on.
    pub notes: Vec<Prose>,
}

/// A stall, joined to the decision behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standout {
    /// Of the shader's estimated cycles, from 0 to 1.
    pub share: f64,
    pub cycles: u64,
    /// That of the instruction that stalls or, if the text does not have that one, of what it waits for.
    pub line: Option<u32>,
    /// The lines of the instructions that the text names.
    pub lines: Vec<u32>,
    pub block: String,
    /// Its instructions are of several passes, so only their lines identify them.
    pub text: Prose,
    /// Where the awaited instruction comes from in the shader's source.
    pub source: Option<String>,
    /// The decision, and the id of its rule.
    pub decision: Option<(Position, String)>,
    /// The instruction that stalls, in the finished code.
    pub place: Option<Spot>,
    /// The picture that shows it best.
    pub sight: Sight,
    pub experiment: Option<Experiment>,
}

impl Standout {
    /// The same finding in a copy of its shader that stands so many lines further down.
    pub fn shifted(&self, lines: u32) -> Self {
        let mut copy = self.clone();
        let named = copy
            .text
            .0
            .iter_mut()
            .filter_map(|span| if let Span::Instr { line, .. } = span { line.as_mut() } else { None });
        named.chain(&mut copy.line).chain(&mut copy.lines).for_each(|line| *line += lines);
        copy
    }
}

/// An instruction, and a step at which it is in the program.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub position: Position,
    pub selection: Selection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sight {
    Timeline,
    /// At the decision.
    Barriers,
    CriticalPath,
}

/// The switch that would test a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    pub label: String,
    pub key: String,
    pub value: String,
}

/// Why a SIMD holds this many waves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Residence {
    pub waves: u32,
    /// Wave counts near this one, the highest first, each with the most vector registers that allow it.
    pub steps: Vec<(u32, u32)>,
    /// The step that the registers in use reach.
    pub by_registers: u32,
    pub text: Prose,
    pub peak: Option<Peak>,
}

/// Where the most vector registers are live.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Peak {
    pub text: Prose,
    pub place: Option<Spot>,
    /// The largest first.
    pub values: Vec<LiveValue>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiveValue {
    /// A temporary, or registers.
    pub name: String,
    pub registers: u32,
    /// The opcode and the line of what made it, where that is one instruction.
    pub maker: Option<(String, Option<u32>)>,
    pub place: Option<Spot>,
}

/// A line of "Where the time goes". Those inside a loop or a branch follow it, one level deeper.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeRow {
    pub depth: u32,
    pub kind: TimeRowKind,
    pub title: String,
    pub detail: String,
    pub time: Time,
    pub share: f64,
    /// For what can be folded: what names it to the engine, and whether it is open.
    pub fold: Option<(u32, bool)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TimeRowKind {
    Block {
        /// Its costliest instruction.
        place: Option<Spot>,
        /// Its critical path and its lower bound, in words.
        bound: String,
    },
    /// Neighbours that each take little.
    Run,
    Loop {
        /// That of its first block, which names it to the option `TRIPS`.
        entry: String,
        trips: u32,
        is_users: bool,
    },
    Branch,
}
