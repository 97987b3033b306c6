//! A whole scan in a sentence: whom it was for, what it moved, what refused, and why it ended.

use super::refusal;
use crate::compilers::aco::hazard_query::Direction::{Down, Up};
use crate::explain::rows::visit::by_rule;
use crate::explain::{Scene, count, list, prose, rule_link};
use crate::ir::InstrId;
use crate::rules::Rule;
use crate::trace::pre_ra::{Event, Progress, Reason};
use crate::trace::{Decision, Outcome, Step};
use crate::view::{Evidence, Headline, Panel, PanelBody, Prose, Role};

/// `steps` are those of one scan.
#[inline(never)]
pub fn sum_up(steps: &[Step<Event>], scene: &Scene) -> Option<(Headline, Evidence)> {
    let scan = steps.first()?.event.progress()?;
    let mut evidence = Evidence::default();
    evidence.mark(scan.anchor, Role::Current, super::part::purpose(scan.scan));
    let (mut down, mut up, mut mates, mut endings, mut last_words) = (0, 0, 0, Vec::new(), Vec::new());
    // From the last, since an instruction's first mark is the one that is shown.
    for Step { event, .. } in steps.iter().rev() {
        match *event {
            Event::Moved { at, candidate, ref clause, .. } if at.for_clause => {
                for &mate in clause.iter().flat_map(|clause| &clause.others).chain([&candidate]) {
                    mates += 1;
                    evidence.mark(mate, Role::Changed, "in the clause");
                }
            }
            Event::Moved { at, candidate, .. } => {
                let (moved, label) =
                    if at.direction == Down { (&mut down, "moved down") } else { (&mut up, "moved up") };
                *moved += 1;
                evidence.mark(candidate, Role::Changed, label);
            }
            Event::FirstUser { candidate, .. } => evidence.mark(candidate, Role::Current, "first user"),
            Event::Skipped { candidate, .. } => evidence.mark(candidate, Role::Context, "skipped"),
            Event::PassedOver { candidate, .. } => evidence.mark(candidate, Role::Context, "passed over"),
            Event::Stopped { at, candidate, reason } => {
                let side = if at.direction == Down { "above" } else { "below" };
                let (why, obstacle) = ending(at, candidate, reason, scene);
                obstacle.into_iter().for_each(|id| evidence.mark(id, Role::Culprit, format!("ends it {side}")));
                endings.insert(0, why);
                last_words.insert(0, prose![words(event, scene), " ", rule_link(event.gist().rule)]);
            }
            _ => {}
        }
    }

    let deeds = [
        (down > 0).then(|| format!("moved {} down", count(down, "instruction"))),
        (up > 0).then(|| if down > 0 { format!("{up} up") } else { format!("moved {} up", count(up, "instruction")) }),
        (mates > 0).then(|| format!("found {} for its clause", count(mates, "mate"))),
    ];
    let deeds = match deeds {
        [Some(down), Some(up), Some(mates)] => Some(format!("{down} and {up}, and {mates}").into()),
        deeds => Some(list(deeds.into_iter().flatten())).filter(|deeds| !deeds.is_empty()),
    };
    let mut sentence = prose!["The scan for ", scene.name(scan.anchor), " ", deeds.unwrap_or("moved nothing".into())];

    let gists: Vec<_> = steps.iter().map(|step| step.event.gist()).collect();
    let refusals = by_rule(&gists, Outcome::Refused);
    if let Some((rule, most)) = refusals.first() {
        let all: usize = refusals.iter().map(|(_, steps)| steps.len()).sum();
        let share = if refusals.len() > 1 { format!(", {} of them", most.len()) } else { String::new() };
        sentence.push(prose![format!(". It skipped {}{share} by the rule ", count(all, "candidate")), rule_link(rule)]);
        let line = |(rule, at): &(&Rule, Vec<usize>)| {
            let first = if at.len() > 1 { ", first here: " } else { ": " };
            prose![format!("{} × ", at.len()), rule_link(rule), first, words(&steps[at[0]].event, scene)]
        };
        evidence.panels.push(Panel::new("What refused", PanelBody::Lines(refusals.iter().map(line).collect())));
    }
    sentence.push(match &endings[..] {
        [above, below] => prose![". Above, it ended ", above.clone(), "; below, ", below.clone(), "."],
        _ => prose![". It ended ", list(endings), "."],
    });
    evidence.panels.insert(0, Panel::new("How it ended", PanelBody::Lines(last_words)));
    Some((Headline { badge: "Whole scan".into(), sentence }, evidence))
}

fn words(event: &Event, scene: &Scene) -> Prose {
    match *event {
        Event::Skipped { at, candidate, reason } => refusal::words(at, Some(candidate), reason, scene).1,
        Event::Stopped { at, candidate, reason } => refusal::words(at, candidate, reason, scene).1,
        _ => Prose::default(),
    }
}

/// What follows "It ended", and the instruction that it could not get past, if there is one.
fn ending(at: Progress, candidate: Option<InstrId>, reason: Reason, scene: &Scene) -> (Prose, Option<InstrId>) {
    let why = match (candidate, reason) {
        (_, Reason::Budget) => prose!["with its budget used up"],
        (_, Reason::ClauseDone) => prose!["with its clause formed"],
        (None, _) if at.direction == Up => prose!["at the end of the block"],
        (None, _) => prose!["at the top of the block"],
        (_, Reason::Window { reach }) => format!("at its limit of looking at {}", count(reach, "instruction")).into(),
        (_, Reason::StallGuard { load, .. }) => {
            prose!["so as not to take away the work that runs during ", scene.name(load)]
        }
        (Some(id), Reason::Boundary) => return (prose!["at ", scene.name(id), ", which nothing crosses"], candidate),
        (Some(id), _) => {
            let (cause, _) = refusal::words(at, candidate, reason, scene);
            return (prose!["at ", scene.name(id), format!(" ({cause})")], candidate);
        }
    };
    (why, None)
}
