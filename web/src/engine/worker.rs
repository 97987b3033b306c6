//! The worker's side of the connection.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use wavelens::Document;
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
    Answerer::of::<crate::editor::FirstLines>(),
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

/// A copy whose size changes seldom as the text is edited, so that it fits where the last one was.
fn with_room(text: &str) -> String {
    const STEP: usize = 1 << 20;
    let mut copy = String::with_capacity((text.len() + STEP).next_multiple_of(STEP));
    copy.push_str(text);
    copy
}

/// `change` has how many UTF-16 units stay at the start and at the end, and what goes between them.
fn apply(change: &Array, text: &mut String) {
    let [head, tail] = [0, 1].map(|index| change.get(index).as_f64().unwrap_or_default() as usize);
    let bytes_of = |units: usize, characters: &mut dyn Iterator<Item = char>| {
        let (mut bytes, mut passed) = (0, 0);
        while let Some(character) = characters.next().filter(|_| passed < units) {
            (bytes, passed) = (bytes + character.len_utf8(), passed + character.len_utf16());
        }
        bytes
    };
    let (head, tail) = match text.is_ascii() {
        true => (head, tail),
        false => (bytes_of(head, &mut text.chars()), bytes_of(tail, &mut text.chars().rev())),
    };
    text.replace_range(head..text.len() - tail, &change.get(2).as_string().unwrap_or_default());
}

/// Answers the page's questions from now on.
pub fn serve() {
    std::panic::set_hook(Box::new(|panic| post(&Response::Panicked(panic.to_string()))));
    let mut desk = Desk::new(String::new());
    // The text, once it has been changed or could not be read. Until then the desk's copy will do.
    let mut spare: Option<String> = None;
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        if event.data().is_string() {
            // The old text and its traces go first, so that both are never held at once.
            (desk, spare) = (Desk::new(String::new()), None);
            desk = Desk::new(event.data().as_string().unwrap_or_default());
            spare = desk.document().err().and_then(|_| event.data().as_string());
            return;
        }
        if let Some(change) = event.data().dyn_ref::<Array>() {
            let text = spare.get_or_insert_with(|| with_room(desk.document().map_or("", Document::as_pasted)));
            apply(change, text);
            desk = Desk::new(String::new());
            desk = Desk::new(with_room(text));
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
