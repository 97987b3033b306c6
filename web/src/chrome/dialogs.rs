//! The list of keys.

use yew::prelude::*;

use crate::keys::{SHORTCUTS, Shortcut};
use crate::reference::show_glossary;
use crate::state::{Action, Tab, use_store};
use crate::widgets::Dialog;

#[function_component]
pub fn KeysDialog() -> Html {
    let store = use_store();
    let entry =
        |shortcut: &Shortcut| html! { <div><dt><kbd>{ shortcut.shown }</kbd></dt><dd>{ shortcut.does }</dd></div> };
    let group = |(title, shortcuts): (&'static str, &[Shortcut])| {
        html! { <section><h3>{ title }</h3><dl>{ for shortcuts.iter().map(entry) }</dl></section> }
    };
    let leave_for = |action| store.on(Action::All(vec![Action::ShowKeys(false), action]));
    html! {
        if store.shows_keys {
            <Dialog title="Keyboard" on_close={store.on(Action::ShowKeys(false))}>
                <p>
                    <button class="link" onclick={leave_for(Action::All(vec![Action::ShowTab(Tab::Steps), Action::Tour(Some(0))]))}>{ "Take the tour of the panes" }</button>
                    { " · " }
                    <button class="link" onclick={leave_for(show_glossary())}>{ "Open the glossary" }</button>
                </p>
                <div class="keys">{ for SHORTCUTS.map(group) }</div>
            </Dialog>
        }
    }
}
