//! Loads a file of the site for a component.

use std::rc::Rc;

use yew::prelude::*;

use crate::browser::fetch_text;
use crate::state::{Action, use_store};

/// `None` until it has arrived. A failure is reported to the user.
#[hook]
pub fn use_file(path: Option<String>) -> Option<Rc<str>> {
    let (store, loaded) = (use_store(), use_state(|| None));
    use_effect_with(path.clone(), {
        let loaded = loaded.setter();
        move |path| {
            let Some(path) = path.clone() else { return };
            wasm_bindgen_futures::spawn_local(async move {
                match fetch_text(&path).await {
                    Ok(text) => loaded.set(Some((path, Rc::from(text)))),
                    Err(mishap) => store.dispatch(Action::Mishap(Some(mishap))),
                }
            });
        }
    });
    loaded.as_ref().filter(|(arrived, _)| Some(arrived) == path.as_ref()).map(|(_, text)| Rc::clone(text))
}
