//! Where the time goes: the blocks within their loops and branches.

use wavelens::percent;
use wavelens::view::{MOST_TRIPS, TRIPS, TimeRow, TimeRowKind};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::places::{self, FOLDS, link};
use super::questions::TimeMapOf;
use super::summary::bar;
use crate::engine::use_answer;
use crate::state::{Action, Store, use_bench, use_store};

struct Painter<'a> {
    store: &'a Store,
    toggled: &'a [u32],
    /// What makes the key of a trip count that of this shader alone.
    suffix: String,
    whole: f64,
}

#[function_component]
pub fn TimeMap() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let toggled: Vec<u32> = store.work.detail(FOLDS).unwrap_or_default().split(',').flat_map(str::parse).collect();
    let rows = use_answer(Some(TimeMapOf(toggled.clone()))).value.unwrap_or_default();
    let is_log = bench.shaders.as_ref().is_some_and(|shaders| shaders.len() > 1);
    let suffix = if is_log { format!("@{}", places::shader(&store, &bench) + 1) } else { String::new() };
    let own = store.work.options.keys().filter(|key| key.starts_with(TRIPS) && key.ends_with(&suffix));
    let resets: Vec<_> = own.map(|key| Action::Set { key: key.clone(), value: String::new() }).collect();
    let leaves = rows.iter().filter(|row| row.fold.is_none_or(|(_, is_open)| !is_open));
    let painter = Painter {
        store: &store,
        toggled: &toggled,
        suffix,
        whole: leaves.fold(0.0, |most, row| row.time.total.max(most)),
    };
    html! {
        <section class="time-map scrolls" aria-label="Where the time goes" tabindex="0">
            <h3>{ "Where the time goes" }</h3>
            <p class="basis key">
                <span><i />{ "issuing" }</span><span><i class="stall" />{ "stalled" }</span>
                if !resets.is_empty() { { link("Reset the trip counts", Action::All(resets), &store) } }
            </p>
            { painter.level(&rows) }
            <p class="basis">
                { "“Alone” is a block's time with nothing left over from earlier blocks. No order of its instructions, with these registers, \
                   takes less than the lower bound. That is a bound, not a gain to be had: it may be out of reach." }
            </p>
        </section>
    }
}

impl Painter<'_> {
    fn level(&self, rows: &[TimeRow]) -> Html {
        let depth = rows.first().map_or(0, |row| row.depth);
        let item = |rows: &[TimeRow]| {
            let class = match rows[0].kind {
                TimeRowKind::Loop { .. } => "loop",
                TimeRowKind::Branch => "branch",
                TimeRowKind::Run | TimeRowKind::Block { .. } => "",
            };
            html! { <li {class}>{ self.row(&rows[0]) } if rows.len() > 1 { { self.level(&rows[1..]) } }</li> }
        };
        html! { <ul>{ for rows.chunk_by(|_, next| next.depth > depth).map(item) }</ul> }
    }

    fn row(&self, TimeRow { kind, title, detail, time, share, fold, .. }: &TimeRow) -> Html {
        let name = match (fold, kind) {
            (Some((key, is_open)), _) => html! {
                <button class="fold" title={title.clone()} aria-expanded={is_open.to_string()} onclick={self.store.on(self.toggle(*key))}>{ title }</button>
            },
            (_, TimeRowKind::Block { place: Some(spot), .. }) => {
                link(title, places::instruction(*spot, "timeline"), self.store)
            }
            _ => html! { <span>{ title }</span> },
        };
        let more = match kind {
            TimeRowKind::Block { place: Some(spot), bound } => {
                html! { <p>{ link(bound, places::critical_path(*spot), self.store) }</p> }
            }
            TimeRowKind::Block { bound, .. } => html! { <p>{ bound }</p> },
            TimeRowKind::Loop { entry, trips, is_users } => self.trips(entry, *trips, *is_users),
            TimeRowKind::Run | TimeRowKind::Branch => Html::default(),
        };
        html! {
            <div class="time-row">
                <div>{ name }<small>{ detail }</small></div>
                if fold.is_none_or(|(_, is_open)| !is_open) { { bar(*time, self.whole) } } else { <span /> }
                <b>{ percent(*share) }</b>
                { more }
            </div>
        }
    }

    fn toggle(&self, key: u32) -> Action {
        let others = self.toggled.iter().copied().filter(|&other| other != key);
        let keys: Vec<_> =
            others.chain((!self.toggled.contains(&key)).then_some(key)).map(|key| key.to_string()).collect();
        Action::Detail(FOLDS, keys.join(","))
    }

    fn trips(&self, entry: &str, trips: u32, is_users: bool) -> Html {
        let key = format!("{TRIPS}{entry}{}", self.suffix);
        let onchange = self.store.map(move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            // The field always shows the count that is used, so one that cannot be becomes the nearest that can.
            let nearest = (input.value_as_number().round() as u32).clamp(1, MOST_TRIPS).to_string();
            let value = if input.value().is_empty() { String::new() } else { nearest };
            input.set_value(&value);
            Action::Set { key: key.clone(), value }
        });
        html! {
            <p>
                <input type="number" min="1" max={MOST_TRIPS.to_string()} aria-label={format!("Trips of the loop at {entry}")}
                    placeholder={trips.to_string()} value={if is_users { trips.to_string() } else { String::new() }} {onchange} />
                { if is_users { " trips, as you set it" } else { " trips: a guess, which you can replace" } }
            </p>
        }
    }
}
