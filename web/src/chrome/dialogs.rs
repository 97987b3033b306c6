//! The list of keys.

use yew::prelude::*;

use crate::keys::{SHORTCUTS, Shortcut};
use crate::state::{Action, use_store};
use crate::widgets::Dialog;

#[function_component]
pub fn KeysDialog() -> Html {
    let store = use_store();
    let entry =
        |shortcut: &Shortcut| html! { <div><dt><kbd>{ shortcut.shown }</kbd></dt><dd>{ shortcut.does }</dd></div> };
    let group = |(title, shortcuts): (&'static str, &[Shortcut])| {
        html! { <section><h3>{ title }</h3><dl>{ for shortcuts.iter().map(entry) }</dl></section> }
    };
    html! {
        if store.shows_keys {
            <Dialog title="Keyboard" on_close={store.on(Action::ShowKeys(false))}>
                <div class="keys">{ for SHORTCUTS.map(group) }</div>
            </Dialog>
        }
    }
}
