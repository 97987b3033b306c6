//! The menu of examples.

use wavelens::view::release_name;
use yew::prelude::*;

use crate::examples::{self, Example};
use crate::keeping::YourTexts;
use crate::state::use_store;
use crate::widgets::Menu;

#[function_component]
pub fn Gallery() -> Html {
    html! { <Menu id="examples" label={html! { "Examples" }}><Examples /></Menu> }
}

#[function_component]
fn Examples() -> Html {
    let store = use_store();
    let all = examples::all();
    let item = |example: &Example| {
        let onclick = {
            let (example, store) = (example.clone(), store.clone());
            move |_| examples::open(&example, &store)
        };
        html! {
            <button class="menu-item" popovertarget="examples" popovertargetaction="hide" {onclick}>
                <b>{ &example.title }</b>
                <span>{ &example.about }{ example.compiler.as_deref().map(|id| format!(" From {}.", release_name(id).replace(' ', "\u{a0}"))) }</span>
            </button>
        }
    };
    let topic = |examples: &[Example]| html! { <section><h2>{ &examples[0].topic }</h2>{ for examples.iter().map(item) }</section> };
    html! { <YourTexts><div class="gallery">{ for all.chunk_by(|a, b| a.topic == b.topic).map(topic) }</div></YourTexts> }
}
