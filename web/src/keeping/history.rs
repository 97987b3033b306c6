//! Ties the work to the browser's history. Each entry holds a place and the key of its text.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use wavelens::saved::{Bookmark, Saved};
use yew::prelude::*;

use super::shelf;
use crate::examples;
use crate::state::{Action, State, Store, Work, use_store};
use crate::widgets::sentence;

/// Browsers throttle a page that rewrites its entry at every step.
const SETTLE_MS: u32 = 250;

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(rename = "id")]
    key: String,
    is_own: bool,
    place: Box<RawValue>,
    bytes: u32,
}

#[derive(Default)]
struct Keeper {
    /// What the current entry stands for.
    current: Option<Work>,
    arrivals: u32,
    /// Counts the moves through the history, so that only the last one opens anything.
    journeys: u32,
    /// The history has moved on and the page has not yet, so the current entry is not that of the work on screen.
    is_under_way: bool,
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
            travel(&store, &keeper);
            let leaving = keeper.clone();
            let listeners = [
                EventListener::new(&window(), "popstate", move |_| travel(&store, &keeper)),
                EventListener::new(&window(), "beforeunload", move |_| {
                    let keeper = leaving.borrow();
                    keeper.current.iter().filter(|_| !keeper.is_under_way).for_each(rewrite);
                }),
            ];
            move || drop(listeners)
        }
    });
    use_effect_with((store.is_open.then(|| store.work.clone()), store.arrivals), move |(work, arrivals)| {
        work.iter().for_each(|work| keeper.borrow_mut().record(work, *arrivals, &store));
    });
}

impl Keeper {
    fn record(&mut self, work: &Work, arrivals: u32, store: &Store) {
        let earlier = self.current.replace(work.clone());
        let is_new = earlier.as_ref().is_none_or(|earlier| earlier.id != work.id);
        if is_new {
            shelf::keep(work, store);
        }
        let has_arrived = std::mem::replace(&mut self.arrivals, arrivals) != arrivals;
        self.pending = None;
        match earlier {
            _ if self.is_under_way && !has_arrived && !is_new => return,
            Some(earlier) if !has_arrived && earlier.page() != work.page() => {
                if !self.is_under_way {
                    rewrite(&earlier);
                }
                _ = history().push_state(&state_of(work), "");
                shelf::remember_place(work);
            }
            Some(_) if !has_arrived => {
                let work = work.clone();
                self.pending = Some(Timeout::new(SETTLE_MS, move || rewrite(&work)));
            }
            _ => rewrite(work),
        }
        self.is_under_way = false;
    }
}

fn state_of(work: &Work) -> JsValue {
    let entry = RawValue::from_string(work.place().to_stored()).and_then(|place| {
        let (key, bytes) = (shelf::key_of(&work.id), work.text.js().length());
        serde_json::to_string(&Entry { key, is_own: work.is_own, place, bytes })
    });
    entry.unwrap_or_default().into()
}

/// Also takes a link out of the address, which would no longer say what is on screen.
fn rewrite(work: &Work) {
    let location = window().location();
    let address = location.pathname().unwrap_or_default() + &location.search().unwrap_or_default();
    _ = history().replace_state_with_url(&state_of(work), "", Some(&address));
    shelf::remember_place(work);
}

/// Opens what the entry that the browser has just moved to stands for.
fn travel(store: &Store, keeper: &Rc<RefCell<Keeper>>) {
    let (left, journey) = {
        let mut keeper = keeper.borrow_mut();
        (keeper.pending, keeper.is_under_way) = (None, true);
        keeper.journeys += 1;
        (keeper.current.clone(), keeper.journeys)
    };
    left.iter().for_each(shelf::remember_place);
    let link = window().location().hash().ok().and_then(|hash| Some(Saved::from_link(hash.strip_prefix('#')?)));
    let entry = history().state().ok().and_then(|state| serde_json::from_str::<Entry>(&state.as_string()?).ok());
    let (store, keeper, left) = (store.clone(), keeper.clone(), left.map(|work| work.id));
    spawn_local(async move {
        let arrival = destination(link, entry, left.as_deref()).await;
        // Whatever the user has opened or begun to type meanwhile stays.
        let is_undisturbed = move |state: &State| state.is_open.then_some(&state.work.id) == left.as_ref();
        if keeper.borrow().journeys == journey {
            store.dispatch(Action::Decide(Rc::new(move |state| is_undisturbed(state).then(|| arrival.clone()))));
        }
    });
}

/// `open` is the id of the work on screen.
async fn destination(link: Option<Result<Saved, wavelens::Error>>, entry: Option<Entry>, open: Option<&str>) -> Action {
    let mut mishap = link.as_ref().and_then(|link| link.as_ref().err()).map(|error| sentence(&error.to_string()));
    let at = |place: &Bookmark, Work { id, is_own, name, text, .. }: Work| Work {
        id,
        is_own,
        name,
        ..Work::at(place.clone(), text)
    };
    let work = match (link, entry) {
        (Some(Ok(saved)), _) => Some(Work { is_own: false, ..saved.into() }),
        (_, Some(Entry { key, is_own, place, bytes })) => {
            let place = Bookmark::salvage(place.get());
            // Another view of the open text: that stays as it is, with its edits and their history.
            if open.is_some_and(|id| shelf::is_stored_under(id, &key)) {
                return Action::Decide(Rc::new(move |state| {
                    Some(Action::Arrive(at(&place, state.work.clone()), None))
                }));
            }
            let found = shelf::resume(Some(&key)).await.or_else(|| (bytes == 0).then(|| Work::pasted("")));
            if found.is_none() && is_own {
                mishap.get_or_insert_with(|| format!("The browser no longer has “{}”.", place.name));
            }
            found.map(|work| at(&place, work))
        }
        (_, None) => shelf::resume(None).await,
    };
    let arrival = match work {
        Some(work) => Action::Arrive(work, None),
        None => {
            let first = &examples::all()[0];
            let work = first.fetch().await.map_err(|cause| mishap = Some(cause));
            Action::Arrive(work.unwrap_or_else(|()| Work::pasted("")), first.rule.clone())
        }
    };
    Action::All(vec![arrival, Action::Mishap(mishap)])
}
