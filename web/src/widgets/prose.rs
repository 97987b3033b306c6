//! The engine's sentences. Every part is put in as text, never as markup.

use wavelens::view::{Prose, Span};
use yew::prelude::*;

use super::terms::with_terms;
use crate::state::{Action, use_bench, use_store};

#[derive(PartialEq, Properties)]
pub struct SentenceProps {
    pub prose: Prose,
}

/// Its instructions are those of the pass on screen.
#[function_component]
pub fn Sentence(SentenceProps { prose }: &SentenceProps) -> Html {
    let (store, bench) = (use_store(), use_bench());
    // A line can break after a button, so the punctuation that follows one is tied to it.
    let tied = |at: usize| match prose.0.get(at..at + 2) {
        Some([Span::Instr { .. }, Span::Text(text)]) if text.starts_with(['.', ',', ':', ';']) => &text[..1],
        _ => "",
    };
    let mut seen = Vec::new();
    let part = |(at, span): (usize, &Span)| match span {
        Span::Text(text) => with_terms(&text[at.checked_sub(1).map_or("", tied).len()..], &mut seen),
        Span::Code(text) => html! { <code>{ text }</code> },
        Span::Instr { id, text, line } => html! {
            <span class="tied">
                <button class="instr" title={line.map(|line| format!("Select line {line}"))} onclick={store.on(bench.select(*id))}>
                    { text }
                    if let Some(line) = line {
                        <small><span class="visually-hidden">{ " on line " }</span>{ line }</small>
                    }
                </button>
                { tied(at) }
            </span>
        },
        Span::Rule { id, text } => html! {
            <button class="link" onclick={store.on(Action::ShowRule(Some(id.clone())))}>{ text }</button>
        },
    };
    prose.0.iter().enumerate().map(part).collect()
}

/// A sentence with nothing to click, for use inside a button or about another pass.
pub fn inert(prose: &Prose) -> Html {
    without_links(prose, &mut |text| text.into())
}

/// The same with the glossary's terms marked, which no button may hold.
pub fn glossed(prose: &Prose) -> Html {
    let mut seen = Vec::new();
    without_links(prose, &mut |text| with_terms(text, &mut seen))
}

fn without_links(prose: &Prose, plain: &mut dyn FnMut(&str) -> Html) -> Html {
    let part = |span: &Span| match span {
        Span::Text(text) | Span::Rule { text, .. } => plain(text),
        Span::Code(text) | Span::Instr { text, line: None, .. } => html! { <code>{ text }</code> },
        Span::Instr { text, line: Some(line), .. } => {
            html! { <><code>{ text }</code><small>{ format!("\u{202f}{line}") }</small></> }
        }
    };
    prose.0.iter().map(part).collect()
}

/// Words in which `backticks` mark code.
pub fn words(text: &str) -> Html {
    inert(&text.into())
}

/// The same with the glossary's terms marked, for use outside buttons.
pub fn explained(text: &str) -> Html {
    glossed(&text.into())
}

/// Gives an error message, which the command prints after "error:", its capital and full stop.
pub fn sentence(message: &str) -> String {
    let mut letters = message.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
