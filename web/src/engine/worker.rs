//! The worker's side of the connection.

use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::desk::Desk;
use super::protocol::{Answerer, Request, Response};
use super::questions;
use crate::pictures::{barriers, graph, pressure, statistics, timeline};
use crate::{ask, compare, keeping, learn, overview, reference, workbench};

const QUESTIONS: &[&[Answerer]] =
    &[OTHERS, graph::QUESTIONS, compare::QUESTIONS, overview::QUESTIONS, workbench::QUESTIONS, keeping::QUESTIONS];

const OTHERS: &[Answerer] = &[
    Answerer::of::<questions::Shaders>(),
    Answerer::of::<questions::Summary>(),
    Answerer::of::<questions::Blocks>(),
    Answerer::of::<questions::BlockOf>(),
    Answerer::of::<questions::BlockShares>(),
    Answerer::of::<barriers::BarriersAt>(),
    Answerer::of::<pressure::PressureAt>(),
    Answerer::of::<timeline::TimelineAt>(),
    Answerer::of::<statistics::Figures>(),
    Answerer::of::<questions::BeforeAndAfter>(),
    Answerer::of::<questions::Showcase>(),
    Answerer::of::<questions::Export>(),
    Answerer::of::<crate::check::questions::Findings>(),
    Answerer::of::<crate::check::questions::EveryGeneration>(),
    Answerer::of::<crate::check::questions::Between>(),
    Answerer::of::<crate::check::questions::RepairOf>(),
    Answerer::of::<crate::check::questions::VerdictsFrom>(),
    Answerer::of::<crate::check::questions::MendingStep>(),
    Answerer::of::<crate::check::questions::MissingAtAGlance>(),
    Answerer::of::<ask::NextFiring>(),
    Answerer::of::<ask::StoryOf>(),
    Answerer::of::<ask::TryMove>(),
    Answerer::of::<ask::PairingOf>(),
    Answerer::of::<ask::Search>(),
    Answerer::of::<ask::HighlightsOf>(),
    Answerer::of::<learn::NthFiring>(),
    Answerer::of::<learn::Judge>(),
    Answerer::of::<reference::Decode>(),
];

fn post(response: &Response) {
    // If this fails, the page is gone.
    _ = js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>().post_message(&response.to_message());
}

/// Answers the page's questions from now on.
pub fn serve() {
    std::panic::set_hook(Box::new(|panic| post(&Response::Panicked(panic.to_string()))));
    let mut desk = Desk::new(String::new());
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        if event.data().is_string() {
            // The old text and its traces go first, so that both are never held at once.
            desk = Desk::new(String::new());
            desk = Desk::new(event.data().as_string().unwrap_or_default());
            return;
        }
        post(&Response::Answer(Request::from_message(&event.data()).and_then(|request| {
            desk.scope = request.scope.clone();
            let answer = QUESTIONS.iter().copied().flatten().find_map(|answerer| answerer.0(&request, &mut desk));
            answer.unwrap_or_else(|| Err(format!("The worker does not know the question {}.", request.name)))
        })));
    });
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    scope.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}
