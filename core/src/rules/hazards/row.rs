//! What a row says about a hazard, and the macro that declares rows.

use serde::Serialize;

use super::cure::Cure;
pub use super::side::{Regs, Side};
use super::spacing::Spacing;
use crate::ir::{Counter, DepctrField, Instr};
use crate::plural::count;
use crate::rules::Rule;
use crate::target::Target;

/// Names a row. `hazards!` gives it a constant for each, such as `HazardRule::ValuTransUse`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HazardRule {
    pub(super) file: File,
    pub(super) place: u8,
}

/// The files that hold rows, in the order of the catalogue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum File {
    Walk,
    Gcn,
    Cdna,
    Matrix,
    Gfx10,
    Gfx11,
    Locks,
    Gfx1250,
}

/// In every text, `{limit}` and `{other limit}` stand for the figures of the window, `{limit-1}` and `{other limit-1}` for
/// one less, and `{wait states}` for the first with that noun. In a sentence, `@` stands for the registers at stake.
pub struct Hazard {
    pub rule: Rule,
    pub kind: Kind,
    /// What the target must be like, besides being of one of the rule's generations.
    pub needs: fn(&Target) -> bool,
    /// For a row of the kind `Spaced`. On CDNA, those of a `Pair` take the place of its cases, which are ACO's.
    pub spacings: &'static [Spacing],
    pub window: Window,
    /// Whether an ordinary instruction ends a pair's hazard before its window does, and as what.
    pub cleared_by: fn(&Instr) -> Option<Relief>,
    /// Whether a register is safe once anything else has written it.
    pub ends_when_overwritten: bool,
    /// Set for a pair that a program which continues another one must take to be armed at its start: what the trigger
    /// then does. Nothing is done for such a pair on leaving.
    pub on_entry: Option<&'static str>,
    pub cure: Cure,
    pub backing: Backing,
    /// For a hazard that nearly everything arms: `check` follows it only where such an instruction, a call or a jump can come.
    pub only_with: Option<fn(&Instr) -> bool>,
    /// For a finding of `check`: what the first instruction does, and what the trigger does.
    pub verbs: [&'static str; 2],
    /// The same for the further instructions of a staged hazard.
    pub other_verbs: &'static [&'static str],
    /// For a step of the pass: what the trigger does. `explain::hazards::causes` has the further `{names}` that it may use.
    pub cause: &'static str,
    /// The mark beside the third instruction of a staged hazard.
    pub partner: &'static str,
    /// What would have made the mitigation unnecessary, unless that is simply more wait states or VALUs.
    pub way_out: &'static str,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// One instruction arms it and a later one triggers it. Every walker knows it from the row alone.
    Pair(&'static [Case]),
    /// The same, but it has `spacings` in place of cases, and the window is only the longest of their figures.
    Spaced,
    /// It takes more than two instructions, or its cure depends on the distance. Each walker has code for it.
    Staged(Staged),
    /// In some mode, a counted wait must come before a register is used. No pass knows it.
    Lock,
    /// It asks for fixed instructions beside one, whatever came before. Each walker has code for it.
    Sequence(Sequence),
    /// Whatever is armed must be cured before unknown code runs.
    Exit,
    ForcedWait,
    /// No hazard, but a habit of the pass that its steps can cite.
    Habit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Staged {
    AccessesAcrossBranch,
    LdsDirectAfterValu,
    PartialForwarding,
    MaskWrite(Writer),
    SgprRead(Writer),
}

/// The unit that overwrites a scalar register which a VALU has read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Writer {
    Salu,
    Valu,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequence {
    Deallocation,
    EntryPriority,
    ExportPriority,
    /// A run of adjacent accesses that XNACK may replay.
    Replay,
    ShiftAmount,
    StatusRead,
    ModeWrite,
}

pub(super) const EXIT_VERBS: [&str; 2] = ["begins a hazard", "leaves for code that may complete it"];

/// One way in which two instructions make a pair. If both sides name registers, they must share one.
pub struct Case {
    pub first: Side,
    pub second: Side,
    /// For a pass that carries it forward. One that searches backwards from the second instruction arms nothing.
    pub armed: Option<Armed>,
}

/// How a trace tells of an armed hazard.
#[derive(Clone, Copy, Default)]
pub struct Armed {
    /// In JSON.
    pub name: &'static str,
    /// In the table of what is armed.
    pub label: &'static str,
    /// What the first instruction does.
    pub sentence: &'static str,
}

pub const fn armed(name: &'static str, label: &'static str, sentence: &'static str) -> Option<Armed> {
    Some(Armed { name, label, sentence })
}

/// For `Window::Queued`, where the queue gives the name and the label.
pub const fn queued(sentence: &'static str) -> Option<Armed> {
    armed("", "", sentence)
}

/// How long a hazard lasts if nothing clears it. Each figure is the least that is safe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Window {
    WaitStates(u8),
    /// As long as scalar memory instructions follow one another. One wait state ends the run.
    Clause,
    /// Until either count is reached.
    Valus {
        valus: u8,
        transcendentals: u8,
    },
    /// Until a wait drains the `Queue` of the first instruction.
    Queued,
    Drained(Counter),
    Open,
    /// The code of a staged hazard does the counting, up to these figures.
    Counted(Measure, [u8; 2]),
}

/// What a distance is counted in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    WaitStates,
    Valus,
    Salus,
}

