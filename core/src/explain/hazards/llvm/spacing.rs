//! Words for two instructions that must be some wait states apart.

use crate::explain::hazards::evidence::add;
use crate::explain::hazards::phrases::{block_name, fill};
use crate::explain::{Scene, count, list, prose, rule_link};
use crate::ir::{InstrId, OpFlags};
use crate::rules::HazardRule as Row;
use crate::text::print;
use crate::trace::llvm_hazards::{Quirk, Spacing, Usage};
use crate::view::{Evidence, Meter, Panel, PanelBody, Prose, Role};

pub fn padded(scene: &Scene, fixes: &[InstrId], spacings: &[Spacing]) -> Prose {
    let Some(main) = spacings.first() else { return Prose::default() };
    let place = if scene.program[main.consumer].inline_asm.is_some() {
        " in front of the inline assembly"
    } else {
        " in front"
    };
    let also = match spacings.iter().skip(1).filter(|other| other.lacking() > 0).count() {
        0 => String::new(),
        others => format!(", which settles {} too", count(others, "other hazard")),
    };
    let go = if fixes.len() == 1 { " goes" } else { " go" };
    let fixes = list(fixes.iter().map(|&fix| scene.text(fix)));
    with_quirk(prose![sentence(scene, main), " So ", fixes, go, place, also, "."], scene, main)
}

pub fn far_enough(scene: &Scene, spacing: &Spacing) -> Prose {
    with_quirk(prose![sentence(scene, spacing), " No `s_nop` is needed."], scene, spacing)
}

fn with_quirk(mut text: Prose, scene: &Scene, spacing: &Spacing) -> Prose {
    quirk(scene, spacing).into_iter().for_each(|quirk| add(&mut text, quirk));
    text
}

pub fn overlooked(scene: &Scene, spacing: &Spacing) -> Prose {
    let lacking = format!(
        ". By LLVM's own rule they are {} too close, but LLVM inserts nothing.",
        count(spacing.owed(), "wait state")
    );
    with_quirk(prose![cause(scene, spacing), lacking], scene, spacing)
}

fn sentence(scene: &Scene, spacing: &Spacing) -> Prose {
    let present = match spacing.present {
        0 => "none".into(),
        enough if enough >= spacing.needed => enough.to_string(),
        few => format!("only {few}"),
    };
    let need = match spacing.needed {
        _ if is_replay(spacing) => " If memory is not ready (a page fault), the XNACK feature may run all of these \
            accesses again"
            .into(),
        0 => " They need no wait state between them".into(),
        needed if matches!(spacing.quirk, Some(Quirk::FigureOf { .. } | Quirk::PartnerElsewhere)) => {
            format!(" LLVM asks for {} between them, and they have {present}", count(needed, "wait state"))
        }
        needed => format!(" They need {} between them, and have {present}", count(needed, "wait state")),
    };
    prose![cause(scene, spacing), ".", need, "."]
}

/// For one that is not the step's main reason.
pub fn in_full(scene: &Scene, spacing: &Spacing) -> Prose {
    let text = if spacing.lacking() > 0 { sentence(scene, spacing) } else { prose![cause(scene, spacing), "."] };
    prose![with_quirk(text, scene, spacing), " (", rule_link(spacing.rule.rule()), ")"]
}

fn is_replay(spacing: &Spacing) -> bool {
    matches!(spacing.rule, Row::SmemClauseXnack | Row::VmemClauseXnack)
}

