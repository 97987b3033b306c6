//! Fills in the table of a log. That has a worker of its own, so that stepping never waits for it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use wavelens::view::{ShaderRow, TRIPS};
use yew::prelude::*;

use super::questions::{Found, RowsFrom};
use crate::engine::{Client, Connection, use_connection};
use crate::state::{Same, Tab, use_bench, use_store};

/// A shader's row, or why it has none. `None` until that is known.
pub type Entry = Option<Result<ShaderRow, String>>;

#[derive(Clone, PartialEq)]
pub struct Survey {
    pub rows: Same<Vec<Entry>>,
    /// Why the remaining rows will not come.
    pub failure: Option<String>,
    /// Replaces a row by one that is newer, as after a trip count was set.
    pub correct: Callback<(usize, ShaderRow)>,
}

#[hook]
pub fn use_survey() -> Survey {
    use_context().expect("the app has a surveyor")
}

/// One filling of the table.
#[derive(Default)]
struct Round {
    rows: Cell<Rc<Vec<Entry>>>,
    failure: RefCell<Option<String>>,
    is_started: Cell<bool>,
    worker: Cell<Option<Client>>,
}

impl Round {
    fn change<T>(&self, change: impl FnOnce(&mut Rc<Vec<Entry>>) -> T) -> T {
        let mut rows = self.rows.take();
        let result = change(&mut rows);
        self.rows.set(rows);
        result
    }

    fn put(&self, shader: usize, put: impl FnOnce(&mut Entry)) {
        self.change(|rows| {
            let rows = Rc::make_mut(rows);
            rows.resize(rows.len().max(shader + 1), None);
            put(&mut rows[shader]);
        });
    }
}

impl Drop for Round {
    fn drop(&mut self) {
        self.worker.take().iter().for_each(Client::close);
    }
}

#[function_component]
pub fn Surveyor(props: &html::ChildrenProps) -> Html {
    let (store, bench, connection, redraw) = (use_store(), use_bench(), use_connection(), use_force_update());
    // A trip count changes one row, which the shader's own run corrects.
    let options: Vec<_> = store.work.options.clone().into_iter().filter(|(key, _)| !key.starts_with(TRIPS)).collect();
    let round = use_memo((store.work.text.clone(), options), |_| Round::default());
    let is_log = bench.shaders.as_ref().is_some_and(|shaders| shaders.len() > 1);
    if is_log && store.work.tab == Tab::Overview && !round.is_started.replace(true) {
        fill(&round, connection, redraw.clone());
    }
    let correct = use_callback(Same(Rc::clone(&round)), move |(shader, row), round| {
        round.put(shader, |entry| *entry = Some(Ok(row)));
        redraw.force_update();
    });
    let survey =
        Survey { rows: Same(round.change(|rows| Rc::clone(rows))), failure: round.failure.borrow().clone(), correct };
    html! { <ContextProvider<Survey> context={survey}>{ props.children.clone() }</ContextProvider<Survey>> }
}

fn fill(round: &Rc<Round>, connection: Connection, redraw: UseForceUpdateHandle) {
    let client = Client::start_for_one_job();
    round.worker.set(Some(client.clone()));
    let (round, connection) = (Rc::downgrade(round), Connection { client, ..connection });
    spawn_local(async move {
        // The table's own rows may have been corrected since, so a repeated shader takes its row from here.
        let mut rows: Vec<Result<ShaderRow, String>> = Vec::new();
        loop {
            let batch = connection.answer(&RowsFrom(rows.len())).await;
            let Some(round) = round.upgrade() else { return };
            round.failure.replace(batch.as_ref().err().cloned());
            let batch = batch.unwrap_or_default();
            let is_last = batch.is_empty();
            for found in batch {
                let row = match found {
                    Found::Row(row) => row,
                    Found::SameAs(original) => rows[original].clone(),
                };
                round.put(rows.len(), |entry| _ = entry.get_or_insert_with(|| row.clone()));
                rows.push(row);
            }
            redraw.force_update();
            if is_last {
                return round.worker.take().iter().for_each(Client::close);
            }
        }
    });
}
