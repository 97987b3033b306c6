//! Picks of a block, and of an instruction within its block.

use std::cmp::Ordering;

use super::history::History;
use super::words::headline;
use crate::explain::{Scene, count, dependencies, prose};
use crate::ir::InstrId;
use crate::rules::Rule;
use crate::trace::si_blocks::BlockTest::{self, *};
use crate::trace::si_blocks::NodeTest::{self, *};
use crate::trace::si_blocks::{BlockPick, CROWDED_SGPRS, CROWDED_VGPRS, Contest, NodePick, ReadyBlock, ReadyNode};
use crate::view::{Cell, Check, CheckVerdict, Evidence, Headline, Panel, PanelBody, Prose, Role, Span};

const LISTED_PICKS: usize = 24;

fn growth(vgprs: i64) -> String {
    match vgprs {
        0 => "adds no VGPR".into(),
        ..0 => format!("frees {}", count(-vgprs, "VGPR")),
        _ => format!("adds {}", count(vgprs, "VGPR")),
    }
}

pub fn block(scene: &Scene, pick: &BlockPick) -> Headline {
    let Contest { winner, rival, tests, deciding, .. } = &pick.contest;
    let contents = match pick.size {
        1 => scene.name(winner.lead).into(),
        size => prose![scene.name(winner.lead), format!(" and {} more", size - 1)],
    };
    let reason = rival.map_or_else(
        || ": no other block is ready.".to_owned(),
        |rival| {
            let why = match tests[*deciding] {
                Freshness if winner.freshness == 0 => {
                    "that one would wait for a load that has only just started".into()
                }
                Freshness => "the load that it waits for started earlier".into(),
                LoadFirst => "it starts a load, and that one does not".into(),
                LoadHeight => {
                    format!(
                        "both start a load, but a longer chain follows it, {} against {}",
                        count(winner.height, "instruction"),
                        rival.height
                    )
                }
                NoGrowth | LeastGrowth => {
                    format!("it {}, and that one {}", growth(winner.growth), growth(rival.growth))
                }
                HasSuccessors => "other blocks depend on it, and none on that one".into(),
                Height => format!(
                    "a longer chain follows it, {} against {}",
                    count(winner.height, "instruction"),
                    rival.height
                ),
                FirstReady => "they tie on every test, and it is earlier in the ready list".into(),
            };
            format!(", ahead of block {}: {why}.", rival.colour)
        },
    );
    let badge = format!("Block {} placed", winner.colour);
    headline(badge, prose![format!("Block {}, with ", winner.colour), contents, ", goes next", reason])
}

pub fn block_evidence(pick: &BlockPick, history: &History, evidence: &mut Evidence) {
    let contest = &pick.contest;
    evidence.mark(contest.winner.lead, Role::Changed, "picked");
    contest.rival.iter().for_each(|rival| evidence.mark(rival.lead, Role::Candidate, "closest rival"));
    contest.ready.iter().for_each(|block| evidence.mark(block.lead, Role::Candidate, "ready"));
    evidence.detail =
        format!("Before this block, the values that are still needed take {}.", count(pick.live_vgprs, "VGPR")).into();
    if pick.crowded {
        evidence.detail.push(format!(" That is above {CROWDED_VGPRS}, so the register tests come first."));
    }
    let cells = |block: &ReadyBlock| {
        let load = if block.has_load { "yes" } else { "no" };
        [
            block.colour.to_string(),
            block.freshness.to_string(),
            load.into(),
            block.height.to_string(),
            format!("{:+}", block.growth),
        ]
        .map(Prose::from)
    };
    let caption = "Fresh: how many picks later the load that the block needs was started than any load waited for so far; lower is better. Height: the instructions \
        on the longest chain after it.";
    evidence.panels.push(ready_list(contest, ["Block", "Fresh", "Load", "Height", "VGPRs"], cells).captioned(caption));
    evidence
        .panels
        .extend(contest.rival.map(|rival| tests(contest, BlockTest::rule, &format!("block {}", rival.colour))));
    let skipped = history.placed.len().saturating_sub(LISTED_PICKS);
    let order =
        (skipped > 0).then(|| "…".to_owned()).into_iter().chain(history.placed[skipped..].iter().map(u32::to_string));
    let line = order.collect::<Vec<_>>().join(" → ").into();
    evidence.panels.push(Panel::new("Order of blocks so far", PanelBody::Lines(vec![line])));
}