impl Measure {
    pub fn noun(self) -> &'static str {
        ["wait state", "VALU", "SALU"][self as usize]
    }
}

impl Window {
    /// What it counts, and its figures. A figure that it lacks is 0.
    fn counts(self) -> (Option<Measure>, [u8; 2]) {
        match self {
            Self::WaitStates(states) => (Some(Measure::WaitStates), [states, 0]),
            Self::Clause => (Some(Measure::WaitStates), [1, 0]),
            Self::Valus { valus, transcendentals } => (Some(Measure::Valus), [valus, transcendentals]),
            Self::Counted(measure, limits) => (Some(measure), limits),
            Self::Queued | Self::Drained(_) | Self::Open => (None, [0, 0]),
        }
    }

    pub fn measure(self) -> Option<Measure> {
        self.counts().0
    }

    pub fn limits(self) -> [u8; 2] {
        self.counts().1
    }

    pub fn limit(self) -> u8 {
        self.limits()[0]
    }
}

/// Why something is no longer armed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relief {
    Wait(DepctrField),
    ImplicitWait(DepctrField),
    Drained(Counter),
    Valu,
    Export,
    /// An ALU instruction wrote a scalar register.
    ScalarResult,
    /// A VALU read one.
    ScalarOperand,
    /// Only the latest memory access counts.
    NewerAccess,
    /// It is enough that this instruction stands between the two.
    Parted,
    Expired,
    /// Enough later transcendentals have been issued.
    Outrun,
}

/// Who asks for the cure. In assembly, which LLVM may have written, `check` calls what ACO alone asks for a difference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backing {
    Agreed,
    AcoAlone,
    AcoAloneWithoutExports,
    /// Both avoid the pair, but nobody has published how close is too close. So `check` is never sure of it.
    WindowUnknown,
}

impl Hazard {
    /// A row must give its own `rule` and `kind`.
    pub(super) const DEFAULTS: Self = Self {
        rule: Rule::DEFAULTS,
        kind: Kind::Habit,
        needs: |_| true,
        spacings: &[],
        window: Window::Open,
        cleared_by: |_| None,
        ends_when_overwritten: false,
        on_entry: None,
        cure: Cure::Nothing,
        backing: Backing::Agreed,
        only_with: None,
        verbs: ["", ""],
        other_verbs: &[],
        cause: "",
        partner: "",
        way_out: "",
    };

    pub fn applies_to(&self, target: &Target) -> bool {
        self.rule.generations.contains(target.generation())
            && (self.needs)(target)
            && (!matches!(self.kind, Kind::Spaced) || self.spacings.iter().any(|spacing| spacing.is_on(target.gpu)))
    }

    /// None, unless it is a pair.
    #[inline]
    pub fn cases(&self) -> &'static [Case] {
        if let Kind::Pair(cases) = self.kind { cases } else { &[] }
    }

    pub fn with_figures(&self, text: &str) -> String {
        let [limit, other] = self.window.limits();
        let figures = [("{limit}", limit), ("{limit-1}", limit.saturating_sub(1))];
        let others = [("{other limit}", other), ("{other limit-1}", other.saturating_sub(1))];
        let text = text.replace("{wait states}", &count(limit, "wait state"));
        figures.iter().chain(&others).fold(text, |text, (name, figure)| text.replace(name, &figure.to_string()))
    }
}

/// Declares the `ROWS` of one `File`, and a constant of `HazardRule` for each. A row has the fields of its `Rule`, then
/// `=>` and its `Kind`, then whichever other fields of `Hazard` differ from the defaults.
macro_rules! hazards {
    ($file:ident: $($name:ident = $id:literal {
        $($text:ident: $words:expr,)* => $kind:expr, $($field:ident: $value:expr,)*
    })*) => {
        pub(super) static ROWS: &[Hazard] = &[$(Hazard {
            rule: $crate::rules::rule::declare!($id, "hazards", $($text: $words,)*),
            kind: $kind,
            $($field: $value,)*
            ..Hazard::DEFAULTS
        },)*];

        /// Numbers the rows.
        enum Places {
            $($name,)*
        }

        #[allow(non_upper_case_globals, reason = "they stand where other topics have the variants of an enum")]
        #[allow(dead_code, reason = "no code needs to name a pair")]
        impl HazardRule {
            $(pub const $name: Self = Self { file: File::$file, place: Places::$name as u8 };)*
        }
    };
}

pub(super) use hazards;
