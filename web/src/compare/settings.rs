//! Two values of one setting, on this shader and over many.

use wavelens::view::{OwnValue, Setting, Values};
use wavelens::{Pass, settings};
use yew::prelude::*;

use super::contrast::ContrastView;
use super::own_values::OwnValues;
use super::sides::{self, Sides};
use super::totals::TotalsView;
use crate::browser::value_of;
use crate::engine::use_answer;
use crate::state::{use_bench, use_store};
use crate::widgets::{Select, choice, words};

#[derive(PartialEq, Properties)]
pub struct SettingsProps {
    /// What the bar starts with.
    pub children: Html,
}

#[function_component]
pub fn SettingsView(SettingsProps { children }: &SettingsProps) -> Html {
    let (store, bench, own) = (use_store(), use_bench(), use_answer(Some(OwnValues)).value);
    let all = use_memo((), |()| settings());
    let Some((setting, sides)) = Sides::chosen(&all, &store.work, &bench) else {
        return html! { <div class="empty"><p>{ "There is no code to compare yet." }</p></div> };
    };
    let own = own.as_ref().and_then(|all| all.iter().find(|own| own.key == setting.key));
    let on_key = store.map(sides::choose);
    let group = |settings: &[Setting]| {
        let options = settings.iter().map(|option| choice(&option.key, &option.label));
        html! { <optgroup label={settings[0].pass.map_or("Target and compiler", Pass::title)}>{ for options }</optgroup> }
    };
    let side = |index: usize, name: &'static str| {
        let value = sides.values[index].clone();
        let sides = sides.clone();
        let on_choose = store.map(move |value| {
            let mut sides = sides.clone();
            sides.values[index] = value;
            sides.pin()
        });
        let field = match &setting.values {
            Values::Choice(choices) => {
                html! { <Select {value} {on_choose}>{ for choices.iter().map(|(value, label)| choice(value, label)) }</Select> }
            }
            Values::Number { least, most } => {
                let onchange = on_choose.reform(|event: Event| value_of(&event));
                let placeholder = own.map_or("automatic".into(), OwnValue::placeholder);
                html! { <input type="number" min={least.to_string()} max={most.to_string()} {placeholder} {value} {onchange} /> }
            }
        };
        html! { <label>{ name }{ field }</label> }
    };
    let question = match bench.overview.as_ref().is_some_and(|overview| overview.follows_llvm()) {
        true => "How does Mesa differ from LLVM?",
        false => "What did the new Mesa change?",
    };
    html! {
        <>
            <div class="compare-bar">
                { children.clone() }
                <label>
                    { "Setting" }
                    <Select value={setting.key.clone()} on_choose={&on_key}>{ for all.chunk_by(|a, b| a.pass == b.pass).map(group) }</Select>
                </label>
                { side(0, "A") }
                { side(1, "B") }
                <span class="muted">{ words(&setting.help) }{ " " }{ own.map(OwnValue::sentence) }</span>
                if setting.key != "compiler" && bench.overview.as_ref().is_some_and(|overview| overview.runs_aco) {
                    <button class="link" onclick={on_key.reform(|_| "compiler".into())}>{ question }</button>
                }
            </div>
            <ContrastView sides={sides.clone()}><TotalsView {sides} /></ContrastView>
        </>
    }
}
