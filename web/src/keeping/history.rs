//! Ties the work to the browser's history. Each entry holds a place and the id of its text.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen_futures::spawn_local;
use wavelens::saved::Saved;
use yew::prelude::*;

use super::shelf::{self, Item};
use super::texts;
use crate::examples;
use crate::state::{Action, Store, Work, use_store};
use crate::widgets::sentence;

/// Browsers throttle a page that rewrites its entry at every step.
const SETTLE_MS: u32 = 250;

#[derive(Default)]
struct Keeper {
    /// What the current entry stands for.
    current: Option<Work>,
    /// The next change of work comes from the history itself, so it must not add an entry.
    is_arriving: bool,
    pending: Option<Timeout>,
}

/// Opens what the address, the history or the last visit calls for, and records every change from then on.
#[hook]
pub fn use_history() {
    let store = use_store();
    let keeper = use_mut_ref(Keeper::default);
    use_effect_with((), {
        let (store, keeper) = (store.clone(), keeper.clone());
        move |()| {
            arrive(&store, &keeper);
            let leaving = keeper.clone();
            let listeners = [
                EventListener::new(&window(), "popstate", move |_| arrive(&store, &keeper)),
                EventListener::new(&window(), "beforeunload", move |_| {
                    leaving.borrow().current.iter().for_each(rewrite)
                }),
            ];
            move || drop(listeners)
        }
    });
    use_effect_with(store.is_open.then(|| store.work.clone()), move |work| {
        work.iter().for_each(|work| keeper.borrow_mut().record(work, &store));
    });
}

impl Keeper {
    fn record(&mut self, work: &Work, store: &Store) {
        let earlier = self.current.replace(work.clone());
        if earlier.as_ref().is_none_or(|earlier| earlier.text != work.text || earlier.id != work.id) {
            save_text(work.clone(), store.clone());
        }
        self.pending = None;
        match (std::mem::take(&mut self.is_arriving), earlier) {
            (false, Some(earlier)) if earlier.page() != work.page() => {
                rewrite(&earlier);
                _ = history().push_state(&state_of(work), "");
                shelf::put(Item::of(work));
            }
            (false, Some(_)) => {
                let work = work.clone();
                self.pending = Some(Timeout::new(SETTLE_MS, move || rewrite(&work)));
            }
            _ => rewrite(work),
        }
    }
}

fn save_text(work: Work, store: Store) {
    spawn_local(async move {
        if !texts::save(&work.id, &work.text).await && work.is_own {
            let mishap = "The browser would not store this text, so a reload would lose it. Save it under Share.";
            store.dispatch(Action::Mishap(Some(mishap.into())));
        }
    });
}

fn state_of(work: &Work) -> wasm_bindgen::JsValue {
    serde_json::to_string(&Item::of(work)).unwrap_or_default().into()
}

/// Also takes a link out of the address, which would no longer say what is on screen.
fn rewrite(work: &Work) {
    let location = window().location();
    let address = location.pathname().unwrap_or_default() + &location.search().unwrap_or_default();
    _ = history().replace_state_with_url(&state_of(work), "", Some(&address));
    shelf::put(Item::of(work));
}

fn arrive(store: &Store, keeper: &Rc<RefCell<Keeper>>) {
    let open = {
        let mut keeper = keeper.borrow_mut();
        keeper.pending = None;
        keeper.current.iter().for_each(|left| shelf::put(Item::of(left)));
        keeper.current.clone()
    };
    let link = window().location().hash().ok().and_then(|hash| Some(Saved::from_link(hash.strip_prefix('#')?)));
    let entry = history().state().ok().and_then(|state| serde_json::from_str::<Item>(&state.as_string()?).ok());
    let (store, keeper) = (store.clone(), keeper.clone());
    spawn_local(async move {
        let mishap = link.as_ref().and_then(|link| link.as_ref().err()).map(|error| sentence(&error.to_string()));
        let work = match (link, entry.or_else(|| shelf::items().into_iter().next()), &open) {
            (Some(Ok(saved)), ..) => Some(Work { is_own: false, ..saved.into() }),
            (_, Some(item), Some(open)) if item.id == open.id => {
                Some(Work { id: item.id, is_own: open.is_own, ..Work::at(item.place, open.text.clone()) })
            }
            (_, Some(item), _) => item.fetch().await,
            (_, None, _) => None,
        };
        keeper.borrow_mut().is_arriving = work != open;
        match work {
            Some(work) => store.dispatch(Action::Open(work, None)),
            None => examples::open_first(&store),
        }
        if mishap.is_some() {
            store.dispatch(Action::Mishap(mishap));
        }
    });
}
