//! The colouring of the high-latency loads.

use super::words::{headline, names};
use crate::compilers::Grouping;
use crate::explain::{Scene, count, prose, rule_link};
use crate::ir::InstrId;
use crate::trace::si_blocks::PairVerdict::{self, *};
use crate::trace::si_blocks::{Colour, Event, MOST_BETWEEN, PairTest, is_compatible};
use crate::view::{Check, CheckVerdict, Evidence, Headline, Meter, Panel, PanelBody, Prose, Role};

pub fn alone(scene: &Scene, load: InstrId, colour: Colour) -> Headline {
    headline(
        "Load coloured",
        prose![scene.name(load), format!(" is a high-latency load, and gets colour {colour} to itself.")],
    )
}

pub fn opened(scene: &Scene, load: InstrId, colour: Colour, refused_by: Option<InstrId>) -> Headline {
    let reason = match refused_by {
        None => " finds no group of loads that is still taking members".into(),
        Some(member) => prose![" cannot share a group with ", scene.name(member)],
    };
    headline(
        format!("Opens group {colour}"),
        prose![scene.name(load), reason, format!(", so it opens group {colour}.")],
    )
}

pub fn joined(scene: &Scene, load: InstrId, colour: Colour, absorbed: &[InstrId], is_full: bool) -> Headline {
    let mut sentence = prose![scene.name(load), format!(" joins group {colour}.")];
    if !absorbed.is_empty() {
        sentence.push(prose![" The group absorbs ", names(scene, absorbed), ", which must run between its loads."]);
    }
    sentence.push(if is_full { " It is now full." } else { "" });
    headline(format!("Joins group {colour}"), sentence)
}

pub fn member_evidence(scene: &Scene, event: &Event, evidence: &mut Evidence) {
    let counter = |value: usize, size: usize| {
        let meter = Meter { label: "loads counted".into(), value: value as u32, limit: size as u32 };
        Panel::new("The open group", PanelBody::Meters(vec![meter]))
    };
    let order = match scene.model.si_blocks.grouping {
        Grouping::Data => {
            "LLVM takes the loads in an order in which each follows all that it depends on. That need not be the listing's order."
        }
        Grouping::Order => "Under the old rule, loads are taken in the listing's order.",
    };
    match event {
        Event::Opened { load, size, refused_by, .. } => {
            evidence.mark(*load, Role::Changed, "opens it");
            evidence.panels.push(counter(usize::from(refused_by.is_none()), *size).captioned(order));
            if let Some(member) = refused_by {
                evidence.mark(*member, Role::Culprit, "refused it");
                evidence.detail = format!(
                    "LLVM does not count this load, so the group can grow to {} loads rather than {size}.",
                    size + 1
                )
                .into();
            }
        }
        Event::Joined { load, members, absorbed, counter: counted, size, .. } => {
            evidence.mark(*load, Role::Changed, "joins");
            members.iter().for_each(|&member| evidence.mark(member, Role::Current, "member"));
            absorbed.iter().for_each(|&node| evidence.mark(node, Role::Context, "absorbed"));
            evidence.panels.push(counter(*counted, *size).captioned(order));
            evidence.detail =
                format!("Its {} loads will be in one block, and start one after the other.", members.len()).into();
        }
        Event::LoadAlone { load, .. } => evidence.mark(*load, Role::Changed, "load"),
        _ => {}
    }
}

pub fn tested(scene: &Scene, test: &PairTest) -> Headline {
    let obstacle = || test.obstacle.map_or_else(Prose::default, |node| scene.name(node).into());
    let (badge, reason) = match test.verdict {
        Independent => ("independent", "neither depends on the other.".into()),
        OrderOnly if test.between.is_empty() => {
            ("only ordered", "it must come later, but does not need the loaded value.".into())
        }
        OrderOnly => (
            "only ordered",
            prose![
                "it must come later, after ",
                names(scene, &test.between),
                ", but nothing on the way needs the loaded value."
            ],
        ),
        TooManyBetween => (
            "too many between",
            format!(
                "{} instructions must run between them, and a group absorbs at most {MOST_BETWEEN}.",
                test.between_count
            )
            .into(),
        ),
        LoadBetween => ("load between", prose!["another load, ", obstacle(), ", must run between them."]),
        ColourBetween => {
            ("other group between", prose![obstacle(), " must run between them, and is in another group."])
        }
        DataBetween => {
            ("value used between", prose![obstacle(), " must run between them, and needs the loaded value."])
        }
        DataDirect => ("needs the value", "it needs the loaded value.".into()),
        AnyPath => ("any dependency", "it must come later, and the old rule allows no dependency of any kind.".into()),
    };
    let (verdict, verb) = if is_compatible(test.verdict) { ("Compatible", " can") } else { ("Refused", " cannot") };
    let sentence = prose![
        scene.name(test.candidate),
        verb,
        format!(" share group {} with ", test.colour),
        scene.name(test.member),
        ": ",
        reason
    ];
    headline(format!("{verdict}: {badge}"), sentence)
}

