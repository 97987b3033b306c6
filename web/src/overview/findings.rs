//! What stands out in a shader: each stall with the way to its cause.

use wavelens::view::{Profile, Sight, Standout};
use wavelens::{percent, thousands};
use yew::prelude::*;

use super::places::{self, FINDING, link};
use crate::keeping::ShareFinding;
use crate::state::{Action, Same, Store, use_store};
use crate::widgets::{bring_into_view, glossed};

const SHOWN_AT_FIRST: usize = 4;
/// From this share on, a finding is marked as a large one.
const LARGE_SHARE: f64 = 0.08;

#[derive(PartialEq, Properties)]
pub struct FindingsProps {
    pub profile: Same<Profile>,
}

#[function_component]
pub fn Findings(FindingsProps { profile }: &FindingsProps) -> Html {
    let (store, shows_all, marked_card) = (use_store(), use_state_eq(|| false), use_node_ref());
    let marked: Option<usize> = store.work.detail(FINDING).and_then(|index| index.parse().ok());
    use_effect_with(marked_card.clone(), |card| card.cast().iter().for_each(bring_into_view));
    let is_short = profile.findings.len() <= SHOWN_AT_FIRST + 1;
    let shown = if *shows_all || is_short || marked >= Some(SHOWN_AT_FIRST) { usize::MAX } else { SHOWN_AT_FIRST };
    let card = |(index, finding): (usize, &Standout)| {
        let is_marked = marked == Some(index);
        html! {
            <li class={classes!("standout", is_marked.then_some("marked"))} ref={if is_marked { marked_card.clone() } else { NodeRef::default() }}>
                <b class={if finding.share < LARGE_SHARE { "warn" } else { "bad" }} title={format!("{} cycles, with loops counted", thousands(finding.cycles))}>
                    { percent(finding.share) }
                </b>
                <p>{ glossed(&finding.text) }</p>
                <div class="leads">
                    { for leads(index, finding, &store) }
                    if let Some(source) = &finding.source { <span class="muted">{ source }</span> }
                </div>
                <ShareFinding heading={format!("{} of the estimated cycles", percent(finding.share))} text={finding.text.clone()}
                    lines={finding.lines.clone()} details={vec![(FINDING, index.to_string())]} />
            </li>
        }
    };
    let hidden = profile.findings.len().saturating_sub(shown);
    html! {
        <>
            <h3>{ "What stands out" }<small>{ " · shares of the estimated cycles, loops counted" }</small></h3>
            if let Some(caveat) = &profile.caveat { <p class="notice culprit" role="note">{ glossed(caveat) }</p> }
            <ol>{ for profile.findings.iter().enumerate().take(shown).map(card) }</ol>
            if hidden > 0 { <button class="small" onclick={move |_| shows_all.set(true)}>{ format!("Show {hidden} smaller findings") }</button> }
            <p class="basis">{ glossed(&profile.remainder) }</p>
        </>
    }
}

fn leads(index: usize, finding: &Standout, store: &Store) -> impl Iterator<Item = Html> {
    let position = finding.decision.as_ref().map(|(position, _)| *position);
    let sight = match finding.sight {
        Sight::Timeline => finding.place.map(|spot| ("Timeline", places::instruction(spot, "timeline"))),
        Sight::Barriers => position.map(|position| ("Barriers", places::decision(position, "barriers"))),
        Sight::CriticalPath => finding.place.map(|spot| ("Critical path", places::critical_path(spot))),
    };
    let away = [
        position.map(|position| ("See the decision", places::decision(position, "graph"))),
        sight,
        finding.experiment.as_ref().map(|experiment| (&*experiment.label, places::experiment(experiment, store))),
    ];
    // The finding is marked, so that the Overview opens at it again.
    let mark = move |action| Action::All(vec![Action::Detail(FINDING, index.to_string()), action]);
    let rule = finding.decision.as_ref().map(|(_, rule)| ("Learn the rule", Action::ShowRule(Some(rule.clone()))));
    away.into_iter()
        .flatten()
        .map(move |(label, action)| (label, mark(action)))
        .chain(rule)
        .map(|(label, action)| link(label, action, store))
}
