//! The Share menu: a link, a file, and exports.

use gloo::utils::window;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use wavelens::saved::Saved;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser::download;
use crate::engine::questions::Export;
use crate::engine::use_connection;
use crate::state::{Action, Tab, Work, use_bench, use_store};
use crate::widgets::Menu;

/// Chat programs and trackers start to cut links at about this length.
const SAFE_LINK_CHARACTERS: usize = 8000;

#[derive(Clone, PartialEq)]
enum Link {
    TooLong,
    Made { address: String, is_copied: bool },
}

#[function_component]
pub fn ShareMenu() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let connection = use_connection();
    let made = use_state(|| None::<(Work, Link)>);
    let ticket = use_mut_ref(|| None);

    let saved = {
        let (work, position) = (store.work.clone(), bench.position);
        move || {
            let mut place = work.place();
            position.into_iter().for_each(|position| (place.pass, place.step) = (Some(position.pass), position.step));
            Saved { place, text: work.text.read() }
        }
    };
    let copy_link = {
        let (saved, made, work) = (saved.clone(), made.setter(), store.work.clone());
        move |_| {
            let (fragment, made, work) = (saved().to_link(), made.clone(), work.clone());
            spawn_local(async move {
                let link = match fragment {
                    Some(fragment) => copy(fragment).await,
                    None => Link::TooLong,
                };
                made.set(Some((work, link)));
            });
        }
    };
    let stem = file_stem(&store.work.name);
    let save = {
        let name = format!("{stem}.wavelens.json");
        move |_| _ = download(&name, "application/json", &saved().to_file())
    };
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
    let item = |title: &str, about: &str, onclick: Callback<MouseEvent>| {
        html! { <button class="menu-item" {onclick}><b>{ title }</b><span>{ about }</span></button> }
    };
    let listing = match store.work.tab {
        Tab::Input | Tab::Overview | Tab::Check => {
            let (name, text) = (format!("{stem}.txt"), store.work.text.clone());
            let save = move |_| _ = download(&name, "text/plain", &text.read());
            Some(item("The listing", "The text in the editor, with your edits and fixes.", save.into()))
        }
        Tab::Steps => bench.position.map(|position| {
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
        <Menu id="share" class="primary" label={html! { "Share" }}>
            <div class="share">
                { item("Copy a link", "The text, the settings and this step are all in the link. Nothing is uploaded.", copy_link.into()) }
                <div role="status">{ made.as_ref().filter(|(work, _)| *work == store.work).map(|(_, link)| link_view(link)) }</div>
                { item("Save as a file", "The same, for a text of any size. Open or drop the file to come back here.", save.into()) }
                <h2>{ "Export" }</h2>
                { listing }
                if bench.position.is_some() {
                    { item("The finished code", "This shader after the last pass, as text.", finished.into()) }
                    { item("The trace", "Every decision of every pass, as JSON.", trace.into()) }
                    <p class="caption">{ "The dependency graph saves itself as SVG, from its own toolbar." }</p>
                }
            </div>
        </Menu>
    }
}

async fn copy(fragment: String) -> Link {
    let here = window().location().href().unwrap_or_default();
    let address = format!("{}#{fragment}", here.split('#').next().unwrap_or_default());
    // Over plain HTTP there is no clipboard. Then the user copies from the field.
    let is_copied = window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(&address)).await.is_ok();
    Link::Made { address, is_copied }
}

fn link_view(link: &Link) -> Html {
    let Link::Made { address, is_copied } = link else {
        return html! { <p class="warn">{ "This text is too long for a link. Save it as a file instead." }</p> };
    };
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <>
            <input type="text" readonly=true aria-label="Link" value={address.clone()} {onfocus} />
            <p class="good">{ if *is_copied { "✓ Copied." } else { "Copy the link from this field." } }</p>
            if address.len() > SAFE_LINK_CHARACTERS {
                <p class="warn">{ format!("It has {} characters, and some programs cut links that long. A file is safer.", address.len()) }</p>
            }
        </>
    }
}

fn file_stem(name: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).collect();
    if words.is_empty() { "shader".into() } else { words.join("-").to_lowercase() }
}