pub fn node(scene: &Scene, pick: &NodePick) -> Headline {
    let Contest { winner, rival, tests, deciding, .. } = &pick.contest;
    let reason = rival.map_or_else(
        || ": nothing else in it is ready.".into(),
        |rival| {
            let why = match tests[*deciding] {
                FewerSgprs => format!(
                    "with more than {CROWDED_SGPRS} SGPRs in play, it is predicted to leave {} in use, against {} for that one",
                    winner.sgprs, rival.sgprs
                ),
                NotWaiting => "that one would wait for a scalar load".into(),
                ScalarFirst => "it is a scalar load, and that one is not".into(),
                LowerOffset => {
                    format!("it reads at a lower offset from its base address, {} against {}", winner.offset.unwrap_or(0), rival.offset.unwrap_or(0))
                }
                FewerVgprs => {
                    format!("it is predicted to leave {} fewer in use", count(rival.vgprs - winner.vgprs, "VGPR"))
                }
                InputOrder => "nothing else tells them apart, and it came first in the input".into(),
            };
            prose![", ahead of ", scene.name(rival.instr), format!(": {why}.")]
        },
    );
    let sentence = prose![scene.name(winner.instr), format!(" goes next in block {}", pick.colour), reason];
    headline(format!("Next in block {}", pick.colour), sentence)
}

pub fn node_evidence(scene: &Scene, pick: &NodePick, evidence: &mut Evidence) {
    let contest = &pick.contest;
    let (role, label) = if pick.distance > 0 { (Role::Changed, "moved up") } else { (Role::Current, "placed") };
    evidence.mark(contest.winner.instr, role, label);
    contest.rival.iter().for_each(|rival| evidence.mark(rival.instr, Role::Candidate, "closest rival"));
    contest.ready.iter().for_each(|node| evidence.mark(node.instr, Role::Candidate, "ready"));
    let cells = |node: &ReadyNode| {
        let waits = if node.waiting { "yes" } else { "no" };
        [
            short_name(scene, node.instr).into(),
            waits.into(),
            node.vgprs.to_string().into(),
            node.sgprs.to_string().into(),
        ]
    };
    let caption = "The VGPRs and SGPRs are how many LLVM predicts to be in use after the instruction, counting only those that this block touches.";
    evidence.panels.push(ready_list(contest, ["Instruction", "Waits", "VGPRs", "SGPRs"], cells).captioned(caption));
    evidence.panels.extend(contest.rival.map(|_| tests(contest, NodeTest::rule, "its closest rival")));
}

/// LLVM's opcodes are too long for a table, so this is the name that the graph uses.
fn short_name(scene: &Scene, id: InstrId) -> Span {
    Span::Instr { id, text: dependencies::node(scene.program, id).label, line: scene.program[id].line }
}

/// The winner and its rival are shown even if they stand far back in the list.
fn ready_list<Entry: PartialEq, Test, const COLUMNS: usize>(
    contest: &Contest<Entry, Test>,
    head: [&str; COLUMNS],
    cells: impl Fn(&Entry) -> [Prose; COLUMNS],
) -> Panel {
    let far_back = contest.rival.iter().chain([&contest.winner]).filter(|entry| !contest.ready.contains(entry));
    let row = |entry: &Entry| {
        let role = (*entry == contest.winner).then_some(Role::Changed);
        let role = role.or((contest.rival.as_ref() == Some(entry)).then_some(Role::Candidate));
        cells(entry).map(|text| Cell::new(text).lit(role)).into()
    };
    let rows: Vec<Vec<Cell>> = contest.ready.iter().chain(far_back).map(row).collect();
    let title = match contest.ready_count {
        all if all > rows.len() => format!("Ready list ({} of {all})", rows.len()),
        _ => "Ready list".to_owned(),
    };
    Panel::new(title, PanelBody::Table { head: head.map(String::from).into(), rows })
}

fn tests<Entry, Test: Copy>(contest: &Contest<Entry, Test>, rule_of: fn(Test) -> &'static Rule, rival: &str) -> Panel {
    let checks = contest.tests.iter().enumerate().map(|(index, &test)| {
        let rule = rule_of(test);
        let (verdict, note) = match index.cmp(&contest.deciding) {
            Ordering::Less => (CheckVerdict::Passed, ": no difference"),
            Ordering::Equal => (CheckVerdict::Decided, ""),
            Ordering::Greater => (CheckVerdict::NotReached, ""),
        };
        Check { rule: rule.id.into(), text: prose![rule.title, note], verdict }
    });
    Panel::new(format!("The tests against {rival}, in order"), PanelBody::Checklist(checks.collect()))
}
