//! Trying a move in the listing: dragging a row, and drawing how far it may go.

use wavelens::view::{Folds, InstrId, Mark, Role, Trial};
use yew::prelude::*;

use crate::browser::target_within;
use crate::state::{Action, use_bench, use_store};
use crate::widgets::ROW_HEIGHT;

fn row_under(event: &DragEvent) -> Option<u32> {
    target_within(event, "[data-row]")?.get_attribute("data-row")?.parse().ok()
}

/// The handlers for `dragstart` and `dragover` on the listing.
#[hook]
pub fn use_dragging() -> (Callback<DragEvent>, Callback<DragEvent>) {
    let (store, bench) = (use_store(), use_bench());
    let origin = use_mut_ref(|| None);
    let on_start = {
        let (store, bench, origin) = (store.clone(), bench.clone(), origin.clone());
        move |event: DragEvent| {
            let (row, listing) = (row_under(&event)?, &bench.frame.as_ref()?.listing);
            let id = listing.rows.get(row.checked_sub(listing.first)? as usize)?.instr?;
            // Firefox starts no drag that carries nothing.
            event.data_transfer()?.set_data("application/x-wavelens-row", "").ok()?;
            origin.replace(Some(listing.folds.behind(row).start));
            store.dispatch(bench.select(id));
            store.dispatch(Action::Try(Some(0)));
            Some(())
        }
    };
    let on_over = move |event: DragEvent| {
        let from = (*origin.borrow()).filter(|_| store.trial.is_some())?;
        let target = bench.frame.as_ref()?.listing.folds.behind(row_under(&event)?);
        // A fold is crossed whole.
        let rows = if target.start > from { target.end - 1 } else { target.start }.checked_signed_diff(from)?;
        event.prevent_default();
        (store.trial != Some(rows)).then(|| store.dispatch(Action::Try(Some(rows))))
    };
    (Callback::from(move |event| _ = on_start(event)), Callback::from(move |event| _ = on_over(event)))
}

pub fn marks(trial: &Trial, mover: Option<InstrId>) -> Vec<Mark> {
    let mark = |instr, role, label: &str| Mark { instr, role, label: label.into() };
    let ends = trial.ends.iter().filter_map(|end| end.culprit).map(|culprit| mark(culprit, Role::Culprit, "stops it"));
    mover.map(|mover| mark(mover, Role::Candidate, "you move this")).into_iter().chain(ends).collect()
}

pub fn overlay(&Trial { row, rows, ends: [ref up, ref down], .. }: &Trial, folds: &Folds) -> Html {
    // The pixel at which a row of the program begins. Inside a fold, that is part of the way down it.
    let top = |row: u32| {
        let (shown, behind) = (folds.shown(row), folds.behind(folds.shown(row)));
        shown * ROW_HEIGHT + (row - behind.start) * ROW_HEIGHT / behind.len() as u32
    };
    let (first, end) = (top(row - up.rows), top(row + 1 + down.rows));
    let range = format!("top: {first}px; height: {}px", end - first);
    html! {
        <>
            <div class="leeway" style={range} />
            if rows != 0 {
                <div class="landing changed" style={format!("top: {}px", top(row.saturating_add_signed(rows) + u32::from(rows > 0)))}>
                    <span class="pill">{ "lands here" }</span>
                </div>
            }
        </>
    }
}
