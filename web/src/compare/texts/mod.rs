//! The open text against a second one.

mod listings;
mod paired;
mod pairs;
pub mod questions;
mod second;

use yew::prelude::*;

use crate::state::{Action, use_store};
use paired::Paired;
use questions::Against;
use second::{Found, SecondPicker, use_intake, use_second};

/// The work's detail that is set while the second text is side A.
const SWAPPED: &str = "compare.swapped";

#[derive(PartialEq, Properties)]
pub struct TextsProps {
    /// What the bar starts with.
    pub children: Html,
}

#[function_component]
pub fn TextsView(TextsProps { children }: &TextsProps) -> Html {
    let (store, found) = (use_store(), use_second());
    use_intake();
    let Found::Here(second) = found else {
        return html! {
            <>
                <div class="compare-bar">{ children.clone() }</div>
                <div class="empty second-wanted" aria-busy={(found == Found::Loading).to_string()}>
                    if found != Found::Loading {
                        if found == Found::Gone { <p role="alert">{ "This browser does not have the second text." }</p> }
                        <h2>{ "Paste or drop a second text here" }</h2>
                        <p>{ format!("“{}” stays open. The shaders or functions of the two are paired, and their code is lined up.", store.work.name) }</p>
                        <SecondPicker />
                    }
                </div>
            </>
        };
    };
    let swapped = store.work.detail(SWAPPED).is_some();
    let mut names = [store.work.name.clone(), second.name.clone()];
    names.rotate_left(swapped.into());
    let side = |letter: &str, name: &String| html! { <span class="text-name clipped" title={name.clone()}><b>{ letter }</b>{ " " }{ name }</span> };
    let swap = Action::Detail(SWAPPED, if swapped { "" } else { "yes" }.into());
    let (key, against) = (format!("{} {swapped}", second.id), Against { second: second.id, swapped });
    html! {
        <>
            <div class="compare-bar">
                { children.clone() }
                { side("A", &names[0]) }
                <button onclick={store.on(swap)}>{ "Swap sides" }</button>
                { side("B", &names[1]) }
                <span class="spacer" />
                <SecondPicker />
                <button class="link" onclick={store.on(second::choose(String::new()))}>{ "Close the second text" }</button>
            </div>
            <>{ for [html! { <Paired {key} {against} text={second.text} {names} /> }] }</>
        </>
    }
}
