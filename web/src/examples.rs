//! The gallery, as `static/examples/index.json` lists it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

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
    /// The release that printed it, which the file itself shows or states.
    pub compiler: Option<String>,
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

pub fn all() -> &'static [Example] {
    static ALL: LazyLock<Vec<Example>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../static/examples/index.json")).expect("a test reads the index")
    });
    &ALL
}

/// The example that `work` is, as long as it has not been edited.
pub fn of(work: &Work) -> Option<&'static Example> {
    all().iter().find(|example| !work.is_own && example.title == work.name)
}

/// Whether it is the example that the page opens with.
pub fn is_first(work: &Work) -> bool {
    of(work).is_some_and(|example| example.title == all()[0].title)
}

impl Example {
    pub async fn fetch(&self) -> Result<Work, String> {
        let Self { title, file, pass, picture, check, options, .. } = self.clone();
        let tab = if check { Tab::Check } else { Tab::Steps };
        let text = fetch_text(&format!("static/examples/{file}")).await?;
        Ok(Work { is_own: false, tab, pass, picture, options, ..Work::new(title, text.as_str()) })
    }
}

pub fn open(example: &Example, store: &Store) {
    open_and(example, Action::All(Vec::new()), store);
}

pub fn open_and(example: &Example, then: Action, store: &Store) {
    let (example, store) = (example.clone(), store.clone());
    wasm_bindgen_futures::spawn_local(async move {
        store.dispatch(match example.fetch().await {
            Ok(work) => Action::All(vec![Action::Open(work, example.rule), then]),
            Err(mishap) => Action::Mishap(Some(mishap)),
        });
    });
}
