//! What happened to the selected instruction in every pass.

use serde::{Deserialize, Serialize};
use wavelens::view::{Chapter, Position, Selection, Story, StoryEntry};
use wavelens::{Error, count};
use yew::prelude::*;

use super::pairing::PairingPanel;
use super::trial::TrialPanel;
use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, use_bench, use_store};
use crate::widgets::{highlighted, inert, outcome_class};

const MOST_ENTRIES_PER_PASS: usize = 40;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoryOf(Selection);

impl Question for StoryOf {
    type Answer = Option<Story>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.story(self.0, MOST_ENTRIES_PER_PASS))
    }
}

#[function_component]
pub fn StoryView() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let answer = use_answer(store.work.selection.map(StoryOf)).value;
    let Some(story) = answer.as_deref().and_then(Option::as_ref) else {
        let hint =
            "Select an instruction, with a click or with ↑ and ↓, to see what happened to it in every pass and why.";
        return html! { <p class="muted">{ hint }</p> };
    };
    let chapter = |chapter: &Chapter| {
        let entry = |entry: &StoryEntry| {
            let position = Position { pass: chapter.pass, step: entry.step };
            let repeat = |step: u32| {
                let position = Position { step, ..position };
                html! {
                    <button class="small" aria-label={format!("Step {}", step + 1)} onclick={store.on(Action::Visit(position))}
                        aria-current={(bench.position == Some(position)).then_some("step")}>{ step + 1 }</button>
                }
            };
            let times = entry.repeats.len() + 1;
            let when = if times > 1 { format!("{times} times, first at step") } else { "step".into() };
            html! { <>
                <button class={classes!("entry", outcome_class(entry.outcome))} onclick={store.on(Action::Visit(position))}
                    aria-current={(bench.position == Some(position)).then_some("step")}>
                    <small><b>{ &entry.headline.badge }</b>{ format!(" · {when} {} · {}", entry.step + 1, entry.part.label()) }</small>
                    <span>{ inert(&entry.headline.sentence) }</span>
                </button>
                if times > 1 {
                    <details class={classes!("repeats", outcome_class(entry.outcome))}>
                        <summary>{ format!("The same rule at {}", count(times - 1, "more step")) }</summary>
                        <div>{ for entry.repeats.iter().copied().map(repeat) }</div>
                    </details>
                }
            </> }
        };
        html! {
            <>
                <h3>{ chapter.pass.title() }</h3>
                { for chapter.entries.iter().map(entry) }
                if !chapter.is_known {
                    <p class="muted">{ "It is not in this pass, or cannot be told from others here." }</p>
                } else if chapter.entries.is_empty() {
                    <p class="muted">{ "No decision concerns it." }</p>
                } else if chapter.omitted > 0 {
                    <p class="caption">{ format!("And {} more. The command “wavelens why” lists them all.", chapter.omitted) }</p>
                }
            </>
        }
    };
    html! {
        <>
            <code class="story-title">{ highlighted(&story.text, None) }</code>
            <p class="detail">
                { &story.about }{ " " }
                if let Some(line) = story.line {
                    <button class="link" onclick={store.on(Action::ShowLine(line))}>{ format!("Line {line}") }</button>
                }
            </p>
            <PairingPanel />
            <TrialPanel />
            if !story.hiding.is_empty() {
                <h3>{ "How much latency is hidden" }</h3>
                <ul class="lines">{ for story.hiding.iter().map(|line| html! { <li>{ inert(line) }</li> }) }</ul>
            }
            { for story.chapters.iter().map(chapter) }
        </>
    }
}
