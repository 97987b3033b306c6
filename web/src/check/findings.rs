//! The list of findings. One is open at a time: that of the editor's line, or the one last chosen.

use wavelens::view::{Acceptance, CheckReport, Finding, FindingGroup, FindingKind, Repair};
use yew::prelude::*;

use super::linked;
use super::questions::{Examined, MendingStep, RepairOf, Tried};
use crate::engine::use_answer;
use crate::keeping::ShareFinding;
use crate::state::{Action, Same, Tab, use_store};
use crate::widgets::{bring_into_view, highlighted, inert};

const PAGE: usize = 25;
/// The detail with which a link asks for a finding, by its index. It is taken out once that has been shown.
const SHARED: &str = "check.finding";

#[derive(PartialEq, Properties)]
pub(super) struct FindingListProps {
    pub examined: Same<Examined>,
    /// The editor's line.
    pub cursor: Option<u32>,
    pub show_line: Callback<u32>,
    /// Absent while the report is out of date.
    pub on_fix: Option<Callback<Repair>>,
}

#[function_component]
pub(super) fn FindingList(props: &FindingListProps) -> Html {
    let (report, findings) = (&props.examined.report, &props.examined.report.findings);
    let chosen = use_state_eq(|| 0);
    use_effect_with((props.examined.clone(), props.cursor), {
        let chosen = chosen.setter();
        move |(examined, cursor)| {
            if let Some(index) = cursor.map_or(Some(0), |line| finding_at(&examined.report, line)) {
                chosen.set(index);
            }
        }
    });
    let store = use_store();
    use_effect_with(store.work.detail(SHARED).and_then(|index| index.parse::<usize>().ok()), {
        let (chosen, show_line, examined) = (chosen.setter(), props.show_line.clone(), props.examined.clone());
        move |&shared| {
            let Some((index, finding)) = shared.and_then(|at| Some((at, examined.report.findings.get(at)?))) else {
                return;
            };
            let line = finding.line;
            // By then the tab has gone to its first finding, as it does on arrival.
            wasm_bindgen_futures::spawn_local(async move {
                chosen.set(index);
                show_line.emit(line);
                store.dispatch(Action::Detail(SHARED, String::new()));
            });
        }
    });
    let open = (*chosen).min(findings.len().saturating_sub(1));
    // A fix gets its button only once it has been tried. In a large text, that is done for the open finding alone.
    let untried = findings.get(open).filter(|finding| finding.fix.is_some() && open >= props.examined.tried.len());
    let reply = use_answer(untried.filter(|_| props.on_fix.is_some()).cloned().map(RepairOf));
    let tried = |index| {
        props.examined.tried.get(index).or(reply.fresh().filter(|_| index == open).map(|tried| &**tried)).cloned()
    };
    let choose = |index: usize| {
        let (chosen, show_line, line) = (chosen.setter(), props.show_line.clone(), findings[index].line);
        Callback::from(move |_: MouseEvent| {
            chosen.set(index);
            show_line.emit(line);
        })
    };
    let groups = use_memo(props.examined.clone(), |examined| FindingGroup::all(&examined.report.findings));
    let open_group = groups.iter().position(|group| group.0.binary_search(&open).is_ok()).unwrap_or(0);
    let total = |(kind, count): (FindingKind, usize)| {
        let first = findings.partition_point(|finding| finding.kind < kind);
        html! {
            <button class={classes!("small", tone(kind))} onclick={choose(first)}>
                <b>{ count }</b>{ " " }{ kind.label() }
            </button>
        }
    };
    let start = open_group - open_group % PAGE;
    let end = (start + PAGE).min(groups.len());
    let choose_group = |group: usize| choose(groups[group].first());
    let row = |FindingGroup(members): &FindingGroup| {
        let place = members.binary_search(&open).unwrap_or(0);
        let index = members[place];
        let neighbour = |place: Option<usize>| members.get(place?).map(|&index| choose(index));
        let among = Among {
            place,
            count: members.len(),
            previous: neighbour(place.checked_sub(1)),
            next: neighbour(Some(place + 1)),
        };
        html! {
            <Row {index} finding={findings[index].clone()} tried={tried(index)} is_open={index == open} choose={choose(index)}
                {among} show_line={&props.show_line} on_fix={props.on_fix.clone()} />
        }
    };
    html! {
        <>
            <h3>{ "Waits and mitigations" }</h3>
            if findings.is_empty() && report.accepted.is_empty() {
                <p class="muted">{ if report.omissions.is_empty() { "This code has none, and needs none." } else { "What was checked has none, and needs none." } }</p>
            }
            <div class="totals">{ for report.totals().map(total) }</div>
            <ul class="findings" aria-label="Findings">{ for groups[start..end].iter().map(row) }</ul>
            if groups.len() > PAGE {
                <div class="paging">
                    <button class="small" disabled={start == 0} onclick={choose_group(start.saturating_sub(PAGE))}>{ "Previous" }</button>
                    <span class="muted">{ format!("Rows {} to {end} of {}", start + 1, groups.len()) }</span>
                    <button class="small" disabled={end == groups.len()} onclick={choose_group(end.min(groups.len() - 1))}>{ "Next" }</button>
                </div>
            }
            if !report.accepted.is_empty() {
                <h3>{ "Accepted by a comment" }</h3>
                <ul class="caveats" aria-label="Accepted">{ for report.accepted.iter().map(|it| accepted(&it.finding, &props.show_line)) }</ul>
            }
        </>
    }
}