pub fn test_evidence(scene: &Scene, test: &PairTest, evidence: &mut Evidence) {
    let accepted = is_compatible(test.verdict);
    evidence.mark(test.candidate, if accepted { Role::Candidate } else { Role::Refused }, "candidate");
    evidence.mark(
        test.member,
        if accepted || test.obstacle.is_some() { Role::Current } else { Role::Culprit },
        "member",
    );
    test.obstacle.into_iter().for_each(|node| evidence.mark(node, Role::Culprit, "in the way"));
    test.between.iter().for_each(|&node| evidence.mark(node, Role::Context, "between"));
    match (test.verdict, test.obstacle) {
        (DataBetween, Some(node)) => evidence.link(test.member, node, "data"),
        _ if [test.verdict, test.other_verdict].contains(&DataDirect) => {
            evidence.link(test.member, test.candidate, "data")
        }
        (OrderOnly | AnyPath, _) if test.between.is_empty() => evidence.link(test.member, test.candidate, "order"),
        _ => {}
    }
    let (tests, other): (&[PairVerdict], _) = match scene.model.si_blocks.grouping {
        Grouping::Data => (
            &[Independent, TooManyBetween, LoadBetween, ColourBetween, DataBetween, DataDirect, OrderOnly],
            "The old rule (“any dependency”)",
        ),
        Grouping::Order => (&[Independent, AnyPath], "The current rule (“data dependencies”)"),
    };
    evidence.detail = match (accepted, is_compatible(test.other_verdict)) {
        (true, true) => prose![other, " would accept this pair too."],
        (false, false) => {
            prose![other, " would refuse this pair too, by ", rule_link(test.other_verdict.rule()), "."]
        }
        (true, false) => prose![other, " would refuse this pair: it allows no dependency at all."],
        (false, true) => prose![other, " would accept this pair: only their order is fixed."],
    };
    let decisive = tests.iter().position(|&rule| rule == test.verdict).unwrap_or(0);
    let check = |(index, &rule): (usize, &PairVerdict)| {
        let verdict = match index.cmp(&decisive) {
            std::cmp::Ordering::Less => CheckVerdict::Passed,
            std::cmp::Ordering::Equal if accepted => CheckVerdict::Decided,
            std::cmp::Ordering::Equal => CheckVerdict::Failed,
            std::cmp::Ordering::Greater => CheckVerdict::NotReached,
        };
        Check {
            rule: rule.rule().id.into(),
            text: finding(rule, index == decisive, test.between_count).into(),
            verdict,
        }
    };
    evidence
        .panels
        .push(Panel::new("The tests, in order", PanelBody::Checklist(tests.iter().enumerate().map(check).collect())));
}

/// What a test found, according to whether it `applies`.
fn finding(rule: PairVerdict, applies: bool, between: usize) -> String {
    let (found, not_found) = match rule {
        TooManyBetween if applies => return format!("{} between, over the limit", count(between, "instruction")),
        TooManyBetween => return format!("At most {MOST_BETWEEN} instructions between"),
        Independent => {
            ("No chain of dependencies joins them", "A chain of dependencies joins them, so the tests go on")
        }
        LoadBetween => ("A load is between", "No load between"),
        ColourBetween => ("Part of another group is between", "Nothing of another group between"),
        DataBetween => ("Something between uses the loaded value", "Nothing between uses the loaded value"),
        DataDirect => ("The candidate uses the loaded value", "The candidate does not use it either"),
        OrderOnly => ("Only their order is fixed", "Only their order is fixed"),
        AnyPath => ("Any dependency rules the pair out", "Any dependency rules the pair out"),
    };
    (if applies { found } else { not_found }).to_owned()
}
