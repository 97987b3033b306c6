//! "Your texts", in the menu of examples.

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;
use wavelens::count;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::shelf::{self, Entry};
use crate::state::{Action, use_store};

/// Storage is slow only while it writes a huge text.
const PATIENCE_MS: u32 = 400;

#[derive(PartialEq, Properties)]
pub struct YourTextsProps {
    /// What stands below. It waits for the list, which would otherwise push it away from under the pointer.
    pub children: Html,
}

#[function_component]
pub fn YourTexts(YourTextsProps { children }: &YourTextsProps) -> Html {
    let (changes, entries, is_due) = (use_state(|| 0), use_state(Vec::new), use_state_eq(|| false));
    use_effect_with(*changes, {
        let (entries, is_due, is_overdue) = (entries.setter(), is_due.setter(), is_due.setter());
        move |_| {
            spawn_local(async move {
                entries.set(shelf::entries().await);
                is_due.set(true);
            });
            let timer = Timeout::new(PATIENCE_MS, move || is_overdue.set(true));
            move || drop(timer)
        }
    });
    let on_change = Callback::from(move |()| changes.set(*changes + 1));
    let row = |entry: &Entry| html! { <Row key={entry.key.clone()} entry={entry.clone()} on_change={&on_change} /> };
    html! {
        <>
            if !entries.is_empty() {
                <section class="your-texts" aria-label="Your texts">
                    <h2>{ "Your texts" }</h2>
                    <div>{ for entries.iter().map(row) }</div>
                </section>
            }
            if *is_due { { children.clone() } }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    entry: Entry,
    on_change: Callback<()>,
}

#[function_component]
fn Row(RowProps { entry, on_change }: &RowProps) -> Html {
    let (store, is_renaming) = (use_store(), use_state_eq(|| false));
    let Entry { key, name, .. } = entry.clone();
    let is_open = shelf::key_of(&store.work.id) == key;
    if *is_renaming {
        let on_change = on_change.clone();
        let on_done = move |name: Option<String>| {
            is_renaming.set(false);
            let Some(name) = name else { return };
            shelf::rename(&key, &name);
            if is_open {
                store.dispatch(Action::Rename(name));
            }
            on_change.emit(());
        };
        return html! { <div class="shelf-item"><NameField {name} {on_done} /></div> };
    }

    let on_open = {
        let key = key.clone();
        move |_| {
            let (key, store) = (key.clone(), store.clone());
            spawn_local(async move {
                let gone = || Action::Mishap(Some("The browser no longer has that text.".into()));
                store.dispatch(shelf::open(&key).await.map_or_else(gone, |work| Action::Open(work, None)));
            });
        }
    };
    let on_remove = {
        let (question, on_change) =
            (format!("Remove “{name}” from this browser? This cannot be undone."), on_change.clone());
        move |_| {
            if window().confirm_with_message(&question).unwrap_or(false) {
                shelf::remove(&key);
                on_change.emit(());
            }
        }
    };
    let when = String::from(js_sys::Date::new(&entry.saved.into()).to_locale_string("default", &js_sys::Object::new()));
    let what = if entry.is_edited { "Edited" } else { "Added" };
    let when = if entry.saved > 0.0 { format!("{what} {when} · ") } else { String::new() };
    // Exact where it is short, to tell two versions of one text apart.
    let size = match entry.length {
        ..100_000 => count(entry.length, "character"),
        length => format!("{} kB", length.div_ceil(1000)),
    };
    html! {
        <div class="shelf-item">
            <button class="menu-item" popovertarget="examples" popovertargetaction="hide" onclick={on_open}>
                <b>{ &name } if is_open { { " " }<small class="pill current">{ "open" }</small> }</b>
                { for entry.preview.lines().map(|line| html! { <code class="clipped">{ line }</code> }) }
                <span>{ when + &size }</span>
            </button>
            <div class="shelf-actions">
                <button class="small" aria-label={format!("Rename {name}")} onclick={move |_| is_renaming.set(true)}>{ "Rename" }</button>
                <button class="small" aria-label={format!("Remove {name}")} onclick={on_remove}>{ "Remove" }</button>
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct NameFieldProps {
    name: String,
    /// With the new name, unless there is none.
    on_done: Callback<Option<String>>,
}

#[function_component]
fn NameField(NameFieldProps { name, on_done }: &NameFieldProps) -> Html {
    let field = use_node_ref();
    // Set once, so that no later drawing replaces what is being typed.
    use_effect_with((field.clone(), name.clone()), |(field, name)| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(name);
            _ = field.focus();
            field.select();
        }
    });
    let onblur = on_done.reform(|event: FocusEvent| {
        let name = event.target_unchecked_into::<HtmlInputElement>().value();
        Some(name.trim().to_owned()).filter(|name| !name.is_empty())
    });
    let onkeydown = |event: KeyboardEvent| {
        let field: HtmlInputElement = event.target_unchecked_into();
        match &*event.key() {
            "Enter" => {}
            "Escape" => field.set_value(""),
            _ => return,
        }
        event.prevent_default();
        _ = field.blur();
    };
    html! { <input ref={field} type="text" aria-label="Name" {onblur} {onkeydown} /> }
}
