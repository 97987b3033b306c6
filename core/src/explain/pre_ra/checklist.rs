//! The rules that a candidate met, in the order in which they were tried.

use crate::compilers::aco::checks::MoveCheck::{self, *};
use crate::compilers::aco::checks::QueryRule::{self, *};
use crate::explain::Scene;
use crate::rules::Rule;
use crate::trace::pre_ra::{Event, Reason};
use crate::view::{Check, CheckVerdict, Panel, PanelBody};

/// `None` if the step was decided before the query.
pub fn query(event: &Event, scene: &Scene) -> Option<Panel> {
    let failed = event.reason().and_then(Reason::hazard).map(|hazard| hazard.rule.rule());
    let is_known = |rule: &&QueryRule| scene.model.has(rule.rule()) || Some(rule.rule()) == failed;
    let rules = QueryRule::ALL.iter().filter(is_known).map(|&rule| {
        let is_off = matches!(rule, PopsWaitUp | PopsDoneDown) && !scene.model.pre_ra.pops_rules;
        (rule.rule(), (!is_off).then(|| query_passed(rule)))
    });
    let was_asked = is_checked_move(event, scene) || event.reason().is_some_and(Reason::follows_query);
    was_asked.then(|| Panel::new("Hazard query, in order", checklist(rules, failed)))
}

/// `None` if the step was decided before these checks.
pub fn move_checks(event: &Event, scene: &Scene) -> Option<Panel> {
    let failed = if is_checked_move(event, scene) { None } else { Some(event.reason()?.move_check()?.rule()) };
    let at = event.progress()?;
    let (scan, is_clause) = (at.scan, at.for_clause && scene.model.pre_ra.fetches_whole_clauses);
    let rules = MoveCheck::ALL
        .iter()
        .filter(|&&check| scan.applies(check))
        .map(|&check| (check.rule(), Some(check_passed(check, is_clause))));
    Some(Panel::new("Move checks", checklist(rules, failed)))
}

/// Where clauses move whole, a mate that is in place already meets no check.
fn is_checked_move(event: &Event, scene: &Scene) -> bool {
    matches!(*event, Event::Moved { crossed, .. } if crossed > 0 || !scene.model.pre_ra.fetches_whole_clauses)
}

/// Each rule comes with the words for passing it, or with none if it is switched off.
fn checklist(rules: impl Iterator<Item = (&'static Rule, Option<&'static str>)>, failed: Option<&Rule>) -> PanelBody {
    let mut has_failed = false;
    let checks = rules.map(|(rule, passed)| {
        let (verdict, text) = match passed {
            None => (CheckVerdict::SwitchedOff, rule.title),
            _ if has_failed => (CheckVerdict::NotReached, rule.title),
            _ if Some(rule) == failed => (CheckVerdict::Failed, rule.title),
            Some(words) => (CheckVerdict::Passed, words),
        };
        has_failed |= verdict == CheckVerdict::Failed;
        Check { rule: rule.id.into(), text: text.into(), verdict }
    });
    PanelBody::Checklist(checks.collect())
}

fn query_passed(rule: QueryRule) -> &'static str {
    match rule {
        DiscardDown => "Delays no discard",
        PopsWaitUp => "Enters no interlock early",
        PopsDoneDown => "Leaves no interlock late",
        ExecWrite => "Changes no other instruction's exec mask",
        ExecUse => "Keeps the exec mask that it needs",
        Export => "Not an export",
        Pinned => "Not pinned",
        AcquireAfterSync => "No acquire overtakes a signal",
        AcquireThenBarrier => "No barrier overtakes an acquire",
        AcquireThenAccess => "No access overtakes its acquire",
        ReleaseBeforeSync => "No signal overtakes a release",
        BarrierThenRelease => "No release overtakes a barrier",
        AccessThenRelease => "No release overtakes its access",
        BarrierBarrier => "No two barriers swap",
        ControlThenAccess => "No access overtakes a control barrier",
        AliasLds => "No two LDS accesses swap that may use one address",
        AliasMem => "No two other accesses swap that may use one address",
        Spill => "No two spills swap",
        Sendmsg => "No two messages swap",
        BarrierHalves => "No signal and wait swap",
    }
}

fn check_passed(check: MoveCheck, is_whole_clause: bool) -> &'static str {
    match check {
        MoveSsa => "Every value is made before it is read",
        MoveRar if is_whole_clause => "At most one value changes its last reader",
        MoveRar => "Every value keeps its last reader",
        MoveRarStrict => "Shares no operand with what it crosses",
        MovePressure => "Stays within the register limit",
    }
}
