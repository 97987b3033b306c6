//! The rules that a candidate met, in the order in which they were tried.

use crate::compilers::aco::hazard_query;
use crate::explain::Scene;
use crate::rules::PreRaRule::{self, *};
use crate::trace::pre_ra::{Event, Reason, Scan};
use crate::view::{Check, CheckVerdict, Panel, PanelBody};

/// `None` if the step was decided before the query.
pub fn query(event: &Event, scene: &Scene) -> Option<Panel> {
    let fired = event.reason().and_then(Reason::hazard).map(|hazard| hazard.rule);
    let came_after =
        matches!(event.reason(), Some(Reason::SmemDownLds | Reason::VmemDownLoad { .. } | Reason::Tight { .. }));
    if fired.is_none() && !came_after && move_checks(event).is_none() {
        return None;
    }
    let is_off = |rule| matches!(rule, PopsWaitUp | PopsDoneDown) && !scene.model.pre_ra.pops_rules;
    Some(Panel::new("Hazard query, in order", checklist(&hazard_query::RULES, fired, is_off)))
}

/// `None` if the step was decided before these checks.
pub fn move_checks(event: &Event) -> Option<Panel> {
    let fired = match event.reason() {
        None if matches!(event, Event::Moved { .. }) => None,
        Some(Reason::Ssa { .. } | Reason::SmemUpVmemDependent { .. } | Reason::OtherLoad { .. }) => Some(MoveSsa),
        Some(reason @ (Reason::Rar { .. } | Reason::RarStrict { .. } | Reason::Pressure { .. })) => Some(reason.rule()),
        _ => return None,
    };
    let rules = match event.progress()?.scan {
        Scan::Smem => &[MoveSsa, MoveRar, MoveRarStrict, MovePressure][..],
        _ => &[MoveSsa, MoveRar, MovePressure],
    };
    Some(Panel::new("Move checks", checklist(rules, fired, |_| false)))
}

fn checklist(rules: &[PreRaRule], fired: Option<PreRaRule>, is_off: impl Fn(PreRaRule) -> bool) -> PanelBody {
    let fired_at = rules.iter().position(|&rule| Some(rule) == fired).unwrap_or(rules.len());
    let checks = rules.iter().enumerate().map(|(index, &rule)| {
        let (verdict, text) = match index {
            _ if is_off(rule) => (CheckVerdict::SwitchedOff, rule.rule().title),
            _ if index < fired_at => (CheckVerdict::Passed, all_clear(rule)),
            _ if index == fired_at => (CheckVerdict::Failed, rule.rule().title),
            _ => (CheckVerdict::NotReached, rule.rule().title),
        };
        Check { rule: rule.rule().id.into(), text: text.into(), verdict }
    });
    PanelBody::Checklist(checks.collect())
}

/// What it means that a rule did not fire.
fn all_clear(rule: PreRaRule) -> &'static str {
    match rule {
        DiscardDown => "Delays no discard",
        PopsWaitUp => "Enters no interlock early",
        PopsDoneDown => "Leaves no interlock late",
        ExecWrite => "Changes nobody's exec mask",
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
        AliasLds => "No LDS accesses that may alias",
        AliasMem => "No other accesses that may alias",
        Spill => "No two spills swap",
        Sendmsg => "No two messages swap",
        MoveSsa => "Every value is made before it is read",
        MoveRar => "Every value keeps its last reader",
        MoveRarStrict => "Shares no operand with what it crosses",
        MovePressure => "Stays within the register limit",
        _ => rule.rule().title,
    }
}
