//! A scrolling list that draws only the rows in view.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use wavelens::view::Around;
use web_sys::Element;
use yew::prelude::*;

use super::peek;
use crate::engine::questions::Frame;

/// In pixels. The style sheet's `--row` agrees.
pub const ROW_HEIGHT: u32 = 24;
/// Drawn beyond each edge, so that slow scrolling shows no gap.
const SPARE_ROWS: u32 = 3;
/// A row this near is followed by scrolling just far enough. One further off is centred.
const NEAR_ROWS: u32 = 4;

/// Rows to bring into view.
#[derive(Clone, Debug, PartialEq)]
pub struct Reveal {
    pub row: u32,
    /// Shown too, if they all fit.
    pub company: Range<u32>,
    /// When this changes the rows are revealed again, even if they are the same.
    pub occasion: usize,
}

impl Reveal {
    /// What a list with the listing's rows should show. `repeats` counts how often that was asked for again.
    pub fn of(frame: &Rc<Frame>, repeats: usize) -> Option<Self> {
        let (row, principals) = (frame.listing.centre, &frame.listing.principals);
        let company = match frame.around {
            Around::Row(_) => return None,
            Around::Block(_) => row..row + 8,
            Around::Selection if !principals.contains(&row) => row..row + 1,
            Around::Selection | Around::Decision => principals.clone(),
        };
        Some(Self { row, company, occasion: Rc::as_ptr(frame).addr() + repeats })
    }
}

/// A row that gets a button at the list's edge while it is out of view.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    pub row: u32,
    pub label: String,
    pub tone: &'static str,
}

#[derive(PartialEq, Properties)]
pub struct RowsProps {
    pub label: AttrValue,
    pub total: u32,
    /// The rows that `draw` has.
    pub loaded: Range<u32>,
    /// Gets the rows in view, and places each with `row_position`.
    pub draw: Callback<Range<u32>, Html>,
    /// Asks for the rows around this one, when the view has left those that are loaded.
    pub on_need: Callback<u32>,
    /// Told the rows in view, after each drawing and scrolling.
    #[prop_or_default]
    pub on_view: Callback<Range<u32>>,
    #[prop_or_default]
    pub reveal: Option<Reveal>,
    #[prop_or_default]
    pub pins: Vec<Pin>,
    /// All lists that have this scroll together.
    #[prop_or_default]
    pub linked: bool,
    #[prop_or_default]
    pub class: Classes,
}

/// The style that puts an element on a row.
pub fn row_position(row: u32) -> String {
    format!("top: {}px", row * ROW_HEIGHT)
}

