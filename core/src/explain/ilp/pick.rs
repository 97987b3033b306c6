//! The evidence for a pick: who else was ready, why they lost, and what issuing it does.

use super::{entry, headline};
use crate::compilers::aco::timing::LatencyRow;
use crate::compilers::parts::ilp::Source;
use crate::explain::{Scene, count, list, prose, rule_link};
use crate::rules::IlpRule;
use crate::trace::ilp::{ClauseEnd, Kind, Occupant, Pick, Reason, Standing};
use crate::view::{Evidence, Group, Panel, PanelBody, Prose, Role};

/// Longer lists of instructions are given as a count.
const MOST_NAMED: u32 = 3;

pub(super) fn evidence(scene: &Scene, pick: &Pick) -> Evidence {
    let mut evidence = Evidence { detail: consequences(scene, pick), ..Evidence::default() };
    if let Some((words, rule)) = entry::inference(&scene.program[pick.picked.instr]) {
        evidence.warning = prose![words, " ", rule_link(rule.rule())];
    }
    mark(&mut evidence, pick);
    evidence.panels.extend(losers(scene, pick));
    evidence.panels.extend(planned_clause(scene, pick));
    evidence.panels.extend(pick.entered.as_ref().map(|entered| entry::panel(scene, entered)));
    evidence
}

fn mark(evidence: &mut Evidence, pick: &Pick) {
    let picked = pick.picked;
    evidence.mark(picked.instr, Role::Changed, "picked");
    if let Some(needy) = pick.needed_by(picked.slot) {
        evidence.mark(needy.instr, Role::Current, if needy.kind == Kind::Fence { "fence" } else { "needs it" });
    }
    if let Some(producer) = picked.awaits.filter(|_| pick.issue.stall > 0) {
        evidence.mark(producer, Role::Culprit, "stalls it");
        evidence.link(producer, picked.instr, count(pick.issue.stall, "cycle"));
    }
    if let Reason::ContinuesClause { mate } = pick.reason {
        evidence.mark(mate, Role::Current, "its mate");
    }
    for &(occupant, standing) in &pick.window {
        match standing {
            Standing::LongerWait | Standing::HigherSlot | Standing::NotInterpolation => {
                let label = if occupant.wait > 0 {
                    format!("would stall {}", count(occupant.wait, "cycle"))
                } else {
                    "ready".into()
                };
                evidence.mark(occupant.instr, Role::Candidate, label);
            }
            Standing::Picked => {}
            Standing::Blocked | Standing::BehindHead => evidence.mark(occupant.instr, Role::Context, "blocked"),
            _ => evidence.mark(occupant.instr, Role::Context, "put off"),
        }
    }
    if let Some(entered) = &pick.entered {
        evidence.mark(entered.instr, Role::Context, "enters");
    }
    if let Some(plan) = pick.plan.filter(|plan| plan.clause.len() > 1) {
        let members = pick.occupants().filter(|member| plan.clause.contains(member.slot)).map(|member| member.instr);
        evidence.groups.push(Group { number: 1, strong: true, members: members.collect() });
    }
}

fn consequences(scene: &Scene, pick: &Pick) -> Prose {
    let issue = pick.issue;
    let mut detail = match pick.picked.awaits.filter(|_| issue.stall > 0) {
        Some(producer) => {
            prose![format!("It is expected to stall {} for ", count(issue.stall, "cycle")), scene.name(producer), ". "]
        }
        None => Prose::default(),
    };
    if pick.window.len() > 1 && issue.cost + issue.stall > 0 {
        let passed = count(issue.cost + issue.stall, "cycle");
        detail.push(format!("Starting it takes {passed}, so every other wait gets that much shorter. "));
    }
    let users = pick.occupants().filter(|user| issue.raised.contains(user.slot)).map(|user| scene.name(user.instr));
    let users = match issue.raised.len() {
        0 => return detail,
        1 => prose!["the wait of ", list(users), " rises"],
        2..=MOST_NAMED => prose!["the waits of ", list(users), " rise"],
        many => prose![format!("the waits of {many} instructions rise")],
    };
    let latency =
        format!("Its latency is {}{}, so ", count(issue.latency, "cycle"), latency_source(scene, issue.latency_row));
    detail.push(prose![latency, users, " to that. "]);
    detail
}

