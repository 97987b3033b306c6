//! The button that shares one finding, with only its shader.

use wavelens::view::{Prose, Topic};
use yew::prelude::*;

use super::offer::Offer;
use crate::state::{Tab, Work, new_id, use_store};
use crate::widgets::Menu;

#[derive(PartialEq, Properties)]
pub struct ShareFindingProps {
    pub heading: String,
    pub text: Prose,
    /// The lines of the text that the Markdown quotes.
    pub lines: Vec<u32>,
    /// What the link's place sets, so that it opens at this finding. Lines are numbered anew there, so none may name one.
    pub details: Vec<(&'static str, String)>,
    #[prop_or(Tab::Overview)]
    pub tab: Tab,
}

const WORDS: &[(&str, &str)] = &[
    ("Copy a link", "It opens at this finding, and holds only its shader. Nothing is uploaded."),
    ("Save as a file", "The same, for a shader of any size."),
    ("Copy as Markdown", "The finding in words, its lines of code and the link."),
];

#[function_component]
pub fn ShareFinding(ShareFindingProps { heading, text, lines, details, tab }: &ShareFindingProps) -> Html {
    let (store, id) = (use_store(), use_memo((), |()| format!("share-{}", new_id())));
    let mut place = Work { tab: *tab, ..store.work.clone() }.place();
    place.details.extend(details.iter().map(|(key, value)| ((*key).into(), value.clone())));
    let topic = Topic::Finding { heading: heading.clone(), text: text.clone(), lines: lines.clone() };
    let label = html! { <>{ "Share" }<span class="visually-hidden">{ " this finding" }</span></> };
    html! {
        <Menu id={(*id).clone()} class={classes!("small", "share-finding")} {label}>
            <div class="share"><Offer {place} topic={Some(topic)} words={WORDS} /></div>
        </Menu>
    }
}
