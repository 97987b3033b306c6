//! Every text that has been open in this browser, with the place where it was left.

use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;
use wavelens::saved::Place;
use yew::prelude::*;

use super::texts;
use crate::browser::{recall, remember};
use crate::state::{Action, Store, Work, use_store};

const STORAGE_KEY: &str = "wavelens.v1.shelf";
/// Unchanged examples and links are kept only for the back button. The user's own texts stay until they are removed.
const MOST_BORROWED: usize = 30;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Item {
    pub id: String,
    pub is_own: bool,
    pub place: Place,
    /// Milliseconds since 1970.
    pub touched: f64,
    pub bytes: usize,
}

impl Item {
    pub fn of(work: &Work) -> Self {
        let (id, bytes) = (work.id.clone(), work.text.js().length() as usize);
        Self { id, is_own: work.is_own, place: work.place(), touched: js_sys::Date::now(), bytes }
    }

    /// `None` if its text is gone.
    pub async fn fetch(self) -> Option<Work> {
        let text = texts::load(&self.id).await?;
        // An entry in the history may be older than the first edit.
        let is_own = self.is_own || items().iter().any(|item| item.id == self.id && item.is_own);
        Some(Work { id: self.id, is_own, ..Work::at(self.place, text) })
    }
}

/// The latest first.
pub(super) fn items() -> Vec<Item> {
    recall(STORAGE_KEY).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

/// Read afresh each time, since another tab may have changed it.
fn update(change: impl FnOnce(&mut Vec<Item>)) {
    let mut items = items();
    change(&mut items);
    remember(STORAGE_KEY, &serde_json::to_string(&items).unwrap_or_default());
}

pub(super) fn put(item: Item) {
    update(|items| {
        items.retain(|other| other.id != item.id);
        items.insert(0, item);
    });
    items().iter().filter(|item| !item.is_own || item.bytes == 0).skip(MOST_BORROWED).for_each(|item| remove(&item.id));
}

fn remove(id: &str) {
    update(|items| items.retain(|item| item.id != id));
    let id = id.to_owned();
    spawn_local(async move { texts::delete(&id).await });
}

fn reopen(item: Item, store: Store) {
    spawn_local(async move {
        let gone = || Action::Mishap(Some("The browser no longer has that text.".into()));
        store.dispatch(item.fetch().await.map_or_else(gone, |work| Action::Open(work, None)));
    });
}

/// The user's own texts, for the menu of examples.
#[function_component]
pub fn ShelfSection() -> Html {
    let store = use_store();
    let removals = use_state(|| 0);
    let others = use_memo((store.work.id.clone(), *removals), |(open, _)| {
        items().into_iter().filter(|item| item.is_own && item.bytes > 0 && item.id != *open).collect::<Vec<_>>()
    });
    let entry = |item: &Item| {
        let when =
            String::from(js_sys::Date::new(&item.touched.into()).to_locale_string("default", &js_sys::Object::new()));
        let on_open = {
            let (item, store) = (item.clone(), store.clone());
            move |_| reopen(item.clone(), store.clone())
        };
        let on_remove = {
            let (item, removals) = (item.clone(), removals.clone());
            move |_| {
                let question = format!("Remove “{}” from this browser? This cannot be undone.", item.place.name);
                if gloo::utils::window().confirm_with_message(&question).unwrap_or(false) {
                    remove(&item.id);
                    removals.set(*removals + 1);
                }
            }
        };
        html! {
            <div class="shelf-item">
                <button class="menu-item" popovertarget="examples" popovertargetaction="hide" onclick={on_open}>
                    <b>{ &item.place.name }</b>
                    <span>{ format!("{when} · {} kB", item.bytes.div_ceil(1000)) }</span>
                </button>
                <button class="small" aria-label={format!("Remove {}", item.place.name)} onclick={on_remove}>{ "✕" }</button>
            </div>
        }
    };
    html! {
        if !others.is_empty() {
            <section><h2>{ "Your texts" }</h2>{ for others.iter().map(entry) }</section>
        }
    }
}