fn latency_source(scene: &Scene, row: LatencyRow) -> String {
    let what = match row {
        LatencyRow::Class => return String::new(),
        LatencyRow::Vmem => "vector memory",
        LatencyRow::SmemWithoutOperands => "a scalar memory instruction without operands",
        LatencyRow::SmemCached => "a scalar load that is probably cached",
        LatencyRow::Smem => "a scalar load that may miss the cache",
        LatencyRow::Ldsdir => "an LDS parameter load",
        LatencyRow::Lds => "LDS",
        LatencyRow::Gds => "GDS",
    };
    let whose = match scene.model.ilp.sources[row as usize] {
        Source::User => "your",
        Source::Legacy => "the legacy",
        Source::Release => "ACO's",
    };
    format!(", {whose} figure for {what}")
}

fn losers(scene: &Scene, pick: &Pick) -> Option<Panel> {
    let row = |&(occupant, standing): &(Occupant, Standing)| {
        let why = why_it_lost(scene, pick, occupant, standing)?;
        Some(prose![scene.name(occupant.instr), ": ", why])
    };
    let rows: Vec<_> = pick.window.iter().filter_map(row).collect();
    let caption = match pick.window.len() - rows.len() - 1 {
        0 => String::new(),
        1 => "One more in the window is blocked.".into(),
        blocked => format!("{blocked} more in the window are blocked."),
    };
    (!rows.is_empty()).then(|| Panel::new("Also ready, and why each lost", PanelBody::Lines(rows)).captioned(caption))
}

fn why_it_lost(scene: &Scene, pick: &Pick, loser: Occupant, standing: Standing) -> Option<Prose> {
    let head = pick.head().unwrap_or(&pick.picked);
    Some(match standing {
        Standing::Picked | Standing::Blocked | Standing::BehindHead => return None,
        Standing::LongerWait => prose![headline::readiness(loser.wait), "."].capitalised(),
        Standing::HigherSlot => {
            prose![format!("It is just as ready, but its slot, {}, comes after slot {}.", loser.slot, pick.picked.slot)]
        }
        Standing::NotInterpolation => prose!["It would interrupt the interpolations."],
        Standing::NotAsked => prose!["It would interrupt the clause."],
        Standing::HeldBack if pick.needed_by(pick.picked.slot).is_some() => prose!["Its clause is not ready yet."],
        Standing::HeldBack => prose!["It is held back, since more of its clause may follow below the window."],
        Standing::NotCandidate if head.kind == Kind::Fence && pick.plan.is_none_or(|plan| plan.clause.len() <= 1) => {
            prose!["It comes after the fence ", scene.name(head.instr), "."]
        }
        Standing::NotCandidate if pick.plan.is_some_and(|plan| plan.clause.len() > 1) => {
            prose!["The planned clause does not need it."]
        }
        Standing::NotCandidate => prose!["The next load does not need it."],
    })
}

fn planned_clause(scene: &Scene, pick: &Pick) -> Option<Panel> {
    let plan = pick.plan?;
    let members: Vec<_> = pick.occupants().filter(|member| plan.clause.contains(member.slot)).collect();
    let last_member = members.last()?.instr;
    let last = || scene.name(last_member);
    let mut lines = vec![match members[..] {
        [only] => prose!["So far only ", scene.name(only.instr), "."],
        [first, second] => {
            let likeness = headline::likeness(scene, first.instr);
            prose![scene.name(first.instr), " and ", scene.name(second.instr), likeness, "."]
        }
        _ => prose![format!("{} accesses, from ", members.len()), scene.name(members[0].instr), " to ", last(), "."],
    }];
    let (end, rule) = match plan.clause_end? {
        ClauseEnd::NoMate { next } => (
            prose!["The next pinned instruction, ", scene.name(next), ", is too unlike these to share their clause. "],
            IlpRule::ClauseMates,
        ),
        ClauseEnd::NeedsMember { next, member } => (
            prose![scene.name(next), " cannot join, as it depends on ", scene.name(member), ". "],
            IlpRule::CandidatesClause,
        ),
        ClauseEnd::EndOfQueue => (prose!["Nothing else in the window is pinned. "], IlpRule::PinnedOrder),
        ClauseEnd::Open => (
            prose![
                last(),
                " entered the window last, so a mate might follow. Any arithmetic may go next, to make room for it. "
            ],
            IlpRule::CandidatesOpenClause,
        ),
    };
    lines.push(prose![end, rule_link(rule.rule())]);
    Some(Panel::new("Planned clause", PanelBody::Lines(lines)))
}
