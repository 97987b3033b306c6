//! Words for the events of `allocate`.

mod verdict;

pub use verdict::verdict;

use super::{Explain, Scene, code, count, list, prose};
use crate::analysis::register_use::{RegisterUse, VGPR_LIMIT};
use crate::ir::{Instr, InstrId, Op, Program};
use crate::sorting::Arrange;
use crate::target::Target;
use crate::trace::Step;
use crate::trace::allocate::{Choice, Event, Home};
use crate::view::{Evidence, Headline, Prose, Role};

const ILLUSTRATION: &str = "An illustration, not ACO's allocation: the text has no final listing, so a plain allocator \
    supplies registers for the later passes. ACO would choose others and make fewer moves.";
/// A sentence names at most this many things of a kind.
const NAMED: usize = 4;

/// What the user should know about `output`, the result of `allocate`.
pub fn notes(output: &Program, target: &Target) -> Vec<Prose> {
    let is_pinned = |instr: &&Instr| instr.is_pseudo() && !matches!(instr.op(), Op::P_BARRIER | Op::P_STARTPGM);
    let mut pinned: Vec<_> = output.instrs().map(|(_, instr)| instr).filter(is_pinned).map(Instr::name).collect();
    let total = count(pinned.len(), "pseudo-instruction");
    pinned.arrange();
    pinned.dedup();
    let mut notes = vec![ILLUSTRATION.into()];
    if !pinned.is_empty() {
        let names = some(pinned.iter().map(|name| prose![code(name)]));
        notes.push(prose![
            total,
            " stayed unexpanded (",
            names,
            "). ACO would replace each by real instructions, whose waits and hazards are missing here."
        ]);
    }
    notes.extend(RegisterUse::of(output).exceeds(target).then(|| overflow(output, target)));
    notes
}

fn overflow(program: &Program, target: &Target) -> Prose {
    let RegisterUse { sgprs, vgprs } = RegisterUse::of(program);
    let limit = RegisterUse::sgpr_limit(target);
    prose![format!(
        "The illustration uses {sgprs} SGPRs and {vgprs} VGPRs, where the hardware has {limit} and {VGPR_LIMIT}. \
         It does not spill values to memory to make room, so some of its registers do not exist."
    )]
}

fn some(items: impl ExactSizeIterator<Item = Prose>) -> Prose {
    let more = (items.len() > NAMED).then(|| prose![format!("{} more", items.len() - NAMED)]);
    list(items.take(NAMED).chain(more))
}

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        let (badge, sentence) = match self {
            Self::Started => ("Illustration only", ILLUSTRATION.into()),
            Self::Assigned { instr, results, before, pinned, .. } => {
                let mut sentence = assigned(scene, *instr, results);
                if !before.is_empty() {
                    sentence.push(format!(
                        " Getting its operands where it needs them takes {}.",
                        count(before.len(), "move")
                    ));
                }
                if *pinned {
                    sentence.push(" ACO would replace this placeholder by real instructions; here it stays, and nothing crosses it.");
                }
                (if *pinned { "Pinned" } else { "Registers assigned" }, sentence)
            }
            Self::Copied { copy, results, moves } => {
                let homes = some(results.iter().map(|home| prose![scene.temp(home.temp), " in ", code(home.reg)]));
                let outcome = match (moves.len(), results.is_empty()) {
                    (0, true) => prose![" is dropped, as it would change nothing that is read."],
                    (0, false) => prose![" needs no instruction: that leaves ", homes, ", with nothing to move."],
                    (moves, true) => prose![format!(" becomes {}.", count(moves, "move"))],
                    (moves, false) => prose![format!(" becomes {}, to put ", count(moves, "move")), homes, "."],
                };
                (
                    if moves.is_empty() { "Copy dropped" } else { "Copy becomes moves" },
                    prose![scene.name(*copy), outcome],
                )
            }
            Self::PhiRemoved { phi, result, moves } => {
                let outcome = match (result, moves.is_empty()) {
                    (None, _) => prose!["nothing reads its result."],
                    (Some(reg), true) => prose!["each block that leads here leaves its value in ", code(reg), "."],
                    (Some(reg), false) => prose![
                        "each block that leads here leaves its value in a spare register, which is moved to ",
                        code(reg),
                        " here. They cannot write that one directly, as it could still be in use on the way.",
                    ],
                };
                ("Phi removed", prose![scene.name(*phi), " is dropped: ", outcome])
            }
            Self::PhisFed { successor, logical, moves } => {
                let when = if *logical { "for the lanes that are active here." } else { "before the wave goes there." };
                let successor = code(scene.program[*successor].name());
                let moves = count(moves.len(), "move");
                (
                    "Moves for phis",
                    prose![
                        "The phis of ",
                        successor,
                        format!(
                            " choose a value by which block ran before. This block hands them its values with {moves}, {when}"
                        )
                    ],
                )
            }
            Self::Branched { branch, jumps, .. } if jumps.is_empty() => {
                ("Branch dropped", prose![scene.name(*branch), " only leads to the next block, so it is dropped."])
            }
            Self::Branched { jumps, .. } => (
                "Branch lowered",
                prose!["The placeholder for a branch becomes ", list(jumps.iter().map(|&id| scene.text(id))), "."],
            ),
            Self::MarkersDropped { count: markers } => (
                "Markers dropped",
                prose![format!(
                    "`p_logical_start` and `p_logical_end` are only markers for the compiler, so they are taken out: {} in all.",
                    count(markers, "line")
                )],
            ),
            Self::Overflowed => ("Too many registers", overflow(scene.program, scene.target)),
        };
        Headline { badge: badge.into(), sentence }
    }

    fn evidence(&self, _scene: &Scene, _earlier: &[Step<Self>]) -> Evidence {
        let mut evidence = Evidence::default();
        let mut mark = |ids: &[InstrId], label| ids.iter().for_each(|&id| evidence.mark(id, Role::Changed, label));
        match self {
            Self::Assigned { instr, before, after, pinned, .. } => {
                mark(before, "moves it in");
                mark(after, "moves it out");
                evidence.mark(*instr, Role::Current, if *pinned { "pinned" } else { "has registers" });
            }
            Self::Copied { moves, .. } | Self::PhiRemoved { moves, .. } | Self::PhisFed { moves, .. } => {
                mark(moves, "move")
            }
            Self::Branched { jumps, before, .. } => {
                mark(before, "sets the condition");
                mark(jumps, "real branch");
            }
            Self::Started | Self::MarkersDropped { .. } | Self::Overflowed => {}
        }
        if !matches!(self, Self::Started) {
            evidence.detail = "This is an illustration, and not a decision of ACO's allocator.".into();
        }
        evidence
    }
}

fn assigned(scene: &Scene, instr: InstrId, results: &[Home]) -> Prose {
    if results.is_empty() {
        return prose![scene.name(instr), " needs no new register."];
    }
    let home = |home: &Home| {
        let reason = match home.choice {
            Choice::LowestFree => "the lowest free register",
            Choice::Linear => "the lowest that no ordinary VGPR value ever uses",
            Choice::Fixed => "the instruction must use that register",
            Choice::Saved => "moved there from the register that the instruction must use",
            Choice::TakenOver => "replacing the operand that the instruction overwrites",
            Choice::TiedCopy => "where the operand that it overwrites is copied first",
            Choice::SavesMove => "which saves a move where paths join",
        };
        prose![scene.temp(home.temp), " in ", code(home.reg), " (", reason, ")"]
    };
    prose![scene.name(instr), " puts ", some(results.iter().map(home)), "."]
}