/// What the two do, without a full stop.
fn cause(scene: &Scene, spacing: &Spacing) -> Prose {
    let (consumer, name) = (scene.name(spacing.consumer), scene.name(spacing.producer));
    let first = &scene.program[spacing.producer];
    let producer = match spacing.passes {
        _ if first.inline_asm.is_some() => prose!["the inline assembly's ", name.clone()],
        Some(passes) => prose![format!("the {passes}-pass matrix instruction "), name.clone()],
        None if spacing.rule == Row::TransThenValu => prose!["the transcendental ", name.clone()],
        None if matches!(spacing.rule, Row::DotThenRead | Row::DotThenWrite) => {
            prose!["the dot product ", name.clone()]
        }
        None if first.is_valu() && !first.is(OpFlags::ACC_READ | OpFlags::ACC_WRITE) => {
            prose!["the VALU ", name.clone()]
        }
        None => prose![name.clone()],
    };
    let regs = spacing.regs.map(|regs| scene.registers(regs));
    if is_replay(spacing) {
        let joins = prose![consumer, " would join a run of adjacent accesses"];
        return match regs.zip(spacing.partner) {
            Some((regs, reader)) if reader == spacing.producer => {
                prose![joins, " in which ", name, " overwrites its own input ", regs]
            }
            Some((regs, reader)) => {
                prose![joins, " in which ", name, " writes and ", scene.name(reader), " reads ", regs]
            }
            None => {
                prose![joins, " that has the load ", name, ", and LLVM keeps whatever writes memory out of such a run"]
            }
        };
    }
    let Some(regs) = regs else {
        let (row, exec) = (spacing.rule.row(), prose!["its registers"]);
        let [does, then] = row.verbs.map(|verb| fill(row, verb, &exec, |_| None));
        return prose![name, " ", does, ", and then ", consumer, " ", then];
    };
    let uses = match spacing.role {
        Usage::None | Usage::Reads if spacing.rule == Row::ValuVgprThenDpp => prose![" uses DPP and reads ", regs],
        Usage::None | Usage::Reads => prose![" reads ", regs],
        Usage::Implies => prose![" depends on ", regs],
        Usage::Tied => prose![" may keep part of the old value of ", regs],
        Usage::SelectsLane => prose![" takes its lane number from ", regs],
        Usage::Factor => {
            let place = (0..2).find(|&index| scene.program[spacing.consumer].operand_reg(index) == spacing.regs);
            prose![
                " takes ",
                regs,
                place.map_or(" as its index or scale", |at| [" as its factor A", " as its factor B"][at])
            ]
        }
        Usage::Accumulator => prose![" takes ", regs, " as its accumulator C"],
        Usage::Writes => prose![" overwrites ", regs],
    };
    let is_all = first
        .definition_regs()
        .any(|result| spacing.regs.is_some_and(|regs| regs.iter().all(|it| result.contains(it))));
    let (which, does) = match spacing.rule {
        Row::MfmaCThenWrite => (", which ", " reads a piece at a time, as the C of A × B + C"),
        Row::WideStoreThenDataWrite => (", which ", " is still storing"),
        Row::PartWriteThenValu if spacing.quirk.is_none() => (", which ", " wrote only in part"),
        _ if spacing.passes.is_some() => (if is_all { ", which " } else { ", part of which " }, " writes"),
        _ => (if is_all { ", which " } else { ", part of which " }, " wrote"),
    };
    let hidden = spacing.partner.map(|partner| {
        prose![
            ", and ",
            scene.name(partner),
            " keeps the memory instruction \
        from noticing that write"
        ]
    });
    prose![consumer, uses, which, producer, does, hidden.unwrap_or_default()]
}

fn quirk(scene: &Scene, spacing: &Spacing) -> Option<Prose> {
    let search = || prose![" (", rule_link(Row::LlvmSearch.rule()), ")."];
    Some(match spacing.quirk? {
        Quirk::EnteredOnce { nearest, distance, .. } => prose![
            "LLVM's search enters each block only once, and a longer path came first. So it misses that on another path ",
            scene.name(nearest),
            format!(" is only {} away", count(distance, "wait state")),
            search()
        ],
        Quirk::Limit { .. } => {
            prose!["LLVM's search ends after 19 wait states, one short of what this pair needs", search()]
        }
        Quirk::FigureOf { other, own, .. } => {
            let how = if scene.target.gpu.cdna() == Some(1) { "the longest" } else { "the last" };
            prose![
                format!("LLVM takes the number of wait states from {how} such instruction that its search saw, "),
                scene.name(other),
                format!(". The one that writes this result calls for {own}"),
                search()
            ]
        }
        Quirk::UntakenBranch => prose!["LLVM counts a branch that the wave jumps over on this path", search()],
        Quirk::PartnerElsewhere => {
            prose!["The write and what hides it lie on different paths, but LLVM does not notice", search()]
        }
        Quirk::FillAsValu => prose!["The rule is for VALUs, but LLVM counts a load into LDS as one."],
        Quirk::AllOfVcc => prose!["It names only the other half, but LLVM takes that for a read of all of `vcc`."],
        Quirk::AnyWriter => prose!["The rule is for the results of VALUs, but LLVM adds wait states after any write."],
        Quirk::PackedAsPart => prose![
            "The first instruction really writes its whole register. LLVM mistakes the first bit of its `op_sel_hi` \
                field for the bit that, in other instructions, writes only the high half."
        ],
        Quirk::InlineAssembly => prose![
            "LLVM cannot see into inline assembly. A statement counts as no wait states, and may do anything with its registers."
        ],
        Quirk::RunCrossesLabel => {
            prose![
                "LLVM looks only at which accesses are neighbours in the listing, so a run goes on across the \
                start of a block."
            ]
        }
    })
}

