//! Two runs that differ in their options: of one shader in detail, and of many in total.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::pass::Pass;
use crate::plural::count;
use crate::view::{Headline, Metric, RuleChange, SideBySide};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub before: u64,
    pub after: u64,
}

impl Change {
    /// `None` if the figure was zero before.
    pub fn percent(self) -> Option<f64> {
        (self.before > 0).then(|| (self.after as f64 - self.before as f64) * 100.0 / self.before as f64)
    }

    pub fn is_change(self) -> bool {
        self.before != self.after
    }

    /// `Latency: 708 -> 701 (-0.99%)`. In an estimate, what was measured after `allocate` says so.
    pub fn line(self, metric: Metric, is_estimate: bool) -> String {
        format!(
            "{}: {self}{}",
            metric.label(),
            if is_estimate && needs_final_code(metric) { ", estimated" } else { "" }
        )
    }
}

/// Whether a figure that comes from `allocate` is an estimate, as opposed to one that SSA already shows.
pub fn needs_final_code(metric: Metric) -> bool {
    matches!(metric, Metric::Latency | Metric::InverseThroughput | Metric::VmemClauses | Metric::SmemClauses)
}

/// `708 -> 701 (-0.99%)`, as in Mesa's commit messages.
impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} -> {}", self.before, self.after)?;
        self.percent().map_or(Ok(()), |percent| write!(out, " ({percent:+.2}%)"))
    }
}

/// How a note starts that warns of code on a GPU which it is not for.
pub const WHAT_IF: &str = "This is a what-if";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShaderChange {
    /// Instructions that moved, came, went or were rewritten. The shader is affected if there are any.
    pub instructions_changed: u32,
    pub figures: BTreeMap<Metric, Change>,
    /// The guesses and stand-ins because of which the figures may not be the compiler's own.
    pub notes: Vec<String>,
    /// Set if the cycles are those of code that `allocate` made.
    pub estimated: Option<Estimated>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimated {
    /// That of the text's own final code, if it has any. It shows how far off the estimate is.
    pub compilers_latency: Option<u64>,
}

impl ShaderChange {
    /// "3 instructions differ".
    pub fn summary(&self) -> String {
        let verb = if self.instructions_changed == 1 { "differs" } else { "differ" };
        format!("{} {verb}", count(self.instructions_changed, "instruction"))
    }

    pub fn is_affected(&self) -> bool {
        self.instructions_changed > 0 || self.figures.values().any(|change| change.is_change())
    }

    /// Its latency, if that changed.
    pub fn cycles(&self) -> Option<Change> {
        self.figures.get(&Metric::Latency).copied().filter(|change| change.is_change())
    }

    /// The figure that changed by the largest share.
    pub fn largest(&self) -> Option<(Metric, Change)> {
        let changed =
            self.figures.iter().map(|(&metric, &change)| (metric, change)).filter(|(_, change)| change.is_change());
        changed.max_by(|a, b| Self::share(a.1).total_cmp(&Self::share(b.1)))
    }

    fn share(change: Change) -> f64 {
        change.percent().map_or(100.0, f64::abs)
    }

    /// Sorts the most affected first: by their cycles, and where those say nothing by the figure that changed most.
    pub fn by_impact(&self, other: &Self) -> std::cmp::Ordering {
        let share = |shader: &Self| shader.largest().map_or(0.0, |(_, change)| Self::share(change));
        let cycles = |shader: &Self| shader.cycles().map_or(0.0, Self::share);
        (cycles(other).total_cmp(&cycles(self)).then(share(other).total_cmp(&share(self))))
            .then(other.instructions_changed.cmp(&self.instructions_changed))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    pub shaders: u32,
    pub affected: u32,
    /// Summed over the affected shaders alone, as Mesa's developers quote them.
    pub figures: BTreeMap<Metric, Change>,
    pub is_estimate: bool,
    pub notes: Vec<String>,
}

impl Totals {
    pub fn of<'a>(shaders: impl IntoIterator<Item = &'a ShaderChange>) -> Self {
        let mut totals = Self::default();
        for shader in shaders {
            totals.shaders += 1;
            totals.is_estimate |= shader.estimated.is_some();
            totals.affected += u32::from(shader.is_affected());
            for (&metric, change) in shader.figures.iter().filter(|_| shader.is_affected()) {
                let total = totals.figures.entry(metric).or_default();
                *total = Change {
                    before: total.before.saturating_add(change.before),
                    after: total.after.saturating_add(change.after),
                };
            }
            for note in &shader.notes {
                if !totals.notes.contains(note) {
                    totals.notes.push(note.clone());
                }
            }
        }
        totals
    }

    pub fn heading(&self) -> String {
        match (self.affected, self.shaders) {
            (_, 0) => "No shaders were compared".into(),
            (0, 1) => "Nothing differs in the one shader compared".into(),
            (0, all) => format!("Nothing differs in the {} compared", count(all, "shader")),
            (affected, all) => {
                let percent = f64::from(affected) * 100.0 / f64::from(all);
                format!("Totals from {affected} ({percent:.2}% of {all}) affected shaders")
            }
        }
    }
}

/// In the manner of Mesa's commit messages: only what changed.
impl fmt::Display for Totals {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}{}", self.heading(), if self.affected > 0 { ":" } else { "." })?;
        let mut changed = self.figures.iter().filter(|(_, change)| change.is_change());
        changed.try_for_each(|(&metric, change)| writeln!(out, "{}", change.line(metric, self.is_estimate)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    /// The pass whose results are in `programs`.
    pub pass: Pass,
    pub change: ShaderChange,
    /// That pass's result in the first run, beside its result in the second.
    pub programs: SideBySide,
    /// The passes whose results differ.
    pub differing: Vec<Pass>,
    pub first_difference: Option<Fork>,
}

/// The first decision in which two runs of a pass part. One of them may have ended there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    pub pass: Pass,
    /// From 0.
    pub steps: [u32; 2],
    pub headlines: [Option<Headline>; 2],
    /// Between two releases, the rule that explains it.
    pub changed: Option<ChangedRule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedRule {
    pub id: String,
    pub title: String,
    /// Those of the releases after the older side, up to the newer.
    pub changes: Vec<RuleChange>,
    /// If not, it decided an earlier step differently, and is only the likely cause.
    pub is_cited_here: bool,
}

impl ChangedRule {
    pub fn heading(&self) -> &'static str {
        if self.is_cited_here { "The rule that changed" } else { "The likely cause, at an earlier step" }
    }
}
