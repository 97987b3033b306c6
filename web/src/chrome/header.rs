//! The top bar.

use wavelens::view::ShaderSummary;
use yew::prelude::*;

use super::gallery::Gallery;
use super::intake::FilePicker;
use super::settings::{SwitchesMenu, TargetMenu};
use super::theme::ThemeButton;
use crate::keeping::ShareMenu;
use crate::learn::LessonsButton;
use crate::state::{Action, Same, Tab, use_bench, use_store};
use crate::widgets::{Numbered, Select};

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
    let labels = use_memo(bench.shaders, |shaders| {
        let shaders = shaders.as_deref().map_or(&[][..], Vec::as_slice);
        let label = |(shader, number): (&ShaderSummary, u32)| format!("{number} of {}: {}", shaders.len(), shader.name);
        shaders.iter().zip(1..).map(label).collect::<Vec<_>>()
    });
    if labels.len() < 2 {
        return Html::default();
    }
    let on_choose = store.map(|index: String| Action::ChooseShader(index.parse().unwrap_or(0)));
    let value = (store.work.shader as usize).min(labels.len() - 1).to_string();
    html! { <Select id="shader-picker" label="Shader" {value} {on_choose}><Numbered labels={Same(labels)} /></Select> }
}
