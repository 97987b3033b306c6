//! The Compare tab: two values of one setting, or two texts.

mod contrast;
mod figures;
mod own_values;
mod settings;
mod sides;
mod texts;
mod totals;

use yew::prelude::*;

use crate::engine::Answerer;
use crate::state::use_store;
pub use own_values::OwnValues;
use settings::SettingsView;
pub use sides::{KEY, VALUES};
use texts::TextsView;
use texts::questions::{DiffOf, PairOf, SetAside};
pub use totals::KeptTotals;

pub const QUESTIONS: &[Answerer] = &[
    Answerer::of::<contrast::ContrastOf>(),
    Answerer::of::<totals::ChangeOf>(),
    Answerer::of::<OwnValues>(),
    Answerer::of::<SetAside>(),
    Answerer::of::<DiffOf>(),
    Answerer::of::<PairOf>(),
];

/// Stands where a setting's key would, so that whatever links to a setting also leaves the texts.
const TEXTS: &str = "texts";

#[function_component]
pub fn CompareView() -> Html {
    let store = use_store();
    let has_texts = store.work.detail(KEY) == Some(TEXTS);
    let mode = |key: &str, title: &str| {
        let is_chosen = has_texts == (key == TEXTS);
        html! { <button aria-pressed={is_chosen.to_string()} onclick={(!is_chosen).then(|| store.on(sides::choose(key.into())))}>{ title }</button> }
    };
    let modes = html! { <div class="compare-modes" role="group" aria-label="What to compare">{ mode("", "Two settings") }{ mode(TEXTS, "Two texts") }</div> };
    html! { if has_texts { <TextsView>{ modes }</TextsView> } else { <SettingsView>{ modes }</SettingsView> } }
}
