//! The worker's side of the connection.

use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::desk::Desk;
use super::protocol::{Question, Request, Response, decode, encode, name_of};
use super::questions;
use crate::pictures::{barriers, graph, pressure, statistics, timeline};
use crate::{ask, compare, learn, reference};

type Answerer = fn(&Request, &mut Desk) -> Option<Result<Vec<u8>, String>>;

const QUESTIONS: &[Answerer] = &[
    answer::<questions::Shaders>,
    answer::<questions::Summary>,
    answer::<questions::FrameAt>,
    answer::<questions::Blocks>,
    answer::<graph::GraphOf>,
    answer::<graph::DiagramAt>,
    answer::<barriers::BarriersAt>,
    answer::<pressure::PressureAt>,
    answer::<timeline::TimelineAt>,
    answer::<statistics::Figures>,
    answer::<questions::BeforeAndAfter>,
    answer::<questions::Showcase>,
    answer::<questions::Export>,
    answer::<crate::check::questions::Findings>,
    answer::<crate::check::questions::EveryGeneration>,
    answer::<crate::check::questions::Between>,
    answer::<crate::check::questions::RepairOf>,
    answer::<crate::check::questions::VerdictsFrom>,
    answer::<crate::check::questions::MendingStep>,
    answer::<crate::check::questions::MissingAtAGlance>,
    answer::<ask::NextFiring>,
    answer::<ask::StoryOf>,
    answer::<ask::TryMove>,
    answer::<ask::PairingOf>,
    answer::<ask::Search>,
    answer::<ask::HighlightsOf>,
    answer::<compare::ContrastOf>,
    answer::<compare::ChangeOf>,
    answer::<learn::NthFiring>,
    answer::<reference::Decode>,
];

fn answer<Q: Question>(request: &Request, desk: &mut Desk) -> Option<Result<Vec<u8>, String>> {
    (request.name == name_of::<Q>()).then(|| {
        let answer = decode::<Q>(&request.question)?.answer(desk).map_err(|error| error.to_string())?;
        Ok(encode(&answer))
    })
}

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
            let answer = QUESTIONS.iter().find_map(|answerer| answerer(&request, &mut desk));
            answer.unwrap_or_else(|| Err(format!("The worker does not know the question {}.", request.name)))
        })));
    });
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    scope.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}
