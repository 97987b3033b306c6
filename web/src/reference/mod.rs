//! The reference: a searchable list of the rules, a page for each, and the decoder of immediates.

mod decoder;
mod rule;

pub use decoder::Decode;
use decoder::Decoder;
use gloo::utils::document;
pub use rule::RuleDialog;
use rule::{RulePage, topic_title, use_catalogue};
use wavelens::view::{RuleEntry, release_name};
use yew::prelude::*;

use crate::browser::value_of;
use crate::state::{Action, use_store};

/// The detail that holds the id of the rule on screen. Without it the decoder is.
const PAGE: &str = "page";
const QUERY: &str = "reference-query";

#[function_component]
pub fn ReferenceView() -> Html {
    let store = use_store();
    let catalogue = use_catalogue(true);
    use_effect_with(catalogue.is_ok(), |_| {
        if let Ok(Some(entry)) = document().query_selector(".rule-list [aria-current]") {
            entry.scroll_into_view();
        }
    });
    let (catalogue, stand_in) =
        catalogue.map_or_else(|stand_in| (Default::default(), Some(stand_in)), |rules| (rules, None));
    let shown = catalogue.iter().find(|rule| Some(rule.id.as_str()) == store.work.detail(PAGE));
    let query = store.work.detail(QUERY).unwrap_or_default();
    let found: Vec<_> = catalogue.iter().filter(|rule| mentions(rule, query)).collect();
    let entry = |id: &str, title: &str, below: &str| {
        let is_shown = shown.map_or("", |rule| &rule.id) == id;
        html! {
            <button class="menu-item" aria-current={is_shown.then_some("page")} onclick={store.on(Action::Detail(PAGE, id.into()))}>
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
                <div class="side scrolls rule-list">
                    { entry("", "Decoder", "The immediates of waits and delays") }
                    { for found.chunk_by(|a, b| a.topic == b.topic).map(topic) }
                    { for stand_in }
                </div>
            </section>
            <section class="pane side scrolls reference-page" aria-label="Reference page" tabindex="0">
                if let Some(rule) = shown {
                    <h2>{ &rule.title }</h2>
                    <RulePage rule={rule.clone()} />
                } else {
                    <Decoder />
                }
            </section>
        </div>
    }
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
