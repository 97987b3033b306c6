//! Words for the events of `float-mode`, and for its checker's verdict.

use super::{Explain, Scene, code, prose};
use crate::compilers::aco::rounding::Rounding;
use crate::ir::{BlockId, InstrId, Program};
use crate::text::print;
use crate::trace::Step;
use crate::trace::float_mode::{Event, Need};
use crate::view::{Agreement, Evidence, Headline, Prose, Role, Span, Verdict};

fn way(rounding: Rounding) -> &'static str {
    ["to nearest", "up", "down", "toward zero"][rounding as usize]
}

fn needs(scene: &Scene, need: Need) -> Prose {
    prose![scene.name(need.instr), " must round ", way(need.rounding)]
}

/// The same, for the step at which it loses its suffix.
fn asks(scene: &Scene, need: Need) -> Prose {
    let suffix = need.by_suffix.then(|| format!(", as its suffix `_{}` said", need.rounding.suffix()));
    prose![needs(scene, need), suffix.unwrap_or_default()]
}

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        let block = |id: BlockId| code(scene.program[id].name());
        let (badge, sentence) = match *self {
            Self::Opened { need } => (
                "Needs a rounding",
                prose![
                    asks(scene, need),
                    ". The pass works from the bottom up, and keeps that \
                    need in mind for the code above."
                ],
            ),
            Self::Shared { need, open } => (
                "Same rounding",
                prose![asks(scene, need), ". So must ", scene.name(open.instr), " after it, and one mode serves both."],
            ),
            Self::Clashed { need, open, setter } => {
                let change = prose![". So ", scene.name(setter), " changes the mode between them."];
                ("Mode set", prose![asks(scene, need), ", but later ", needs(scene, open), change])
            }
            Self::Inherited { open, successor } => {
                let cause = prose![block(successor), " can follow ", block(scene.block), ", and from there on "];
                ("Need carried up", prose![cause, needs(scene, open), "."])
            }
            Self::Forked { open, rival, fork, setter } => {
                let ways = prose!["After ", block(fork), ", ", needs(scene, rival), " on one way, and "];
                let cure = prose![" on another. So ", block(scene.block), " starts with ", scene.name(setter), "."];
                ("Mode set: branch", prose![ways, needs(scene, open), cure])
            }
            Self::Looped { open, setter, .. } => {
                let cause = prose!["The loop at ", block(scene.block), " changes the mode, and its next round "];
                let need =
                    open.map_or_else(|| "depends on it".into(), |open| prose!["begins where ", needs(scene, open)]);
                (
                    "Mode set: loop",
                    prose![cause, need, ". So the loop's first block starts with ", scene.name(setter), "."],
                )
            }
            Self::Started { open } => (
                "Starting mode",
                prose![
                    needs(scene, open),
                    ". Nothing before it needs another mode, so the driver starts the wave in that one."
                ],
            ),
        };
        Headline { badge: badge.into(), sentence }
    }

    fn evidence(&self, _: &Scene, _: &[Step<Self>]) -> Evidence {
        let detail = "A machine instruction cannot say how its result is rounded: one setting of the wave, part of \
            its float mode, decides that for all 16- and 64-bit results. The pass goes from the bottom up, and \
            changes the setting only where two instructions need different roundings.";
        let mut evidence = Evidence { detail: detail.into(), ..Evidence::default() };
        let (current, other, setter) = match *self {
            Self::Opened { need: open } | Self::Inherited { open, .. } | Self::Started { open } => {
                (Some(open), None, None)
            }
            Self::Shared { need, open } => (Some(need), Some((open, Role::Context)), None),
            Self::Clashed { need: rival, open, setter } | Self::Forked { open, rival, setter, .. } => {
                (Some(open), Some((rival, Role::Culprit)), Some(setter))
            }
            Self::Looped { open, inner, setter } => {
                evidence.mark(inner, Role::Culprit, "changes the mode");
                (open, None, Some(setter))
            }
        };
        for (need, role) in current.map(|need| (need, Role::Current)).into_iter().chain(other) {
            evidence.mark(need.instr, role, format!("rounds {}", way(need.rounding)));
        }
        if let Some(setter) = setter {
            evidence.mark(setter, Role::Changed, "sets the mode");
            current.into_iter().for_each(|need| evidence.link(setter, need.instr, "mode"));
        }
        evidence
    }
}

pub fn verdict(checked: Result<(), (InstrId, Rounding)>, output: &Program) -> Verdict {
    let Err((id, rounding)) = checked else {
        let detail = "A checker followed the mode forwards along every path, and found each 16- and 64-bit result \
            rounded as it should be. It assumes that the driver starts the wave in the mode that is needed first.";
        return Verdict::new(Agreement::Holds, "Rounding checked", detail);
    };
    let name = Span::Instr { id, text: print::mnemonic(output, &output[id]), line: output[id].line };
    let detail = prose![name, " must round ", way(rounding), ", but a path reaches it in another mode."];
    Verdict { instr: Some(id), ..Verdict::new(Agreement::Fails, "Wrong rounding", detail) }
}

pub fn left_unchecked() -> Verdict {
    Verdict::new(Agreement::Unknown, "Rounding not checked", "The pass left the float mode to the code itself.")
}
