//! The list of findings. One is open at a time: that of the editor's line, or the one last chosen.

use wavelens::view::{CheckReport, Finding, FindingKind, Fix};
use yew::prelude::*;

use super::{Same, linked};
use crate::state::{Action, use_store};
use crate::widgets::highlighted;

const PAGE: usize = 25;

#[derive(PartialEq, Properties)]
pub(super) struct FindingListProps {
    pub report: Same<CheckReport>,
    /// The editor's line.
    pub cursor: Option<u32>,
    pub show_line: Callback<u32>,
    /// Absent while the report is out of date.
    pub on_fix: Option<Callback<Fix>>,
}

#[function_component]
pub(super) fn FindingList(props: &FindingListProps) -> Html {
    let (report, findings) = (&props.report.0, &props.report.0.findings);
    let chosen = use_state_eq(|| 0);
    use_effect_with((Same(report.clone()), props.cursor), {
        let chosen = chosen.setter();
        move |(report, cursor)| {
            if let Some(index) = cursor.map_or(Some(0), |line| finding_at(&report.0, line)) {
                chosen.set(index);
            }
        }
    });
    let open = (*chosen).min(findings.len().saturating_sub(1));
    let choose = |index: usize| {
        let (chosen, show_line, line) = (chosen.setter(), props.show_line.clone(), findings[index].line);
        Callback::from(move |_: MouseEvent| {
            chosen.set(index);
            show_line.emit(line);
        })
    };
    let total = |(kind, count): (FindingKind, usize)| {
        let first = findings.partition_point(|finding| finding.kind < kind);
        html! {
            <button class={classes!("small", tone(kind))} onclick={choose(first)}>
                <b>{ count }</b>{ " " }{ kind.label() }
            </button>
        }
    };
    let start = open - open % PAGE;
    let end = (start + PAGE).min(findings.len());
    let row = |index: usize| {
        html! {
            <Row finding={findings[index].clone()} is_open={index == open} choose={choose(index)}
                show_line={&props.show_line} on_fix={props.on_fix.clone()} />
        }
    };
    html! {
        <>
            <h3>{ "Waits and mitigations" }</h3>
            if findings.is_empty() {
                <p class="muted">{ "This code has none, and needs none." }</p>
            }
            <div class="totals">{ for report.totals().map(total) }</div>
            <ul class="findings" aria-label="Findings">{ for (start..end).map(row) }</ul>
            if findings.len() > PAGE {
                <div class="paging">
                    <button class="small" disabled={start == 0} onclick={choose(start.saturating_sub(PAGE))}>{ "Previous" }</button>
                    <span class="muted">{ format!("{} to {end} of {}", start + 1, findings.len()) }</span>
                    <button class="small" disabled={end == findings.len()} onclick={choose(end.min(findings.len() - 1))}>{ "Next" }</button>
                </div>
            }
        </>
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

#[derive(PartialEq, Properties)]
struct RowProps {
    finding: Finding,
    is_open: bool,
    choose: Callback<MouseEvent>,
    show_line: Callback<u32>,
    on_fix: Option<Callback<Fix>>,
}

#[function_component]
fn Row(RowProps { finding, is_open, choose, show_line, on_fix }: &RowProps) -> Html {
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
    let fix_button = |fix: &Fix| {
        let onclick = on_fix.as_ref().map(|on_fix| {
            on_fix.reform({
                let fix = fix.clone();
                move |_| fix.clone()
            })
        });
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
    };
    html! {
        <li ref={item} class={classes!(tone(finding.kind), is_open.then_some("open"))}>
            <div class="finding-head">
                <button class="finding-title" aria-expanded={is_open.to_string()} onclick={choose}>
                    <span class="pill">{ finding.kind.name() }</span>
                    <span class="muted line">{ format!(" line {} ", finding.line) }</span>
                    <span>{ linked(&finding.title, show_line) }</span>
                </button>
                { for finding.fix.iter().map(fix_button) }
            </div>
            if *is_open {
                <div class="finding-body">
                    { for finding.notes.iter().map(|note| html! { <p>{ linked(note, show_line) }</p> }) }
                    if let Some(fix) = &finding.fix {
                        <p class="muted">{ fix.caption() }{ ":" }</p>
                        <pre>{ for fix.code.iter().map(|line| html! { <div>{ highlighted(line, None) }</div> }) }</pre>
                    }
                    <p class="muted">
                        { "Rule: " }
                        <button class="link" onclick={store.on(Action::ShowRule(Some(finding.rule.clone())))}>{ &finding.rule }</button>
                    </p>
                </div>
            }
        </li>
    }
}

fn bring_into_view(item: &web_sys::Element) {
    let Ok(Some(pane)) = item.closest(".scrolls") else { return };
    let (inner, outer) = (item.get_bounding_client_rect(), pane.get_bounding_client_rect());
    let (above, below) = (inner.top() - outer.top(), inner.bottom() - outer.bottom());
    pane.scroll_by_with_x_and_y(0.0, below.max(0.0).min(above));
}
