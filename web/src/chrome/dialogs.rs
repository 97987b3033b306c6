//! The list of keys, and the description of a rule.

use yew::prelude::*;

use crate::engine::questions::Catalogue;
use crate::engine::use_answer;
use crate::keys::{SHORTCUTS, Shortcut};
use crate::state::{Action, use_store};
use crate::widgets::{Dialog, words};

#[function_component]
pub fn KeysDialog() -> Html {
    let store = use_store();
    let entry =
        |shortcut: &Shortcut| html! { <div><dt><kbd>{ shortcut.shown }</kbd></dt><dd>{ shortcut.does }</dd></div> };
    html! {
        if store.shows_keys {
            <Dialog title="Keyboard" on_close={store.on(Action::ShowKeys(false))}>
                <dl class="keys">{ for SHORTCUTS.iter().map(entry) }</dl>
            </Dialog>
        }
    }
}

#[function_component]
pub fn RuleDialog() -> Html {
    let store = use_store();
    let catalogue = use_answer(store.rule.as_ref().map(|_| Catalogue)).value.unwrap_or_default();
    let Some(rule) = catalogue.iter().find(|rule| Some(&rule.id) == store.rule.as_ref()) else {
        return Html::default();
    };
    html! {
        <Dialog title={rule.title.clone()} on_close={store.on(Action::ShowRule(None))}>
            <h3>{ "When" }</h3><p>{ words(&rule.when) }</p>
            <h3>{ "Then" }</h3><p>{ words(&rule.effect) }</p>
            <h3>{ "Why" }</h3><p>{ words(&rule.why) }</p>
        </Dialog>
    }
}
