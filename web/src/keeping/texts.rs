//! Texts by id, in IndexedDB, since they can be far larger than local storage allows.

use js_sys::{Function, JsString, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::state::Text;

const DATABASE: &str = "wavelens";
const VERSION: u32 = 1;
const STORE: &str = "texts";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = indexedDB)]
    fn open(name: &str, version: u32) -> Result<Request, JsValue>;

    #[derive(Clone)]
    type Request;
    #[wasm_bindgen(method, getter)]
    fn result(this: &Request) -> JsValue;
    #[wasm_bindgen(method, js_name = addEventListener)]
    fn on(this: &Request, event: &str, listener: &Function);

    type Database;
    #[wasm_bindgen(method, js_name = createObjectStore)]
    fn create_store(this: &Database, name: &str);
    #[wasm_bindgen(method, catch)]
    fn transaction(this: &Database, store: &str, mode: &str) -> Result<Transaction, JsValue>;

    #[wasm_bindgen(extends = Request)]
    type Transaction;
    #[wasm_bindgen(method, js_name = objectStore)]
    fn store(this: &Transaction, name: &str) -> Store;

    type Store;
    #[wasm_bindgen(method)]
    fn get(this: &Store, key: &str) -> Request;
    #[wasm_bindgen(method)]
    fn put(this: &Store, value: &JsString, key: &str) -> Request;
    #[wasm_bindgen(method)]
    fn delete(this: &Store, key: &str) -> Request;
}

async fn outcome(source: &Request, success: &str, failure: &str) -> Option<()> {
    let settled = Promise::new(&mut |resolve, reject| {
        source.on(success, &resolve);
        source.on(failure, &reject);
    });
    JsFuture::from(settled).await.ok().map(drop)
}

/// `None` if the browser has no storage to give.
async fn transact(mode: &str, act: impl FnOnce(&Store) -> Request) -> Option<JsValue> {
    let opening = open(DATABASE, VERSION).ok()?;
    let create = {
        let opening = opening.clone();
        Closure::<dyn Fn()>::new(move || opening.result().unchecked_into::<Database>().create_store(STORE))
    };
    opening.on("upgradeneeded", create.as_ref().unchecked_ref());
    outcome(&opening, "success", "error").await?;
    let transaction = opening.result().unchecked_into::<Database>().transaction(STORE, mode).ok()?;
    let request = act(&transaction.store(STORE));
    outcome(&transaction, "complete", "abort").await?;
    Some(request.result())
}

pub async fn load(id: &str) -> Option<Text> {
    transact("readonly", |store| store.get(id)).await?.dyn_into::<JsString>().ok().map(Text::from)
}

/// Whether it is now stored.
pub async fn save(id: &str, text: &Text) -> bool {
    transact("readwrite", |store| store.put(text.js(), id)).await.is_some()
}

pub async fn delete(id: &str) {
    transact("readwrite", |store| store.delete(id)).await;
}
