//! The glossary's terms, marked in sentences. A pointer, a tap or the focus opens a term's meaning.

use std::sync::LazyLock;

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{body, document, document_element};
use serde::Deserialize;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::browser::target_within;

const CARD: &str = "term-meaning";
/// In pixels, from the term and from the window's edge.
const GAP: f64 = 6.0;

#[derive(Deserialize)]
pub struct Term {
    pub term: String,
    forms: Vec<String>,
    pub meaning: String,
}

pub static GLOSSARY: LazyLock<Vec<Term>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../static/glossary.json")).expect("a test reads it"));

/// The term that `text` starts with, and its length there. Of "lane" and "lane mask", the longer wins.
fn leading_term(text: &str) -> Option<(&'static Term, usize)> {
    let text = text.as_bytes();
    let fits = |form: &&String| {
        let form = form.as_bytes();
        let is_spelt = form[0].eq_ignore_ascii_case(&text[0]) && text.get(1..form.len()) == Some(&form[1..]);
        is_spelt && text.get(form.len()).is_none_or(|next| !is_in_word(*next))
    };
    let found = GLOSSARY.iter().flat_map(|term| term.forms.iter().filter(fits).map(move |form| (term, form.len())));
    found.max_by_key(|&(_, length)| length)
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

/// `text` with each term marked, unless it is among those `seen` already.
pub fn with_terms(text: &str, seen: &mut Vec<&'static str>) -> Html {
    let (bytes, mut parts, mut done, mut next) = (text.as_bytes(), Vec::new(), 0, 0);
    for at in 0..bytes.len() {
        let starts_word = at >= next && bytes[at].is_ascii_alphabetic() && (at == 0 || !is_in_word(bytes[at - 1]));
        let Some((Term { term, .. }, length)) = starts_word.then(|| leading_term(&text[at..])).flatten() else {
            continue;
        };
        next = at + length;
        if !seen.contains(&term.as_str()) {
            seen.push(term);
            parts.push(Html::from(&text[done..at]));
            parts.push(html! { <span class="term" tabindex="0" data-term={term.as_str()}>{ &text[at..next] }</span> });
            done = next;
        }
    }
    if parts.is_empty() { text.into() } else { parts.into_iter().chain([Html::from(&text[done..])]).collect() }
}

/// Serves every element that has a `data-term`, those of the lessons too.
#[hook]
pub fn use_term_cards() {
    use_effect_with((), |()| {
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let listen = |name, handle: fn(&Event)| EventListener::new_with_options(&document(), name, options, handle);
        let listeners = [
            listen("mouseover", |event| _ = show(event)),
            listen("focusin", |event| _ = show(event)),
            listen("click", |event| _ = show(event)),
            // A listener that may cancel these two would slow all scrolling.
            EventListener::new(&document(), "wheel", |_| _ = hide()),
            EventListener::new(&document(), "touchmove", |_| _ = hide()),
            listen("keydown", |event| {
                // The key is for the card alone, and not for a dialog or a selection behind it.
                if hide().is_some() && event.dyn_ref::<KeyboardEvent>().is_some_and(|it| it.key() == "Escape") {
                    event.prevent_default();
                }
            }),
        ];
        move || drop(listeners)
    });
}

fn hide() -> Option<()> {
    document().get_element_by_id(CARD).map(|card| card.remove())
}

fn show(event: &Event) -> Option<()> {
    hide();
    let marked = target_within(event, "[data-term]")?;
    let name = marked.get_attribute("data-term")?;
    let Term { term, meaning, .. } = GLOSSARY.iter().find(|known| known.term == name)?;
    let card: HtmlElement = document().create_element("p").ok()?.unchecked_into();
    for (attribute, value) in [("id", CARD), ("role", "tooltip"), ("popover", "manual"), ("data-title", term)] {
        card.set_attribute(attribute, value).ok()?;
    }
    card.set_text_content(Some(meaning));
    marked.set_attribute("aria-describedby", CARD).ok()?;
    // Outside a modal dialog, a screen reader would not find it.
    marked.closest("dialog").ok()?.unwrap_or_else(|| body().into()).append_child(&card).ok()?;
    card.show_popover().ok()?;

    let (word, own, page) = (marked.get_bounding_client_rect(), card.get_bounding_client_rect(), document_element());
    let left = word.left().min(f64::from(page.client_width()) - own.width() - GAP).max(GAP);
    let fits_below = word.bottom() + own.height() + 2.0 * GAP < f64::from(page.client_height());
    let top = if fits_below { word.bottom() + GAP } else { word.top() - own.height() - GAP };
    card.set_attribute("style", &format!("left: {}px; top: {}px", left as i32, top as i32)).ok()
}