/// Marks all of `spacings`, and gives the details of the first. `role` is the consumer's.
pub fn back_up(evidence: &mut Evidence, scene: &Scene, spacings: &[Spacing], role: Role) {
    let Some(main) = spacings.first() else { return };
    for spacing in spacings {
        let is_safe = spacing.lacking() == 0 && spacing.owed() == 0;
        evidence.mark(spacing.consumer, role, if is_safe { "is safe" } else { "triggers it" });
        let label = spacing.passes.map_or("comes first".into(), |passes| format!("{passes} passes"));
        evidence.mark(spacing.producer, Role::Culprit, label);
        spacing.partner.iter().for_each(|&partner| evidence.mark(partner, Role::Culprit, "takes part"));
        let regs = spacing.regs.map(|regs| print::registers(scene.program, regs));
        if spacing.producer != spacing.consumer {
            evidence.link(spacing.producer, spacing.consumer, regs.unwrap_or_default());
        }
    }
    if let Some(Quirk::FigureOf { other, .. }) = main.quirk {
        evidence.mark(other, Role::Culprit, "gave the number");
    }
    let mut total = 0_u32;
    for &id in &main.counted {
        let instr = &scene.program[id];
        let states = u32::from(instr.nop_states(scene.target.generation()).unwrap_or(1));
        let label = match states {
            _ if is_replay(main) => "in the run".into(),
            _ if instr.inline_asm.is_some() || instr.is_opaque() || instr.is_pseudo() => {
                evidence.mark(id, Role::Context, "not counted");
                continue;
            }
            1 => format!("wait state {}", total + 1),
            _ => format!("wait states {}–{}", total + 1, total + states),
        };
        total += states;
        evidence.mark(id, Role::Context, label);
    }

    if let [from, .., _] = main.path[..] {
        let blocks = main.path.iter().skip(1).map(|&block| prose![" → ", block_name(scene, block)]);
        let path = blocks.fold(prose!["The path is ", block_name(scene, from)], |path, next| prose![path, next]);
        add(&mut evidence.detail, prose![path, "."]);
    }
    if is_replay(main) {
        add(
            &mut evidence.detail,
            prose![
                "Any other instruction would end the run too. If the target says `xnack-`, accesses are never run \
                again, and the rule does not apply."
            ],
        );
    } else if main.lacking() > 0 {
        let more = count(main.lacking(), "more instruction");
        add(
            &mut evidence.detail,
            prose![format!("Every instruction counts as a wait state, so {more} between them would do instead.")],
        );
    }
    let owed = spacings.iter().map(Spacing::owed).max().unwrap_or(0);
    if owed > main.lacking() {
        let lacking = count(owed - main.lacking(), "wait state");
        evidence.warning =
            prose![format!("LLVM gives {lacking} fewer than its own figures ask for, so the pass does too.")];
    }
    let needed = if main.lacking() == 0 { main.present + main.owed() } else { main.needed };
    if needed > 0 && !is_replay(main) {
        let meter =
            Meter { label: "required wait states present".into(), value: main.present.into(), limit: needed.into() };
        evidence.panels.push(Panel::new("Distance", PanelBody::Meters(vec![meter])));
    }
}
