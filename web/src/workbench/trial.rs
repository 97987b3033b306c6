//! Trying a move in the listing: dragging a row, and drawing how far it may go.

use wavelens::view::{InstrId, Mark, Role, Trial};
use yew::prelude::*;

use crate::browser::target_within;
use crate::state::{Action, use_bench, use_store};
use crate::widgets::{ROW_HEIGHT, row_position};

fn row_under(event: &DragEvent) -> Option<u32> {
    target_within(event, "[data-row]")?.get_attribute("data-row")?.parse().ok()
}

/// The handlers for `dragstart` and `dragover` on the listing.
#[hook]
pub fn use_dragging() -> (Callback<DragEvent>, Callback<DragEvent>) {
    let (store, bench) = (use_store(), use_bench());
    let origin = use_mut_ref(|| None);
    let on_start = {
        let (store, origin) = (store.clone(), origin.clone());
        move |event: DragEvent| {
            let (row, listing) = (row_under(&event)?, &bench.frame.as_ref()?.listing);
            let id = listing.rows.get(row.checked_sub(listing.first)? as usize)?.instr?;
            // Firefox starts no drag that carries nothing.
            event.data_transfer()?.set_data("application/x-wavelens-row", "").ok()?;
            origin.replace(Some(row));
            store.dispatch(bench.select(id));
            store.dispatch(Action::Try(Some(0)));
            Some(())
        }
    };
    let on_over = move |event: DragEvent| {
        let rows = row_under(&event)?.checked_signed_diff((*origin.borrow()).filter(|_| store.trial.is_some())?)?;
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

pub fn overlay(&Trial { row, rows, ends: [ref up, ref down], .. }: &Trial) -> Html {
    let range = format!("{}; height: {}px", row_position(row - up.rows), (up.rows + 1 + down.rows) * ROW_HEIGHT);
    html! {
        <>
            <div class="leeway" style={range} />
            if rows != 0 {
                <div class="landing changed" style={row_position(row.saturating_add_signed(rows) + u32::from(rows > 0))}>
                    <span class="pill">{ "lands here" }</span>
                </div>
            }
        </>
    }
}
