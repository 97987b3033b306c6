//! The items that share one thing: copy a link, save a file, copy Markdown. Below them stands what came of it.

use gloo::utils::window;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use wavelens::saved::{Bookmark, Saved};
use wavelens::view::{Extent, Topic};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::parcel::{Form, Pack, Parcel};
use crate::browser::download;
use crate::engine::use_connection;
use crate::state::{use_bench, use_store};
use crate::widgets::sentence;

#[derive(Clone, PartialEq, Properties)]
pub struct OfferProps {
    pub place: Bookmark,
    /// Without one, the whole text is shared as it is, and there is no Markdown.
    pub topic: Option<Topic>,
    /// The title of each item, and what it says below: link, file and Markdown.
    pub words: &'static [(&'static str, &'static str)],
}

#[derive(Clone, PartialEq)]
enum Progress {
    Working,
    Failed(String),
    Done { parcel: Parcel, is_copied: bool },
}

#[function_component]
pub fn Offer(props: &OfferProps) -> Html {
    let (store, bench, connection) = (use_store(), use_bench(), use_connection());
    let latest = use_state(|| None::<(OfferProps, Form, Progress)>);
    let shaders = bench.shaders.as_deref().map_or(&[][..], Vec::as_slice);
    let title = shaders.get(props.place.shader as usize).filter(|_| shaders.len() > 1 && props.topic.is_some());
    let stem = file_stem(title.map_or(&props.place.name, |shader| &shader.title));
    let start = {
        let (props, latest, text) = (props.clone(), latest.setter(), store.work.text.clone());
        Callback::from(move |form: Form| {
            let (props, latest, text, connection) = (props.clone(), latest.clone(), text.clone(), connection.clone());
            let name = format!("{stem}.wavelens.json");
            latest.set(Some((props.clone(), form.clone(), Progress::Working)));
            spawn_local(async move {
                let pack = Pack { place: props.place.to_stored(), address: address(), form: form.clone() };
                let answer = match props.topic {
                    Some(_) => connection.answer(&pack).await,
                    None => Ok(whole(Saved { place: props.place.clone(), text: text.read() }, pack)),
                };
                let progress = match answer {
                    Err(cause) => Progress::Failed(cause),
                    Ok(Parcel { contents, extent }) if form == Form::File => {
                        download(&name, "application/json", &contents);
                        Progress::Done { parcel: Parcel { contents: name, extent }, is_copied: false }
                    }
                    Ok(parcel) => Progress::Done { is_copied: copy(&parcel.contents).await, parcel },
                };
                latest.set(Some((props, form, progress)));
            });
        })
    };
    let has_others = shaders.len() > 1 && props.topic.is_some();
    let forms = [Form::Link, Form::File].into_iter().chain(props.topic.clone().map(Form::Markdown));
    let entry = |(form, &(title, about)): (Form, &(&str, &str))| {
        let own = latest.as_ref().filter(|(asked, chosen, _)| asked == props && *chosen == form);
        let outcome = own.map(|(_, _, progress)| outcome(&form, progress, has_others));
        html! { <>{ item(title, about, start.reform(move |_| form.clone())) }<div role="status">{ outcome }</div></> }
    };
    forms.zip(props.words).map(entry).collect()
}

pub fn item(title: &str, about: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="menu-item" {onclick}><b>{ title }</b><span>{ about }</span></button> }
}

/// This needs no worker, so even a text that the engine refuses or is busy with can be kept.
fn whole(saved: Saved, Pack { address, form, .. }: Pack) -> Parcel {
    let contents = if form == Form::File { Some(saved.to_file()) } else { saved.to_link().map(|link| address + &link) };
    Parcel { extent: contents.is_some().then_some(Extent::Whole), contents: contents.unwrap_or_default() }
}

fn address() -> String {
    format!("{}#", window().location().href().unwrap_or_default().split('#').next().unwrap_or_default())
}

/// Over plain HTTP there is no clipboard. Then the user copies from the field.
async fn copy(text: &str) -> bool {
    !text.is_empty()
        && window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

/// `has_others` says that one shader of several was asked for.
fn outcome(form: &Form, progress: &Progress, has_others: bool) -> Html {
    let note = |class: &'static str, text: &str| html! { <p {class}>{ text }</p> };
    let (Parcel { contents, extent }, is_copied) = match progress {
        Progress::Working => return note("muted", "Working…"),
        Progress::Failed(cause) => return note("bad", &sentence(cause)),
        Progress::Done { parcel, is_copied } => (parcel, *is_copied),
    };
    if contents.is_empty() {
        let what = if has_others { "Even this shader alone" } else { "This text" };
        return note("warn", &format!("{what} is too long for a link. Save it as a file instead."));
    }
    // A text area selects in the same way.
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    let copied = note("good", if is_copied { "✓ Copied." } else { "Copy it from this field." });
    let made = match form {
        Form::File => note("good", &format!("✓ Saved as {contents}.")),
        Form::Link => {
            html! { <><input type="text" readonly=true aria-label="Link" value={contents.clone()} {onfocus} />{ copied }</> }
        }
        Form::Markdown(_) => {
            html! { <><textarea readonly=true aria-label="Markdown" value={contents.clone()} {onfocus} />{ copied }</> }
        }
    };
    let remark = match extent {
        None => note("warn", "There was no room for a link. Attach the file."),
        Some(Extent::Lean) => note("muted", "The link leaves out what no pass reads, such as the NIR."),
        Some(Extent::Whole) if has_others => note("warn", "This shader depends on the others, so it holds them too."),
        Some(_) => Html::default(),
    };
    html! {
        <>
            { made }{ remark }
            if *form == Form::Link && contents.len() > Saved::SAFE_LINK_CHARACTERS {
                { note("warn", &format!("It has {} characters, and some programs cut links that long. A file is safer.", contents.len())) }
            }
        </>
    }
}

pub fn file_stem(name: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).collect();
    if words.is_empty() { "shader".into() } else { words.join("-").to_lowercase() }
}
