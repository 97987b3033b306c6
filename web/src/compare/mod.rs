//! The Compare tab: two values of one setting, on this shader and over many.

mod contrast;
mod figures;
mod own_values;
mod sides;
mod totals;

use wavelens::view::{Setting, Values};
use wavelens::{Pass, settings};
use yew::prelude::*;

use crate::browser::value_of;
use crate::engine::Answerer;
use crate::state::{Action, use_bench, use_store};
use crate::widgets::{Select, choice, words};
use contrast::{ContrastOf, ContrastView};
pub use own_values::OwnValues;
pub use sides::{KEY, VALUES};
use sides::{SHOWN, Sides};
pub use totals::KeptTotals;
use totals::{ChangeOf, TotalsView};

pub const QUESTIONS: &[Answerer] =
    &[Answerer::of::<ContrastOf>(), Answerer::of::<ChangeOf>(), Answerer::of::<OwnValues>()];

#[function_component]
pub fn CompareView() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let all = use_memo((), |()| settings());
    let Some((setting, sides)) = Sides::chosen(&all, &store.work, &bench) else {
        return html! { <div class="empty"><p>{ "There is no code to compare yet." }</p></div> };
    };
    let on_key = store.map(|key| {
        let unset = VALUES.into_iter().chain([SHOWN]).map(|side| Action::Detail(side, String::new()));
        Action::All(unset.chain([Action::Detail(KEY, key)]).collect())
    });
    let group = |settings: &[Setting]| {
        let options = settings.iter().map(|option| choice(&option.key, &option.label));
        html! { <optgroup label={settings[0].pass.map_or("Target and compiler", Pass::title)}>{ for options }</optgroup> }
    };
    let side = |index: usize, name: &'static str| {
        let value = sides.values[index].clone();
        let on_choose = store.map(move |value| Action::Detail(VALUES[index], value));
        let field = match &setting.values {
            Values::Choice(choices) => {
                html! { <Select {value} {on_choose}>{ for choices.iter().map(|(value, label)| choice(value, label)) }</Select> }
            }
            Values::Number { least, most } => {
                let onchange = on_choose.reform(|event: Event| value_of(&event));
                html! { <input type="number" min={least.to_string()} max={most.to_string()} placeholder="automatic" {value} {onchange} /> }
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
                <label>
                    { "Setting" }
                    <Select value={setting.key.clone()} on_choose={&on_key}>{ for all.chunk_by(|a, b| a.pass == b.pass).map(group) }</Select>
                </label>
                { side(0, "A") }
                { side(1, "B") }
                <span class="muted">{ words(&setting.help) }</span>
                if setting.key != "compiler" && bench.overview.as_ref().is_some_and(|overview| overview.runs_aco) {
                    <button class="link" onclick={on_key.reform(|_| "compiler".into())}>{ question }</button>
                }
            </div>
            <ContrastView sides={sides.clone()}><TotalsView {sides} /></ContrastView>
        </>
    }
}
