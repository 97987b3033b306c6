//! The ways in for the user's text: paste, drop and the file picker.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::document;
use js_sys::JsString;
use wasm_bindgen::prelude::*;
use wavelens::saved::Saved;
use web_sys::{ClipboardEvent, DragEvent, File, HtmlInputElement};
use yew::prelude::*;

use crate::browser::{read_file, target_within};
use crate::state::{Action, Store, Tab, Text, Work, use_store};
use crate::widgets::sentence;

// The binding in web-sys would copy the text into Rust, only for it to be copied back.
#[wasm_bindgen]
extern "C" {
    type Clipboard;
    #[wasm_bindgen(method, js_name = getData)]
    fn get_data(this: &Clipboard, format: &str) -> JsString;
}

/// Gives `Some` if it has dealt with the event.
type Handler = Box<dyn Fn(&Event) -> Option<()>>;

/// The text is code, or work that was saved as a file.
fn opening(name: String, text: Text) -> Action {
    let json = text.js().trim_start().starts_with("{", 0).then(|| text.read());
    let Some(json) = json.filter(|json| Saved::is_file(json)) else { return Action::Open(Work::new(name, text), None) };
    match Saved::from_file(&json) {
        Ok(saved) => Action::Open(saved.into(), None),
        Err(error) => Action::Mishap(Some(sentence(&error.to_string()))),
    }
}

fn open_file(file: File, store: &Store) {
    let store = store.clone();
    wasm_bindgen_futures::spawn_local(async move {
        store.dispatch(match read_file(&file).await {
            Ok(text) => opening(file.name(), text.into()),
            Err(mishap) => Action::Mishap(Some(mishap)),
        });
    });
}

#[function_component]
pub fn FilePicker() -> Html {
    let store = use_store();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| open_file(file, &store));
        // Otherwise the same file could not be opened again.
        input.set_value("");
    };
    html! {
        <label class="button">
            { "Open file" }
            <input id="file-picker" class="visually-hidden" type="file" {onchange} />
        </label>
    }
}

/// A paste outside a field, or a file dropped anywhere, opens as new work.
#[hook]
pub fn use_paste_and_drop() {
    let store = use_store();
    use_effect_with(store.work.tab, move |&tab| {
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
            // In the editor a paste is an edit, unless it replaces everything.
            let replaces_all = target_within(event, "[data-all-selected]").is_some();
            if target_within(event, "input:not([type=range], [type=file]), textarea, [contenteditable]").is_some()
                && !(replaces_all && tab == Tab::Input)
            {
                return None;
            }
            let clipboard = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?;
            let text = Text::from(clipboard.unchecked_ref::<Clipboard>().get_data("text/plain"));
            (!text.is_blank()).then(|| pasting.dispatch(opening("Pasted text".into(), text)))
        };
        let listeners = [
            listen("paste", Box::new(on_paste)),
            listen(
                "dragover",
                Box::new(move |event| transfer(event)?.types().includes(&"Files".into(), 0).then_some(())),
            ),
            listen("drop", Box::new(move |event| transfer(event)?.files()?.get(0).map(|file| open_file(file, &store)))),
        ];
        move || drop(listeners)
    });
}
