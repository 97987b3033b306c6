//! The Compare tab: two values of one setting, on this shader and over many.

mod contrast;
mod figures;
mod sides;
mod totals;

use wavelens::view::{Setting, Values};
use wavelens::{Pass, settings};
use yew::prelude::*;

use crate::browser::value_of;
use crate::state::{Action, use_bench, use_store};
use crate::widgets::words;
pub use contrast::ContrastOf;
use contrast::ContrastView;
use sides::{KEY, Sides, VALUES};
pub use totals::ChangeOf;
use totals::TotalsView;

#[function_component]
pub fn CompareView() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let all = use_memo((), |()| settings());
    let Some((setting, sides)) = Sides::chosen(&all, &store.work, &bench) else {
        return html! { <div class="empty"><p>{ "There is no code to compare yet." }</p></div> };
    };
    let on_key = {
        let store = store.clone();
        move |event: Event| {
            VALUES.into_iter().for_each(|side| store.dispatch(Action::Detail(side, String::new())));
            store.dispatch(Action::Detail(KEY, value_of(&event)));
        }
    };
    let group = |settings: &[Setting]| {
        let option = |option: &Setting| html! { <option value={option.key.clone()} selected={option.key == setting.key}>{ &option.label }</option> };
        html! { <optgroup label={settings[0].pass.map_or("Target", Pass::title)}>{ for settings.iter().map(option) }</optgroup> }
    };
    let side = |index: usize, name: &'static str| {
        let value = sides.values[index].clone();
        let onchange = store.map(move |event: Event| Action::Detail(VALUES[index], value_of(&event)));
        let field = match &setting.values {
            Values::Choice(choices) => {
                let option = |(choice, label): &(String, String)| html! { <option value={choice.clone()} selected={*choice == value}>{ label }</option> };
                html! { <select {onchange}>{ for choices.iter().map(option) }</select> }
            }
            Values::Number { least, most } => {
                html! { <input type="number" min={least.to_string()} max={most.to_string()} placeholder="automatic" {value} {onchange} /> }
            }
        };
        html! { <label>{ name }{ field }</label> }
    };
    html! {
        <>
            <div class="compare-bar">
                <label>{ "Setting" }<select onchange={on_key}>{ for all.chunk_by(|a, b| a.pass == b.pass).map(group) }</select></label>
                { side(0, "A") }
                { side(1, "B") }
                <span class="muted">{ words(&setting.help) }</span>
            </div>
            <ContrastView sides={sides.clone()}><TotalsView {sides} /></ContrastView>
        </>
    }
}
