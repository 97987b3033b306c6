//! The reference: a searchable list of the rules, a page for each, and the decoder of immediates.

mod decoder;
mod rule;

use std::iter::successors;

pub use decoder::Decode;
use decoder::Decoder;
use gloo::utils::document;
pub use rule::RuleDialog;
use rule::{RulePage, topic_title, use_catalogue};
use wasm_bindgen::JsCast;
use wavelens::view::{RuleEntry, release_name};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::browser::{target_within, value_of};
use crate::state::{Action, Tab, use_store};
use crate::widgets::{GLOSSARY, Term, bring_into_view};

/// The detail that holds the id of the rule on screen. Without it the decoder is.
const PAGE: &str = "page";
const GLOSSARY_PAGE: &str = "glossary";
const QUERY: &str = "reference-query";

#[function_component]
pub fn ReferenceView() -> Html {
    let store = use_store();
    let catalogue = use_catalogue(true);
    use_effect_with(catalogue.is_ok(), |_| {
        if let Ok(Some(entry)) = document().query_selector(".rule-list [aria-current]") {
            bring_into_view(&entry);
        }
    });
    let (catalogue, stand_in) =
        catalogue.map_or_else(|stand_in| (Default::default(), Some(stand_in)), |rules| (rules, None));
    let shown = catalogue.iter().find(|rule| Some(rule.id.as_str()) == store.work.detail(PAGE));
    let query = store.work.detail(QUERY).unwrap_or_default();
    let found: Vec<_> = catalogue.iter().filter(|rule| mentions(rule, query)).collect();
    let shows_glossary = store.work.detail(PAGE) == Some(GLOSSARY_PAGE);
    let entry = |id: &str, title: &str, below: &str| {
        let is_shown = shown.map_or(if shows_glossary { GLOSSARY_PAGE } else { "" }, |rule| &rule.id) == id;
        // The arrows go through the list, so that Tab can go past it.
        let tabindex = if is_shown || id.is_empty() { "0" } else { "-1" };
        html! {
            <button class="menu-item" {tabindex} aria-current={is_shown.then_some("page")} onclick={store.on(Action::Detail(PAGE, id.into()))}>
                <b>{ title }</b><span>{ below }</span>
            </button>
        }
    };
    let topic = |rules: &[&RuleEntry]| {
        html! { <><h3>{ topic_title(rules[0]) }</h3>{ for rules.iter().map(|rule| entry(&rule.id, &rule.title, &rule.id)) }</> }
    };
    html! {
        <div class="reference">
            <section class="pane" aria-label="Rules">
                <div class="rule-search">
                    <input type="search" aria-label="Search the rules" placeholder="Search the rules" value={query.to_owned()}
                        oninput={store.map(|event: InputEvent| Action::Detail(QUERY, value_of(&event)))} />
                    if stand_in.is_none() {
                        <span class="muted" role="status">{ format!("{} of {}", found.len(), catalogue.len()) }</span>
                    }
                </div>
                <div class="side scrolls rule-list" onkeydown={|event| _ = focus_neighbour(&event)}>
                    { entry("", "Decoder", "The immediates of waits and delays") }
                    { entry(GLOSSARY_PAGE, "Glossary", "What the words mean") }
                    { for found.chunk_by(|a, b| a.topic == b.topic).map(topic) }
                    { for stand_in }
                </div>
            </section>
            <section class="pane side scrolls reference-page" aria-label="Reference page" tabindex="0">
                if let Some(rule) = shown {
                    <h2>{ &rule.title }</h2>
                    <RulePage rule={rule.clone()} />
                } else if shows_glossary {
                    { glossary() }
                } else {
                    <Decoder />
                }
            </section>
        </div>
    }
}

pub fn show_glossary() -> Action {
    Action::All(vec![Action::Detail(PAGE, GLOSSARY_PAGE.into()), Action::ShowTab(Tab::Reference)])
}

fn glossary() -> Html {
    let entry = |Term { term, meaning, .. }: &Term| html! { <><dt>{ term }</dt><dd>{ meaning }</dd></> };
    html! { <><h2>{ "Glossary" }</h2><dl class="glossary">{ for GLOSSARY.iter().map(entry) }</dl></> }
}

fn focus_neighbour(event: &KeyboardEvent) -> Option<()> {
    let beside = match &*event.key() {
        "ArrowDown" => Element::next_element_sibling,
        "ArrowUp" => Element::previous_element_sibling,
        _ => return None,
    };
    event.prevent_default();
    let mut others = successors(beside(&target_within(event, "button")?), beside);
    others.find(|other| other.tag_name() == "BUTTON")?.unchecked_into::<HtmlElement>().focus().ok()
}

/// Whether the rule's page has every word of `query`. The name of a GPU also finds the rules that hold on it.
fn mentions(rule: &RuleEntry, query: &str) -> bool {
    let RuleEntry { id, title, upstream, when, effect, why, .. } = rule;
    let (topic, upstream) = (topic_title(rule), upstream.as_deref().unwrap_or_default());
    let marks =
        [("quirk", rule.quirk), ("undocumented", rule.undocumented)].map(|(mark, is)| if is { mark } else { "" });
    let text = [id, title, topic, upstream, &rule.hardware(), when, effect, why, marks[0], marks[1]].join(" ");
    let changes =
        rule.changes.iter().map(|change| format!(" changed in {} {}", release_name(&change.compiler), change.what));
    let text = changes.fold(text, |text, change| text + &change).to_ascii_lowercase();
    query.to_ascii_lowercase().split_whitespace().all(|word| text.contains(word) || rule.holds_on(word))
}
