//! The Check tab: the editor with its findings marked, beside the verdict and the list of findings.

mod findings;
mod generations;
pub mod questions;

use std::rc::Rc;

use findings::FindingList;
use generations::Generations;
use questions::{Between, Findings};
use wavelens::view::{CheckReport, FindingKind, Fix, Prose, Severity, Span};
use yew::prelude::*;

use crate::editor::Editor;
use crate::engine::use_answer;
use crate::state::{Action, Same, use_bench, use_store};
use crate::widgets::{Sentence, sentence, words};

#[function_component]
pub fn CheckView() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let reply = use_answer(Some(Findings));
    let (revealed, selected) = (use_state_eq(|| None), use_state_eq(|| None));
    let shader = bench.shaders.as_ref().and_then(|shaders| shaders.get(store.work.shader as usize));
    // Only other work moves the editor, so that typing does not. In a log, the checked code lies far below the start.
    let shown = use_mut_ref(|| None);
    let first_line = reply
        .fresh()
        .zip(shader)
        .map(|(answer, shader)| answer.0.findings.first().map_or(shader.line, |first| first.line));
    use_effect_with(((store.work.id.clone(), store.work.shader), first_line), {
        let (revealed, selected) = (revealed.setter(), selected.setter());
        move |(work, line): &((String, u32), Option<u32>)| {
            if line.is_some() && shown.replace(Some(work.clone())).as_ref() != Some(work) {
                revealed.set(*line);
                selected.set(None);
            }
        }
    });
    let show_line = use_callback(revealed.setter(), |line: u32, revealed| {
        revealed.set(Some(line));
    });
    let on_select = use_callback((revealed.setter(), selected.setter()), |lines: (u32, u32), (revealed, selected)| {
        revealed.set(None);
        selected.set(Some(lines));
    });
    // A fix counts lines, so it suits only the text that it was made for.
    let on_fix = reply.is_fresh.then(|| {
        let (store, show_line, selected) = (store.clone(), show_line.clone(), selected.setter());
        Callback::from(move |fix: Fix| {
            store.dispatch(Action::Edit(fix.apply(&store.work.text.read()).as_str().into()));
            selected.set(None);
            show_line.emit(fix.line);
        })
    });
    let shown = use_memo(reply.value.as_ref().map(|answer| Same(Rc::clone(answer))), |answer| {
        let (report, marks) = answer.as_ref().map(|answer| (*answer.0).clone()).unzip();
        (report.map(Rc::new), Rc::new(marks.unwrap_or_default()))
    });
    let (report, marks) = &*shown;
    let cursor = selected.filter(|(first, last)| first == last).map(|(line, _)| line);
    html! {
        <div class="check-view">
            <section class="pane" aria-label="Text">
                <div class="pane-head">
                    <h2 class="clipped">{ &store.work.name }</h2>
                    <span class="spacer" />
                    <span class="muted clipped">{ "Select from one instruction to another to ask what applies between them" }</span>
                </div>
                <Editor text={store.work.text.clone()} marks={Rc::clone(marks)} reveal={*revealed} {on_select}
                    on_change={store.map(Action::Edit)} />
                <Pair lines={selected.filter(|(first, last)| first != last)} show_line={&show_line} />
            </section>
            <section class="pane side scrolls" aria-label="Check" aria-busy={(!reply.is_fresh).to_string()}>
                if let Some(report) = report {
                    { verdict(report) }
                    <Generations current={report.generation.clone()} />
                    <FindingList report={Same(Rc::clone(report))} {cursor} show_line={&show_line} {on_fix} />
                    <h3>{ "What this rests on" }</h3>
                    <ul class="caveats">
                        { for report.caveats.iter().map(|caveat| html! { <li>{ linked(caveat, &show_line) }</li> }) }
                        <li>{ "The rules are those of ACO in Mesa 25.0, followed along every path." }</li>
                    </ul>
                } else if let Some(error) = &reply.error {
                    <p class="bad" role="alert">{ words(&sentence(error)) }</p>
                } else {
                    <p class="muted">{ "Checking…" }</p>
                }
            </section>
        </div>
    }
}

fn verdict(report: &CheckReport) -> Html {
    let unread = report.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    let (tone, sign) = match (report.count(FindingKind::Missing), report.count(FindingKind::Possible)) {
        (0, 0) if !unread && !report.gpu_is_guess => ("changed", "✓"),
        (0, _) => ("culprit", "?"),
        _ => ("refused", "✕"),
    };
    html! {
        <div class={classes!("check-verdict", "toned", tone)} role="status">
            <span class="sign" aria-hidden="true">{ sign }</span>
            <div>
                <h2>{ &report.verdict }</h2>
                <p class="muted">
                    { format!("{} instructions on {} ({}), wave{}", report.instructions, report.gpu, report.generation, report.wave) }
                </p>
                if report.gpu_is_guess {
                    <p>{ "That GPU is a guess. Choose yours below, since the verdict may depend on it." }</p>
                }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct PairProps {
    lines: Option<(u32, u32)>,
    show_line: Callback<u32>,
}

#[function_component]
fn Pair(PairProps { lines, show_line }: &PairProps) -> Html {
    let reply = use_answer(lines.map(Between));
    let Some(answer) = &reply.value else { return Html::default() };
    html! {
        <section class="pair scrolls" aria-label="Between the selected instructions" aria-live="polite"
            aria-busy={(!reply.is_fresh).to_string()} tabindex="0">
            <h2>{ linked(&answer.summary, show_line) }</h2>
            { for answer.reasons.iter().map(|reason| html! { <p>{ linked(reason, show_line) }</p> }) }
        </section>
    }
}

/// A sentence whose instructions lead to their lines in the editor.
fn linked(prose: &Prose, show_line: &Callback<u32>) -> Html {
    let part = |span: &Span| match span {
        &Span::Instr { ref text, line: Some(line), .. } => html! {
            <button class="instr" title={format!("Show line {line}")} onclick={show_line.reform(move |_| line)}>
                { text }<small><span class="visually-hidden">{ " on line " }</span>{ line }</small>
            </button>
        },
        other => html! { <Sentence prose={Prose::from(other.clone())} /> },
    };
    prose.0.iter().map(part).collect()
}
