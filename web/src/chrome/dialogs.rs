//! The list of keys.

use yew::prelude::*;

use crate::examples;
use crate::keys::{SHORTCUTS, Shortcut};
use crate::reference::show_glossary;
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
    // The open text may lack what the tour speaks of, so it is given on the first example.
    let take_tour = {
        let store = store.clone();
        move |_| examples::open_and(&examples::all()[0], Action::Tour(Some(0)), &store)
    };
    html! {
        if store.shows_keys {
            <Dialog title="Keyboard" on_close={store.on(Action::ShowKeys(false))}>
                <p>
                    <button class="link" onclick={take_tour}>{ "Take the tour of the panes" }</button>
                    { " · " }
                    <button class="link" onclick={store.on(Action::All(vec![Action::ShowKeys(false), show_glossary()]))}>{ "Open the glossary" }</button>
                </p>
                <div class="keys">{ for SHORTCUTS.map(group) }</div>
            </Dialog>
        }
    }
}
