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
    html! {
        if store.shows_keys {
            <Dialog title="Keyboard" on_close={store.on(Action::ShowKeys(false))}>
                <dl class="keys">{ for SHORTCUTS.iter().map(entry) }</dl>
            </Dialog>
        }
    }
}
