//! The top bar.

use yew::prelude::*;

use super::gallery::Gallery;
use super::intake::FilePicker;
use super::settings::{SwitchesMenu, TargetMenu};
use super::theme::ThemeButton;
use crate::keeping::ShareMenu;
use crate::learn::LessonsButton;
use crate::state::{Action, Tab, use_store};

#[function_component]
pub fn Header() -> Html {
    let store = use_store();
    html! {
        <header>
            <h1>{ "Wavelens" }</h1>
            <Gallery />
            <button onclick={store.on(Action::ShowTab(Tab::Input))}>{ "Edit or paste" }</button>
            <FilePicker />
            <TargetMenu />
            <SwitchesMenu />
            <span class="spacer" />
            <button aria-pressed={(store.work.tab == Tab::Compare).to_string()} onclick={store.on(Action::ShowTab(Tab::Compare))}>{ "Compare" }</button>
            <LessonsButton />
            <button aria-pressed={(store.work.tab == Tab::Reference).to_string()} onclick={store.on(Action::ShowTab(Tab::Reference))}>{ "Reference" }</button>
            <ThemeButton />
            <button class="icon" aria-label="Keyboard shortcuts" title="Keyboard shortcuts, tour and glossary (?)" onclick={store.on(Action::ShowKeys(true))}>
                { "?" }
            </button>
            <ShareMenu />
        </header>
    }
}
