//! The top bar.

use wavelens::view::ShaderSummary;
use yew::prelude::*;

use super::gallery::Gallery;
use super::intake::FilePicker;
use super::settings::{SwitchesMenu, TargetMenu};
use super::theme::ThemeButton;
use crate::browser::value_of;
use crate::keeping::ShareMenu;
use crate::learn::LessonsButton;
use crate::state::{Action, Tab, use_bench, use_store};

#[function_component]
pub fn Header() -> Html {
    let store = use_store();
    html! {
        <header>
            <h1>{ "Wavelens" }</h1>
            <Gallery />
            <button onclick={store.on(Action::ShowTab(Tab::Input))}>{ "Edit or paste" }</button>
            <FilePicker />
            <ShaderPicker />
            <TargetMenu />
            <SwitchesMenu />
            <span class="spacer" />
            <button aria-pressed={(store.work.tab == Tab::Compare).to_string()} onclick={store.on(Action::ShowTab(Tab::Compare))}>{ "Compare" }</button>
            <LessonsButton />
            <button aria-pressed={(store.work.tab == Tab::Reference).to_string()} onclick={store.on(Action::ShowTab(Tab::Reference))}>{ "Reference" }</button>
            <ThemeButton />
            <button class="icon" aria-label="Keyboard shortcuts" title="Keyboard shortcuts (?)" onclick={store.on(Action::ShowKeys(true))}>
                { "?" }
            </button>
            <ShareMenu />
        </header>
    }
}

#[function_component]
fn ShaderPicker() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let Some(shaders) = bench.shaders.filter(|shaders| shaders.len() > 1) else { return Html::default() };
    let option = |(shader, index): (&ShaderSummary, u32)| {
        let label = format!("{} of {}: {}", index + 1, shaders.len(), shader.name);
        html! { <option value={index.to_string()} selected={index == store.work.shader}>{ label }</option> }
    };
    let onchange = store.map(|event: Event| Action::ChooseShader(value_of(&event).parse().unwrap_or(0)));
    html! { <select id="shader-picker" aria-label="Shader" {onchange}>{ for shaders.iter().zip(0..).map(option) }</select> }
}
