//! The gallery, as `static/examples/index.json` lists it.

use std::collections::BTreeMap;

use serde::Deserialize;
use wavelens::Pass;

use crate::browser::fetch_text;
use crate::state::{Action, Store, Tab, Work};

#[derive(Clone, PartialEq, Deserialize)]
pub struct Example {
    pub topic: String,
    pub title: String,
    pub about: String,
    /// In `static/examples`.
    pub file: String,
    pub pass: Option<Pass>,
    /// It opens at the first step that this rule decides.
    pub rule: Option<String>,
    pub picture: Option<String>,
    /// It opens in the Check tab.
    #[serde(default)]
    pub check: bool,
    #[serde(default)]
    pub options: BTreeMap<String, String>,
}

pub fn all() -> Vec<Example> {
    serde_json::from_str(include_str!("../../static/examples/index.json")).expect("a test reads the index")
}

pub fn open(example: &Example, store: &Store) {
    let (Example { title, file, pass, rule, picture, check, options, .. }, store) = (example.clone(), store.clone());
    let tab = if check { Tab::Check } else { Tab::Steps };
    wasm_bindgen_futures::spawn_local(async move {
        store.dispatch(match fetch_text(&format!("static/examples/{file}")).await {
            Ok(text) => Action::Open(
                Work { is_own: false, tab, pass, picture, options, ..Work::new(title, text.as_str()) },
                rule,
            ),
            Err(mishap) => Action::Mishap(Some(mishap)),
        });
    });
}

pub fn open_first(store: &Store) {
    all().iter().take(1).for_each(|example| open(example, store));
}
