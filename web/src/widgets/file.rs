//! Loads a file of the site for a component.

use std::rc::Rc;

use yew::prelude::*;

use crate::browser::fetch_text;
use crate::state::{Action, use_store};

/// For a file that a view can do without. `None` until it has arrived, and a failure is reported in a notice.
#[hook]
pub fn use_file(path: Option<String>) -> Option<Rc<str>> {
    let (store, outcome) = (use_store(), use_fetch(path, 0));
    use_effect_with(outcome.clone().and_then(Result::err), move |mishap| {
        if mishap.is_some() {
            store.dispatch(Action::Mishap(mishap.clone()));
        }
    });
    outcome?.ok()
}

/// For the file that a view is made of: what `read` makes of it and of `detail`, or else what to show in its place.
#[hook]
pub fn use_contents<T: 'static, Detail: Clone + PartialEq + 'static>(
    path: &'static str,
    is_wanted: bool,
    detail: Detail,
    read: fn(&str, &Detail) -> Option<T>,
) -> Result<Rc<T>, Html> {
    let attempt = use_state(|| 0);
    let outcome = use_fetch(is_wanted.then(|| path.into()), *attempt);
    let contents = use_memo((outcome, detail), |(outcome, detail)| {
        let unfit = || format!("{path} does not fit this version of the page. Reload the page.");
        outcome.clone().map(|text| read(&text?, detail).map(Rc::new).ok_or_else(unfit))
    });
    match &*contents {
        Some(Ok(contents)) => Ok(Rc::clone(contents)),
        Some(Err(mishap)) => Err(html! {
            <div class="empty">
                <p role="alert">{ mishap }</p>
                <button onclick={move |_| attempt.set(*attempt + 1)}>{ "Try again" }</button>
            </div>
        }),
        None => Err(html! { <div class="empty"><p>{ "Loading…" }</p></div> }),
    }
}

/// `None` while it is on its way. Each new `attempt` asks for the file again.
#[hook]
fn use_fetch(path: Option<String>, attempt: u32) -> Option<Result<Rc<str>, String>> {
    let (request, answered) = (path.map(|path| (path, attempt)), use_state(|| None));
    let answer = answered.as_ref().filter(|(asked, _)| Some(asked) == request.as_ref());
    let outcome: Option<Result<_, _>> = answer.map(|(_, outcome)| Result::clone(outcome));
    let has_arrived = outcome.as_ref().is_some_and(Result::is_ok);
    use_effect_with(request, move |request| {
        let Some(request) = request.clone().filter(|_| !has_arrived) else { return };
        wasm_bindgen_futures::spawn_local(async move {
            let outcome = fetch_text(&request.0).await.map(Rc::from);
            answered.set(Some((request, outcome)));
        });
    });
    outcome
}
