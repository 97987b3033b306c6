//! The forms for the target and the switches. Each value says where it came from.

use wavelens::view::{Fact, OwnValue, Setting, Source, Values, release_name};
use wavelens::{Pass, settings};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::compare::OwnValues;
use crate::engine::use_answer;
use crate::state::{Action, Bench, Store, use_bench, use_store};
use crate::widgets::{Menu, Select, words};

#[function_component]
pub fn TargetMenu() -> Html {
    let bench = use_bench();
    let label = match ["gpu", "wave", "compiler"].map(|key| bench.fact(key)) {
        [Some(gpu), Some(wave), Some(compiler)] => html! {
            <>
                { format!("{} · wave{}", gpu.value, wave.value) }
                if bench.overview.as_ref().is_some_and(|overview| overview.runs_aco) {
                    { " · " }{ release_name(&compiler.value) }
                }
                if [gpu, wave, compiler].iter().any(|fact| fact.source == Source::Guess) {
                    <span class="pill culprit">{ "guess" }</span>
                }
            </>
        },
        _ => html! { "Target" },
    };
    html! { <Menu id="target" {label}><TargetForm /></Menu> }
}

#[function_component]
pub fn TargetForm() -> Html {
    let facts: Vec<_> = settings().into_iter().filter(|setting| setting.pass.is_none()).collect();
    form(&facts, &[], &use_store(), &use_bench())
}

#[function_component]
pub fn SwitchesMenu() -> Html {
    let (bench, switches) = (use_bench(), use_memo((), |()| switches()));
    let is_set = |switch: &&Setting| bench.fact(&switch.key).is_some_and(|fact| fact.value != switch.default_value());
    let set = switches.iter().filter(is_set).count();
    let label = html! { <>{ "Switches" } if set > 0 { <span class="pill current">{ format!("{set} set") }</span> }</> };
    html! { <Menu id="switches" {label}><SwitchesForm /></Menu> }
}

fn switches() -> Vec<Setting> {
    settings().into_iter().filter(|setting| setting.pass.is_some()).collect()
}

#[function_component]
fn SwitchesForm() -> Html {
    let (store, bench, own) = (use_store(), use_bench(), use_answer(Some(OwnValues)).value);
    let own = own.as_deref().map_or(&[][..], Vec::as_slice);
    // The pre-RA scheduler's constants are so many that they get a section of their own.
    let is_constant = |switch: &Setting| switch.pass == Some(Pass::PreRa) && is_one_of_many(switch);
    let section = |switches: &[Setting]| {
        let title = if is_constant(&switches[0]) {
            Some("Pre-RA constants, with the compiler's own in grey")
        } else {
            switches[0].pass.map(Pass::title)
        };
        html! { <section><h2>{ title }</h2>{ form(switches, own, &store, &bench) }</section> }
    };
    switches().chunk_by(|a, b| (a.pass, is_constant(a)) == (b.pass, is_constant(b))).map(section).collect()
}

/// Such a switch gets a single line, and its help is a tooltip.
fn is_one_of_many(setting: &Setting) -> bool {
    setting.key.contains('.')
}

fn form(settings: &[Setting], own: &[OwnValue], store: &Store, bench: &Bench) -> Html {
    let row = |setting: &Setting| row(setting, own.iter().find(|own| own.key == setting.key), bench, store);
    html! { <div class="form">{ for settings.iter().map(row) }</div> }
}

/// For a text that is refused, where a setting may be to blame.
#[function_component]
pub fn ResetOptions() -> Html {
    let store = use_store();
    html! {
        if !store.work.options.is_empty() {
            <button onclick={store.on(Action::ResetOptions)}>{ "Reset the target and the switches" }</button>
        }
    }
}

fn row(setting: &Setting, compilers: Option<&OwnValue>, bench: &Bench, store: &Store) -> Html {
    let fact = bench.fact(&setting.key);
    // A choice of wave32 lies dormant while the GPU lacks it.
    let lacks_wave32 = setting.key == "wave" && bench.overview.as_ref().is_some_and(|overview| !overview.has_wave32);
    let is_impossible = |value: &str| lacks_wave32 && value == "32";
    let own = store.work.options.get(&setting.key).filter(|value| !is_impossible(value));
    let value = own.or(fact.map(|fact| &fact.value)).cloned().unwrap_or_default();
    let set = {
        let key = setting.key.clone();
        store.map(move |value| Action::Set { key: key.clone(), value })
    };
    let field = match &setting.values {
        Values::Choice(choices) => {
            let unlisted =
                (!choices.iter().any(|(choice, _)| *choice == value)).then(|| (value.clone(), value.clone()));
            let option = |(choice, label): &(String, String)| {
                html! { <option value={choice.clone()} disabled={is_impossible(choice)}>{ label }</option> }
            };
            let options: Html = unlisted.iter().chain(choices).map(option).collect();
            html! { <Select {value} on_choose={&set}>{ options }</Select> }
        }
        Values::Number { least, most } => {
            let onchange = set.filter_reform(|event: Event| {
                let input: HtmlInputElement = event.target_unchecked_into();
                input.report_validity().then(|| input.value())
            });
            let onchange = move |event| _ = onchange.emit(event);
            let disabled = own.is_none() && compilers.is_some_and(|it| it.absence.is_some());
            let placeholder = compilers
                .map_or(if setting.pass.is_some() { "auto" } else { "automatic" }.into(), OwnValue::placeholder);
            html! { <input type="number" min={least.to_string()} max={most.to_string()} {placeholder} {disabled} {value} {onchange} /> }
        }
    };
    let reset = html! { <button class="link" onclick={set.reform(|_| String::new())}>{ "Reset" }</button> };
    if is_one_of_many(setting) {
        return html! {
            <div class={classes!("form-row", "brief", own.map(|_| "set"))} title={format!("{}: {}", setting.key, setting.help)}>
                <label><span>{ &setting.label }</span>{ field }</label>
                <p>{ compilers.map(|it| it.remark(own.is_some())) }{ " " }{ own.map(|_| reset) }</p>
            </div>
        };
    }
    html! {
        <div class="form-row">
            <label><span>{ &setting.label }</span>{ field }</label>
            <p>
                if own.is_some() {
                    { "You set this. " }{ compilers.and_then(|it| it.value).map(|value| format!("Unset, it is {value}. ")) }{ reset }
                } else if let Some(fact) = fact.filter(|fact| !fact.reason.is_empty()) {
                    { origin(fact, store) }
                } else {
                    { words(&setting.help) }
                }
            </p>
        </div>
    }
}

fn origin(fact: &Fact, store: &Store) -> Html {
    html! {
        <>
            { match fact.source {
                Source::Guess => html! { <b class="warn">{ "A guess. " }</b> },
                Source::Default => html! { "The default. " },
                Source::Text if fact.was_tried => html! { <b>{ "Chosen by trying. " }</b> },
                Source::User | Source::Text => Html::default(),
            } }
            { words(&fact.reason) }{ " " }
            if let Some(line) = fact.line {
                <button class="link" popovertarget="target" popovertargetaction="hide" onclick={store.on(Action::ShowLine(line))}>
                    { format!("Line {line}") }
                </button>
            }
        </>
    }
}
