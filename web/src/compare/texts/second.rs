//! The second text: how it comes in, and how it is found again. It is stored like any other, and the work holds its key.

use std::cell::RefCell;

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, File, HtmlInputElement};
use yew::prelude::*;

use crate::browser::{pasted_text, read_file, target_within};
use crate::keeping;
use crate::state::{Action, Store, Text, Work, use_store};
use crate::widgets::{Select, choice};

/// The work's details that hold the choice.
const STORED_AS: &str = "compare.text";
pub const PARTNER: &str = "compare.partner";

#[derive(Clone, PartialEq)]
pub struct Second {
    /// Names this reading of it.
    pub id: String,
    pub name: String,
    pub text: Text,
}

#[derive(Clone, PartialEq)]
pub enum Found {
    NoneChosen,
    Loading,
    Gone,
    Here(Second),
}

thread_local! {
    /// The last one, with the id of the open work and its own key, so that a change of tab does not read it again.
    static LAST: RefCell<Option<((String, String), Found)>> = const { RefCell::new(None) };
}

#[hook]
pub fn use_second() -> Found {
    let (store, redraw) = (use_store(), use_force_update());
    let wanted = store.work.detail(STORED_AS).map(|key| (store.work.id.clone(), key.to_owned()));
    let known = LAST.with_borrow(|last| last.clone().filter(|(of, _)| Some(of) == wanted.as_ref()));
    let found = known.map_or(if wanted.is_some() { Found::Loading } else { Found::NoneChosen }, |(_, found)| found);
    use_effect_with(wanted.filter(|_| found == Found::Loading), |wanted| {
        let Some(wanted) = wanted.clone() else { return };
        spawn_local(async move {
            let found = stored(&wanted.1).await.map_or(Found::Gone, Found::Here);
            LAST.set(Some((wanted, found)));
            redraw.force_update();
        });
    });
    found
}

async fn stored(key: &str) -> Option<Second> {
    keeping::resume(Some(key)).await.map(|Work { id, name, text, .. }| Second { id, name, text })
}

/// An empty key leaves the work without a second text.
pub fn choose(key: String) -> Action {
    Action::All(vec![Action::Detail(STORED_AS, key), Action::Detail(PARTNER, String::new())])
}

fn take(name: String, text: Text, store: &Store) {
    if text.is_blank() {
        return store.dispatch(Action::Mishap(Some(format!("“{name}” is empty."))));
    }
    let work = Work::new(name, text);
    keeping::keep(&work, store);
    let Work { id, name, text, .. } = work;
    LAST.set(Some(((store.work.id.clone(), id.clone()), Found::Here(Second { id: id.clone(), name, text }))));
    store.dispatch(choose(id));
}

fn take_file(file: File, store: Store) {
    spawn_local(async move {
        match read_file(&file).await {
            Ok(text) => take(file.name(), text.into(), &store),
            Err(mishap) => store.dispatch(Action::Mishap(Some(mishap))),
        }
    });
}

/// While this is on screen, a paste or a dropped file is the second text. It listens on the window, and so comes before
/// the listeners that would open it as new work.
#[hook]
pub fn use_intake() {
    let store = use_store();
    use_effect_with(store.work.id.clone(), move |_| {
        let handle = move |event: &Event| {
            if let Some(drop) = event.dyn_ref::<DragEvent>() {
                take_file(drop.data_transfer()?.files()?.get(0)?, store.clone());
            } else {
                target_within(event, "input:not([type=file]), textarea").is_none().then_some(())?;
                let text = Text::from(pasted_text(event)?);
                take("Second pasted text".into(), (!text.is_blank()).then_some(text)?, &store);
            }
            event.prevent_default();
            event.stop_propagation();
            Some(())
        };
        let listeners = ["paste", "drop"].map(|name| {
            let (handle, options) =
                (handle.clone(), EventListenerOptions { phase: EventListenerPhase::Capture, passive: false });
            EventListener::new_with_options(&window(), name, options, move |event| _ = handle(event))
        });
        move || drop(listeners)
    });
}

/// The ways to choose it besides pasting and dropping.
#[function_component]
pub fn SecondPicker() -> Html {
    let (store, others) = (use_store(), use_state(Vec::new));
    use_effect_with((store.work.id.clone(), store.work.detail(STORED_AS).map(String::from)), {
        let others = others.setter();
        |(open, _)| {
            let open = keeping::key_of(open);
            spawn_local(async move {
                let entries = keeping::entries().await.into_iter().filter(|entry| entry.key != open);
                // Many are called "Pasted text", so each shows how it starts.
                others.set(entries.map(|it| choice(&it.key, &format!("{} · {}", it.name, it.preview))).collect());
            });
        }
    });
    let on_choose = store.map(choose);
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| take_file(file, store.clone()));
        input.set_value("");
    };
    html! {
        <div class="controls second-picker">
            <label class="button">{ "Open a second file" }<input class="visually-hidden" type="file" {onchange} /></label>
            if !others.is_empty() {
                <Select label="Second text from your texts" value="" {on_choose}>
                    <option value="" hidden=true>{ "From your texts" }</option>{ for others.iter().cloned() }
                </Select>
            }
        </div>
    }
}
