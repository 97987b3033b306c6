//! The step's decision in words, with its evidence.

use wavelens::view::{Position, Stride};
use wavelens::{count, thousands};
use yew::prelude::*;

use crate::ask::NextFiringButton;
use crate::state::{Action, use_bench, use_store};
use crate::widgets::{PanelView, Sentence, outcome_class};

#[function_component]
pub fn Decision() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let step = bench.step();
    let inside = step.and_then(|step| step.evidence.sums_up.clone()).zip(bench.position).map(|(steps, here)| {
        let enter = vec![Action::StepBy(Stride::Decision), Action::GoTo(Position { step: steps.start, ..here })];
        html! {
            <p class="detail">
                <button class="link" onclick={store.on(Action::All(enter))}>{ "Step through its " }{ count(thousands(steps.len() as u64), "decision") }</button>
            </p>
        }
    });
    html! {
        <>
            <div class="headline" role="status" aria-live="polite" aria-atomic="true" data-step={bench.frame.as_ref().map(|frame| frame.position.step.to_string())}>
                if let Some(step) = step {
                    <span class={classes!("pill", "badge", outcome_class(step.outcome))}>{ &step.headline.badge }</span>
                    <p><Sentence prose={step.headline.sentence.clone()} /></p>
                } else if bench.frame.is_some() {
                    <p>{ "This pass has no decision to make in this code, on this GPU. It changes nothing." }</p>
                }
            </div>
            if let Some(step) = step {
                if !step.evidence.warning.is_empty() {
                    <p class="warning refused toned"><Sentence prose={step.evidence.warning.clone()} /></p>
                }
                if let Some(inside) = inside {
                    { inside }
                } else {
                    <p class="detail">
                        <Sentence prose={step.evidence.detail.clone()} />{ " " }
                        <button class="link" onclick={store.on(Action::ShowRule(Some(step.rule.clone())))}>
                            { "Rule " }{ &step.rule }
                        </button>
                        { " · " }
                        <NextFiringButton id="next-firing" class="link" rule={step.rule.clone()}>{ "Next firing" }</NextFiringButton>
                    </p>
                }
                { for step.evidence.panels.iter().map(|panel| html! { <PanelView panel={panel.clone()} /> }) }
            }
        </>
    }
}