fn share_button(finding: &Finding, index: usize) -> Html {
    let mut text = finding.title.clone();
    for note in &finding.notes {
        text.push(if text.to_string().ends_with('.') { " " } else { ". " });
        text.push(note.clone());
    }
    let lines: Vec<_> = finding.parts.iter().map(|part| part.line).chain([finding.line]).collect();
    let (heading, details) =
        (format!("Check: {} ({})", finding.kind.label(), finding.rule), vec![(SHARED, index.to_string())]);
    html! { <ShareFinding {heading} {text} {lines} {details} tab={Tab::Check} /> }
}

fn accepted(&Finding { line, ref title, .. }: &Finding, show_line: &Callback<u32>) -> Html {
    html! {
        <li><button class="link" onclick={show_line.reform(move |_| line)}>{ format!("Line {line}") }</button>{ ": " }{ inert(title) }</li>
    }
}

fn finding_at(report: &CheckReport, line: u32) -> Option<usize> {
    let has_part = |finding: &Finding| finding.parts.iter().any(|part| part.line == line);
    report
        .findings
        .iter()
        .position(|finding| finding.line == line)
        .or_else(|| report.findings.iter().position(has_part))
}

fn tone(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Missing => "refused",
        FindingKind::Possible => "culprit",
        FindingKind::Differs => "candidate",
        FindingKind::Stronger | FindingKind::Unneeded => "current",
        FindingKind::Unknown => "context",
        FindingKind::Needed => "changed",
    }
}

/// Where a finding stands among those like it, which share its row.
#[derive(PartialEq)]
struct Among {
    place: usize,
    count: usize,
    previous: Option<Callback<MouseEvent>>,
    next: Option<Callback<MouseEvent>>,
}

#[derive(PartialEq, Properties)]
struct RowProps {
    index: usize,
    finding: Finding,
    among: Among,
    tried: Option<Tried>,
    is_open: bool,
    choose: Callback<MouseEvent>,
    show_line: Callback<u32>,
    on_fix: Option<Callback<Repair>>,
}

#[function_component]
fn Row(RowProps { index, finding, among, tried, is_open, choose, show_line, on_fix }: &RowProps) -> Html {
    let (store, item) = (use_store(), use_node_ref());
    let was_drawn = use_mut_ref(|| false);
    use_effect_with(*is_open, {
        let item = item.clone();
        move |&is_open| {
            let is_new = !was_drawn.replace(true);
            if let Some(item) = item.cast::<web_sys::Element>().filter(|_| is_open && !is_new) {
                bring_into_view(&item);
            }
        }
    });
    let is_asked = *is_open && on_fix.is_some() && finding.kind <= FindingKind::Differs;
    let mending = use_answer(is_asked.then(|| MendingStep { line: finding.line, rule: finding.rule.clone() }));
    let mending = mending.fresh().and_then(|step| **step);
    let offer = finding.fix.as_ref().zip(tried.as_ref().and_then(|tried| tried.as_ref().ok()));
    let fix_button = offer.map(|(fix, repair)| {
        let repair = repair.clone();
        let onclick = on_fix.as_ref().map(|on_fix| on_fix.reform(move |_| repair.clone()));
        let verb = match finding.kind {
            FindingKind::Missing => "Fix",
            FindingKind::Stronger => "Weaken",
            _ => "Add",
        };
        html! {
            <button class={classes!("small", (finding.kind == FindingKind::Missing).then_some("primary"))}
                id={is_open.then_some("fix-button")} aria-label={format!("{verb} line {}", finding.line)}
                title={format!("{}: {}", fix.caption(), fix.code.join("; "))} {onclick}>{ verb }</button>
        }
    });
    html! {
        <li ref={item} class={classes!(tone(finding.kind), is_open.then_some("open"))}>
            <div class="finding-head">
                <button class="finding-title" aria-expanded={is_open.to_string()} onclick={choose}>
                    <span class="pill">{ finding.kind.name() }</span>
                    <span class="muted line">{ format!(" line {} ", finding.line) }</span>
                    <span>{ linked(&finding.title, show_line) }</span>
                    if among.count > 1 { <span class="muted more">{ format!(" and {} more", among.count - 1) }{ if finding.kind > FindingKind::Differs { " of this rule" } else { "" } }</span> }
                </button>
                if *is_open { { share_button(finding, *index) } }
                { fix_button }
            </div>
            if *is_open {
                <div class="finding-body">
                    if among.count > 1 {
                        <div class="among" role="group" aria-label="Findings like this">
                            <button class="small" disabled={among.previous.is_none()} onclick={among.previous.clone()}>{ "Earlier" }</button>
                            <span class="muted">{ format!("{} of {} like this", among.place + 1, among.count) }</span>
                            <button class="small" disabled={among.next.is_none()} onclick={among.next.clone()}>{ "Later" }</button>
                        </div>
                    }
                    { for finding.notes.iter().map(|note| html! { <p>{ linked(note, show_line) }</p> }) }
                    if let Some(fix) = &finding.fix {
                        <p class="muted">{ fix.caption() }{ ":" }</p>
                        <pre>{ for fix.code.iter().map(|line| html! { <div>{ highlighted(line, None) }</div> }) }</pre>
                        if let Some(Err(why)) = tried {
                            <p><b>{ "There is no button for this. " }</b>{ linked(why, show_line) }</p>
                        }
                    }
                    <p class="muted">
                        { "Rule: " }
                        <button class="link" onclick={store.on(Action::ShowRule(Some(finding.rule.clone())))}>{ &finding.rule }</button>
                        if let Some(step) = mending {
                            { " · " }
                            <button class="link" onclick={store.on(Action::GoTo(step))}>{ "Watch the pass add it" }</button>
                        }
                        if finding.kind == FindingKind::Possible {
                            { ". If you know that this is safe, end the line with " }
                            <code class="whole">{ format!("; {} {}", Acceptance::COMMENT, finding.rule) }</code>
                        }
                    </p>
                </div>
            }
        </li>
    }
}
