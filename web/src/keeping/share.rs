//! The Share menu: a link, a file and Markdown of the shader on screen, the whole text, and exports.

use wavelens::view::Topic;
use yew::prelude::*;

use super::offer::{Offer, file_stem, item};
use crate::browser::download;
use crate::engine::questions::Export;
use crate::engine::use_connection;
use crate::state::{Action, Tab, use_bench, use_store};
use crate::widgets::Menu;

const OF_SHADER: &[(&str, &str)] = &[
    ("Copy a link", "The code, the settings and this view are all in the link. Nothing is uploaded."),
    ("Save as a file", "The same, at any size. Open or drop the file to come back here."),
    ("Copy as Markdown", "The decision on screen or else the shader’s figures, with the link."),
];
const OF_WHOLE_TEXT: &[(&str, &str)] =
    &[("Link to the whole text", "Only a short text fits."), ("Save the whole text", "Every shader, and this view.")];

#[function_component]
pub fn ShareMenu() -> Html {
    html! { <Menu id="share" class="primary" label={html! { "Share" }}><Items /></Menu> }
}

#[function_component]
fn Items() -> Html {
    let (store, bench, connection) = (use_store(), use_bench(), use_connection());
    let ticket = use_mut_ref(|| None);
    let mut place = store.work.place();
    bench.position.into_iter().for_each(|position| (place.pass, place.step) = (Some(position.pass), position.step));
    let step = bench.position.filter(|_| store.work.tab == Tab::Steps);
    // A text that gives no run has no shader to cut out.
    let topic = bench.refusal.is_none().then(|| step.map_or(Topic::Shader, Topic::Step));
    let shaders = bench.shaders.as_deref().filter(|shaders| shaders.len() > 1 && topic.is_some());
    let shader = shaders.and_then(|shaders| shaders.get(place.shader as usize).or(shaders.last()));
    let stem = file_stem(&store.work.name);
    let export = |what: Export, name: String, media_type: &'static str| {
        let (connection, store, ticket) = (connection.clone(), store.clone(), ticket.clone());
        move |_| {
            let (name, store) = (name.clone(), store.clone());
            let deliver = move |answer: Result<String, String>| match answer {
                Ok(contents) => _ = download(&name, media_type, &contents),
                Err(cause) => store.dispatch(Action::Mishap(Some(cause))),
            };
            *ticket.borrow_mut() = Some(connection.ask(&what, deliver));
        }
    };
    let listing = match store.work.tab {
        Tab::Input | Tab::Overview | Tab::Check => {
            let (name, text) = (format!("{stem}.txt"), store.work.text.clone());
            let save = move |_| _ = download(&name, "text/plain", &text.read());
            Some(item("The listing", "The whole text, with your edits and fixes.", save.into()))
        }
        Tab::Steps => bench.position.filter(|_| bench.given_up().is_none()).map(|position| {
            let save = export(Export::Listing(position), format!("{stem}.step.txt"), "text/plain");
            item(
                "The listing",
                "The program at this step, as text. Later steps may still add waits to it.",
                save.into(),
            )
        }),
        Tab::Compare | Tab::Reference => None,
    };
    let finished = export(Export::FinishedCode, format!("{stem}.finished.txt"), "text/plain");
    let trace = export(Export::Trace, format!("{stem}.trace.json"), "application/json");
    html! {
        <div class="share">
            if let Some(shader) = shader { <h2 class="clipped">{ format!("This shader: {}", shader.title) }</h2> }
            <Offer place={place.clone()} {topic} words={OF_SHADER} />
            if let Some(shaders) = shaders {
                <h2>{ format!("All {} shaders", shaders.len()) }</h2>
                <Offer {place} topic={None::<Topic>} words={OF_WHOLE_TEXT} />
            }
            <h2>{ "Export" }</h2>
            { listing }
            if bench.given_up().is_some() {
                <p class="caption">{ "A pass gave up, so the passes’ code and trace are not offered: the code could lack its waits." }</p>
            } else if bench.position.is_some() {
                { item("The finished code", "This shader after the last pass, as text.", finished.into()) }
                { item("The trace", "Every decision of every pass, as JSON.", trace.into()) }
                <p class="caption">{ "The dependency graph saves itself as SVG, from its own toolbar." }</p>
            }
        </div>
    }
}
