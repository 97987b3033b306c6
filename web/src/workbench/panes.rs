//! The dividers that resize the panes, and the buttons that give one pane the whole width.

use web_sys::Element;
use yew::prelude::*;

use crate::browser::{recall, remember};
use crate::state::{Action, use_store};

const STORAGE_KEY: &str = "wavelens.v1.panes";
/// The pixels that a pane needs for its tabs. The style sheet's `--least` agrees with this and the next.
const LEAST_WIDTH: f64 = 310.0;
/// In percent of the workbench's width: the most that a pane can insist on, and how far a key moves a divider.
const LEAST_SHARE: f64 = 28.0;
const NUDGE: f64 = 2.0;

/// Where the two dividers stand, in percent from the left. Until the user moves one, the style sheet decides.
pub type Cuts = Option<[f64; 2]>;

pub fn remembered_cuts() -> Cuts {
    let stored = recall(STORAGE_KEY)?;
    let (left, right) = stored.split_once(' ')?;
    let [left, right] = [left, right].map(|cut| cut.parse::<u16>().ok().map(|tenths| f64::from(tenths) / 10.0));
    // The window may have another width by now, so the least widths are left to the style sheet.
    Some([left?, right?]).filter(|&[left, right]| left < right && right < 100.0)
}

pub fn style_of([left, right]: [f64; 2]) -> String {
    format!("--program: {left:.1}%; --side: {:.1}%", 100.0 - right)
}

/// In percent of the workbench's width.
struct Measured {
    pointer: f64,
    cuts: [f64; 2],
    least: f64,
}

/// A divider pushes the other ahead of it.
fn moved(&Measured { cuts: [left, right], least, .. }: &Measured, which: usize, to: f64) -> [f64; 2] {
    let to = to.clamp(least * (which + 1) as f64, 100.0 - least * (2 - which) as f64);
    if which == 0 { [to, right.max(to + least)] } else { [left.min(to - least), to] }
}

/// How far across the workbench the page's `x` lies, and where the dividers are now.
fn measure(divider: &Element, x: f64) -> Option<Measured> {
    let bench = divider.closest(".workbench").ok()??;
    let whole = bench.get_bounding_client_rect();
    let share = |x: f64| (x - whole.left()) * 100.0 / whole.width().max(1.0);
    let edge = |pane| Some(share(bench.query_selector(pane).ok()??.get_bounding_client_rect().left()));
    let right = edge(".decision")?;
    // A picture that is hidden has no place.
    let cuts = [edge(".picture").filter(|&left| left > 0.0).unwrap_or(right * 0.55), right];
    Some(Measured { pointer: share(x), cuts, least: share(whole.left() + LEAST_WIDTH).min(LEAST_SHARE) })
}

#[derive(PartialEq, Properties)]
pub struct DividerProps {
    /// 0 after the program, 1 before the decision.
    pub which: usize,
    pub cuts: UseStateHandle<Cuts>,
}

/// It lies on the left edge of the pane that holds it.
#[function_component]
pub fn Divider(DividerProps { which, cuts }: &DividerProps) -> Html {
    let which = *which;
    let set = {
        let cuts = cuts.setter();
        Callback::from(move |new: Cuts| {
            let stored = new.map(|cuts| cuts.map(|cut| (cut * 10.0).round() as u32));
            remember(STORAGE_KEY, &stored.map(|[left, right]| format!("{left} {right}")).unwrap_or_default());
            cuts.set(new);
        })
    };
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let drag = set.filter_reform(move |event: PointerEvent| {
        let divider: Element = event.target_unchecked_into();
        let now = measure(&divider, event.client_x().into())?;
        divider.has_pointer_capture(event.pointer_id()).then(|| Some(moved(&now, which, now.pointer)))
    });
    let press = set.filter_reform(move |event: KeyboardEvent| {
        let now = measure(&event.target_unchecked_into(), 0.0)?;
        let new = match &*event.key() {
            "ArrowLeft" => Some(moved(&now, which, now.cuts[which] - NUDGE)),
            "ArrowRight" => Some(moved(&now, which, now.cuts[which] + NUDGE)),
            "Enter" => None,
            _ => return None,
        };
        event.prevent_default();
        Some(new)
    });
    // Measured when it is about to be read out, since measuring at each step would lay the page out twice.
    let onfocus = move |event: FocusEvent| {
        let divider: Element = event.target_unchecked_into();
        let now = measure(&divider, 0.0).map_or(0, |now| now.cuts[which].round() as u32);
        _ = divider.set_attribute("aria-valuenow", &now.to_string());
    };
    let now = cuts.unwrap_or([40.0, 73.0])[which].round() as u32;
    html! {
        <div class="pane-divider" role="separator" tabindex="0" aria-orientation="vertical" aria-valuenow={now.to_string()}
            aria-label={["Width of the program", "Width of the decision"][which]} title="Drag, or press ← and →. A double click or Enter resets"
            {onpointerdown} {onfocus} ondblclick={set.reform(|_| None)}
            onpointermove={move |event| _ = drag.emit(event)} onkeydown={move |event| _ = press.emit(event)} />
    }
}

#[derive(PartialEq, Properties)]
pub struct MaximiseProps {
    pub pane: &'static str,
}

#[function_component]
pub fn Maximise(&MaximiseProps { pane }: &MaximiseProps) -> Html {
    let store = use_store();
    let (label, path) = match store.maximised == Some(pane) {
        true => ("Show all panes".into(), "M14 2 9.5 6.5M9.5 3v3.5H13M2 14l4.5-4.5M3 9.5h3.5V13"),
        false => (format!("Maximise the {pane}"), "M9.5 6.5 14 2M10 2h4v4M6.5 9.5 2 14M2 10v4h4"),
    };
    html! {
        <button class="pane-tool maximise" aria-label={label.clone()} title={label} onclick={store.on(Action::Maximise(pane))}>
            <svg viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg>
        </button>
    }
}
