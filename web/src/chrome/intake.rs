//! The ways in for the user's text: paste, drop and the file picker.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::document;
use wasm_bindgen::prelude::*;
use wavelens::fold;
use wavelens::saved::Saved;
use web_sys::{DragEvent, File, FileList, HtmlInputElement};
use yew::prelude::*;

use crate::browser::{pasted_text, read_file, target_within};
use crate::keeping;
use crate::state::{Action, Store, Tab, Text, Work, use_store};
use crate::widgets::sentence;

/// Gives `Some` if it has dealt with the event.
type Handler = Box<dyn Fn(&Event) -> Option<()>>;

fn is_one_line(text: &Text) -> bool {
    !text.js().trim().includes("\n", 0)
}

/// The text is code, or work that was saved as a file or a link.
fn work_in(work: Work) -> Result<Work, String> {
    let may_be_saved = work.text.js().trim_start().starts_with("{", 0) || is_one_line(&work.text);
    let text = if may_be_saved { work.text.read() } else { String::new() };
    let saved = match Saved::link_in(&text) {
        _ if Saved::is_file(&text) => Saved::from_file(&text),
        Some(link) => Saved::from_link(link),
        None => return Ok(work),
    };
    saved.map(Work::from).map_err(|error| sentence(&error.to_string()))
}

/// Makes one text of each source and the files that it includes, so that links and saved work hold them all.
fn with_included_files(works: Vec<Work>) -> Vec<Work> {
    // Large logs should not be copied only to find that they include nothing.
    if works.len() < 2 || !works.iter().any(|work| work.text.js().includes(".include", 0)) {
        return works;
    }
    let files: Vec<_> = works.iter().map(|work| (work.name.clone(), work.text.read())).collect();
    let whole = |(source, text): (usize, String)| Work { text: text.as_str().into(), ..works[source].clone() };
    fold::fold(&files).into_iter().map(whole).collect()
}

/// The text of `open` with `works` appended, if it includes each of them and holds none yet.
fn completed(open: &Work, works: &[Work]) -> Option<Text> {
    let mut text = open.text.js().includes(".include", 0).then(|| open.text.read())?;
    for work in works {
        fold::awaits(&text, &work.name).then_some(())?;
        fold::append_file(&mut text, &work.name, &work.name, &work.text.read());
    }
    (!works.is_empty()).then(|| text.as_str().into())
}

/// Opens the first, and puts the others under "Your texts".
fn open_files(files: &FileList, store: &Store) {
    let (files, store): (Vec<File>, _) = ((0..).map_while(|index| files.get(index)).collect(), store.clone());
    wasm_bindgen_futures::spawn_local(async move {
        let (mut works, mut mishaps) = (Vec::new(), Vec::new());
        for file in files {
            match read_file(&file)
                .await
                .and_then(|text| work_in(Work { tab: Tab::Overview, ..Work::new(file.name(), text) }))
            {
                Ok(work) => works.push(work),
                Err(mishap) => mishaps.push(mishap),
            }
        }
        if let Some(text) = completed(&store.work, &works) {
            keeping::edit(&store.work, text, &store);
            store
                .dispatch(Action::News(Some(format!("Added to the end of “{}”, which includes it.", store.work.name))));
        } else if let Some((first, others)) = with_included_files(works).split_first() {
            others.iter().for_each(|other| keeping::keep(other, &store));
            let news = match others {
                [] => None,
                [other] => Some(format!("“{}” is", other.name)),
                _ => Some(format!("The other {} files are", others.len())),
            };
            let news = news.map(|those| format!("“{}” is open. {those} under Examples, in “Your texts”.", first.name));
            store.dispatch(Action::All(vec![Action::Open(first.clone(), None), Action::News(news)]));
        }
        if !mishaps.is_empty() {
            store.dispatch(Action::Mishap(Some(mishaps.join(" "))));
        }
    });
}

#[function_component]
pub fn FilePicker() -> Html {
    let store = use_store();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.files().iter().for_each(|files| open_files(files, &store));
        // Otherwise the same file could not be opened again.
        input.set_value("");
    };
    html! {
        <label class="button">
            { "Open file" }
            <input id="file-picker" class="visually-hidden" type="file" multiple=true {onchange} />
        </label>
    }
}

/// A paste outside a field, or a file dropped anywhere, opens as new work.
#[hook]
pub fn use_paste_and_drop() {
    let store = use_store();
    // A dropped file may be for the text that is open.
    use_effect_with((store.work.tab, store.work.id.clone(), store.work.text.clone()), move |&(tab, ..)| {
        let listen = |name: &'static str, handle: Handler| {
            let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
            EventListener::new_with_options(&document(), name, options, move |event| {
                if handle(event).is_some() {
                    event.prevent_default();
                    event.stop_propagation();
                }
            })
        };
        let transfer = |event: &Event| event.dyn_ref::<DragEvent>()?.data_transfer();
        let pasting = store.clone();
        let on_paste = move |event: &Event| {
            let within = |selector| target_within(event, selector).is_some();
            let text = Text::from(pasted_text(event)?);
            // In the editor a paste is an edit, unless it is a link, or replaces everything and is no repair.
            let replaces_all = within("[data-all-selected]") && pasting.work.is_own_with(&text);
            let is_link = || is_one_line(&text) && Saved::link_in(&text.read()).is_some();
            let is_edit = within("[contenteditable]") && !replaces_all && !is_link();
            if is_edit || within("input:not([type=range], [type=file]), textarea") {
                return None;
            }
            let tab =
                if tab == Tab::Check && (replaces_all || pasting.work.text.is_blank()) { tab } else { Tab::Overview };
            let opening = (!text.is_blank()).then(|| work_in(Work { tab, ..Work::pasted(text) }))?;
            pasting
                .dispatch(opening.map_or_else(|mishap| Action::Mishap(Some(mishap)), |work| Action::Open(work, None)));
            Some(())
        };
        let listeners = [
            listen("paste", Box::new(on_paste)),
            listen(
                "dragover",
                Box::new(move |event| transfer(event)?.types().includes(&"Files".into(), 0).then_some(())),
            ),
            listen(
                "drop",
                Box::new(move |event| {
                    let files = transfer(event)?.files().filter(|files| files.length() > 0)?;
                    open_files(&files, &store);
                    Some(())
                }),
            ),
        ];
        move || drop(listeners)
    });
}
