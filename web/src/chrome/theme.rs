//! Light and dark. The page follows the system until the user chooses.

use gloo::utils::{document_element, window};
use yew::prelude::*;

use crate::browser::{recall, remember};

const STORAGE_KEY: &str = "wavelens.v1.theme";

#[function_component]
pub fn ThemeButton() -> Html {
    let chosen = use_state(|| recall(STORAGE_KEY));
    use_effect_with((*chosen).clone(), |chosen| {
        _ = document_element().set_attribute("data-theme", chosen.as_deref().unwrap_or("system"));
    });
    let onclick = move |_| {
        let system_is_dark =
            window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches());
        let other = if chosen.as_deref().map_or(system_is_dark, |theme| theme == "dark") { "light" } else { "dark" };
        remember(STORAGE_KEY, other);
        chosen.set(Some(other.into()));
    };
    html! {
        <button id="theme-button" class="icon" aria-label="Light or dark theme" title="Light or dark (t)" {onclick}>
            <svg viewBox="0 0 16 16" aria-hidden="true">
                <circle cx="8" cy="8" r="6" fill="none" stroke="currentColor" stroke-width="1.5" />
                <path d="M8 2a6 6 0 0 1 0 12z" />
            </svg>
        </button>
    }
}
