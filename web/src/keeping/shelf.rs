//! The stored texts. `web/storage/` does the work, and says how tabs keep out of each other's way.

use js_sys::{Array, JsString, Promise};
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use wavelens::saved::Bookmark;

use super::drafts;
use crate::state::{Action, Splice, Store, Text, Work, new_id};

#[wasm_bindgen(js_namespace = wavelensShelf)]
extern "C" {
    /// What the text of the work with this id is stored under.
    #[wasm_bindgen(js_name = keyOf)]
    pub fn key_of(id: &str) -> String;
    /// Whether that is `key`, or what this page has made of `key` by editing it.
    #[wasm_bindgen(js_name = isStoredUnder)]
    pub fn is_stored_under(id: &str, key: &str) -> bool;
    pub fn rename(key: &str, name: &str);
    pub fn remove(key: &str);

    #[wasm_bindgen(js_name = keep)]
    fn keep_text(id: &str, text: &JsString, name: &str, is_own: bool) -> Promise;
    fn save(id: &str, text: &JsString, name: &str, is_own: bool, splice: Option<&Splice>) -> Promise;
    fn visit(id: &str, place: &str);
    fn load(id: &str, key: Option<&str>) -> Promise;
    fn pick(id: &str, key: &str) -> Promise;
    fn list() -> Promise;
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Entry {
    pub key: String,
    pub name: String,
    is_own: bool,
    pub is_edited: bool,
    /// When it was last changed, in milliseconds since 1970.
    pub saved: f64,
    pub length: usize,
    pub preview: String,
    /// JSON, perhaps of a later release.
    place: String,
}

/// Stores work that has just been opened.
pub fn keep(work: &Work, store: &Store) {
    report(keep_text(&work.id, work.text.js(), &work.name, work.is_own), work, store);
    remember_place(work);
}

/// The one way to change a text. It is stored as that of `work`, even if other work has been opened meanwhile.
pub fn edit(work: &Work, text: Text, store: &Store) {
    let work = Work { is_own: work.is_own_with(&text), ..work.clone() };
    if let Some(repair) = work.repair().filter(|_| !work.is_own)
        && drafts::keep(repair, &text.read()).is_none()
    {
        let mishap = "The browser would not store your repair, so turning the page would lose it.";
        store.dispatch(Action::Mishap(Some(mishap.into())));
    }
    report(save(&work.id, text.js(), &work.name, work.is_own, text.splice()), &work, store);
    store.dispatch(Action::Edit(work.id, text));
}

fn report(storing: Promise, work: &Work, store: &Store) {
    let (is_own, name, store) = (work.is_own, work.name.clone(), store.clone());
    spawn_local(async move {
        if !JsFuture::from(storing).await.is_ok_and(|is_stored| is_stored.is_truthy()) && is_own {
            let mishap =
                format!("The browser would not store “{name}”, so a reload would lose it. Save it under Share.");
            store.dispatch(Action::Mishap(Some(mishap)));
        }
    });
}

pub fn remember_place(work: &Work) {
    visit(&work.id, &work.place().to_stored());
}

/// The text that was stored under `key` when the history last saw it, or with no key the one last open.
pub async fn resume(key: Option<&str>) -> Option<Work> {
    let id = new_id();
    opened(load(&id, key), id).await
}

/// The text of an entry in the list.
pub async fn open(key: &str) -> Option<Work> {
    let id = new_id();
    opened(pick(&id, key), id).await
}

async fn opened(loading: Promise, id: String) -> Option<Work> {
    let found: Array = JsFuture::from(loading).await.ok()?.dyn_into().ok()?;
    let Entry { name, is_own, place, .. } = serde_json::from_str(&found.get(0).as_string()?).ok()?;
    let text = Text::from(found.get(1).dyn_into::<JsString>().ok()?);
    Some(Work { id, is_own, name, ..Work::at(Bookmark::salvage(&place), text) })
}

/// The user's own texts, the last open first.
pub async fn entries() -> Vec<Entry> {
    let json = JsFuture::from(list()).await.ok().and_then(|json| json.as_string());
    json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}
