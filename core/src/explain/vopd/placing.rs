//! Words for one step: which instruction is placed next, and why that one.

use super::reasons;
use crate::compilers::aco::pairing::Half;
use crate::explain::{Scene, code, count, prose, rule_link};
use crate::ir::{Instr, InstrId, Reg};
use crate::rules::VopdRule;
use crate::text::print;
use crate::trace::vopd::{Pairing, Placing, Prospect, Reason, Standing};
use crate::view::{Evidence, Headline, Panel, PanelBody, Prose, Role, Span};

/// An instruction as it was before the step, which may have made a pair of it.
pub(super) fn before<'a>(scene: &Scene<'a>, placing: &'a Placing, id: InstrId) -> &'a Instr {
    let singles = if let Reason::Pairs(pairing) = &placing.reason { &pairing.singles[..] } else { &[] };
    singles.iter().find(|single| single.0 == id).map_or(&scene.program[id], |single| &single.1)
}

pub(super) fn name(scene: &Scene, placing: &Placing, id: InstrId) -> Span {
    let instr = before(scene, placing, id);
    Span::Instr { id, text: print::mnemonic(scene.program, instr), line: instr.line }
}

/// A name with the result, since two halves often have one opcode and one line.
pub(super) fn with_result(scene: &Scene, id: InstrId, instr: &Instr) -> Span {
    let result = instr.definition_regs().next().map(|result| print::registers(scene.program, result) + " = ");
    Span::Instr { id, text: result.unwrap_or_default() + &print::mnemonic(scene.program, instr), line: instr.line }
}

pub(super) fn result(scene: &Scene, placing: &Placing, id: InstrId) -> Reg {
    before(scene, placing, id).writes().next().unwrap_or(Reg::NULL)
}

pub(super) fn headline(scene: &Scene, placing: &Placing) -> Headline {
    let (own, instr) = (name(scene, placing, placing.instr), before(scene, placing, placing.instr));
    let passed = count(placing.overtaken, "instruction");
    let action =
        if placing.overtaken > 0 { format!(" moves down past {passed}: ") } else { " is placed next: ".into() };
    let ready = placing.window.iter().filter(|(_, standing)| matches!(standing, Standing::Ready { .. })).count();
    let (badge, reason) = match &placing.reason {
        Reason::Pairs(Pairing { singles: [_, (later, _)], .. }) => {
            let action = if placing.overtaken > 0 {
                format!(" moves down past {passed} to pair with ")
            } else {
                " pairs with ".into()
            };
            let [own, later] = [placing.instr, *later].map(|id| with_result(scene, id, before(scene, placing, id)));
            let sentence = prose![own, action, later, ". One instruction now does the work of both."];
            return Headline { badge: "Paired".into(), sentence };
        }
        Reason::Pinned => {
            ("pinned", prose!["it is not arithmetic, so it stays put, and everything below it has been placed."])
        }
        Reason::Unfit { why } => {
            let purpose =
                if ready > 1 { " Placing it first gives the others more time to find a partner." } else { "" };
            ("cannot pair", prose!["it ", reasons::unfit(instr, *why), ".", purpose])
        }
        Reason::CommonParity { .. } | Reason::Lowest if ready == 1 => {
            ("only one ready", prose!["nothing else is ready."])
        }
        Reason::CommonParity { alike, others } => {
            let parity = reasons::parity(result(scene, placing, placing.instr));
            let tally = format!(
                "it writes an {parity} register, as do {alike} of the {} instructions that could pair.",
                alike + others
            );
            (
                "commoner of even and odd",
                prose![tally, " A pair needs one even and one odd, so the commoner kind goes first."],
            )
        }
        Reason::Lowest => ("lowest ready", prose!["of those that are ready, it is the furthest down."]),
    };
    let left_single = placing.waiting.map(|waiting| prose![" No partner was found for ", scene.name(waiting), "."]);
    Headline {
        badge: format!("Placed: {badge}"),
        sentence: prose![own, action, reason, left_single.unwrap_or_default()],
    }
}

pub(super) fn evidence(scene: &Scene, placing: &Placing) -> Evidence {
    let mut evidence = Evidence::default();
    if let Reason::Pairs(pairing) = &placing.reason {
        evidence.detail = "The two halves of the pair start together, and take the time of one instruction.".into();
        evidence.mark(pairing.pair, Role::Changed, "paired");
        evidence.panels.push(halves(scene, placing, pairing));
    } else {
        evidence.detail = match placing.reason {
            Reason::Pinned => "The pass rebuilds a block from the bottom up, and moves only arithmetic.",
            Reason::Unfit { .. } => "The pass rebuilds a block from the bottom up.",
            _ => "It can be half of a pair, so the next step looks for a partner to go above it.",
        }
        .into();
        evidence.mark(placing.instr, Role::Changed, "placed");
        placing.waiting.into_iter().for_each(|waiting| evidence.mark(waiting, Role::Culprit, "stays single"));
    }
    for &(id, standing) in placing.window.iter().filter(|&&(id, _)| id != placing.instr) {
        match standing {
            Standing::Ready { prospect: Prospect::Clashes(_) } => evidence.mark(id, Role::Refused, "does not fit"),
            Standing::Ready { .. } => evidence.mark(id, Role::Candidate, "ready"),
            Standing::Blocked { .. } => evidence.mark(id, Role::Context, "blocked"),
            Standing::Pinned | Standing::Above { .. } => evidence.mark(id, Role::Context, "out of reach"),
        }
    }
    evidence.panels.extend(misfits(scene, placing));
    evidence
}

fn halves(scene: &Scene, placing: &Placing, pairing: &Pairing) -> Panel {
    let [x, y] = [pairing.form.x, 1 - pairing.form.x]
        .map(|side| code(print::compact(scene.program, &pairing.singles[usize::from(side)].1)));
    let mut lines = vec![prose!["The first half, X, was ", x, "."], prose!["The second half, Y, was ", y, "."]];
    let side = |side: usize| -> (Span, Half) { (name(scene, placing, pairing.singles[side].0), pairing.halves[side]) };
    lines.extend(reasons::changes(pairing.form, [side(0), side(1)]));
    Panel::new("The pair", PanelBody::Lines(lines))
}

fn misfits(scene: &Scene, placing: &Placing) -> Option<Panel> {
    let (waiting, name) = (placing.waiting?, |id| with_result(scene, id, before(scene, placing, id)));
    let line = |&(id, standing): &(InstrId, Standing)| {
        let Standing::Ready { prospect: Prospect::Clashes(clash) } = standing else { return None };
        let why = reasons::clash(clash, [id, waiting].map(name), [id, waiting].map(|id| result(scene, placing, id)));
        Some(prose![name(id), ": ", why, ". ", rule_link(clash.rule().rule())])
    };
    let lines: Vec<Prose> = placing.window.iter().rev().filter_map(line).collect();
    let title = format!("Ready, but cannot pair with the instruction that writes {}", result(scene, placing, waiting));
    let caption = prose!["Each was tried against ", name(waiting), ". ", rule_link(VopdRule::Pair.rule())];
    (!lines.is_empty()).then(|| Panel::new(title, PanelBody::Lines(lines)).captioned(caption))
}