#[function_component]
pub fn Rows(props: &RowsProps) -> Html {
    let port = use_node_ref();
    let (sight, redraw) = (use_memo((), |()| Cell::new(Sight::default())), use_force_update());
    // Drawing at once what will be in view after the scrolling spares a second drawing and a second layout.
    use_memo(props.reveal.clone(), |reveal| {
        let now = sight.get();
        let lowest = (props.total * ROW_HEIGHT).saturating_sub(now.height);
        let top = reveal.as_ref().filter(|_| now.height > 0).and_then(|reveal| now.top_for(reveal));
        sight.set(Sight { top: top.map_or(now.top, |top| top.min(lowest)), ..now });
    });
    let in_view = sight.get().rows();
    let measure = {
        let (port, redraw, on_view) = (port.clone(), redraw.clone(), props.on_view.clone());
        Callback::from(move |()| {
            let Some(now) = port.cast().map(|port| Sight::of(&port)) else { return };
            if sight.replace(now).rows() != now.rows() {
                redraw.force_update();
            }
            on_view.emit(now.rows());
        })
    };
    use_effect_with(props.linked, {
        let port = port.clone();
        move |&linked| {
            let port = port.cast::<Element>().filter(|_| linked);
            if let Some((port, leader)) = port.and_then(|port| linked_with(&port).next().map(|leader| (port, leader))) {
                port.set_scroll_top(leader.scroll_top());
            }
            let listener = EventListener::new(&window(), "resize", move |_| redraw.force_update());
            move || drop(listener)
        }
    });
    use_effect_with(props.reveal.clone(), {
        let port = port.clone();
        move |reveal| {
            reveal.iter().zip(port.cast()).for_each(|(reveal, port)| scroll_to(&port, reveal));
            peek::hide
        }
    });
    use_effect({
        let measure = measure.clone();
        move || measure.emit(())
    });
    let onscroll = {
        let (loaded, total, on_need, linked) = (props.loaded.clone(), props.total, props.on_need.clone(), props.linked);
        move |event: Event| {
            let port: Element = event.target_unchecked_into();
            peek::hide();
            linked_with(&port).filter(|_| linked).for_each(|other| other.set_scroll_top(port.scroll_top()));
            let Range { start, end } = Sight::of(&port).rows();
            if start.saturating_sub(SPARE_ROWS) < loaded.start || (end + SPARE_ROWS).min(total) > loaded.end {
                on_need.emit(start.midpoint(end));
            }
            measure.emit(());
        }
    };
    let first = in_view.start.saturating_sub(SPARE_ROWS).clamp(props.loaded.start, props.loaded.end);
    let drawn = first..(in_view.end + SPARE_ROWS).clamp(first, props.loaded.end);
    let edge = |side: &'static str, arrow: char, beyond: Range<u32>| {
        let button = |&Pin { row, ref label, tone }: &Pin| {
            let (port, reveal) = (port.clone(), Reveal { row, company: row..row + 1, occasion: 0 });
            let onclick = move |_| port.cast().into_iter().for_each(|port| scroll_to(&port, &reveal));
            html! { <button class={tone} {onclick}>{ format!("{arrow} {label}") }</button> }
        };
        let pins = props.pins.iter().filter(|pin| beyond.contains(&pin.row));
        html! { <div class={classes!("pins", side)}>{ for pins.map(button) }</div> }
    };
    html! {
        <div ref={port.clone()} class={classes!("rows", props.linked.then_some("linked"), props.class.clone())}
            role="group" aria-label={&props.label} tabindex="0" {onscroll}
            onmouseover={|event| _ = peek::show(&event)} onmouseleave={|_| peek::hide()} onmousedown={|_| peek::hide()}>
            { edge("above", '↑', 0..in_view.start) }
            <div class="rows-sheet" style={format!("height: {}px", props.total * ROW_HEIGHT)}>{ props.draw.emit(drawn) }</div>
            { edge("below", '↓', in_view.end..props.total) }
        </div>
    }
}

fn linked_with(port: &Element) -> impl Iterator<Item = Element> + use<> {
    let all = document().query_selector_all(".rows.linked").ok();
    let port = port.clone();
    (0..)
        .map_while(move |index| all.as_ref()?.item(index))
        .map(JsCast::unchecked_into)
        .filter(move |other| *other != port)
}

fn scroll_to(port: &Element, reveal: &Reveal) {
    Sight::of(port).top_for(reveal).into_iter().for_each(|top| port.set_scroll_top(top as i32));
}

/// The part of a list that is in view, in pixels.
#[derive(Clone, Copy, Default)]
struct Sight {
    top: u32,
    height: u32,
}

impl Sight {
    fn of(port: &Element) -> Self {
        Self { top: port.scroll_top().max(0) as u32, height: port.client_height() as u32 }
    }

    fn rows(self) -> Range<u32> {
        self.top / ROW_HEIGHT..(self.top + self.height).div_ceil(ROW_HEIGHT)
    }

    /// Where to scroll to. It leaves the list alone if it can, so that the eye keeps its place from step to step.
    fn top_for(self, Reveal { row, company, .. }: &Reveal) -> Option<u32> {
        let in_view = self.rows();
        let fits = company.len() + 4 <= in_view.len();
        let wanted = if fits { company.start.min(*row)..company.end.max(row + 1) } else { *row..row + 1 };
        let margin = if fits { 2 } else { 5 }.min(in_view.len() as u32 / 3);
        let (above, below) =
            ((in_view.start + margin).saturating_sub(wanted.start), (wanted.end + margin).saturating_sub(in_view.end));
        Some(match (above, below) {
            (0, 0) => return None,
            (1..=NEAR_ROWS, 0) => self.top.saturating_sub(above * ROW_HEIGHT),
            (0, 1..=NEAR_ROWS) => self.top + below * ROW_HEIGHT,
            _ => ((wanted.start + wanted.end) * ROW_HEIGHT / 2).saturating_sub(self.height / 2),
        })
    }
}
